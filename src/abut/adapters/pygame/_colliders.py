"""From pygame's sprites and rects to colliders, and back."""

from __future__ import annotations

import math
import reprlib
from typing import Any

import pygame

from abut import Box, Collider, Mask
from abut._shapes.mistakes import advice_on_collider

_RECTS = pygame.Rect, getattr(pygame, "FRect", pygame.Rect)  # Only pygame-ce has FRect.
_PYGAMES_THRESHOLD = 127  # the default of `pygame.mask.from_surface`
_ROUNDING = 1e-9  # world units: a bound this near a whole number is taken as on it
_RECT_LIMIT = 2**31 - 1


def collider_for(thing: pygame.sprite.Sprite | pygame.Rect | pygame.FRect, **options: Any) -> Collider:
    """A new collider where a sprite or a rect is now, with the thing as its `data`.

    Args:
        thing: A sprite gives its `mask`, or else the pixels of its `image` that `pygame.sprite.collide_mask` would
            take, at the top left of its `rect`. One with neither, or a `Rect` or `FRect`, gives a box.
        options: They go to `Collider`. An `origin` does not shift the collider: it says which point `position` is of,
            and `angle` and `scale` act about.

    Raises TypeError for a thing that has no rect, or for `shape` or `position` among the options.

    >>> collider_for(pygame.Rect(10, 20, 8, 6), origin="midbottom").position
    (14.0, 26.0)
    """
    for name in ("shape", "position"):
        if name in options:
            raise TypeError(f"{name} comes from the thing, so it cannot be given as {reprlib.repr(options[name])}")
    rect = thing if isinstance(thing, _RECTS) else getattr(thing, "rect", None)
    if not isinstance(rect, _RECTS):
        raise TypeError(f"thing must be a Rect, or a sprite whose rect has been set, not {reprlib.repr(thing)}")
    shape: Box | Mask | None = _pixels_of(thing)
    left, top = rect.topleft
    if shape is None:
        shape = Box(abs(rect.width), abs(rect.height))
        left, top = left + min(rect.width, 0), top + min(rect.height, 0)
    collider = Collider(shape, **{"data": thing, **options})
    collider.position = left + collider.origin[0], top + collider.origin[1]
    return collider


def _pixels_of(sprite: object) -> Mask | None:
    if (mask := getattr(sprite, "mask", None)) is not None:
        return mask if isinstance(mask, Mask) else Mask(mask)
    image = getattr(sprite, "image", None)
    return None if image is None else Mask.from_image(image, _PYGAMES_THRESHOLD)


def rect_of(collider: Collider) -> pygame.Rect:
    """The smallest `pygame.Rect` round a collider.

    Args:
        collider: A bound of it that is within 1e-9 of a whole number counts as that number.

    Raises TypeError for what is no collider, and ValueError for bounds that no Rect can hold.

    >>> tuple(rect_of(Collider(Circle(2), (10.5, 10))))
    (8, 8, 5, 4)
    """
    if not isinstance(collider, Collider):
        raise TypeError(f"collider must be a Collider, not {collider!r}{advice_on_collider(collider, Collider)}")
    min_x, min_y, max_x, max_y = collider.bounds
    left, top = math.floor(min_x + _ROUNDING), math.floor(min_y + _ROUNDING)
    right, bottom = math.ceil(max_x - _ROUNDING), math.ceil(max_y - _ROUNDING)
    if max(-left, -top, right, bottom, right - left, bottom - top) > _RECT_LIMIT:
        raise ValueError(f"collider has the bounds {collider.bounds}, which no Rect can hold")
    return pygame.Rect(left, top, right - left, bottom - top)
