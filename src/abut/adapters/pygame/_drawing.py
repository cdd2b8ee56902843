"""Outlines and images on a pygame Surface. A screen position is a world position plus `offset`."""

from __future__ import annotations

import math
from collections.abc import Sequence
from contextlib import closing
from typing import TYPE_CHECKING

import pygame

from abut import Circle, Collider, World
from abut.adapters._outlines import KIND_COLORS, bounds_of, deepest_kind, pixels_in_view, visible
from abut.adapters.pygame._raster import SurfacePen, resample

if TYPE_CHECKING:
    from abut._hints import Point
    from abut.adapters._outlines import Bounds


def draw(
    surface: pygame.Surface,
    collider_or_world: Collider | World,
    *,
    color: pygame.Color | str | Sequence[int] | None = None,
    offset: Sequence[float] | pygame.Vector2 = (0, 0),
) -> None:
    """Outline a collider, or a world's enabled colliders, moved by `offset`.

    Without a `color`, each is red if Overlapping another in its world, yellow if Touching, and otherwise green.
    """
    dx, dy = _checked_offset(offset)
    view = _view(surface, dx, dy)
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
    """Draw an image at exactly the collider's pose, moved by `offset`.

    The image lies in the shape's own coordinates, as a mask made from it does; on a circle it is centred.
    Each screen pixel shows the image pixel under its centre, with no smoothing.
    """
    if not isinstance(image, pygame.Surface):
        raise TypeError(f"image must be a pygame Surface, not {image!r}")
    if not isinstance(collider, Collider):
        raise TypeError(f"collider must be a Collider, not {collider!r}")
    dx, dy = _checked_offset(offset)
    view = _view(surface, dx, dy)
    width, height = image.get_size()
    if isinstance(collider.shape, Circle):
        collider = _centred(collider, width, height)
    source = pygame.Rect(pixels_in_view(collider, width, height, view))
    if not source:
        return

    corners = [collider.to_world((x, y)) for x in (source.left, source.right) for y in (source.top, source.bottom)]
    left, top, right, bottom = bounds_of(corners)
    columns = _centres_between(max(left, view[0]) + dx, min(right, view[2]) + dx)
    rows = _centres_between(max(top, view[1]) + dy, min(bottom, view[3]) + dy)
    if collider.angle % 360 == 0 and collider.scale == (1, 1):
        surface.blit(image, (math.ceil(left + dx - 0.5), math.ceil(top + dy - 0.5)), source)
    elif columns and rows:
        first_centre = collider.to_local((columns.start + 0.5 - dx, rows.start + 0.5 - dy))
        picture = _posed_picture(image, source, collider, first_centre, len(columns), len(rows))
        surface.blit(picture, (columns.start, rows.start))


def _posed_picture(
    image: pygame.Surface, source: pygame.Rect, pose: Collider, first_centre: Point, width: int, height: int
) -> pygame.Surface:
    """The image as seen from a grid of screen pixels, the first of which is over `first_centre`."""
    # The copy turns any format, colour key or surface alpha into plain alpha. Misses are clamped onto its clear rim.
    rimmed = pygame.Surface((source.width + 2, source.height + 2), pygame.SRCALPHA, 32)
    plain = image.get_masks()[3] and image.get_alpha() == 255 and image.get_colorkey() is None
    rimmed.blit(image, (1, 1), source, pygame.BLEND_RGBA_MAX if plain else 0)  # far quicker than blending

    cos, sin = math.cos(math.radians(pose.angle % 360)), math.sin(math.radians(pose.angle % 360))
    scale_x, scale_y = pose.scale
    first = first_centre[0] - source.x + 1, first_centre[1] - source.y + 1
    picture = pygame.Surface((width, height), pygame.SRCALPHA, 32)
    resample(rimmed, picture, first, (cos / scale_x, -sin / scale_y), (sin / scale_x, cos / scale_y))
    return picture


def _centred(collider: Collider, width: int, height: int) -> Collider:
    """The pose that puts the middle of an image where the collider has its own (0, 0)."""
    position, middle = collider.to_world((0, 0)), (width / 2, height / 2)
    return Collider(collider.shape, position, angle=collider.angle, scale=collider.scale, origin=middle)


def _centres_between(low: float, high: float) -> range:
    return range(math.ceil(low - 0.5), math.ceil(high - 0.5))


def _view(surface: pygame.Surface, dx: float, dy: float) -> Bounds:
    """The part of the world that the surface can show."""
    if not isinstance(surface, pygame.Surface):
        raise TypeError(f"surface must be a pygame Surface, not {surface!r}")
    try:
        surface.get_abs_parent().get_size()  # a subsurface outlives its display, but its pixels do not
    except pygame.error as error:
        raise ValueError(f"surface has no pixels: {error}") from None
    clip = surface.get_clip()
    return clip.left - dx, clip.top - dy, clip.right - dx, clip.bottom - dy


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
