"""Sweeps that turn as they go, against dense substeps and constructed cases."""

import math

import numpy as np
import pytest

from abut import Box, Capsule, Circle, Collider, Mask, Polygon, World
from support import oracle
from support.checks import solids
from support.effort import rounds
from support.oracle import NOISE, TOLERANCE, TOUCHING
from support.report import case
from support.scenes import (
    ORDERED_PAIRS,
    RECTANGLES,
    VIEWS,
    any_anchor,
    any_view,
    box,
    lattice_collider,
    point_in,
    random_collider,
    rectangle,
    touching_pair,
    twin,
)
from support.vectors import AXES, add, dot, heading, length, mul, near, sub, turn

each_view = pytest.mark.parametrize("view", VIEWS, ids=repr)
each_pair = pytest.mark.parametrize(("first", "second"), ORDERED_PAIRS)
SUBSTEPS = 300


def posed(collider, delta, degrees, fraction):
    return twin(collider, position=add(collider.position, delta, fraction), angle=collider.angle + degrees * fraction)


def sinks_before(a, delta, degrees, b, end):
    """Whether some substep is deeper than a shape of several pieces may go unnoticed."""
    probe, (x, y), angle = twin(a), a.position, a.angle
    for step in range(SUBSTEPS + 1):
        fraction = end * step / SUBSTEPS
        probe.position, probe.angle = (x + delta[0] * fraction, y + delta[1] * fraction), angle + degrees * fraction
        if probe.overlaps(b) and probe.contact(b).depth > 3e-6:
            return True
    return False


def overlaps_after(a, delta, degrees, b, start):
    """A graze may be Overlapping for only an instant, so each search that fails is followed by a finer one."""
    delays = (1e-10 ** (1 - step / steps) for steps in (90, 3001, 100_003) for step in range(steps + 1))
    return any(posed(a, delta, degrees, min(start + delay, 1)).overlaps(b) for delay in delays)


def begins_to_press(a, delta, degrees, b, fraction):
    """Whether a convex pair that has rested in contact, and crept within TOLERANCE, sinks far faster from here on."""
    poses = (posed(a, delta, degrees, fraction * share) for share in (0.9, 1, 1.1))
    before, depth, after = (oracle.convex_depth(*solids(pose, b)) for pose in poses)
    return before > 0 and after - depth > max(TOLERANCE, 10 * (depth - before))


def check_turning_sweep(a, delta, degrees, b):
    with case(a=a, b=b, delta=delta, turn=degrees):
        hit = a.sweep(delta, b, turn=degrees)
        if a.overlaps(b):
            assert (hit.fraction, hit.normal) == (0, a.contact(b).normal)
            return hit
        assert not sinks_before(a, delta, degrees, b, 1 if hit is None else hit.fraction), "it passed through"
        if hit is None:
            return None
        assert hit.collider is b
        assert 0 <= hit.fraction <= 1
        landed = posed(a, delta, degrees, hit.fraction)
        mover, obstacle = solids(landed, b)
        assert landed.collision_kind(b) is TOUCHING
        assert oracle.gap(mover, obstacle) <= (TOLERANCE if hit.fraction == 0 else 0) + NOISE
        if hit.fraction > 0 and mover.convex and obstacle.convex:
            has_just_closed = oracle.convex_depth(mover, obstacle) <= NOISE
            assert has_just_closed or begins_to_press(a, delta, degrees, b, hit.fraction), "the gap closed sooner"
        starts = a, twin(a, position=add(a.position, hit.normal, -NOISE))  # on the threshold, either answer is right
        assert any(overlaps_after(each, delta, degrees, b, hit.fraction) for each in starts), "nothing was in the way"
        point = sub(hit.point, b.position)
        assert oracle.height(obstacle, point) == near(0, TOLERANCE + NOISE)
        assert oracle.gap(mover, oracle.spot(point)) <= 2 * TOLERANCE
        assert length(hit.normal) == near(1, 1e-9)
        return hit


@each_pair
def test_random_swings(rng, first, second):
    for _ in rounds(16):
        anchor = any_anchor(rng)
        a, b = random_collider(rng, first, anchor, 20), random_collider(rng, second, anchor, 2)
        delta = mul(sub(point_in(rng, 12, anchor), a.position), rng.choice([0, 0.7, 2, 30]))
        degrees = rng.uniform(-1, 1) * rng.choice([1e-6, 5, 160, 400, 3000])
        hit = check_turning_sweep(a, delta, degrees, b)
        if hit is not None and hit.fraction > 0:
            arm = sub(hit.point, add(a.position, delta, hit.fraction))
            velocity = add(delta, turn(arm, 90), math.radians(degrees))
            with case(a=a, b=b, delta=delta, turn=degrees):
                assert dot(velocity, hit.normal) < 0
                assert hit.normal == near(posed(a, delta, degrees, hit.fraction).contact(b).normal, 1e-3)


@each_pair
def test_swings_from_contact(rng, first, second):
    for _ in rounds(2):
        a, b, inward = touching_pair(rng, first, second, any_anchor(rng))
        for way in (0, 89.9, 90, -90, 180):
            degrees = rng.choice([1, -1]) * rng.choice([1e-4, 1, 200])
            check_turning_sweep(a, mul(turn(inward, way), rng.choice([0, 0.01, 5])), degrees, b)


@each_pair
def test_swings_on_a_grid(rng, first, second):
    for _ in rounds(12):
        a, b, view = lattice_collider(rng, first, 5), lattice_collider(rng, second, 1), any_view(rng)
        delta = mul(rng.choice(AXES), rng.randint(0, 8))
        check_turning_sweep(view(a), view.vector(delta), rng.choice([90, -90, 180, -360]), view(b))


@each_pair
def test_no_turn_is_a_straight_sweep_and_a_slight_turn_nearly_so(rng, first, second):
    for _ in rounds(10):
        a, b = random_collider(rng, first, reach=25, thin=False), random_collider(rng, second, reach=2)
        delta = mul(sub(point_in(rng, 5), a.position), 2)
        straight, slight = a.sweep(delta, b), a.sweep(delta, b, turn=1e-9)
        with case(a=a, b=b, delta=delta):
            assert a.sweep(delta, b, turn=0) == straight
            assert (slight is None) is (straight is None)
            if straight is not None:
                assert (slight.fraction, *slight.normal) == near((straight.fraction, *straight.normal))


def specks(x, y):
    """Targets of no size to speak of, at a point."""
    shapes = [Circle(0), Circle(1e-9), Box(0, 0), Box(1e-9, 1e-9), Capsule((0, 0), (0, 1e-9), 0)]
    return [*(Collider(shape, (x, y)) for shape in shapes), Collider(Mask([[1]]), (x, y), scale=1e-9)]


@each_view
@pytest.mark.parametrize("form", RECTANGLES)
def test_a_blade_meets_a_speck(view, form):
    for speck in map(view, specks(70, 60)):  # half way, the blade is 10 along and at 45 degrees
        hit = view(blade(form)).sweep(view.vector((20, 0)), speck, turn=90)
        assert hit.fraction == near(0.5, 1e-8)
        assert hit.point == near(view.point((70, 60)))
        assert hit.normal == near(view.vector(heading(-45)))


def blade(form):
    """100 long and 1 thick, with its leading side on the x axis and its position at one end of that side."""
    made = rectangle(form, 0, 0, 100, 1)
    made.origin = (0, 1)
    return made


@each_view
def test_a_hair_meets_a_hair(view):
    hair, wall = Collider(Capsule((0, 0), (100, 0), 0)), Collider(Capsule((-500, 50), (500, 50), 0))
    hit = view(hair).sweep((0, 0), view(wall), turn=120)
    assert hit.fraction == near(0.25, 1e-8)
    assert hit.normal == near(view.vector((0, -1)))


@each_view
@pytest.mark.parametrize("form", RECTANGLES)
def test_a_graze_is_no_hit_and_a_hair_more_is(view, form):
    """The corner of a 6 x 8 box reaches 5 from its centre."""
    for lunge in (0, 3, -40):
        for degrees in (400, -90_000, 1e9):
            for depth in (-1e-5, 0, 5e-7, 1e-5):
                floor = view(rectangle(form, -60, 5 - depth, 120, 3))
                hit = view(box(0, 0, 6, 8, origin="center")).sweep(view.vector((lunge, 0)), floor, turn=degrees)
                assert (hit is not None) is (depth > TOLERANCE)
                if hit is not None:
                    assert hit.normal == near(view.vector((0, -1)))
                    start = math.degrees(math.asin(0.8))
                    closed = math.degrees(math.asin((5 - depth) / 5)) - start
                    assert hit.fraction * abs(degrees) == near(closed, 1e-3)


@each_view
@pytest.mark.parametrize("form", RECTANGLES)
def test_what_rolls_along_a_floor_is_free(view, form):
    floor = view(rectangle(form, -200, 0, 400, 5))
    wheel, pendulum = Collider(Circle(5), (0, -5)), Collider(Capsule((0, 0), (9, 0), 2), (0, -2), angle=-10)
    assert view(wheel).sweep(view.vector((150, 0)), floor, turn=1e6) is None
    assert view(pendulum).sweep(view.vector((150, 0)), floor, turn=-170) is None
    assert pendulum.sweep(view.vector((150, 0)), floor, turn=-340).fraction == near(0.5, 1e-8)


@each_view
def test_a_box_that_tips_presses_with_one_corner(view):
    for degrees, corner in (30, (4, 0)), (-30, (-4, 0)):
        hit = view(box(0, -1, 8, 2, origin="center")).sweep((0, 0), view(box(-20, 0, 40, 5)), turn=degrees)
        assert hit.fraction == near(0, 1e-8)
        assert (*hit.point, *hit.normal) == near((*view.point(corner), *view.vector((0, -1))))


def test_a_hair_is_hit_though_it_would_sink_only_just_before_it_slid_off_a_corner():
    hair, spike = Collider(Capsule((0, 0), (9, 0), 0)), Collider(Polygon([(0, 0), (1, 5), (-1, 5)]), (4, 0))
    assert check_turning_sweep(hair, (-20, 0), math.degrees(1.01e-6 / 9 / 0.25), spike).fraction == 0
    assert check_turning_sweep(hair, (-20, 0), math.degrees(0.99e-6 / 9 / 0.25), spike) is None


def test_a_shallow_dip_is_placed_where_it_began_and_not_at_a_seam():
    teeth = np.ones((16, 400), bool)
    teeth[8:, ::2] = False  # so that the flat top is many pieces
    mover = Collider(Capsule((0, 0), (9, 0), 2), (10, -2 - 1e-6), angle=-90)
    hit = mover.sweep((300, 3e-6), Collider(Mask(teeth)), turn=10)
    assert (hit.fraction, *hit.normal) == near((1 / 3, 0, -1), 1e-3)


@pytest.mark.parametrize("form", RECTANGLES)
def test_a_corner_that_lands_on_a_seam_gets_the_normal_of_the_floor(form):
    world = World(rectangle(form, x, 0, 8, 8) for x in range(-32, 32, 8))
    for degrees in (20, -20):
        spike = Collider(Polygon([(0, 0), (-1, -9), (1, -9)]), (-4, -4))
        hit = world.sweep(spike, (8, 8), turn=degrees)
        assert (hit.fraction, *hit.point, *hit.normal) == near((0.5, 0, 0, 0, -1))


@pytest.mark.parametrize("degrees", [36_000, -1e6, 1e9])
def test_a_fast_spinner_is_hit_within_a_turn_of_coming_in_reach(degrees):
    ring = Polygon([mul(heading(step * 30), 80) for step in range(12)], [[(-50, -50), (50, -50), (50, 50), (-50, 50)]])
    spinners = [Capsule((-10, 0), (10, 0), 0), Capsule((5, 0), (9, 0), 1), Circle(10)]
    for shape in spinners:
        for target in Collider(ring), box(50, -9, 1e-4, 18), Collider(Circle(3), (53, 0)):
            late = Collider(shape).sweep((80, 0), target, turn=degrees).fraction - 0.5
            assert -1e-9 <= late <= 1e-7 + 360 / abs(degrees)


@pytest.mark.parametrize("degrees", [36_000, -1e6, 1e9])
def test_an_orbit_passes_round_a_target_until_it_drifts_into_it(degrees):
    moon, planet = Collider(Circle(2), origin=(-20, 0)), Collider(Circle(8))
    assert moon.sweep((10, 0), planet, turn=degrees) is None
    assert -1e-9 <= moon.sweep((20, 0), planet, turn=degrees).fraction - 0.5 <= 1e-7 + 360 / abs(degrees)


def test_a_point_and_a_segment_never_overlap():
    assert Collider(Capsule((0, 0), (9, 0), 0)).sweep((1, 0), Collider(Circle(0), (3, 3)), turn=1e9) is None


def test_an_empty_mask_meets_nothing():
    empty, solid = Collider(Mask([[0, 0]])), box(-5, -5, 10, 10)
    assert empty.sweep((1, 0), solid, turn=90) is solid.sweep((1, 0), empty, turn=90) is None


def test_a_world_gives_the_hits_of_each_pair_in_order(rng):
    for _ in rounds(60):
        anchor = any_anchor(rng)
        targets = [random_collider(rng, None, anchor, 150, layer=rng.choice([1, 1, 2])) for _ in range(60)]
        mover = random_collider(rng, None, anchor, 100)
        mover.origin = rng.choice([mover.origin, point_in(rng, 60)])
        world, ignored = World([*targets, mover]), rng.sample(targets, 10)
        delta, degrees = point_in(rng, rng.choice([0, 30, 3000])), rng.uniform(-1, 1) * rng.choice([0, 10, 200, 900])
        options = {"turn": degrees, "layers": 1, "ignore": ignored}
        wanted = (target for target in targets if target.layer == 1 and target not in ignored)
        expected = [hit for target in wanted if (hit := mover.sweep(delta, target, turn=degrees))]
        expected.sort(key=lambda hit: hit.fraction)
        hits = world.sweep_all(mover, delta, **options)
        assert [(hit.collider, hit.fraction, hit.point) for hit in hits] == [
            (hit.collider, hit.fraction, hit.point) for hit in expected
        ]
        assert world.sweep(mover, delta, **options) == (hits[0] if hits else None)


@pytest.mark.parametrize(
    ("degrees", "error"), [(math.nan, ValueError), (math.inf, ValueError), (2e9, ValueError), ("9", TypeError)]
)
def test_a_bad_turn_is_refused(degrees, error):
    a, b = box(0, 0, 1, 1), box(5, 0, 1, 1)
    with pytest.raises(error, match="turn"):
        a.sweep((1, 0), b, turn=degrees)
    with pytest.raises(error, match="turn"):
        World([b]).sweep_all(a, (1, 0), turn=degrees)


def test_a_graze_that_is_just_deep_enough_is_hit_where_its_gap_closed():
    """The bar slides over a corner as it tilts, so its depth rises to about TOLERANCE and falls again."""
    bar, corner = box(0, -2, 20, 2), Collider(Polygon([(10, 0), (12, 5), (8, 5)]))
    hits = [bar.sweep((10, 0), corner, turn=math.degrees(depth / 2.5)) for depth in np.linspace(0.99e-6, 1.01e-6, 400)]
    assert {None if hit is None else hit.fraction for hit in hits} == {None, 0}


@pytest.mark.parametrize("depth", [0, 1e-8, 2e-7])
def test_a_pair_that_only_rests_does_not_bring_a_later_hit_forward(depth):
    """A post slides from level ground onto a gentle ramp, and a lever that rests on its pivot brushes a ceiling."""
    post = Collider(Capsule((0, 0), (0, -10), 2), (0, depth - 2))
    ground = Collider(Polygon([(-50, 0), (50, 0), (150, -3), (150, 20), (-50, 20)]))
    ramp_begins = 50 - 2 * math.tan(math.atan(0.03) / 2)
    assert post.sweep((100, 0), ground, turn=10).fraction == near(ramp_begins / 100, 1e-6)
    hollow = [(-40, -13.995), (40, -13.995), (40, 0), (-40, 0)]
    room = Collider(Polygon([(-50, -30), (50, -30), (50, 20), (-50, 20)], [hollow]), blocks=True)
    post.angle = -60
    assert World([room]).rotate(post, 90) == near(60 - math.degrees(math.acos(0.9995 + depth / 10)), 1e-6)
