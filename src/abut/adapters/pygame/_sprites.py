"""The collision functions of `pygame.sprite`, for sprites that may have a `.collider`."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from typing import Any, Generic, TypeVar

import pygame

from abut import Collider, World
from abut.adapters.pygame._group import Group
from abut.adapters.pygame._meeting import shared_pixel
from abut.adapters.pygame._members import Members, collider_of, colliders_of

_A = TypeVar("_A")
_B = TypeVar("_B")
_Test = Callable[[Any, Any], object]


def _kills_as_it_goes() -> tuple[bool, bool]:
    """Whether pygame kills each sprite as soon as it hits, in `spritecollide` and for `dokilla`, or all at the end.

    pygame 2.6 and pygame-ce 2.4 do the first, and later pygame-ce the second. Asking is surer than a version number.
    """
    first, second = sprites = pygame.sprite.Sprite(), pygame.sprite.Sprite()
    first.rect = second.rect = pygame.Rect(0, 0, 1, 1)
    group: Any = pygame.sprite.Group(sprites)
    hits = pygame.sprite.spritecollide(first, group, True, lambda _, other: len(group) == 2)
    group.add(sprites)
    found = pygame.sprite.groupcollide(group, group, True, False, lambda _, other: len(group) == 2)
    return len(hits) == 1, len(found) == 1


_KILLS_EACH_TARGET_AT_ONCE, _KILLS_EACH_OF_GROUPA_AT_ONCE = _kills_as_it_goes()


def collide_mask(left: Any, right: Any) -> tuple[int, int] | None:
    """A pixel where two sprites overlap, or None.

    As in pygame, it counts from the top left of `left.rect`; without a rect, of the collider's bounds.

    Args:
        left, right: The sprites. Unless both have a `.collider`, pygame answers.

    Raises TypeError for a `.collider` that is neither a collider nor None.
    """
    a, b = collider_of(left), collider_of(right)
    if a is None or b is None:
        return pygame.sprite.collide_mask(left, right)
    if not a.overlaps(b):
        return None
    rect = getattr(left, "rect", None)
    corner = a.bounds if rect is None else rect
    return shared_pixel(a, b, corner[0], corner[1])


def spritecollide(
    sprite: _A, group: Iterable[_B], dokill: bool, collided: Callable[[_A, _B], object] | None = None
) -> list[_B]:
    """The sprites of a group that a sprite hits, in the group's order.

    Args:
        sprite: The one that asks.
        group: Any iterable of sprites. A `Group` is searched through its world.
        dokill: Whether to kill those that are hit.
        collided: A function of two sprites, which then decides alone. Colliders decide if it is None or `collide_mask`,
            pygame's or this one.

    Raises TypeError if `group` is not iterable, `collided` is no function, or a `.collider` is of another type.

    >>> ship, rock = pygame.sprite.Sprite(), pygame.sprite.Sprite()
    >>> ship.collider, rock.collider = Collider(Box(8, 8)), Collider(Circle(3), (10, 4))
    >>> spritecollide(ship, [rock], False) == [rock]
    True
    """
    _check_iterable(group, "group")
    if dokill and _KILLS_EACH_TARGET_AT_ONCE and not _uses_colliders(collided):
        return _kill_one_by_one(sprite, group, collided)
    if dokill and isinstance(group, Iterator):
        group = list(group)
    hits = list(_hits(sprite, group, _candidates(sprite, group, collided), collided))
    return _kill_hits(sprite, group, hits, collided) if dokill else hits


def spritecollideany(sprite: _A, group: Iterable[_B], collided: Callable[[_A, _B], object] | None = None) -> _B | None:
    """The first sprite that `spritecollide` would give, or None.

    Args:
        sprite, group, collided: As in `spritecollide`.

    Raises TypeError as `spritecollide` does.
    """
    _check_iterable(group, "group")
    return next(_hits(sprite, group, _candidates(sprite, group, collided), collided), None)


def groupcollide(
    groupa: Iterable[_A],
    groupb: Iterable[_B],
    dokilla: bool,
    dokillb: bool,
    collided: Callable[[_A, _B], object] | None = None,
) -> dict[_A, list[_B]]:
    """A dictionary from each sprite of one group that hits any of another, to the list of those that it hits.

    Args:
        groupa, groupb: Any iterables of sprites. Those of `groupa` ask in turn.
        dokilla, dokillb: Whether to kill the sprites of that group which hit or are hit.
        collided: As in `spritecollide`.

    Raises TypeError as `spritecollide` does.
    """
    _check_iterable(groupa, "groupa")
    _check_iterable(groupb, "groupb")
    found: dict[_A, list[_B]] = {}
    sprites = list(groupa)
    if isinstance(groupb, Iterator):
        groupb = list(groupb)
    # Every collider is read first, so that a bad one is refused before any kill.
    colliders = colliders_of(sprites) if _uses_colliders(collided) else [None] * len(sprites)
    if isinstance(groupa, Group) and groupa is not groupb:
        groupa._abut_members.refresh()
    search = _search_of(groupb) if _uses_colliders(collided) else None
    skips_disabled = isinstance(groupa, Group) or isinstance(groupb, Group)
    is_reordered = _is_reordered(groupb)
    kills_at_once = dokilla and _KILLS_EACH_OF_GROUPA_AT_ONCE

    for sprite, collider in zip(sprites, colliders, strict=True):
        if search is None or collider is None:
            hits = spritecollide(sprite, groupb, dokillb, collided)
        else:
            hits = search.candidates(collider)
            if not hits or (skips_disabled and not collider.enabled):
                continue
            if is_reordered:
                hits = _in_order_of(groupb, hits)
            if not search.all_have_colliders:
                hits = list(_hits(sprite, groupb, hits, collided))
            if dokillb:
                hits = _kill_hits(sprite, groupb, hits, collided)
        if hits:
            found[sprite] = hits
            if dokillb or kills_at_once:
                killed: list[Any] = [*hits] if dokillb else []
                if kills_at_once:
                    killed += _kill([sprite])
                if isinstance(search, _Nearby) and not search.follow_kills(killed):
                    search = _Nearby(groupb)
    if dokilla and not kills_at_once:
        _kill(list(found))
    return found


def _check_iterable(group: object, name: str) -> None:
    if not (hasattr(group, "__iter__") or hasattr(group, "__getitem__")):
        raise TypeError(f"{name} must be a group or an iterable of sprites, not {group!r}")


def _search_of(group: Iterable[_B]) -> Members | _Nearby[_B]:
    if isinstance(group, Group):
        group._abut_members.refresh()
    members = _index_of(group)
    return _Nearby(group) if members is None else members


def _index_of(group: object) -> Members | None:
    """None unless the world can find all of a group's sprites. The colliders of a copy's may have left it."""
    return group._abut_members if isinstance(group, Group) and not group._abut_guests else None


def _candidates(sprite: object, group: Iterable[_B], collided: _Test | None) -> Iterable[_B]:
    """The part of a group that a sprite may hit, in the group's order."""
    members = _index_of(group)
    if members is None or not _uses_colliders(collided) or (collider := collider_of(sprite)) is None:
        return group
    candidates = members.candidates(collider)
    return _in_order_of(group, candidates) if _is_reordered(group) else candidates


def _is_reordered(group: object) -> bool:
    """Whether it is a `Group` whose class gives its sprites an order of its own, such as by depth."""
    return isinstance(group, Group) and type(group).sprites is not Group.sprites


def _in_order_of(group: Iterable[_B], sprites: list[_B]) -> list[_B]:
    wanted = set(sprites)
    return [sprite for sprite in group if sprite in wanted] if wanted else []


class _Nearby(Generic[_B]):
    """A broad phase over a plain group or a copy. It holds stand-ins, since the colliders may be in another world."""

    def __init__(self, group: Iterable[_B]) -> None:
        self._group = group
        self._sprites = dict(enumerate(group))  # by rank: a sprite's place in the group's order
        self._ranks = {id(sprite): rank for rank, sprite in self._sprites.items()}
        colliders = {rank: collider_of(sprite) for rank, sprite in self._sprites.items()}
        if isinstance(group, Group):
            colliders = {rank: each for rank, each in colliders.items() if each is None or each.enabled}
        self._without_collider = [rank for rank, collider in colliders.items() if collider is None]
        self.all_have_colliders = not self._without_collider
        self._world = World(_stand_in(collider, rank) for rank, collider in colliders.items() if collider is not None)

    def candidates(self, collider: Collider) -> list[_B]:
        """In the group's order, the sprites that the collider overlaps and those that only pygame can judge."""
        ranks = [other.data for other in self._world.overlapping(_stand_in(collider, None))]
        return [self._sprites[rank] for rank in sorted(ranks + self._without_collider) if rank in self._sprites]

    def follow_kills(self, killed: list[_B]) -> bool:
        """Forget those that have left the group. False if it changed in another way, as when a `kill` spawns more."""
        for sprite in killed:
            if sprite not in self._group:
                self._sprites.pop(self._ranks.get(id(sprite), -1), None)
        return _have_plain_kills(killed) or list(self._sprites.values()) == list(self._group)


def _stand_in(collider: Collider, rank: int | None) -> Collider:
    """The same geometry, in no world, with default layers and flags."""
    return Collider(
        collider.shape, collider.position, angle=collider.angle, scale=collider.scale, origin=collider.origin, data=rank
    )


def _hits(sprite: _A, group: Iterable[_B], candidates: Iterable[_B], collided: _Test | None) -> Iterator[_B]:
    """Tests each of the candidates, which are of the group, only when it is asked for the next hit."""
    own = collider_of(sprite) if _uses_colliders(collided) else None
    skips_disabled = isinstance(group, Group) and _uses_colliders(collided)
    if skips_disabled and own is not None and not own.enabled:
        return
    test: _Test = collided or pygame.sprite.collide_rect
    for other in candidates:
        theirs = collider_of(other) if own is not None or skips_disabled else None
        if skips_disabled and theirs is not None and not theirs.enabled:
            continue
        if test(sprite, other) if own is None or theirs is None else own.overlaps(theirs):
            yield other


def _uses_colliders(collided: object) -> bool:
    if collided is None or collided is collide_mask or collided is pygame.sprite.collide_mask:
        return True
    if collided and not callable(collided):  # pygame takes any false value for no callback
        raise TypeError(f"collided must be a function of two sprites or None, not {collided!r}")
    return False


def _kill_hits(sprite: _A, group: Iterable[_B], hits: list[_B], collided: _Test | None) -> list[_B]:
    """Where pygame kills as it goes, a sprite's own `kill` may change what is hit after it."""
    if _KILLS_EACH_TARGET_AT_ONCE and not _have_plain_kills(hits):
        return _kill_one_by_one(sprite, group, collided)
    return _kill(hits)


def _kill_one_by_one(sprite: _A, group: Iterable[_B], collided: _Test | None) -> list[_B]:
    return _kill(_hits(sprite, group, list(group), collided))


def _kill(sprites: Iterable[Any]) -> list[Any]:
    killed = []
    for sprite in sprites:
        sprite.kill()
        killed.append(sprite)
    return killed


def _have_plain_kills(sprites: list[Any]) -> bool:
    return all(getattr(type(sprite), "kill", None) is pygame.sprite.Sprite.kill for sprite in sprites)
