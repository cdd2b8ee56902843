"""Random shapes and poses: awkward ones anywhere, and small ones on a grid, where flush contact is common."""

import itertools

import numpy as np
import shapely

from abut import Box, Capsule, Circle, Collider, Mask, Polygon
from support import oracle
from support.vectors import add, heading, mul, turn

SHAPES = ["box", "circle", "capsule", "polygon", "mask"]
PAIRS = list(itertools.combinations_with_replacement(SHAPES, 2))
ORDERED_PAIRS = list(itertools.product(SHAPES, repeat=2))
FAR = (99_000_000.0, -98_765_432.0)
RECTANGLES = ["box", "polygon", "mask", "pixel"]
_NOISE = np.random.RandomState()  # making one costs twenty times as much as seeding it


def box(x, y, width, height, **options):
    return Collider(Box(width, height), (x, y), **options)


def pixels(text, x=0, y=0, **options):
    return Collider(Mask.from_text(text), (x, y), **options)


def rectangle(form, x, y, width, height, **options):
    """The same region as a box, a polygon, a full mask, or one stretched pixel."""
    if form == "box":
        return box(x, y, width, height, **options)
    if form == "polygon":
        return Collider(Polygon([(0, 0), (width, 0), (width, height), (0, height)]), (x, y), **options)
    columns, rows = (1, 1) if form == "pixel" else (max(1, int(width)), max(1, int(height)))
    return Collider(Mask(np.ones((rows, columns), bool)), (x, y), scale=(width / columns, height / rows), **options)


def point_in(rng, reach, center=(0, 0)):
    return (center[0] + rng.uniform(-reach, reach), center[1] + rng.uniform(-reach, reach))


def any_anchor(rng):
    return rng.choice([(0.0, 0.0), (0.0, 0.0), FAR])


def any_angle(rng):
    return rng.choice([0, 90 * rng.randrange(-4, 5), 45, rng.uniform(-720, 720), rng.uniform(-180, 180)])


def random_noise(rng, width, height):
    """An array of numbers from 0 to 1."""
    _NOISE.seed(rng.getrandbits(32))
    return _NOISE.random_sample((height, width))


def random_pixels(rng, width, height):
    """Noise, a blob, a ring, a comb, a checkerboard or a block with flaws; never empty."""
    noise, x, y = random_noise(rng, width, height), np.arange(width), np.arange(height)[:, None]

    def ring(hole):
        radial = ((2 * x + 1) / width - 1) ** 2 + ((2 * y + 1) / height - 1) ** 2
        return (radial < 1) & (radial > hole)

    patterns = [lambda share=share: noise < share for share in (0.1, 0.5, 0.9, 2)]
    patterns += [lambda: ring(-1), lambda: ring(0.4), lambda: (x % 3 == 0) | (y == 0)]
    if width * height < 200:
        patterns.append(lambda: (x + y) % 2 == 0)
    solid = rng.choice(patterns)()
    solid[rng.randrange(height), rng.randrange(width)] = True
    return solid


def _star(rng, corners, inner, outer):
    step = 360 / corners
    return [mul(heading((i + rng.uniform(0, 0.4)) * step), rng.uniform(inner, outer)) for i in range(corners)]


def _random_polygon(rng):
    style = rng.choice(["convex", "star", "star", "ring", "needle", "grid", "chipped"])
    if style == "grid":
        return _lattice_polygon(rng)
    holes = []
    if style == "convex":
        points = _star(rng, rng.choice([3, 4, 5, 8, 40]), *[rng.uniform(2, 9)] * 2)
    elif style == "star":
        points = _star(rng, rng.randint(4, 16), 1, 10)
    elif style == "chipped":  # most of it is one convex stretch of many corners
        points = _star(rng, rng.choice([28, 40, 70]), *[rng.uniform(2, 9)] * 2)
        points[0] = mul(points[0], 0.9)
    elif style == "ring":
        points, holes = _star(rng, 10, 9, 12), [_star(rng, rng.randint(3, 7), 3, 7)]
    else:
        points = [(0, 0), (rng.uniform(5, 15), 0), (rng.uniform(5, 15), rng.choice([0.02, 0.3]))]
    return Polygon(points[:: rng.choice([1, -1])], holes)


def random_shape(rng, name=None, *, thin=True):
    """A shape about ten units across. `thin` allows points, segments and flat boxes."""
    name = name or rng.choice(SHAPES)

    def size(most):
        return 0 if thin and rng.random() < 0.15 else rng.uniform(0.2, most)

    if name == "box":
        return Box(size(12), size(12))
    if name == "circle":
        return Circle(size(7))
    if name == "capsule":
        start = point_in(rng, 6)
        return Capsule(start, start if rng.random() < 0.05 else point_in(rng, 6), size(3))
    if name == "polygon":
        return _random_polygon(rng)
    return Mask(random_pixels(rng, rng.randint(1, 19), rng.randint(1, 12)))


def _signed_scale(rng, shape, sizes):
    x, y = rng.choice(sizes), rng.choice(sizes)
    if getattr(shape, "radius", 0) > 0 or rng.random() < 0.5:
        y = x
    return (x * rng.choice([1, 1, -1]), y * rng.choice([1, 1, -1]))


def random_collider(rng, name=None, anchor=(0, 0), reach=6, *, thin=True, **options):
    shape = random_shape(rng, name, thin=thin)
    scale = _signed_scale(rng, shape, [1, rng.uniform(0.3, 1), rng.uniform(1, 3)])
    origin = rng.choice([(0, 0), "center", "center", point_in(rng, 4)])
    return Collider(shape, point_in(rng, reach, anchor), angle=any_angle(rng), scale=scale, origin=origin, **options)


def lattice_point(rng, reach):
    step = rng.choice([1, 1, 2])
    return (rng.randint(-reach * step, reach * step) / step, rng.randint(-reach * step, reach * step) / step)


def _lattice_polygon(rng):
    if rng.random() < 0.5:
        cells = oracle.local_solid(Mask(random_pixels(rng, rng.randint(2, 6), rng.randint(2, 6)))).core
        outline = max(shapely.get_parts(cells), key=lambda part: part.area)
        points, *holes = (shapely.get_coordinates(ring).tolist() for ring in shapely.get_rings(outline))
        return Polygon(points, holes)
    while True:
        points = [(rng.randint(0, 5), rng.randint(0, 5)) for _ in range(rng.randint(3, 7))]
        if len(set(points)) > 2 and shapely.polygons(points).is_valid:
            return Polygon(points)


def _lattice_shape(rng, name, least):
    if name == "box":
        return Box(rng.randint(least, 4), rng.randint(least, 4))
    if name == "circle":
        return Circle(rng.choice([least, 0.5, 1, 2, 2.5]))
    if name == "capsule":
        end = rng.choice([(3, 0), (0, 2), (2, 2), (3, 4), (1, -2)])
        return Capsule((0, 0), end, rng.choice([least, least, 0.5, 1]))
    if name == "polygon":
        return _lattice_polygon(rng)
    return Mask(random_pixels(rng, rng.choice([1, 2, 3, 5, 6, 10]), rng.choice([1, 2, 3, 5, 6, 10])))


def lattice_collider(rng, name=None, reach=3, *, thin=True, **options):
    shape = _lattice_shape(rng, name or rng.choice(SHAPES), 0 if thin else 1)
    pose = {"angle": 90 * rng.randrange(4), "scale": _signed_scale(rng, shape, [1, 1, 1, 2, 0.5])}
    return Collider(shape, lattice_point(rng, reach), origin=rng.choice([(0, 0), "center"]), **pose, **options)


def twin(collider, **changes):
    """A new collider with the same shape and pose."""
    pose = {"position": collider.position, "angle": collider.angle, "scale": collider.scale, "origin": collider.origin}
    return Collider(**{"shape": collider.shape, **pose, **changes})


class View:
    """A rigid motion of a whole scene, which must change no answer."""

    def __init__(self, angle=0, offset=(0, 0)):
        self.angle, self.offset = angle, offset

    def __repr__(self):
        return f"turned{self.angle:g}" + ("-far" if any(self.offset) else "")

    def vector(self, vector):
        return turn(vector, self.angle)

    def point(self, point):
        return add(self.offset, self.vector(point))

    def back(self, point):
        return turn(add(point, self.offset, -1), -self.angle)

    def __call__(self, collider):
        """Carries the collider into this view."""
        collider.position = self.point(collider.position)
        collider.angle += self.angle
        if collider.one_way is not None:
            collider.one_way = self.vector(collider.one_way)
        return collider


VIEWS = [View(), View(90), View(180), View(270), View(33), View(0, FAR), View(-112.5, FAR)]


def any_view(rng):
    return View(any_angle(rng), any_anchor(rng))


def touching_pair(rng, name_a, name_b, anchor):
    """Two colliders brought into contact by the oracle, and the direction that presses the first into the second."""
    while True:
        a, b = random_collider(rng, name_a, anchor, 14), random_collider(rng, name_b, anchor)
        first, second = oracle.solid(a, anchor), oracle.solid(b, anchor)
        apart = oracle.gap(first, second)
        if apart > 0.01:
            inward = oracle.approach(first, second)
            a.position = add(a.position, inward, apart)
            return a, b, inward
