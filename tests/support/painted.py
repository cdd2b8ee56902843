"""Ground that is given by a height for each x, as a polygon and as the mask that a painter would make of it."""

import math

import numpy as np

from abut import Collider, Mask, Polygon
from support.vectors import turn

REACH = 150  # the ground is good for this far round the origin


def straight(degrees):
    """Through the origin, rising toward +x."""
    return lambda x: -x * math.tan(math.radians(degrees))


def as_polygon(height):
    xs = np.arange(-REACH, REACH + 1, 3.0)
    bottom = max(height(xs)) + 50
    return Collider(Polygon([*zip(xs, height(xs), strict=True), (xs[-1], bottom), (xs[0], bottom)]), blocks=True)


def as_mask(height, angle=0, scale=(1, 1), shift=(0, 0), **options):
    """The pixels whose centres are under the ground, on a grid that is turned, scaled and shifted."""
    rows, columns = (2 * math.ceil(REACH / abs(size)) for size in scale[::-1])
    row, column = np.ogrid[:rows, :columns]
    u, v = (column + 0.5 - columns / 2) * scale[0], (row + 0.5 - rows / 2) * scale[1]
    cosine, sine = turn((1, 0), angle)
    solid = shift[1] + sine * u + cosine * v > height(shift[0] + cosine * u - sine * v)
    return Collider(Mask(solid), shift, angle=angle, scale=scale, origin="center", blocks=True, **options)


def any_grid(rng):
    """Arguments of `as_mask`, for pixels of at most a unit."""
    scale = rng.choice([(1, 1), (1, 1), (-1, 1), (0.75, 0.75), (1, -0.7)])
    return rng.choice([0, 0, 90, rng.uniform(0, 360), rng.uniform(0, 360)]), scale, (rng.random(), rng.random())


def cut_up(ground, size):
    """The same pixels as square masks."""
    solid = ground.shape.to_array()
    parts = {(x, y): solid[y : y + size, x : x + size] for y, x in np.ndindex(solid.shape) if x % size == y % size == 0}
    pose = {"angle": ground.angle, "scale": ground.scale, "blocks": True}
    return [Collider(Mask(part), ground.to_world(at), **pose) for at, part in parts.items() if part.any()]


def stair_of(blocker):
    """How far a mover may be lifted at once by a blocker: a pixel's diagonal if it may be smooth, and otherwise 0."""
    return math.hypot(*blocker.scale) if isinstance(blocker.shape, Mask) and blocker.smooth is not False else 0
