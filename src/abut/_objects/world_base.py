# cython: annotation_typing=False
"""Who is in a world: adding, removing and storing its colliders."""

from __future__ import annotations

import cython
from cython import NULL, address, cast, pointer
from cython.cimports.abut._base.arguments import read_list, read_whole, shown
from cython.cimports.abut._kernel.broadphase.bvh_update import prepare_index
from cython.cimports.abut._kernel.shape.body import Bodies
from cython.cimports.abut._kernel.store.attachment import change_store
from cython.cimports.abut._kernel.store.body_store import (
    MAX_BODIES,
    BodyStore,
    compact,
    slots_to_compact,
    store_add,
    store_close,
    store_find,
    store_put_back,
    store_remove,
    store_reserve,
)
from cython.cimports.abut._objects.character_base import CharacterBase
from cython.cimports.abut._objects.collider import read_collider
from cython.cimports.abut._objects.collider_base import not_a_collider, raise_busy
from cython.cimports.abut._objects.pairs import Pairs, pairs_from
from cython.cimports.cpython.sequence import PySequence_Fast_ITEMS
from cython.cimports.cpython.weakref import PyWeakref_NewRef

from abut._stored import default_state, field, restore_extras, took_own_state

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator, Sequence
    from typing import Any, SupportsIndex

    from abut._objects.collider import Collider
    from abut._objects.rollback.history import History
    from abut._stored import State


@cython.trashcan(True)
@cython.cclass
class WorldBase:
    """The base of `World`. A change makes room for itself first, and then cannot fail."""

    _store: BodyStore
    _members: list[Any]  # by slot: what keeps the store's bodies alive
    _seen: Pairs  # at the last call of `events`
    _characters: list[Any]  # weak references, oldest first
    _characters_alive: int  # how many there were when the dead were last dropped
    _history: History | None  # None until it is first saved
    _add_latecomers: Callable[[], object] | None  # set while an adapter awaits colliders for this world
    _made: bool

    def __cinit__(self) -> None:
        self._members = []
        self._characters = []
        self._seen = Pairs.__new__(Pairs)

    def __init__(self, colliders: Iterable[Collider] = (), *, threads: int = 1) -> None:
        count = read_whole(threads, "threads")
        if not 1 <= count <= 1024:
            raise ValueError(f"threads must be from 1 to 1024, not {shown(threads)}")
        newcomers = read_list(colliders, "colliders", "colliders")
        if self._made:
            raise TypeError(f"a {type(self).__name__} cannot be initialised twice")
        self._make_room(newcomers)
        for collider in newcomers:
            self._add(collider, self._store.next_id)
        self._store.threads = count
        self._made = True

    def __dealloc__(self) -> None:
        store_close(address(self._store))

    def _catch_up(self) -> None:
        """Whatever reads who is in the world begins with this, or with `_prepared`. It may run the caller's code."""
        if self._add_latecomers is not None and not self._store.busy:
            self._add_latecomers()

    def _require_idle(self) -> None:
        if self._store.busy:
            raise_busy()

    def _prepared(self) -> pointer[BodyStore]:
        """The store, ready for one query."""
        self._catch_up()
        self._require_idle()
        if not prepare_index(address(self._store), 1):
            raise MemoryError
        return address(self._store)

    def add(self, *colliders: Collider | Iterable[Collider]) -> None:
        """Adds colliders, and gives each the next id. No id is used twice.

        Args:
            colliders: Colliders, or one iterable of them.

        Raises ValueError, and adds none, if one is already in a world or is given twice.
        """
        newcomers = read_colliders(colliders)
        self._make_room(newcomers)
        for index in range(len(newcomers)):
            self._add(newcomers[index], self._store.next_id)

    def _make_room(self, colliders: Sequence[Any]) -> None:
        check_colliders(colliders, "each of colliders")
        refuse_repeats(colliders)
        self._require_idle()
        for index in range(len(colliders)):
            collider = cast(Collider, colliders[index])
            if collider._store != NULL:
                where = "this" if collider._world is self else "another"
                raise ValueError(f"collider {shown(collider)} is already in {where} world")
        if self._store.count + len(colliders) > MAX_BODIES:
            raise ValueError(f"colliders must number at most {MAX_BODIES:,} in a world")
        self._reserve(len(colliders))

    def _reserve(self, extra: int) -> None:
        if not store_reserve(address(self._store), extra):
            raise MemoryError
        while len(self._members) < self._store.used + extra:
            self._members.append(None)
        if self._history is not None:
            self._history.reserve(extra)

    def _add(self, collider: Collider, id: int) -> None:
        store_add(address(self._store), address(collider._body), id)
        self._adopt(collider)

    def _adopt(self, collider: Collider) -> None:
        """Follows the store, which has taken in its body."""
        self._members[collider._body.slot] = collider
        collider._store = address(self._store)
        collider._world = self  # type: ignore[assignment]
        if collider._body.link != NULL:
            change_store(address(collider._body), collider._store)

    def _put_back(self, bodies: Bodies, count: int) -> None:
        """Adds bodies under the ids that they hold, which must rise and be free. There must be room."""
        store = address(self._store)
        self._finish_compacting()
        unmoved = store_put_back(store, bodies, count)
        for slot in range(unmoved, store.used):
            self._members[slot] = None if store.bodies[slot] == NULL else cast(object, store.bodies[slot].owner)
        for index in range(count):
            self._adopt(cast(Collider, bodies[index].owner))

    def remove(self, *colliders: Collider | Iterable[Collider]) -> None:
        """Removes colliders, which then have no `world` or `id`.

        Args:
            colliders: Colliders, or one iterable of them.

        Raises ValueError, and removes none, if one is not in this world or is given twice.
        """
        self._catch_up()
        leavers = read_colliders(colliders)
        refuse_repeats(leavers)
        self._require_idle()
        for index in range(len(leavers)):
            if cast(Collider, leavers[index])._world is not self:
                raise ValueError(f"collider {shown(leavers[index])} is not in this world")
        self._remove_all(leavers)

    def discard(self, *colliders: Collider | Iterable[Collider]) -> None:
        """Removes those of the colliders that are in this world.

        Args:
            colliders: Colliders, or one iterable of them.

        Raises TypeError for anything else.
        """
        self._catch_up()
        self._remove_all(read_colliders(colliders))

    def clear(self) -> None:
        """Removes every collider. Ids go on from where they were, and `events` reports the pairs that have ended."""
        self._catch_up()
        self._remove_all(self._listed())

    def _remove_all(self, colliders: Sequence[Any]) -> None:
        """The sequence keeps them alive, so none is freed, and no caller's code runs, until all have left."""
        self._require_idle()
        for index in range(len(colliders)):
            self._remove(colliders[index])

    def _remove(self, collider: Collider) -> None:
        if collider._store != address(self._store):
            return
        if self._history is not None:
            self._history.forget(collider)
        self._members[collider._body.slot] = None
        store_remove(address(self._store), address(collider._body))
        collider._store = NULL
        collider._world = None
        if collider._body.link != NULL:
            change_store(address(collider._body), NULL)
        if slots := slots_to_compact(address(self._store)):
            self._compact(slots)

    def _finish_compacting(self) -> None:
        if self._store.gap_end > 0:
            self._compact(self._store.used)

    def _compact(self, slots: int) -> None:
        """Compacts so many more slots, of the store and the members alike. Swapping pointers spares a visit to each."""
        kept, start = self._store.gap_start, self._store.gap_end
        stop = min(start + slots, self._store.used)
        compact(address(self._store), stop)
        members = cast(cython.pp_void, PySequence_Fast_ITEMS(self._members))
        for slot in range(start, stop):
            member = members[slot]
            members[slot], members[kept] = members[kept], member
            kept += member != cast(cython.p_void, None)

    def __contains__(self, collider: object) -> bool:
        self._catch_up()
        return isinstance(collider, Collider) and cast(Collider, collider)._world is self

    def __len__(self) -> int:
        self._catch_up()
        return self._store.count

    def __iter__(self) -> Iterator[Collider]:
        """Over a snapshot, in order of id."""
        self._catch_up()
        return iter(self._listed())

    def _listed(self) -> list[Collider]:
        return [member for member in self._members if member is not None]

    def _register(self, character: CharacterBase) -> None:
        """Drops the dead references whenever the list has doubled, so that it stays in step with the living."""
        reference = PyWeakref_NewRef(character, None)
        if len(self._characters) > 2 * self._characters_alive:
            self._characters[:] = [earlier for earlier in self._characters if earlier() is not None]
            self._characters_alive = len(self._characters)
        self._characters.append(reference)

    def _live_characters(self) -> list[Any]:
        """Oldest first."""
        characters = []
        for reference in self._characters:
            if (character := reference()) is not None:
                characters.append(character)
        return characters

    def __getitem__(self, id: SupportsIndex) -> Collider:
        self._catch_up()
        number = read_whole(id, "id")
        body = store_find(address(self._store), number) if 0 <= number < self._store.next_id else NULL
        if body == NULL:
            raise KeyError(id)
        return cast(Collider, body.owner)

    def __repr__(self) -> str:
        self._catch_up()
        return f"<{type(self).__name__} of {self._store.count} colliders>"

    def _state(self) -> State:
        self._catch_up()
        self._require_idle()
        pairs = self._seen  # held, since a finaliser or another thread may call `events` meanwhile
        seen = pairs._rows()
        ids: list[int] = []
        colliders = self._listed()
        for index in range(len(colliders)):
            ids.append(cast(Collider, colliders[index])._body.id)
        return {"colliders": colliders, "ids": ids, "next_id": self._store.next_id, "seen": seen}

    __getstate__ = default_state

    def __setstate__(self, state: State) -> None:
        if took_own_state(self, state, "colliders"):
            return
        seen = pairs_from(field(state, "seen", list))
        colliders = list(field(state, "colliders", list))
        ids = [read_whole(id, "a stored id") for id in field(state, "ids", list)]
        self._refill(colliders, ids, read_whole(field(state, "next_id", int), "next_id"), seen)
        restore_extras(self, state)

    def _refill(self, colliders: list[Any], ids: list[int], next_id: int, seen: Pairs) -> None:
        bounds = [-1, *ids, next_id, 2**62]
        if len(ids) != len(colliders) or sorted(set(bounds)) != bounds:
            raise ValueError(f"the stored ids {shown(ids)} do not rise, one for each collider, to {shown(next_id)}")
        self._make_room(colliders)
        if self._store.next_id > 0:
            raise TypeError("only a new world can be restored")
        for index in range(len(colliders)):
            self._add(colliders[index], ids[index])
        self._store.next_id = next_id
        self._seen = seen


def read_colliders(arguments: tuple[Any, ...]) -> Sequence[Any]:
    """The arguments of `add`, `remove` and `discard`: colliders, or one iterable of them."""
    if len(arguments) != 1 or isinstance(arguments[0], Collider):
        check_colliders(arguments, "each of colliders")
        return arguments
    try:
        items = iter(arguments[0])
    except TypeError:
        raise not_colliders(arguments[0]) from None
    colliders: list[Any] = []
    for item in items:
        if len(colliders) == MAX_BODIES:
            raise ValueError(f"colliders must number at most {MAX_BODIES:,}")
        if isinstance(item, (int, float)):  # The iterable is a rect or a point.
            raise not_colliders(arguments[0])
        colliders.append(read_collider(item, "each of colliders"))
    return colliders


def not_colliders(value: object) -> TypeError:
    return not_a_collider(value, "colliders must be Colliders or one iterable of them")


def check_colliders(values: Sequence[object], name: str) -> None:
    for index in range(len(values)):
        read_collider(values[index], name)


def refuse_repeats(colliders: Sequence[Any]) -> None:
    """Marks each collider and then unmarks it, which needs no memory."""
    marked = cast(cython.Py_ssize_t, 0)
    while marked < len(colliders) and not cast(Collider, colliders[marked])._marked:
        cast(Collider, colliders[marked])._marked = True
        marked += 1
    for index in range(marked):
        cast(Collider, colliders[index])._marked = False
    if marked < len(colliders):
        raise ValueError(f"collider {shown(colliders[marked])} is given twice")
