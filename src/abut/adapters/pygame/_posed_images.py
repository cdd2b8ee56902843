# cython: annotation_typing=False
"""Drawing an image under any pose: each pixel of the surface shows the image's pixel under its centre."""

from __future__ import annotations

import cython
import pygame
from cython import address, cast, declare, pointer, sizeof
from cython.cimports.abut._kernel.base.vec import Aabb, Vec, aabb_union, add, mul_add, same_vector, scaled, sub
from cython.cimports.abut._kernel.shape.posed_shape import Pose, to_local, to_world
from cython.cimports.abut._objects.collider import Collider, read_collider
from cython.cimports.abut._shapes.images.planes import new_plane
from cython.cimports.abut._shapes.images.surfaces import crop_plane, surface_pixels
from cython.cimports.abut.adapters._outlines import Span, span_between
from cython.cimports.abut.adapters.pygame._posed_images import Run, Sampling
from cython.cimports.libc.math import ceil
from cython.cimports.libc.string import memcpy

from abut import Circle

TYPE_CHECKING = False
if TYPE_CHECKING:
    from abut._shapes.images.planes import BytePlane

# Screen pixels. A centre that lies on the line between two of an image's pixels shows the one to its right, or below.
NUDGE = declare(cython.double, 1e-7)


def blit_at_pose(
    surface: pygame.Surface, clip: pygame.Rect, image: pygame.Surface, shown: Collider, dx: float, dy: float
) -> None:
    width, height = image.get_size()
    size, offset, collider = Vec(width, height), Vec(dx, dy), read_collider(shown, "collider")
    pose = collider._body.shape.pose
    if isinstance(collider._shape, Circle):
        pose.position, pose.origin = to_world(address(pose), Vec(0, 0)), scaled(size, 0.5)
    bounds = bounds_of_image(address(pose), size)
    corner = Vec(ceil(bounds.low.x + offset.x - 0.5), ceil(bounds.low.y + offset.y - 0.5))
    end = Vec(ceil(bounds.high.x + offset.x - 0.5), ceil(bounds.high.y + offset.y - 0.5))
    view = Aabb(Vec(clip.left, clip.top), Vec(clip.right, clip.bottom))
    low = Vec(max(corner.x, view.low.x), max(corner.y, view.low.y))
    high = Vec(min(end.x, view.high.x), min(end.y, view.high.y))
    if not (size.x and size.y and low.x < high.x and low.y < high.y):
        return
    if same_vector(pose.rotation, Vec(1, 0)) and same_vector(pose.scale, Vec(1, 1)):
        surface.blit(image, (int(corner.x), int(corner.y)))
    else:
        area = pygame.Rect(int(low.x), int(low.y), int(high.x - low.x), int(high.y - low.y))
        blit_resampled(surface, area, image, sampling_from(address(pose), sub(add(low, Vec(0.5, 0.5)), offset)))


def bounds_of_image(pose: pointer[Pose], size: Vec) -> Aabb:
    first = to_world(pose, Vec(0, 0))
    bounds = Aabb(first, first)
    index = declare(cython.int)
    for index in range(1, 4):
        corner = to_world(pose, Vec(size.x * (index & 1), size.y * (index >> 1)))
        bounds = aabb_union(bounds, Aabb(corner, corner))
    return bounds


def sampling_from(pose: pointer[Pose], center: Vec) -> Sampling:
    """For an area whose first pixel has its centre at a point of the world."""
    across = Vec(pose.rotation.x / pose.scale.x, -pose.rotation.y / pose.scale.y)
    down = Vec(pose.rotation.y / pose.scale.x, pose.rotation.x / pose.scale.y)
    return Sampling(mul_add(to_local(pose, center), add(across, down), NUDGE), across, down)


def blit_resampled(surface: pygame.Surface, area: pygame.Rect, image: pygame.Surface, sampling: Sampling) -> None:
    """A blank of the image's kind and the area's size is filled, and blitted whole.

    Not every kind has a clear pixel, so the surface's pixels that the image misses are saved, and put back afterwards.
    """
    picture = blank_like(image, area.size)
    if image.get_flags() & pygame.RLEACCEL and not image.get_masks()[3]:
        image = image.copy()  # Locking the image itself would decode it, and SDL then fades its colours for good.
    source, target, under = surface_pixels(image), surface_pixels(picture), pixels_in(surface, area)
    height, width, pixel_bytes = under._shape[0], under._shape[1], under._strides[1]
    if source._strides[1] != target._strides[1] or target._shape[0] != height or target._shape[1] != width:
        raise ValueError("picture must have the depth of the image and the size of the area")
    room = new_plane(sizeof(Run), height)
    runs, missed = cast(pointer[Run], room._first), width * height
    size = Vec(cast(cython.double, source._shape[1]), cast(cython.double, source._shape[0]))
    for y in range(height):
        start = mul_add(sampling.first, sampling.down, cast(cython.double, y))
        runs[y] = run_on_image(size, start, sampling.across, width)
        resample_run(source, address(target._first[y * target._strides[0]]), runs[y], start, sampling.across)
        missed -= runs[y].stop - runs[y].start
    saved = new_plane(missed * pixel_bytes, 1)
    copy_missed(under, runs, saved._first, True)
    del source, target, under  # This unlocks the surfaces.
    surface.blit(picture, area)
    if missed > 0:
        after = pixels_in(surface, area)
        if after._shape[0] == height and after._shape[1] == width and after._strides[1] == pixel_bytes:
            copy_missed(after, runs, saved._first, False)


def blank_like(image: pygame.Surface, size: tuple[int, int]) -> pygame.Surface:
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


def pixels_in(surface: pygame.Surface, area: pygame.Rect) -> BytePlane:
    pixels = surface_pixels(surface)
    crop_plane(pixels, area.x, area.y, area.width, area.height)
    return pixels


def run_on_image(size: Vec, start: Vec, step: Vec, width: int) -> Run:
    """The pixels of a row that show the image. Rounding keeps places in order, so only the two ends need a test."""
    length = cast(cython.double, width)
    span = span_between(span_between(Span(0, length), start.x, step.x, 0, size.x), start.y, step.y, 0, size.y)
    if not (0 <= span.enter <= length and span.enter <= span.leave + 1 <= length + 1):
        return Run(0, 0)
    run = Run(cast(cython.Py_ssize_t, span.enter), min(cast(cython.Py_ssize_t, span.leave + 2), width))
    while run.start < run.stop and not is_on_image(size, mul_add(start, step, cast(cython.double, run.start))):
        run.start += 1
    while run.start < run.stop and not is_on_image(size, mul_add(start, step, cast(cython.double, run.stop - 1))):
        run.stop -= 1
    return run


def is_on_image(size: Vec, place: Vec) -> bool:
    """A scale too small to divide by gives NaN, which is not."""
    return 0 <= place.x < size.x and 0 <= place.y < size.y


def resample_run(source: BytePlane, row: cython.p_uchar, run: Run, start: Vec, step: Vec) -> None:
    pixels, pitch, pixel_bytes = source._first, source._strides[0], source._strides[1]
    column = cast(cython.double, run.start)
    for x in range(run.start, run.stop):
        place, column = mul_add(start, step, column), column + 1
        line, across = address(pixels[cast(cython.Py_ssize_t, place.y) * pitch]), cast(cython.Py_ssize_t, place.x)
        if pixel_bytes == 4:
            memcpy(address(row[4 * x]), address(line[4 * across]), 4)  # a fixed size is one instruction
        else:
            memcpy(address(row[x * pixel_bytes]), address(line[across * pixel_bytes]), pixel_bytes)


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
