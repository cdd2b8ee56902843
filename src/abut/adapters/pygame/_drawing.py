"""Outlines and images on a pygame Surface. A screen position is a world position plus `offset`."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from contextlib import closing
from typing import TYPE_CHECKING

import pygame

from abut import Collider, World
from abut._shapes.mistakes import advice_on_collider
from abut.adapters._outlines import KIND_COLORS, deepest_kind, visible
from abut.adapters.pygame._posed_images import blit_at_pose
from abut.adapters.pygame._raster import SurfacePen

if TYPE_CHECKING:
    from abut._hints import Point


def draw(
    surface: pygame.Surface,
    collider_or_world: Collider | World | Iterable[Collider],
    *,
    color: pygame.Color | str | Sequence[int] | None = None,
    offset: Sequence[float] | pygame.Vector2 = (0, 0),
) -> None:
    """Outlines colliders, for debugging.

    Args:
        surface: The Surface to draw on.
        collider_or_world: A collider, any iterable of them, or a world, whose enabled ones are drawn.
        color: Without one, each is red if Overlapping another in its world, yellow if Touching, and otherwise green.
        offset: What is added to a world position to give one on the surface.

    Raises TypeError for an argument of another type, and ValueError for an unknown colour, an offset that is not
    finite, or a display that has quit.
    """
    dx, dy = _checked_offset(offset)
    clip = _clip_of(surface)
    view = clip.left - dx, clip.top - dy, clip.right - dx, clip.bottom - dy
    colliders = visible(collider_or_world, view)
    inks = [_mapped(surface, each) for each in (KIND_COLORS if color is None else [color])]
    with closing(SurfacePen(surface, view, (dx, dy))) as pen:
        for collider in colliders:
            pen.ink = inks[deepest_kind(collider) if color is None else 0]
            pen.trace(collider)


def _mapped(surface: pygame.Surface, color: pygame.Color | str | Sequence[int]) -> int:
    """As in `pygame.draw`, a number is a colour that is already mapped."""
    try:
        return (color if isinstance(color, int) else surface.map_rgb(pygame.Color(color))) & 0xFFFFFFFF
    except (TypeError, ValueError, OverflowError) as error:
        kind = TypeError if isinstance(error, TypeError) else ValueError
        raise kind(f"color must be a colour that pygame takes, not {color!r}") from None


def blit(
    surface: pygame.Surface,
    image: pygame.Surface,
    collider: Collider,
    *,
    offset: Sequence[float] | pygame.Vector2 = (0, 0),
) -> None:
    """Draws an image at exactly a collider's pose.

    Each screen pixel shows the image pixel under its centre, with no smoothing, and pygame blends it as it would if the
    image were not turned.

    Args:
        surface: The Surface to draw on.
        image: A Surface. It lies in the shape's own coordinates, as a mask made from it does. On a circle it is
            centred.
        collider: It gives the position, angle, scale and origin.
        offset: What is added to a world position to give one on the surface.

    Raises TypeError for an argument of another type, and ValueError for an offset that is not finite, or a display that
    has quit.
    """
    if not isinstance(image, pygame.Surface):
        raise TypeError(f"image must be a pygame Surface, not {image!r}")
    if not isinstance(collider, Collider):
        raise TypeError(f"collider must be a Collider, not {collider!r}{advice_on_collider(collider, Collider)}")
    dx, dy = _checked_offset(offset)
    blit_at_pose(surface, _clip_of(surface), image, collider, dx, dy)


def _clip_of(surface: pygame.Surface) -> pygame.Rect:
    if not isinstance(surface, pygame.Surface):
        raise TypeError(f"surface must be a pygame Surface, not {surface!r}")
    try:
        surface.get_abs_parent().get_size()  # a subsurface outlives its display, but its pixels do not
    except pygame.error as error:
        raise ValueError(f"surface has no pixels: {error}") from None
    return surface.get_clip()


def _checked_offset(offset: Sequence[float] | pygame.Vector2) -> Point:
    try:
        x, y = offset
        finite = math.isfinite(x) and math.isfinite(y)
    except (TypeError, ValueError):
        raise TypeError(f"offset must be a pair of numbers, not {offset!r}") from None
    except OverflowError:
        finite = False
    if not finite:
        raise ValueError(f"offset must be finite, not {offset!r}")
    return float(x), float(y)
