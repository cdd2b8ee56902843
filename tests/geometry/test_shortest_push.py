"""The push is the shortest for any two shapes."""

import math

import numpy as np
import pytest
import shapely
from scipy.signal import fftconvolve

from abut import Capsule, Circle, Collider, Mask, Polygon, World
from support import oracle
from support.checks import check_contact
from support.covered import islands
from support.effort import rounds
from support.oracle import OVERLAPPING
from support.report import case
from support.scenes import VIEWS, any_view, point_in, random_collider, random_noise, rectangle, twin
from support.vectors import add, heading, length, mul, near, sub

STRAIGHT = ["box", "polygon", "mask"]
ORIGIN = shapely.Point(0, 0)


def rings_of(geometry):
    return [shapely.get_coordinates(ring) for ring in shapely.get_rings(shapely.get_parts(geometry.simplify(0)))]


def blocked_shifts(mover, obstacle):
    """Their Minkowski difference in parts: the shifts at which two edges cross, or one holds a corner of the other."""
    own, others = (np.concatenate([np.stack([r[:-1], r[1:]], 1) for r in rings_of(g)]) for g in (mover, obstacle))
    corners = (others[:, None, :, None] - own[None, :, None, :]).reshape(-1, 4, 2)
    crossing = shapely.convex_hull(shapely.linestrings(corners))
    held = [shapely.transform(obstacle, lambda points, ring=ring: points - ring[0]) for ring in rings_of(mover)]
    holding = [shapely.transform(mover, lambda points, ring=ring: ring[0] - points) for ring in rings_of(obstacle)]
    return np.concatenate([crossing, held, holding])


def blocked_region(mover, obstacles, reach):
    """The blocked shifts, without the parts that are farther off than `reach`."""
    parts = np.concatenate([blocked_shifts(oracle.solid(mover).core, oracle.solid(each).core) for each in obstacles])
    close = parts[shapely.distance(parts, ORIGIN) < reach + 0.01]
    # Growing each part by a hair closes the slivers that rounding would leave between them.
    grown = shapely.buffer(close, 1e-9, join_style="mitre", cap_style="square")
    # On a grid the union is robust. In floating point, GEOS can lose a whole hole among so many near-parallel edges.
    return shapely.union_all(grown, grid_size=1e-10)


def shortest_push(mover, obstacles, reach):
    """If it is longer than `reach`, some length past that."""
    return blocked_region(mover, obstacles, reach).boundary.distance(ORIGIN)


def enters_another(way, regions):
    """Whether a line of shifts leads into one of the blocked regions that it starts outside."""
    return any(not region.contains(ORIGIN) and region.buffer(-1e-6).intersects(way) for region in regions)


def turned(rng, name, reach, **options):
    """At an angle of its own, since the oracle cannot see a slot that fits exactly."""
    while True:
        collider = random_collider(rng, name, reach=reach, thin=False, **options)
        collider.angle = rng.uniform(0, 360)
        if shapely.get_num_coordinates(oracle.solid(collider).core.simplify(0)) < 70:
            return collider


@pytest.mark.parametrize("first", STRAIGHT)
@pytest.mark.parametrize("second", STRAIGHT)
def test_against_the_full_minkowski_union(rng, first, second):
    for _ in rounds(5):
        a, b = turned(rng, first, 3), turned(rng, second, 3)
        while not a.overlaps(b):
            a, b = turned(rng, first, 3), turned(rng, second, 3)
        with case(a=a, b=b):
            expected, view = shortest_push(a, [b], a.contact(b).depth), any_view(rng)
            assert check_contact(view(a), view(b)).depth == near(expected, 1e-6)


def test_out_of_a_heap_of_blockers(rng):
    for _ in rounds(5):
        mover, heap = turned(rng, "mask", 2), [turned(rng, rng.choice(STRAIGHT), 8, blocks=True) for _ in range(5)]
        world, start = World([mover, *heap]), mover.position
        if world.blocked(mover):
            before, diagonal = twin(mover), length(sub(mover.bounds[2:], mover.bounds[:2]))
            stuck = world.move(mover, (0, 0)).stuck
            push = sub(mover.position, start)
            reach = diagonal if stuck else length(push)
            shortest = shapely.shortest_line(ORIGIN, blocked_region(before, heap, reach).boundary)
            regions = [blocked_region(before, [blocker], reach) for blocker in heap]
            assert stuck == world.blocked(mover)
            assert not enters_another(shapely.LineString([(0, 0), push]), regions)
            if enters_another(shortest, regions):
                assert stuck or length(push) >= shortest.length - 1e-6
            else:
                assert stuck == (shortest.length > diagonal)
                assert stuck or length(push) == near(shortest.length, 1e-6)


def free_shifts(mover, obstacle):
    """For upright pixels, whether each whole shift is free."""
    return np.pad(fftconvolve(obstacle * 1.0, mover[::-1, ::-1] * 1.0) < 0.5, 1, constant_values=True)


def shortest_on_a_grid(mover, free, place):
    """A shift is free if the whole shifts on both sides of it are, on each axis."""
    x, y = np.add(place, mover.shape[::-1])
    across, down = abs(np.arange(free.shape[1]) - x), abs(np.arange(free.shape[0]) - y)
    in_column, in_row = free[:, int(x)] & free[:, math.ceil(x)], free[int(y)] & free[math.ceil(y)]
    nearest_whole = math.sqrt((across**2 + down[:, None] ** 2).min(where=free, initial=math.inf))
    return min(nearest_whole, down[in_column].min(), across[in_row].min())


@pytest.mark.parametrize(("small", "large", "count"), [(3, 30, 20), (12, 60, 9), (100, 128, 5), (260, 400, 7)])
def test_upright_masks_against_every_whole_shift(rng, small, large, count):
    """Here holes and slots that fit exactly are common."""
    for _ in rounds(4):
        mover, obstacle = islands(rng, small, small, 3), islands(rng, large, large, count)
        shapes, free = (Mask(mover), Mask(obstacle)), free_shifts(mover, obstacle)
        for _ in range(8):
            place, view = point_in(rng, large / 3, [(large - small) / 2] * 2), any_view(rng)
            a, b = view(Collider(shapes[0], place)), view(Collider(shapes[1]))
            if a.overlaps(b):
                with case(a=a, b=b):
                    assert a.contact(b).depth == near(shortest_on_a_grid(mover, free, place), 1e-6)


@pytest.mark.parametrize("view", VIEWS, ids=repr)
@pytest.mark.parametrize("form", ["box", "polygon", "mask"])
def test_into_a_hole_that_fits_exactly(view, form):
    solid = np.ones((300, 300), bool)
    solid[118:126, 125:131] = False
    square, hole = [(0, 0), (300, 0), (300, 300), (0, 300)], [(125, 118), (131, 118), (131, 126), (125, 126)]
    for rock in Mask(solid), Polygon(square, [hole]):
        contact = check_contact(view(rectangle(form, 150.25, 160.5, 6, 8)), view(Collider(rock)))
        assert mul(contact.normal, contact.depth) == near(view.vector((-25.25, -42.5)), 1e-6)


def test_a_polygon_of_many_sides_in_a_mask():
    wheel = Collider(Polygon([mul(heading(step * 3), 9) for step in range(120)]), (14, 11))
    rock = Collider(Mask.from_text("##.###/######/####.#/.#####"), scale=5, angle=3)
    assert check_contact(wheel, rock).depth == near(shortest_push(wheel, [rock], math.inf), 1e-6)


def round_blocked_shifts(mover, obstacles):
    """Two regions: GEOS's buffer lies inside the true one, and that of a slightly larger radius holds it."""
    own, parts, inside, segments = oracle.solid(mover), [], [], 64
    for other in map(oracle.solid, obstacles):
        ends = own.points[[0, -1]]
        lines = rings_of(other.core) if other.core.area else [other.points[[0, -1]]]
        edges = np.concatenate([np.stack([line[:-1], line[1:]], 1) for line in lines])
        swept = shapely.convex_hull(shapely.multipoints(np.concatenate([edges - ends[0], edges - ends[1]], axis=1)))
        parts += [(part, own.radius + other.radius) for part in swept]
        inside.append(other.shifted(-ends[0]).core)
    cores, radii = zip(*parts, strict=True)
    for growth in 1, 1 / math.cos(math.pi / 2 / segments):
        grown = shapely.buffer(cores, np.multiply(radii, growth), quad_segs=segments)
        yield shapely.union_all([*grown, *inside], grid_size=1e-9)


def check_round_push(length_found, mover, obstacles):
    least, most = (blocked.boundary.distance(ORIGIN) for blocked in round_blocked_shifts(mover, obstacles))
    assert least - 1e-6 <= length_found <= most + 1e-6


@pytest.mark.parametrize("first", ["circle", "capsule"])
@pytest.mark.parametrize("second", ["polygon", "mask"])
def test_round_shapes_against_buffers(rng, first, second):
    for _ in rounds(12):
        a, b = turned(rng, first, 3), turned(rng, second, 3)
        while not a.overlaps(b):
            a, b = turned(rng, first, 3), turned(rng, second, 3)
        with case(a=a, b=b):
            view = any_view(rng)
            depth = check_contact(view(a), view(b)).depth
            check_round_push(depth, a, [b])
            assert b.contact(a).depth == near(depth, 1e-6)


@pytest.mark.parametrize("name", ["circle", "capsule"])
def test_a_round_mover_out_of_a_heap_of_blockers(rng, name):
    for _ in rounds(8):
        mover, heap = turned(rng, name, 2), [turned(rng, None, 8, blocks=True) for _ in range(4)]
        world, before = World([mover, *heap]), twin(mover)
        if world.blocked(mover) and not world.move(mover, (0, 0)).stuck:
            with case(mover=before, heap=heap):
                assert not world.blocked(mover)
                push = sub(mover.position, before.position)
                shortest = shapely.shortest_line(ORIGIN, next(round_blocked_shifts(before, heap)).boundary)
                regions = [next(round_blocked_shifts(before, [blocker])) for blocker in heap]
                assert not enters_another(shapely.LineString([(0, 0), push]), regions)
                if enters_another(shortest, regions):
                    assert length(push) >= shortest.length - 1e-6
                else:
                    check_round_push(length(push), before, heap)


@pytest.mark.parametrize("view", VIEWS, ids=repr)
def test_a_circle_leaves_an_ell_by_its_inner_corner(view):
    ell = Polygon([(0, 0), (16, 0), (16, 32), (48, 32), (48, 48), (0, 48)])
    for rock in Collider(ell), Collider(Mask.from_text("#../#../###"), scale=16):
        contact = check_contact(view(Collider(Circle(6), (14, 34))), view(rock))
        assert mul(contact.normal, contact.depth) == near(view.vector((8, -8)), 1e-6)


@pytest.mark.parametrize("view", VIEWS, ids=repr)
def test_round_shapes_into_holes_that_fit_exactly(view):
    solid = np.ones((300, 300), bool)
    solid[120:130, 120:130] = False
    for shape in Circle(5), Capsule((-2, 0), (2, 0), 3):
        contact = check_contact(view(Collider(shape, (150.25, 125))), view(Collider(Mask(solid))))
        assert mul(contact.normal, contact.depth) == near(view.vector((-25.25, 0)), 1e-6)
    pins = Mask.from_text("#...#/...../...../...../#...#")  # their inner corners are 1.5 * sqrt(2) from the middle
    contact = check_contact(view(Collider(Circle(1.5 * math.sqrt(2)), (2.25, 2.5))), view(Collider(pins)))
    assert mul(contact.normal, contact.depth) == near(view.vector((0.25, 0)), 1e-6)


def test_a_circle_deep_in_noise(rng):
    solid = random_noise(rng, 128, 128) < 0.3
    ball, ground = Collider(Circle(2.3), (rng.uniform(50, 70), rng.uniform(8, 12))), Collider(Mask(solid))
    solid[int(ball.y), int(ball.x)] = ground.shape[int(ball.x), int(ball.y)] = True
    nearby = Collider(Mask(solid[:32, 30:90]), (30, 0))
    check_round_push(check_contact(ball, ground).depth, ball, [nearby])


@pytest.mark.parametrize(
    ("width", "height", "share"),
    [(3, 2, 0.9), (4, 3, 0.7), (6, 5, 0.4), (9, 10, 0.13), (12, 12, 0.3), (27, 26, 0.02), (1, 30, 0.4), (80, 2, 0.1)],
)
def test_a_box_deep_in_noise_against_every_whole_shift(rng, width, height, share):
    """The shares leave few holes that it fits, or none, and one more is dug that fits exactly."""
    mover = np.ones((height, width), bool)
    for _ in rounds(3):
        solid, (x, y) = random_noise(rng, 203, 197) < share, (rng.randrange(170), rng.randrange(170))
        solid[y : y + height, x : x + width] = False
        shape, free = Mask(solid), free_shifts(mover, solid)
        for _ in range(4):
            place, view = point_in(rng, 40, (90, 90)), any_view(rng)
            a, b = view(rectangle(rng.choice(["box", "polygon"]), *place, width, height)), view(Collider(shape))
            if a.overlaps(b):
                with case(a=a, b=b):
                    expected = shortest_on_a_grid(mover, free, place)
                    assert a.contact(b).depth == near(expected, 1e-6)
                    assert b.contact(a).depth == near(expected, 1e-6)


@pytest.mark.parametrize("radius", [4, 5, 8, 12, 40])
@pytest.mark.parametrize("scale", [(1, 1), (-0.5, 0.5), (0.5, 1), (2, 1)])
def test_a_circle_finds_the_one_hole_that_is_far_off_in_noise(rng, radius, scale):
    solid = random_noise(rng, 1024, 1024) < 0.8
    x, y, width = rng.randrange(330, 690), rng.randrange(330, 690), 2 * radius
    across = round(width * abs(scale[1] / scale[0]))
    # The walls are whole, so that it fits at one place only.
    solid[y - 1 : y + width + 1, x - 1 : x + across + 1] = True
    solid[y : y + width, x : x + across] = False
    ground = Collider(Mask(solid), angle=rng.uniform(0, 360), scale=scale)
    start, hole = ground.to_world((512.3, 511.6)), ground.to_world((x + across / 2, y + radius))
    contact = Collider(Circle(radius * scale[1]), start).contact(ground)
    assert mul(contact.normal, contact.depth) == near(sub(hole, start), 1e-6)


def test_two_masks_get_the_shortest_push_when_shallow_in_noise_and_a_true_one_when_deep(rng):
    mover, obstacle = np.ones((5, 7), bool), random_noise(rng, 128, 128) < 0.5
    shape, ground, free = Mask(mover), Collider(Mask(obstacle)), free_shifts(mover, obstacle)
    for _ in rounds(10):
        place = (rng.uniform(0, 120), rng.uniform(-4.9, -3))
        if (contact := Collider(shape, place).contact(ground)) is not None:
            assert contact.depth == near(shortest_on_a_grid(mover, free, place), 1e-6)
    deep = check_contact(Collider(shape, (60.5, 55.25)), ground)
    assert deep.kind is OVERLAPPING
    assert deep.depth >= shortest_on_a_grid(mover, free, (60.5, 55.25)) - 1e-6


def test_a_round_mover_is_freed_by_its_contact_though_the_way_out_along_each_axis_is_long():
    points = [(7.357, 0.629), (3.83, 5.149), (0.397, 2.833), (-4.694, 5.854), (-8.317, 1.099), (-6.107, -3.522)]
    points += [(-3.425, -8.852), (1.24, -2.565), (4.769, -3.366)]
    rock = Collider(Polygon(points), (-2.935, 2.018), angle=11.475, scale=(0.8, 1), origin=(0.394, 0.331), blocks=True)
    ball = Collider(Circle(0.735), (-2.371, -0.07))
    contact, start = check_contact(ball, rock), ball.position
    assert World([rock]).move(ball, (0, 0)).position == near(add(start, contact.normal, contact.depth))
