# cython: annotation_typing=False
"""A snapshot of a world's pairs, and the events between two snapshots."""

from __future__ import annotations

from collections.abc import Sequence

import cython
from cython import NULL, address, cast, pointer, sizeof
from cython.cimports.abut._base.arguments import read_whole, shown
from cython.cimports.abut._kernel.base.buffer import Buffer, Int64s, Uint64s
from cython.cimports.abut._kernel.base.tolerances import SEPARATED
from cython.cimports.abut._kernel.store.body_store import BodyStore
from cython.cimports.abut._kernel.world.pair_columns import PairColumns, write_columns
from cython.cimports.abut._objects.array_results import read_only_array
from cython.cimports.abut._objects.collider import read_collider
from cython.cimports.abut._objects.results import KINDS, Event, read_kind
from cython.cimports.cpython.bytes import PyBytes_AS_STRING, PyBytes_FromStringAndSize
from cython.cimports.cpython.ref import Py_XDECREF, Py_XINCREF, PyObject
from cython.cimports.cpython.sequence import PySequence_Fast_ITEMS, PySequence_InPlaceRepeat
from cython.cimports.libc.stdint import int64_t

from abut._base.constants import Pair
from abut._stored import field, reduced

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    from abut._hints import Bytes, Ids
    from abut._stored import Reduced, State


class Pairs:
    """A sequence of `Pair(a, b, kind)`, sorted by id. `ids` and `kinds` give the same as read-only arrays."""

    _count: int
    _ids: bytes
    _kinds: bytes
    _colliders: list[Any]  # two a pair

    def __cinit__(self) -> None:
        self._ids = self._kinds = b""
        self._colliders = []

    def _allocate(self, count: int) -> None:
        self._ids = PyBytes_FromStringAndSize(NULL, 2 * count * sizeof(int64_t))
        self._kinds = PyBytes_FromStringAndSize(NULL, count)

    def _fill(self, store: pointer[BodyStore], members: list[Any], keys: pointer[Buffer]) -> None:
        """Makes no object that could start the garbage collector, whose finalizers might change the world."""
        count = keys.count
        self._allocate(count)
        self._colliders.append(None)
        PySequence_InPlaceRepeat(self._colliders, 2 * count)
        colliders = cast(cython.pp_void, PySequence_Fast_ITEMS(self._colliders))
        columns = PairColumns(
            store,
            cast(cython.pp_void, PySequence_Fast_ITEMS(members)),
            cast(Uint64s, keys.items),
            count,
            cast(cython.p_uchar, PyBytes_AS_STRING(self._kinds)),
            self._ids_at(0),
            colliders,
        )
        write_columns(address(columns))
        for index in range(2 * count):  # each None has been written over
            Py_XINCREF(cast(pointer[PyObject], colliders[index]))
            Py_XDECREF(cast(pointer[PyObject], None))
        self._count = count

    def _ids_at(self, index: int) -> Int64s:
        return address(cast(Int64s, PyBytes_AS_STRING(self._ids))[2 * index])

    def _kind_at(self, index: int) -> int:
        return PyBytes_AS_STRING(self._kinds)[index]

    @property
    def ids(self) -> Ids:
        """n x 2."""
        ids: Ids = read_only_array(self._ids, self._count, "i8", 2)
        return ids

    @property
    def kinds(self) -> Bytes:
        kinds: Bytes = read_only_array(self._kinds, self._count, "u1", 1)
        return kinds

    def __len__(self) -> int:
        return self._count

    def _pair(self, index: int) -> Pair:
        values = self._colliders[2 * index], self._colliders[2 * index + 1], KINDS[self._kind_at(index)]
        return tuple.__new__(Pair, values)

    def __getitem__(self, index: int | slice) -> Pair | list[Pair]:
        if isinstance(index, slice):
            return [self._pair(place) for place in list(range(*index.indices(self._count)))]
        number = read_whole(index, "index")
        if not -self._count <= number < self._count:
            raise IndexError(f"index {shown(index)} is outside the {self._count} pairs")
        return self._pair(number % self._count)

    def __iter__(self) -> Iterator[Pair]:
        for index in range(self._count):
            yield self._pair(index)

    def index(self, pair: object) -> int:
        """The place of a pair in the sequence.

        Args:
            pair: A `Pair`, or the tuple `(a, b, kind)`.

        Raises ValueError if it is not there.
        """
        return list(self).index(pair)  # type: ignore[arg-type]

    def count(self, pair: object) -> int:
        """How many times a pair is in the sequence: 1 or 0.

        Args:
            pair: A `Pair`, or the tuple `(a, b, kind)`.
        """
        return list(self).count(pair)  # type: ignore[arg-type]

    def __eq__(self, other: object) -> bool:
        return list(self) == list(other) if isinstance(other, (Pairs, list, tuple)) else NotImplemented

    def __repr__(self) -> str:
        return f"<{self._count} pairs>"

    def _event(self, index: int, before: int, after: int) -> Event:
        event = cast(Event, Event.__new__(Event))
        event._a, event._b = self._colliders[2 * index], self._colliders[2 * index + 1]
        event._before, event._after = before, after
        return event

    def _events_since(self, earlier: Pairs) -> list[Event]:
        """Merges the two sorted lists."""
        events = []
        old = new = cast(cython.Py_ssize_t, 0)
        while old < earlier._count or new < self._count:
            if old == earlier._count or new == self._count:
                order = cast(cython.int, 1 if old == earlier._count else -1)
            else:
                order = compare_ids(earlier._ids_at(old), self._ids_at(new))
            before = earlier._kind_at(old) if order <= 0 else SEPARATED
            after = self._kind_at(new) if order >= 0 else SEPARATED
            if before != after:
                events.append(self._event(new, before, after) if order >= 0 else earlier._event(old, before, after))
            old += order <= 0
            new += order >= 0
        return events

    def _rows(self) -> list[tuple[Any, ...]]:
        """(a, b, a's id, b's id, kind) for each pair. The ids are those of the time, since a collider may have left."""
        rows = []
        for index in range(self._count):
            a, b = self._colliders[2 * index], self._colliders[2 * index + 1]
            rows.append((a, b, self._ids_at(index)[0], self._ids_at(index)[1], self._kind_at(index)))
        return rows

    def __reduce__(self) -> Reduced:
        return reduced(self, None, {"rows": self._rows()})

    def __setstate__(self, state: State) -> None:
        stored = pairs_from(field(state, "rows", list))
        if self._count > 0:
            raise TypeError("pairs cannot be changed")
        self._ids, self._kinds, self._colliders = stored._ids, stored._kinds, stored._colliders
        self._count = stored._count


Sequence.register(Pairs)


def pairs_from(rows: list[Any]) -> Pairs:
    """The reverse of `Pairs._rows`, for rows that may have been damaged."""
    rows = list(rows)
    pairs = cast(Pairs, Pairs.__new__(Pairs))
    pairs._allocate(len(rows))
    for index in range(len(rows)):
        a, b, a_id, b_id, kind = rows[index]
        a_id, b_id = read_whole(a_id, "a stored id"), read_whole(b_id, "a stored id")
        if a_id == b_id or not (0 <= a_id < 2**62 and 0 <= b_id < 2**62):
            raise ValueError(f"a stored pair cannot have the ids {shown((a_id, b_id))}")
        pairs._ids_at(index)[0], pairs._ids_at(index)[1] = a_id, b_id
        if index > 0 and compare_ids(pairs._ids_at(index - 1), pairs._ids_at(index)) >= 0:
            raise ValueError(f"the stored pair {shown((a_id, b_id))} is out of order")
        PyBytes_AS_STRING(pairs._kinds)[index] = cast(cython.char, read_kind(kind))
        pairs._colliders += [read_collider(a, "a stored pair's a"), read_collider(b, "a stored pair's b")]
    pairs._count = len(rows)
    return pairs


def compare_ids(a: Int64s, b: Int64s) -> int:
    part = cast(cython.int, a[0] == b[0])
    return (a[part] > b[part]) - (a[part] < b[part])
