# cython: annotation_typing=False
"""Saving a world, and hashing what was saved."""

from __future__ import annotations

from cython import NULL, address, cast, declare
from cython.cimports.abut._kernel.base.digest import digest_of, with_word
from cython.cimports.abut._objects.character_base import CharacterBase
from cython.cimports.abut._objects.rollback.history import History, pause_collector, resume_collector, start_history
from cython.cimports.abut._objects.rollback.records import Relative, Tie, relative_of, with_tie
from cython.cimports.abut._objects.rollback.trie import digest_under
from cython.cimports.cpython.weakref import PyWeakref_NewRef
from cython.cimports.libc.stdint import uint64_t

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, NoReturn

    from typing_extensions import Self

    from abut._objects.pairs import Pairs
    from abut._objects.rollback.history import Version
    from abut._objects.world_base import WorldBase


class WorldState:
    """What `World.save` gives, to be passed to that world's `restore`. It is opaque, and never changes."""

    _history: History  # tells whose it is
    _version: Version
    _seen: Pairs
    _relatives: list[Any]
    _characters: list[Any]  # (weak reference, saved state): saving must not keep a character in the game

    def __init__(self) -> None:
        raise TypeError("a WorldState is made by World.save, not by a call")

    def __repr__(self) -> str:
        return "<saved state of a world>"

    def __copy__(self) -> Self:
        return self

    def __reduce__(self) -> NoReturn:
        raise TypeError("a saved state cannot be pickled or deeply copied: pickle the world")


def save_state(world: WorldBase, with_characters: bool) -> WorldState:
    world._catch_up()
    world._require_idle()
    earlier = None if world._history is None else world._history.latest
    was_on = pause_collector()
    try:
        if world._history is None:
            world._history = start_history(address(world._store))
        return new_state(world, world._live_characters() if with_characters else [])
    finally:
        resume_collector(was_on)
        del earlier  # last, since letting go of it may run a caller's code


def new_state(world: WorldBase, characters: list[Any]) -> WorldState:
    state, history = cast(WorldState, WorldState.__new__(WorldState)), cast(History, world._history)
    state._version, state._seen, state._relatives, state._characters = history.update(), world._seen, [], []
    moved = []
    for character in characters:
        state._characters.append((PyWeakref_NewRef(character, None), cast(CharacterBase, character)._saved_state()))
        if cast(CharacterBase, character)._collider._world is None:
            moved.append(cast(CharacterBase, character)._collider)
    if moved or world._store.outside_links > 0:
        for outsider in history.outsiders(moved):
            state._relatives.append(relative_of(outsider, address(world._store)))
    state._history = history
    return state


def checksum_of(state: WorldState) -> int:
    """Of the colliders outside the world, only the ties of the members' own children count."""
    ties = declare(uint64_t, 0)
    for relative in state._relatives:
        tie = cast(Relative, relative).traits.tie
        if tie != NULL and cast(Tie, tie).parent_id >= 0:
            ties += with_tie(0, tie)
    digest = with_word(digest_of(state._version.next_id), digest_under(state._version.pages))
    digest = with_word(digest, digest_under(state._version.masks))
    return with_word(with_word(digest, ties), events_digest(state._seen))


def events_digest(seen: Pairs) -> int:
    """A sum, whose terms the processor can work out side by side."""
    total = declare(uint64_t, 0)
    for index in range(seen._count):
        ids = seen._ids_at(index)
        total += with_word(with_word(digest_of(ids[0]), ids[1]), seen._kind_at(index))
    return total
