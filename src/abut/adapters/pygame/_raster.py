# cython: annotation_typing=False
"""Writing a Surface's pixels: thin lines, and an image under any pose. Pixels are little-endian."""

from __future__ import annotations

import cython
from cython import address, cast, declare, pointer, sizeof
from cython.cimports.abut._kernel.base.vec import Vec, clamped, mul_add
from cython.cimports.abut._kernel.bitmap.layout import PixelRect, rect_intersection
from cython.cimports.abut._shapes.images.planes import new_plane
from cython.cimports.abut._shapes.images.surfaces import crop_plane, surface_pixels
from cython.cimports.abut.adapters._outlines import Pen
from cython.cimports.abut.adapters.pygame._raster import Run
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


def blit_resampled(
    surface: pygame.Surface,
    area: pygame.Rect,
    image: pygame.Surface,
    picture: pygame.Surface,
    first: Point,
    across: Point,
    down: Point,
) -> None:
    """Blends onto the area's pixel (x, y) the image's pixel at `first + x * across + y * down`, where there is one.

    `picture` is a blank of the image's kind and the area's size. It is filled and blitted whole. Not every kind has a
    clear pixel, so the surface's pixels that the image misses are saved, and put back afterwards.
    """
    source, target, under = surface_pixels(image), surface_pixels(picture), pixels_in(surface, area)
    height, width, pixel_bytes = under._shape[0], under._shape[1], under._strides[1]
    if source._strides[1] != target._strides[1] or target._shape[0] != height or target._shape[1] != width:
        raise ValueError("picture must have the depth of the image and the size of the area")
    room = new_plane(sizeof(Run), height)
    runs, missed = cast(pointer[Run], room._first), width * height
    start, column_step, row_step = Vec(first[0], first[1]), Vec(across[0], across[1]), Vec(down[0], down[1])
    for y in range(height):
        runs[y] = resample_row(source, target, y, mul_add(start, row_step, cast(cython.double, y)), column_step)
        missed -= runs[y].stop - runs[y].start
    saved = new_plane(missed * pixel_bytes, 1)
    copy_missed(under, runs, saved._first, True)
    del source, target, under  # This unlocks the surfaces.
    surface.blit(picture, area)
    after = pixels_in(surface, area)
    if after._shape[0] == height and after._shape[1] == width and after._strides[1] == pixel_bytes:
        copy_missed(after, runs, saved._first, False)


def pixels_in(surface: pygame.Surface, area: pygame.Rect) -> BytePlane:
    pixels = surface_pixels(surface)
    crop_plane(pixels, area.x, area.y, area.width, area.height)
    return pixels


def resample_row(source: BytePlane, target: BytePlane, y: int, start: Vec, step: Vec) -> Run:
    """Gives the pixels that it wrote. They are one run, since the image is convex."""
    written = Run(0, 0)
    size = Vec(cast(cython.double, source._shape[1]), cast(cython.double, source._shape[0]))
    pixels, pitch, pixel_bytes = source._first, source._strides[0], source._strides[1]
    row = address(target._first[y * target._strides[0]])
    for x in range(target._shape[1]):
        place = mul_add(start, step, cast(cython.double, x))
        if 0 <= place.x < size.x and 0 <= place.y < size.y:  # A scale too small to divide by gives NaN, which fails.
            offset = cast(cython.Py_ssize_t, place.y) * pitch + cast(cython.Py_ssize_t, place.x) * pixel_bytes
            copy_pixel(address(row[x * pixel_bytes]), address(pixels[offset]), pixel_bytes)
            written = Run(x if written.stop == 0 else written.start, x + 1)
    return written


def copy_missed(pixels: BytePlane, runs: pointer[Run], saved: cython.p_uchar, is_saving: bool) -> None:
    """Copies the pixels before and after each row's run to `saved`, end to end, or back from it."""
    pixel_bytes = pixels._strides[1]
    side = declare(cython.int)
    for y in range(pixels._shape[0]):
        for side in range(2):
            missed = Run(0, runs[y].start) if side == 0 else Run(runs[y].stop, pixels._shape[1])
            place = address(pixels._first[y * pixels._strides[0] + missed.start * pixel_bytes])
            size = (missed.stop - missed.start) * pixel_bytes
            memcpy(saved if is_saving else place, place if is_saving else saved, size)
            saved = address(saved[size])


def copy_pixel(target: cython.p_void, source: cython.p_void, pixel_bytes: int) -> None:
    if pixel_bytes == 4:
        memcpy(target, source, 4)  # a fixed size is one instruction
    else:
        memcpy(target, source, pixel_bytes)
