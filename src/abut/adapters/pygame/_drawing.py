"""Outlines and images on a pygame Surface. A screen position is a world position plus `offset`."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from contextlib import closing
from typing import TYPE_CHECKING

import pygame

from abut import Circle, Collider, World
from abut._shapes.mistakes import advice_on_collider
from abut.adapters._outlines import KIND_COLORS, bounds_of, deepest_kind, visible
from abut.adapters.pygame._raster import SurfacePen, blit_resampled

if TYPE_CHECKING:
    from abut._hints import Point
    from abut.adapters._outlines import Bounds

# Screen pixels. A centre that lies on the line between two of an image's pixels shows the one to its right, or below.
_NUDGE = 1e-7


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
    view = _view(surface, dx, dy)
    width, height = image.get_size()
    if isinstance(collider.shape, Circle):
        collider = _centred(collider, width, height)
    left, top, right, bottom = bounds_of([collider.to_world((x, y)) for x in (0, width) for y in (0, height)])
    columns = _centres_between(max(left, view[0]) + dx, min(right, view[2]) + dx)
    rows = _centres_between(max(top, view[1]) + dy, min(bottom, view[3]) + dy)
    if not (width and height and columns and rows):
        return
    if collider.angle % 360 == 0 and collider.scale == (1, 1):
        surface.blit(image, (math.ceil(left + dx - 0.5), math.ceil(top + dy - 0.5)))
    elif area := surface.get_clip().clip(columns.start, rows.start, len(columns), len(rows)):
        _blit_posed(surface, image, collider, collider.to_local((area.x + 0.5 - dx, area.y + 0.5 - dy)), area)


def _blit_posed(
    surface: pygame.Surface, image: pygame.Surface, pose: Collider, first: Point, area: pygame.Rect
) -> None:
    """Draws in an area whose first pixel has its centre over the image's point `first`."""
    cos, sin = math.cos(math.radians(pose.angle % 360)), math.sin(math.radians(pose.angle % 360))
    scale_x, scale_y = pose.scale
    across, down = (cos / scale_x, -sin / scale_y), (sin / scale_x, cos / scale_y)
    start = first[0] + _NUDGE * (across[0] + down[0]), first[1] + _NUDGE * (across[1] + down[1])
    picture = _blank_like(image, area.size)
    if image.get_flags() & pygame.RLEACCEL and not image.get_masks()[3]:
        image = image.copy()  # Locking the image itself would decode it, and SDL then fades its colours for good.
    blit_resampled(surface, area, image, picture, start, across, down)


def _blank_like(image: pygame.Surface, size: tuple[int, int]) -> pygame.Surface:
    """A surface with the same format, palette, colour key and alpha."""
    if image.get_bytesize() == 1 or image.get_parent() is not None:
        # Only a transform passes on a palette's alpha, the key's index, and the alpha that a subsurface inherits.
        blank = pygame.transform.scale(pygame.transform.scale(image, (0, 0)), size)
    else:  # Unlike a transform, this survives a failed allocation.
        blank = pygame.Surface(size, 0, image)
    if image.get_bytesize() > 1:
        blank.set_colorkey(image.get_colorkey())
    alpha, encoding = image.get_alpha(), pygame.RLEACCEL if image.get_flags() & pygame.RLEACCELOK else 0
    if alpha is None and blank.get_alpha() not in (None, 255):
        return blank.subsurface((0, 0), size)  # Only a subsurface has an alpha that it does not blend by.
    if encoding or alpha != blank.get_alpha():  # These choose SDL's routine, and so its rounding.
        blank.set_alpha(alpha, encoding)  # type: ignore[arg-type]
    return blank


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
