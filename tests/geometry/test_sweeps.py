"""One collider swept against another."""

import pytest

from abut import Capsule, Circle, Collider, Polygon
from support import oracle
from support.checks import check_sweep, solids
from support.effort import rounds
from support.report import case
from support.scenes import (
    ORDERED_PAIRS,
    RECTANGLES,
    VIEWS,
    any_anchor,
    any_view,
    lattice_collider,
    pixels,
    point_in,
    random_collider,
    rectangle,
    touching_pair,
    twin,
)
from support.vectors import AXES, length, mul, near, sub, turn

each_view = pytest.mark.parametrize("view", VIEWS, ids=repr)
each_pair = pytest.mark.parametrize(("first", "second"), ORDERED_PAIRS)


def movers(x, y, half):
    rounded = [Collider(Circle(half), (x, y)), Collider(Capsule((-half / 2, 0), (half / 2, 0), half), (x, y))]
    return rounded + [rectangle(form, x - half, y - half, 2 * half, 2 * half) for form in RECTANGLES]


@each_view
@pytest.mark.parametrize("form", RECTANGLES)
def test_sliding_and_leaving_are_free_but_pressing_hits(view, form):
    floor = view(rectangle(form, -200, 0, 400, 5))
    for mover in map(view, movers(0, -1, 1)):
        for free in (5, 0), (-190, 0), (0, -5), (0, 0), (5, 1e-7):
            assert mover.sweep(view.vector(free), floor) is None
        hit = mover.sweep(view.vector((100, 0.001)), floor)
        assert hit.fraction == near(0, 1e-4 if view.angle % 90 else 0)  # Turning the scene opens a gap of a rounding.
        assert hit.normal == near(view.vector((0, -1)))


@each_view
def test_a_long_move_meets_a_thin_wall(view):
    walls = [rectangle(form, 437, -5, 0.25, 10) for form in RECTANGLES]
    walls += [pixels("/".join("#" * 10), 437, -5), Collider(Capsule((437, -5), (437, 5), 0))]
    for wall in map(view, walls):
        for index, mover in enumerate(map(view, movers(0, 0, 0.5))):
            front = 0.75 if index == 1 else 0.5
            for reach in (1000, 900_000):
                hit = mover.sweep(view.vector((reach, 0)), wall)
                assert hit.fraction * reach == near(437 - front)
                assert hit.normal == near(view.vector((-1, 0)))


@each_view
def test_a_move_that_ends_touching_is_no_hit(view):
    for form in RECTANGLES:
        for mover in map(view, movers(0, -5, 1)):
            assert mover.sweep(view.vector((0, 4)), view(rectangle(form, -9, 0, 18, 3))) is None


@each_view
def test_a_mover_passes_through_a_gap_of_its_own_width(view):
    gate = view(pixels("##..##/##..##/##..##", -3, 0))
    for mover in map(view, [Collider(Circle(1), (0, -3)), *(rectangle(form, -1, -4, 2, 2) for form in RECTANGLES)]):
        assert mover.sweep(view.vector((0, 20)), gate) is None


@each_pair
def test_random_sweeps(rng, first, second):
    for _ in rounds(20):
        anchor = any_anchor(rng)
        a, b = random_collider(rng, first, anchor, 25, thin=False), random_collider(rng, second, anchor, 2)
        check_sweep(a, mul(sub(point_in(rng, 8, anchor), a.position), rng.choice([0.7, 2, 300])), b)


@each_pair
def test_sweeps_from_contact(rng, first, second):
    for _ in rounds(6):
        a, b, inward = touching_pair(rng, first, second, any_anchor(rng))
        if oracle.solid(a, a.position).has_area:
            for degrees in (0, 60, 89.9, 90, -90, 90.1, 180):
                check_sweep(a, mul(turn(inward, degrees), rng.choice([0.01, 5])), b)


@each_pair
def test_grazes_on_a_grid(rng, first, second):
    for _ in rounds(25):
        a, b = lattice_collider(rng, first, 5, thin=False), lattice_collider(rng, second, 1)
        toward = max([*AXES, (1, 1), (-1, 1), (1, -1), (-1, -1)], key=lambda d: -length(sub(mul(d, -4), a.position)))
        delta, view = mul(rng.choice([toward, toward, *AXES]), rng.randint(1, 9)), any_view(rng)
        if a.overlaps(b):
            continue
        mover, obstacle = solids(a, b)
        hit = check_sweep(a, delta, b)
        with case(a=a, b=b, delta=delta):
            assert (hit is not None) is oracle.sweep(mover, delta, obstacle).deep
            if hit is not None:
                further = mul(delta, hit.fraction + 0.02 / length(delta))
                assert oracle.sweep(mover, further, obstacle).deep, "too soon"
        turned = view(a).sweep(view.vector(delta), view(b))
        with case(a=a, b=b, delta=view.vector(delta)):
            assert (turned is None) is (hit is None)
            assert hit is None or turned.fraction == near(hit.fraction, 1e-3)


@each_view
def test_a_wedge_that_fills_a_notch_is_given_the_point_that_its_normal_belongs_to(view):
    wedge, notched = Collider(Polygon([(5, 2), (6, 1), (8, 2)])), pixels(".#/#./.#")
    hit = view(wedge).sweep(view.vector((-6, 0)), view(notched))
    assert hit.fraction == near(4 / 6, 1e-6)
    check_sweep(view(wedge), view.vector((-6, 0)), view(notched))


@each_view
@pytest.mark.parametrize("short", [1e-5, 1e-4, 4e-4])
def test_a_graze_whose_corner_meets_a_curve_just_before_its_side_has_a_point_on_both(view, short):
    ball, slab = Collider(Circle(2)), Collider(Polygon([(-9, -5), (-short, -5), (-short, -2), (-9, -2)]))
    assert check_sweep(view(slab), view.vector((5, 5 * 0.002)), view(ball)).fraction < 1e-5


@each_view
@pytest.mark.parametrize("slope", [1e-6, 3e-6])
def test_a_pixel_that_lands_beside_a_very_flat_peak_is_hit_where_the_gap_closes(view, slope):
    roof = Collider(Polygon([(0, 0), (100, 100 * slope), (100, 5), (-100, 5), (-100, 100 * slope)]))
    for aside in 0.1, 0.2, 0.3:
        for sideways in -2, 0, 2:
            mover = pixels("#", aside - sideways / 2, -2)
            hit = check_sweep(view(mover), view.vector((sideways, 2)), view(twin(roof)))
            assert hit.fraction == near(0.5 + aside * slope / 2, 5e-8)


@each_view
def test_a_sharp_tip_that_slides_into_an_inner_corner_gets_the_normal_of_the_side_that_stops_it(view):
    dart = Collider(Polygon([(3, 0), (2, -2), (4, -1), (3, 2)]))
    hook = Collider(Polygon([(5, 2), (2, 2), (2, 3), (1, 1)]), (1, -1), angle=90, scale=(1, -0.5), origin=(3, 2))
    hit = check_sweep(view(dart), view.vector((-8, 0)), view(hook))
    assert (hit.fraction, hit.normal) == (near(0.125), near(view.vector((1, 0))))


@each_view
@pytest.mark.parametrize("turn", [0, 5])
@pytest.mark.parametrize("delta", [(1, 3), (1, 2), (2, 3), (0.1, 3)])
def test_a_point_that_enters_a_notch_gets_the_normal_of_one_of_its_sides(view, delta, turn):
    """Below the notch at (16, 12), a seam lies along the square end of a bridge."""
    left_half = [(16, 12), (12, 8), (12, 12), (8, 12), (8, 16), (12, 16), (12, 20)]
    notched = Collider(Polygon([*left_half, (16, 20), (16, 16), (20, 16), (20, 12), (20, 8), (16, 8)]))
    point = Collider(Circle(0), (16 - delta[0] / 2, 12 - delta[1] / 2))
    hit = view(point).sweep(view.vector(delta), view(notched), turn=turn)
    assert hit.fraction == near(0.5)
    assert hit.normal in [near(view.vector(side)) for side in [(-1, 0), (0.5**0.5, -(0.5**0.5))]]
