"""The collision functions of `pygame.sprite`, for sprites that may have a `.collider`."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Iterator
from typing import Any, Generic, TypeVar

import pygame

from abut import Collider, World

_A = TypeVar("_A")
_B = TypeVar("_B")
_Test = Callable[[Any, Any], object]


def collide_mask(left: Any, right: Any) -> tuple[int, int] | None:
    """A pixel where two sprites overlap, or None.

    As in pygame, it counts from the top left of `left.rect`; without a rect, of the collider's bounds.
    """
    a, b = _collider_of(left), _collider_of(right)
    if a is None or b is None:
        return pygame.sprite.collide_mask(left, right)
    contact = a.contact(b) if a.overlaps(b) else None
    if contact is None:
        return None
    rect = getattr(left, "rect", None)
    corner_x, corner_y = (a.bounds if rect is None else rect)[:2]
    x, y = contact.point[0] - corner_x, contact.point[1] - corner_y

    def covered(pixel: tuple[int, int]) -> int:
        centre = corner_x + pixel[0] + 0.5, corner_y + pixel[1] + 0.5
        return a.contains(centre) + b.contains(centre)

    # The point may lie on the line between pixels: take the one that both sprites cover.
    return max(
        ((math.floor(x + dx), math.floor(y + dy)) for dy in (0, -0.5, 0.5) for dx in (0, -0.5, 0.5)), key=covered
    )


def spritecollide(
    sprite: _A, group: Iterable[_B], dokill: bool, collided: Callable[[_A, _B], object] | None = None
) -> list[_B]:
    """The sprites of `group` that `sprite` hits, in the group's order; `dokill` kills them.

    Colliders decide when `collided` is None or `collide_mask`, pygame's or this one. Any other callback decides alone.
    """
    hits = list(_hits(sprite, group, collided))
    if dokill:
        _kill(hits)
    return hits


def spritecollideany(sprite: _A, group: Iterable[_B], collided: Callable[[_A, _B], object] | None = None) -> _B | None:
    """The first sprite that `spritecollide` would give, or None."""
    return next(_hits(sprite, group, collided), None)


def groupcollide(
    groupa: Iterable[_A],
    groupb: Iterable[_B],
    dokilla: bool,
    dokillb: bool,
    collided: Callable[[_A, _B], object] | None = None,
) -> dict[_A, list[_B]]:
    """`spritecollide` for each sprite of `groupa` in turn, as a dictionary of those that hit."""
    found: dict[_A, list[_B]] = {}
    nearby = _Nearby(groupb) if _uses_colliders(collided) else None
    # Every collider is read first, so that a bad one is refused before any kill.
    for sprite, collider in [(sprite, None if nearby is None else _collider_of(sprite)) for sprite in groupa]:
        candidates = groupb if nearby is None or collider is None else nearby.candidates(collider)
        hits = spritecollide(sprite, candidates, dokillb, collided)
        if hits:
            found[sprite] = hits
            if dokillb and nearby is not None and not nearby.follow_kills(hits):
                nearby = _Nearby(groupb)
    if dokilla:
        _kill(found)
    return found


class _Nearby(Generic[_B]):
    """A broad phase over a group. It holds stand-ins, since the sprites' colliders may be in another world."""

    def __init__(self, group: Iterable[_B]) -> None:
        self._group = group
        self._sprites = dict(enumerate(group))  # by rank: a sprite's place in the group's order
        self._ranks = {id(sprite): rank for rank, sprite in self._sprites.items()}
        colliders = {rank: _collider_of(sprite) for rank, sprite in self._sprites.items()}
        self._without_collider = [rank for rank, collider in colliders.items() if collider is None]
        self._world = World(_stand_in(collider, rank) for rank, collider in colliders.items() if collider is not None)

    def candidates(self, collider: Collider) -> list[_B]:
        """In the group's order, the sprites that the collider meets and those that only pygame can judge."""
        ranks = [other.data for other in self._world.colliding(_stand_in(collider, None))]
        return [self._sprites[rank] for rank in sorted(ranks + self._without_collider) if rank in self._sprites]

    def follow_kills(self, killed: list[_B]) -> bool:
        """Forget those that have left the group. False if it changed in another way, as when a `kill` spawns more."""
        for sprite in killed:
            if sprite not in self._group:
                self._sprites.pop(self._ranks[id(sprite)], None)
        plain = all(getattr(type(sprite), "kill", None) is pygame.sprite.Sprite.kill for sprite in killed)
        return plain or list(self._sprites.values()) == list(self._group)


def _stand_in(collider: Collider, rank: int | None) -> Collider:
    """The same geometry, in no world, with default layers and flags."""
    return Collider(
        collider.shape, collider.position, angle=collider.angle, scale=collider.scale, origin=collider.origin, data=rank
    )


def _hits(sprite: _A, group: Iterable[_B], collided: _Test | None) -> Iterator[_B]:
    own = _collider_of(sprite) if _uses_colliders(collided) else None
    test: _Test = collided or pygame.sprite.collide_rect
    for other in group:
        theirs = None if own is None else _collider_of(other)
        if test(sprite, other) if own is None or theirs is None else own.overlaps(theirs):
            yield other


def _uses_colliders(collided: _Test | None) -> bool:
    return collided is None or collided is collide_mask or collided is pygame.sprite.collide_mask


def _collider_of(sprite: object) -> Collider | None:
    collider = getattr(sprite, "collider", None)
    if collider is None or isinstance(collider, Collider):
        return collider
    raise TypeError(f"the collider of {sprite!r} must be a Collider or None, not {collider!r}")


def _kill(sprites: Iterable[Any]) -> None:
    for sprite in sprites:
        sprite.kill()
