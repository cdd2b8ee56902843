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

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any


class Holds(dict):  # type: ignore[type-arg]
    """For each collider's key, how many members of one world's groups have it. The last to leave takes it out."""


# By the id of the world. Each group keeps both its world and its `Holds` alive, so an id cannot be reused meanwhile.
_holds_by_world: WeakValueDictionary[int, Holds] = WeakValueDictionary()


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
    _holds: Holds
    _by_sprite: dict[Any, Member]
    _by_collider: dict[int, Member]
    _without_collider: dict[Member, None]
    _next_rank: int
    all_have_colliders: bool

    def __init__(self, world: WorldBase) -> None:
        if not isinstance(world, WorldBase):
            raise TypeError(f"world must be a World, not {shown(world)}")
        self.world = world
        self._holds = _holds_by_world.setdefault(id(world), Holds())
        self._by_sprite, self._by_collider, self._without_collider = {}, {}, {}
        self.all_have_colliders = True

    def add(self, sprite: object) -> None:
        if sprite not in self._by_sprite:
            collider = collider_of(sprite)
            self.record(sprite, collider)
            try:
                self._join(collider)
            except BaseException:
                self.forget(sprite)
                raise

    def record(self, sprite: object, collider: Collider | None) -> None:
        """Lists a sprite last, and leaves the world as it is."""
        member = self._linked(sprite, collider, self._next_rank)
        self._next_rank += 1
        try:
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

    def refresh(self) -> None:
        """Follows every sprite whose `collider` has been assigned since it was last asked."""
        for member in list(self._by_sprite.values()):
            self._follow(member)

    def _follow(self, member: Member) -> None:
        if getattr(member.sprite, "collider", None) is member.collider:
            return
        collider = collider_of(member.sprite)
        if self._by_sprite.get(member.sprite) is member:
            successor = self._linked(member.sprite, collider, member.rank)
            try:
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
        if member.collider is not None and self._holds[member.key] == 1:
            self.world.discard(member.collider)

    def _linked(self, sprite: object, collider: Collider | None, rank: int) -> Member:
        """A new member, listed under its collider. Each step that needs memory comes before any that counts."""
        member = cast(Member, Member.__new__(Member))
        member.sprite, member.collider, member.rank = sprite, collider, rank
        if collider is None:
            self._without_collider[member] = None
            self.all_have_colliders = False
        else:
            key = member.key = key_of(cast(cython.p_void, collider))
            holds = self._holds.setdefault(key, 0) + 1
            member.twin, self._by_collider[key] = self._by_collider.get(key), member
            self._holds[key] = holds
        return member

    def _unlink(self, member: Member) -> None:
        if member.collider is None:
            del self._without_collider[member]
            self.all_have_colliders = not self._without_collider
            return
        key = member.key
        if self._holds[key] == 1:
            del self._holds[key]
        else:
            self._holds[key] -= 1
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
        if not self.all_have_colliders:
            for member in list(self._without_collider):
                self._follow(member)
        found = self._overlapping(collider)
        for each in found:
            if getattr(cast(Member, each).sprite, "collider", None) is not cast(Member, each).collider:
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
            query_aabb(self.world._prepared(), frame_aabb(shape), address(everything), address(near))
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
