# cython: annotation_typing=False
"""The sprites of a `Group`, found by their colliders through the world's index."""

from __future__ import annotations

from weakref import WeakValueDictionary

import cython
from cython import address, cast, declare
from cython.cimports.abut._base.arguments import shown
from cython.cimports.abut._kernel.base.buffer import Buffer, buffer_close, buffer_open
from cython.cimports.abut._kernel.broadphase.bvh_query import bodies_in, query_aabb
from cython.cimports.abut._kernel.overlap.classify import shapes_overlap
from cython.cimports.abut._kernel.shape.posed_shape import frame_aabb
from cython.cimports.abut._objects.collider import Collider, read_collider
from cython.cimports.abut._objects.filters import filter_for
from cython.cimports.abut._objects.world_base import WorldBase
from cython.cimports.abut.adapters._outlines import indexed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any


class WorldGroups:
    """What all the groups of one world share."""

    world: WorldBase
    holds: dict[int, int]  # by a collider's key, how many members have it. The last to leave takes it out
    awaited: dict[Member, Members]  # the members whose sprites are new to a group, or have no collider, oldest first
    has_newcomers: bool
    _is_catching_up: bool

    def __init__(self, world: WorldBase) -> None:
        self.world, self.holds, self.awaited = world, {}, {}

    def wait_for(self, member: Member, members: Members) -> None:
        """A sprite's constructor may yet give it a collider, or another. Nothing tells of that, so the world asks."""
        self.awaited[member] = members
        self.has_newcomers, self.world._add_latecomers = True, self

    def stop_waiting_for(self, member: Member) -> None:
        if self.awaited.pop(member, None) is not None and not self.awaited:
            self.world._add_latecomers = None

    def __call__(self) -> None:
        """Follows the awaited sprites. One whose `collider` is a property may ask the world meanwhile."""
        if self._is_catching_up:
            return
        self._is_catching_up, self.has_newcomers = True, False
        try:
            for each in list(self.awaited):
                member = cast(Member, each)
                if is_stale(member) and member in self.awaited:
                    cast(Members, self.awaited[member])._follow(member)
                elif member.collider is not None:
                    self.stop_waiting_for(member)
        finally:
            self._is_catching_up = False


# By the id of the world, which each value keeps alive, so that the id cannot be reused.
_groups_by_world: WeakValueDictionary[int, WorldGroups] = WeakValueDictionary()


class Member:
    """A sprite, the collider that it had when last asked, and its place in the group's order."""

    sprite: Any
    collider: Collider | None
    key: Any  # the collider's, kept so that unlinking needs no memory
    rank: int
    twin: Member | None  # the next member with the same collider, since sprites may share one


class Members:
    """Each member is listed under its sprite, and either under its collider or among those without one."""

    world: WorldBase
    _shared: WorldGroups
    _by_sprite: dict[Any, Member]
    _by_collider: dict[int, Member]
    _without_collider: dict[Member, None]
    _next_rank: int
    all_have_colliders: bool

    def __init__(self, world: WorldBase) -> None:
        if not isinstance(world, WorldBase):
            raise TypeError(f"world must be a World, not {shown(world)}")
        self.world = world
        self._shared = _groups_by_world.setdefault(id(world), WorldGroups(world))
        self._by_sprite, self._by_collider, self._without_collider = {}, {}, {}
        self.all_have_colliders = True

    def add(self, sprite: object) -> None:
        if sprite not in self._by_sprite:
            collider = collider_of(sprite)
            self.record(sprite, collider)
            try:
                self._shared.wait_for(self._by_sprite[sprite], self)
                self._join(collider)
            except BaseException:
                self.forget(sprite)
                raise

    def record(self, sprite: object, collider: Collider | None) -> None:
        """Lists a sprite last, and leaves the world as it is."""
        member = self._linked(sprite, collider, self._next_rank)
        self._next_rank += 1
        try:
            if collider is None:
                self._shared.wait_for(member, self)
            self._by_sprite[sprite] = member
        except BaseException:
            self._unlink(member)
            raise

    def recorded(self) -> list[tuple[Any, Collider | None]]:
        return [(sprite, cast(Member, member).collider) for sprite, member in self._by_sprite.items()]

    def remove(self, sprite: object) -> None:
        """A busy world is refused by the first of its groups that `kill` comes to, and not only by the last."""
        self.world._require_idle()
        if sprite in self._by_sprite:
            self._release(self._by_sprite[sprite])
            self.forget(sprite)

    def forget(self, sprite: object) -> None:
        """Undoes `record`."""
        if sprite in self._by_sprite:
            self._unlink(self._by_sprite.pop(sprite))

    def settle(self) -> None:
        """Stops waiting for the members that have colliders, whose sprites are known to be whole."""
        for member in self._by_sprite.values():
            if cast(Member, member).collider is not None:
                self._shared.stop_waiting_for(member)

    def take_out(self, colliders: Iterable[Collider]) -> None:
        """As `World.discard` does, but without first asking any sprite for its collider."""
        self.world._remove_all([read_collider(each, "each of colliders") for each in colliders])

    def refresh(self) -> None:
        """Follows every sprite whose `collider` has been assigned since it was last asked."""
        for member in list(self._by_sprite.values()):
            self._follow(member)

    def _follow(self, member: Member) -> None:
        if not is_stale(member):
            return
        collider = collider_of(member.sprite)
        if self._by_sprite.get(member.sprite) is member:
            successor = self._linked(member.sprite, collider, member.rank)
            try:
                if collider is None:
                    self._shared.wait_for(successor, self)
                self._join(collider)
                self._release(member)
            except BaseException:
                self._unlink(successor)
                raise
            self._unlink(member)
            self._by_sprite[member.sprite] = successor

    def _join(self, collider: Collider | None) -> None:
        if collider is not None and collider._world is not self.world:
            self.world.add(collider)

    def _release(self, member: Member) -> None:
        if member.collider is not None and self._shared.holds[member.key] == 1:
            self.world._remove_all((member.collider,))

    def _linked(self, sprite: object, collider: Collider | None, rank: int) -> Member:
        """A new member, listed under its collider. Each step that needs memory comes before any that counts."""
        member = cast(Member, Member.__new__(Member))
        member.sprite, member.collider, member.rank = sprite, collider, rank
        if collider is None:
            self._without_collider[member] = None
            self.all_have_colliders = False
        else:
            key = member.key = key_of(cast(cython.p_void, collider))
            holds = self._shared.holds.setdefault(key, 0) + 1
            member.twin, self._by_collider[key] = self._by_collider.get(key), member
            self._shared.holds[key] = holds
        return member

    def _unlink(self, member: Member) -> None:
        self._shared.stop_waiting_for(member)
        if member.collider is None:
            del self._without_collider[member]
            self.all_have_colliders = not self._without_collider
            return
        key = member.key
        if self._shared.holds[key] == 1:
            del self._shared.holds[key]
        else:
            self._shared.holds[key] -= 1
        before = cast(Member, self._by_collider[key])
        if before is not member:
            while before.twin is not member:
                before = cast(Member, before.twin)
            before.twin = member.twin
        elif member.twin is None:
            del self._by_collider[key]
        else:
            self._by_collider[key] = member.twin
        member.twin = None

    def candidates(self, asker: Collider) -> list[Any]:
        """In the group's order, the sprites whose colliders overlap this one, and those that only pygame can judge."""
        collider = read_collider(asker, "collider")
        if self._shared.has_newcomers:
            self.world._catch_up()
        if not self.all_have_colliders:
            for member in list(self._without_collider):
                self._follow(member)
        found = self._overlapping(collider)
        for each in found:
            if is_stale(each):
                self.refresh()
                found = self._overlapping(collider)
                break
        if not self.all_have_colliders:
            found.extend(self._without_collider)
        return in_order(found)

    def _overlapping(self, collider: Collider) -> list[Member]:
        """Layers and attachments play no part. While the bodies are read, nothing can start the garbage collector."""
        found: list[Member] = []
        shape, everything = address(collider._body.shape), filter_for(None, None)
        near = declare(Buffer)
        buffer_open(address(near))
        try:
            query_aabb(indexed(self.world), frame_aabb(shape), address(everything), address(near))
            if near.failed:
                raise MemoryError
            for index in range(near.count):
                body = bodies_in(address(near))[index]
                member = cast(Member, self._by_collider.get(key_of(body.owner)))
                if member is not None and shapes_overlap(shape, address(body.shape)):
                    while member is not None:
                        found.append(member)
                        member = cast(Member, member.twin)
        finally:
            buffer_close(address(near))
        return found


def is_stale(member: Member) -> bool:
    return getattr(member.sprite, "collider", None) is not member.collider


def collider_of(sprite: object) -> Collider | None:
    collider = getattr(sprite, "collider", None)
    if collider is None or isinstance(collider, Collider):
        return collider
    raise TypeError(f"the collider of {sprite!r} must be a Collider or None, not {collider!r}")


def colliders_of(sprites: Iterable[object]) -> list[Collider | None]:
    return [collider_of(sprite) for sprite in sprites]


def key_of(collider: cython.p_void) -> int:
    """Its address, since a subclass may define equality, less the low bits: they are 0, which would crowd a dict."""
    return cast(cython.size_t, collider) >> 4


def in_order(members: list[Any]) -> list[Any]:
    """Turns members into their sprites, by rank. They come by their colliders' ids, which is mostly the same order."""
    for index in range(1, len(members)):
        if cast(Member, members[index - 1]).rank > cast(Member, members[index]).rank:
            members.sort(key=rank_of)
            break
    for index in range(len(members)):
        members[index] = cast(Member, members[index]).sprite
    return members


def rank_of(member: Member) -> int:
    return cast(Member, member).rank
