"""Seams, corners, push-out and one-way blockers in World.move."""

import itertools

import pytest

from abut import Capsule, Circle, Collider, Polygon, World
from support.oracle import TOUCHING
from support.scenes import RECTANGLES, VIEWS, View, box, pixels, rectangle
from support.vectors import add, heading, length, mul, near, sub

each_view = pytest.mark.parametrize("view", VIEWS, ids=repr)
each_form = pytest.mark.parametrize("form", RECTANGLES)
BODIES = [*RECTANGLES, "circle", "capsule"]


def body(form, x, y, side):
    """A mover that fills the square at (x, y) from side to side."""
    if form in RECTANGLES:
        return rectangle(form, x, y, side, side)
    half = side / 2
    shape = Circle(half) if form == "circle" else Capsule((-half / 2, 0), (half / 2, 0), half / 2)
    return Collider(shape, (x, y), origin=(-half, -half if form == "circle" else -1.5 * half))


def level(view, form, *rectangles, **options):
    return World(view(rectangle(form, *bounds, blocks=True, **options)) for bounds in rectangles)


def check_move(view, world, mover, delta, end, **options):
    move = world.move(view(mover), view.vector(delta), **options)
    assert move.position == mover.position
    assert view.back(mover.position) == near(end)
    assert move.stuck is world.blocked(mover)
    return move


TILES = [(0, 16, 16, 16), (16, 16, 16, 16), (32, 16, 16, 16)]


@each_view
@each_form
def test_flush_tiles_are_one_surface(view, form):
    for tiles, name in itertools.product(itertools.permutations(TILES), BODIES):
        world = level(view, form, *tiles)
        trips = [((2, 8), (30, 1), (32, 8)), ((38, 8), (-30, 1), (8, 8)), ((8, 8), (9, 30), (17, 8))]
        trips += [((4, 4), (8, 8), (12, 8)), ((8, 4), (8, 8), (16, 8)), ((8, 8), (1e-3, 1e-4), (8.001, 8))]
        for start, delta, end in trips:
            move = check_move(view, world, body(name, *start, 8), delta, end)
            assert move.hits
            assert all(hit.normal == near(view.vector((0, -1))) for hit in move.hits)


@each_view
def test_a_slide_over_a_thousand_tiles(view):
    world = level(view, "box", *((x, 8, 1, 1) for x in range(1000)))
    for name in BODIES:
        check_move(view, world, body(name, 0, 0, 8), (990, 500), (990, 0))


@each_view
@each_form
def test_sunk_over_a_seam_it_rises_straight(view, form):
    for name, tiles in itertools.product(BODIES, [TILES, TILES[::-1]]):
        check_move(view, level(view, form, *tiles), body(name, 8.25, 9, 8), (0, 0), (8.25, 8))


@each_view
@each_form
def test_a_long_slide_does_not_creep_inward(view, form):
    world, mover = level(view, form, (-10, 0.3, 20, 1)), box(0, -5, 1, 0.2)
    check_move(view, world, mover, (0, 10), (0, 0.1))
    for _ in range(1000):
        world.move(mover, view.vector((0.001, 0.5)))
        assert mover.collision_kind(world[0]) is TOUCHING
    assert view.back(mover.position) == near((1, 0.1), 2e-5)


@each_view
@each_form
def test_a_mover_inside_leaves_by_the_nearest_side_and_goes_on(view, form):
    for name in RECTANGLES:
        check_move(view, level(view, form, (0, 0, 20, 100)), body(name, 17, 40, 4), (0, 0), (20, 40))
        check_move(view, level(view, form, (0, 0, 20, 100)), body(name, 17, 40, 4), (-1, 5), (20, 45))


@each_view
@each_form
def test_a_mover_that_cannot_get_out_stays(view, form):
    squeeze, depths = level(view, form, (-10, 0, 10, 100), (3, 0, 10, 100)), level(view, form, (-9, 0, 20, 100))
    for name, world, delta in itertools.product([*RECTANGLES, "circle"], [squeeze, depths], [(0, 0), (1, 3)]):
        assert check_move(view, world, body(name, -0.5, 48, 4), delta, (-0.5, 48)).stuck


@each_view
@each_form
def test_one_way_platforms(view, form):
    world = level(view, form, (0, 20, 30, 4), one_way=(0, -1))
    trips = [
        ((10, 30), (0, -12), (10, 18)),
        ((10, 18), (0, 1), (10, 19)),
        ((10, 18), (0, 0), (10, 18)),
        ((-10, 19), (20, 1), (10, 20)),
        ((10, 16), (5, 5), (15, 16)),
        ((10, 30), (0, -14), (10, 16)),
    ]
    for name, (start, delta, end) in itertools.product(RECTANGLES, [*trips, ((29.5, 10), (0, 50), (29.5, 16))]):
        check_move(view, world, body(name, *start, 4), delta, end)
    assert world.raycast(view.point((5, 30)), view.point((5, 20))).fraction == near(0.6)
    assert world.sweep(view(box(5, 30, 1, 1)), view.vector((0, -10))).fraction == near(0.6)


@each_view
def test_hits_come_in_time_order_with_the_share_spent(view):
    world = level(view, "box", (20, -50, 5, 60), (-50, 10, 70, 5))
    move = check_move(view, world, box(0, 0, 2, 2), (36, 32), (18, 8))
    assert [(hit.collider, hit.fraction) for hit in move.hits] == [(world[1], near(0.25)), (world[0], near(0.5))]
    assert move.remainder == (0, 0)
    move = check_move(view, world, box(0, 0, 2, 2), (36, 32), (9, 8), slide=False)
    assert len(move.hits) == 1
    assert move.remainder == near(view.vector((27, 24)))
    move = check_move(view, world, box(0, 0, 2, 2), (3, 2), (3, 2), slide=False)
    assert (len(move.hits), move.remainder, move.stuck) == (0, (0, 0), False)


def test_only_enabled_blockers_on_matching_layers_block():
    ghosts = [box(5, -9, 1, 20), box(5, -9, 1, 20, blocks=True, enabled=False), box(5, -9, 1, 20, blocks=True, layer=2)]
    mover = box(0, 0, 2, 2, blocks=True, collides_with=~2)
    world = World([mover, *ghosts, box(5, -9, 1, 20, blocks=True, collides_with=2)])
    check_move(View(), world, mover, (4, 0), (4, 0))
    assert world.rotate(mover, 720) == 720


@each_view
@pytest.mark.parametrize("half_angle", [2, 20, 45, 70, 89])
def test_a_corner_holds_a_mover_still(view, half_angle):
    arms = [mul(heading(-90 + side * half_angle), 500) for side in (-1, 1)]
    vee = Polygon([arms[0], (0, 0), arms[1], (600, 50), (-600, 50)])
    for shapes, name in itertools.product([[vee], [Capsule((0, 0), arm, 0) for arm in arms]], BODIES):
        world, mover = World(view(Collider(shape, blocks=True)) for shape in shapes), view(body(name, -2, -300, 4))
        for _ in range(4):
            world.move(mover, view.vector((0.1, 400)))
        rest = mover.position
        assert abs(view.back(rest)[0] + 2) < 1e-4
        for delta in [(0.1, 400), (0, 1e-3), (-0.01, 9)] * 5:
            world.move(mover, view.vector(delta))
            assert length(sub(mover.position, rest)) < 1e-4
            assert not world.blocked(mover)
        world.move(mover, view.vector((0, -5)))
        assert mover.position == near(add(rest, view.vector((0, -5))), 1e-4)


@each_view
def test_a_corridor_of_the_movers_own_width(view):
    separate = level(view, "box", *((x, y, 4, 4) for x in range(0, 40, 4) for y in (-4, 4)))
    carved = World([view(pixels("##########/........../##########", 0, -4, scale=4, blocks=True))])
    for world, name, dy in itertools.product([separate, carved], [*RECTANGLES, "circle"], [0, 7, -7]):
        check_move(view, world, body(name, 1, 0, 4), (30, dy), (31, 0))


@each_view
@pytest.mark.parametrize("sides", [20, 300])
def test_one_move_slides_over_many_facets_to_the_bottom_of_a_bowl(view, sides):
    rim = [mul(heading(30 + 120 * i / sides), 500) for i in range(sides + 1)]
    world = World([view(Collider(Polygon([*rim, (-600, 600), (600, 600)]), blocks=True))])
    for name in "circle", "box":
        mover = view(body(name, 350, 300, 4))
        world.move(mover, view.vector((0, 1e6)))
        assert view.back(mover.position)[0] == near(-2, 2.1)


def test_a_needle_slides_out_of_the_corner_that_holds_its_tip():
    corner, anchor = (47.391085271962666, 27.16916600753249), (99000000, -98765432)
    floor = Capsule(corner, (-31.198934299461587, 36.02702705156184), 0)
    wall = Polygon([(-15.08223123261484, -43.097917689858946), corner, (47.391174963874505, 27.169121788069)])
    world = World(Collider(shape, anchor, blocks=True) for shape in (floor, wall))
    needle = Collider(Polygon([(0, 0), (5.850220198757983, 0), (12.036780559122525, 0.02)]), origin="center")
    needle.position, needle.angle = (99000044.44263393, -98765405.74002245), 17.042539681842804
    needle.scale, start = -0.5126692626715363, needle.position
    # Its tip is finer than TOLERANCE, so it may sink a little way into the joint; it must not jam there.
    pressed = world.move(needle, (0, 0.00158)).position
    assert length(sub(pressed, start)) > 1e-4 and not world.blocked(needle)
    assert world.move(needle, (-1, 0.01)).position[0] < start[0] - 0.9 and not world.blocked(needle)


@each_view
@pytest.mark.parametrize("short", [0, 1e-7, 1e-5, 1e-4])
def test_a_pinch_of_the_movers_own_width_between_a_wall_and_a_pillar(view, short):
    world = World([view(box(12, -20, 4, 40, blocks=True)), view(Collider(Circle(1), (9, -8), blocks=True))])
    check_move(view, world, box(10, -10 - short, 2, 2), (-1, 1), (10, -9 - short))


@pytest.mark.parametrize("view", VIEWS, ids=repr)
@pytest.mark.parametrize("short", [0, 1.5e-6, 1e-5])
def test_a_ball_at_the_mouth_of_a_slot_of_its_own_width_slides_in(view, short):
    walls = [view(box(x, 0, 1, 5, blocks=True)) for x in (0, 2)]
    ball = view(Collider(Circle(0.5), (1.5, -short)))
    start = ball.position
    move = World([*walls, ball]).move(ball, view.vector((-3, 3)))
    assert sub(move.position, start) == near(view.vector((0, 3)), 1e-3)
