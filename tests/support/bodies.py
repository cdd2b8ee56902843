"""Bodies of several shapes, each with a twin that has the same outline in one shape."""

import shapely

from abut import Box, Collider, Mask, Polygon
from support.scenes import any_angle

UNIT = 4


def random_cells(rng):
    """The cells of a polyomino, whose first is (0, 0)."""
    cells = [(0, 0)]
    for _ in range(rng.randint(1, 7)):
        (x, y), (across, down) = rng.choice(cells), rng.choice([(1, 0), (-1, 0), (0, 1), (0, -1)])
        if (x + across, y + down) not in cells:
            cells.append((x + across, y + down))
    return cells


def _square(rng):
    """One cell's shape about its middle, and a turn and a scale that make it fill the cell."""
    shape, size = rng.choice(
        [(Box(UNIT, UNIT), UNIT), (Mask.from_text("##\n##"), 2), (Polygon([(0, 0), (1, 0), (1, 1), (0, 1)]), 1)]
    )
    return shape, size, 90 * rng.randrange(4)


def body_of_cells(rng, cells, position=(0, 0), **options):
    """A root with a solid part for each other cell. Some parts hang from others. Gives them all, the root first."""
    parts = [Collider(Box(UNIT, UNIT), position, origin="center", **options)]
    for x, y in cells[1:]:
        shape, size, angle = _square(rng)
        part = Collider(shape, origin="center", **options)
        part.attach(rng.choice(parts), solid=True)
        part.position = (position[0] + x * UNIT, position[1] + y * UNIT)
        part.angle, part.scale = angle, UNIT / size
        parts.append(part)
    return parts


def polygon_of_cells(cells, position=(0, 0), **options):
    half = UNIT / 2
    squares = [shapely.box(x * UNIT - half, y * UNIT - half, x * UNIT + half, y * UNIT + half) for x, y in cells]
    points, *holes = (ring.coords[:-1] for ring in shapely.get_rings(shapely.union_all(squares).simplify(0)))
    return Collider(Polygon(points, holes), position, **options)


def twin_bodies(rng, position=(0, 0), *, upright=False, **options):
    """The parts of a body, and one polygon that covers what they do."""
    cells = random_cells(rng)
    parts, polygon = body_of_cells(rng, cells, position, **options), polygon_of_cells(cells, position, **options)
    parts[0].angle = polygon.angle = 0 if upright else any_angle(rng)
    parts[0].scale = polygon.scale = rng.choice([1, 1, (-1, 1), 2 if upright else 1.3])
    return parts, polygon
