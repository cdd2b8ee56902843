# cython: annotation_typing=False
"""Writing thin lines into a Surface's pixels. Pixels are little-endian."""

from __future__ import annotations

import cython
from cython import address, cast, declare
from cython.cimports.abut._kernel.base.vec import Vec, clamped
from cython.cimports.abut._kernel.bitmap.layout import PixelRect, rect_intersection
from cython.cimports.abut._shapes.images.surfaces import surface_pixels
from cython.cimports.abut.adapters._outlines import Pen
from cython.cimports.libc.string import memcpy

TYPE_CHECKING = False
if TYPE_CHECKING:
    import pygame

    from abut._hints import Point
    from abut._shapes.images.planes import BytePlane
    from abut.adapters._outlines import Bounds


class SurfacePen(Pen):
    """Draws within a Surface's clip. Calling `pygame.draw` for each line or ring costs more than all else in `draw`."""

    _pixels: BytePlane
    _clip: PixelRect
    _offset: Vec
    ink: int  # a colour as the surface maps it

    def __init__(self, surface: pygame.Surface, view: Bounds, offset: Point) -> None:
        Pen.__init__(self, view)
        clip = surface.get_clip()
        self._offset = Vec(offset[0], offset[1])
        self._pixels = surface_pixels(surface)
        whole = PixelRect(0, 0, cast(cython.int, self._pixels._shape[1]), cast(cython.int, self._pixels._shape[0]))
        self._clip = rect_intersection(whole, PixelRect(clip.left, clip.top, clip.right, clip.bottom))

    def close(self) -> None:
        """Unlocks the surface."""
        self._clip = PixelRect(0, 0, 0, 0)
        self._pixels = None  # type: ignore[assignment]

    def _line(self, start: Vec, end: Vec) -> None:
        """Bresenham's line. Each turn steps toward the last pixel along one axis or both, and never past it."""
        x = declare(cython.int, pixel_at(start.x + self._offset.x, self._clip.left, self._clip.right))
        y = declare(cython.int, pixel_at(start.y + self._offset.y, self._clip.top, self._clip.bottom))
        last_x = pixel_at(end.x + self._offset.x, self._clip.left, self._clip.right)
        last_y = pixel_at(end.y + self._offset.y, self._clip.top, self._clip.bottom)
        width, height = cast(cython.Py_ssize_t, abs(last_x - x)), cast(cython.Py_ssize_t, abs(last_y - y))
        step_x, step_y = cast(cython.int, 1 if x < last_x else -1), cast(cython.int, 1 if y < last_y else -1)
        error = width - height
        plot(self, x, y)
        while x != last_x or y != last_y:
            doubled = 2 * error
            if doubled >= -height:
                error -= height
                x += step_x
            if doubled <= width:
                error += width
                y += step_y
            plot(self, x, y)


def plot(pen: SurfacePen, x: int, y: int) -> None:
    if pen._clip.left <= x < pen._clip.right and pen._clip.top <= y < pen._clip.bottom:
        pixel = address(pen._pixels._first[y * pen._pixels._strides[0] + x * pen._pixels._strides[1]])
        copy_pixel(pixel, address(pen.ink), pen._pixels._strides[1])


def pixel_at(coordinate: float, low: int, high: int) -> int:
    """Lines are clipped a little outside the surface, but rounding can leave the end of a vast one far away."""
    slack = 8.0
    place = clamped(coordinate, low - slack, high + slack)
    truncated = cast(cython.int, place)
    return truncated - (truncated > place)


def copy_pixel(target: cython.p_void, source: cython.p_void, pixel_bytes: int) -> None:
    if pixel_bytes == 4:
        memcpy(target, source, 4)  # a fixed size is one instruction
    else:
        memcpy(target, source, pixel_bytes)
