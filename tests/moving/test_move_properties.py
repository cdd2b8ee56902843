"""World.move and World.rotate against the oracle, for every shape as mover and as blocker."""

import itertools
import math

import pytest

from abut import TOLERANCE, Circle, Collider, World
from support import oracle
from support.checks import solids
from support.effort import rounds
from support.oracle import OVERLAPPING, TOUCHING
from support.painted import stair_of
from support.report import case
from support.scenes import (
    ORDERED_PAIRS,
    RECTANGLES,
    VIEWS,
    any_anchor,
    any_view,
    box,
    lattice_collider,
    lattice_point,
    point_in,
    random_collider,
    rectangle,
    touching_pair,
    twin,
)
from support.stage import posed
from support.vectors import AXES, add, dot, heading, length, mul, near, sub

each_view = pytest.mark.parametrize("view", VIEWS, ids=repr)
each_pair = pytest.mark.parametrize(("first", "second"), ORDERED_PAIRS)


@each_pair
def test_a_move_stops_where_the_sweep_does_and_slides_on(rng, first, second):
    for _ in rounds(15):
        anchor = any_anchor(rng)
        a = random_collider(rng, first, anchor, 20, thin=False)
        b = random_collider(rng, second, anchor, 2, blocks=True, smooth=rng.choice([None, False]))
        world, delta = World([b]), mul(sub(point_in(rng, 4, anchor), a.position), rng.choice([1, 3, 200]))
        if a.overlaps(b):
            continue
        with case(a=a, b=b, delta=delta):
            hit, stopper, slider = a.sweep(delta, b), twin(a), twin(a)
            stop, slide = world.move(stopper, delta, slide=False), world.move(slider, delta)
            spent = hit.fraction if hit else 1
            assert stop.position == near(add(a.position, delta, spent), 2e-6)
            assert stop.remainder == near(mul(delta, 1 - spent), 2e-6)
            assert bool(stop.hits) is bool(slide.hits) is (hit is not None)
            assert hit is None or stopper.collision_kind(b) is TOUCHING
            assert not slider.overlaps(b)
            assert oracle.kinds(*solids(slider, b)) != {OVERLAPPING}
            fractions = [each.fraction for each in slide.hits]
            assert [0, *fractions, 1] == sorted([0, *fractions, 1])
            assert dot(sub(slide.position, stop.position), delta) >= -(2e-6 + stair_of(b)) * length(delta)
            assert length(sub(slide.position, stop.position)) <= length(stop.remainder) + 1e-5 + stair_of(b)


@each_pair
def test_a_one_way_blocker_stops_a_move_by_the_normal_of_the_hit(rng, first, second):
    for _ in rounds(15):
        a = random_collider(rng, first, reach=20, thin=False)
        b = random_collider(rng, second, reach=2, blocks=True, one_way=point_in(rng, 1), smooth=False)
        delta = mul(sub(point_in(rng, 4), a.position), 2)
        with case(a=a, b=b, delta=delta):
            hit, move = a.sweep(delta, b), World([b]).move(twin(a), delta, slide=False)
            if hit is not None and not a.overlaps(b) and dot(hit.normal, b.one_way) > 0:
                assert move.position == near(add(a.position, delta, hit.fraction))
            elif oracle.solid(a).convex and oracle.solid(b).convex:
                assert move.position == near(add(a.position, delta))
            assert all(dot(each.normal, b.one_way) > 0 for each in move.hits)


def diagonal(collider):
    return length(sub(collider.bounds[2:], collider.bounds[:2]))


@each_pair
def test_a_push_out_of_one_blocker_follows_contact(rng, first, second):
    for _ in rounds(10):
        anchor = any_anchor(rng)
        a = random_collider(rng, first, anchor, 3, thin=False)
        b = random_collider(rng, second, anchor, 3, blocks=True)
        contact, mover = a.contact(b), twin(a)
        with case(a=a, b=b):
            move = World([b]).move(mover, (0, 0))
            pushed, needed = length(sub(move.position, a.position)), contact.depth if contact else 0
            if move.stuck:
                assert (pushed, mover.overlaps(b)) == (0, True)
                assert needed > diagonal(a)
            else:
                assert not mover.overlaps(b)
                assert pushed == near(needed, 2e-6)
                assert pushed <= diagonal(a) + TOLERANCE


def is_turned_back(world, body, reach):
    """Whether a push of at most `reach` would free the body, but only by entering a blocker that it is clear of."""
    clear = World(twin(each) for each in world if not each.overlaps(body))
    steps = [reach * step / 40 for step in range(-40, 41)]
    steps += [step / 4 for step in range(-int(4 * reach), int(4 * reach) + 1)]  # where a slot may fit it exactly
    pushes = [push for push in itertools.product(steps, steps) if length(push) <= reach]
    pushes += [mul(heading(step / 4), reach) for step in range(1440)]
    for zoom in (1, 20, 400):  # the pushes that are turned back may be only a sliver beside the shortest
        held = world.blocked_many(body, [add(body.position, push) for push in pushes])
        free = [push for push in itertools.compress(pushes, ~held) if length(push) <= reach + 1e-9]
        if any(clear.sweep(body, push) for push in free):
            return True
        shortest = min(free, key=length)
        pushes = [add(shortest, offset, 1 / 20 / zoom) for offset in itertools.product(steps[:81], repeat=2)]
    return False


def test_a_push_out_takes_all_blockers_as_one(rng):
    for _ in rounds(250):
        world = World(lattice_collider(rng, reach=4, blocks=True) for _ in range(rng.randint(2, 6)))
        a = lattice_collider(rng, thin=False)
        with case(world=world, a=a):
            mover = twin(a)
            move = world.move(mover, (0, 0))
            limit = diagonal(a) if move.stuck else length(sub(move.position, a.position))
            assert move.stuck is world.blocked(mover)
            assert limit <= diagonal(a) + 1e-5
            nearer = (add(a.position, axis, step / 2) for step in range(math.ceil(limit * 2 - 1e-4)) for axis in AXES)
            free = [
                length(sub(at.position, a.position)) for at in posed(a, "position", nearer) if not world.blocked(at)
            ]
            assert not free or is_turned_back(world, a, min(free))


def test_moves_among_flush_blockers_do_not_depend_on_the_view(rng):
    for _ in rounds(150):
        cells = {(rng.randint(-3, 3), rng.randint(-3, 3)) for _ in range(14)} - {(0, 0)}
        form, view, side = rng.choice(RECTANGLES), any_view(rng), rng.choice([2, 3, 4])
        worlds = [World(rectangle(form, 4 * x, 4 * y, 4, 4, blocks=True) for x, y in sorted(cells)) for _ in range(2)]
        for blocker in worlds[1]:
            view(blocker)
        mover = rectangle(rng.choice(RECTANGLES), 0, 0, side, side)
        for _ in range(5):
            delta = add(lattice_point(rng, 6), point_in(rng, 0.1))
            turned = view(twin(mover))
            with case(world=worlds[1], mover=twin(turned), delta=view.vector(delta)):
                expected = worlds[0].move(mover, delta).position
                assert view.back(worlds[1].move(turned, view.vector(delta)).position) == near(expected, 1e-4)


def check_rotate(a, degrees, b):
    b, mover = twin(b, blocks=True), twin(a)
    with case(a=a, b=b, degrees=degrees):
        turned = World([b]).rotate(mover, degrees)
        assert mover.position == a.position
        assert math.remainder(mover.angle - a.angle - turned, 360) == near(0, 1e-9)
        assert min(0, degrees) <= turned <= max(0, degrees)
        if a.overlaps(b):
            assert turned == 0
            return
        on_the_way = posed(a, "angle", (a.angle + turned * step / 120 for step in range(121)))
        assert not any(pose.overlaps(b) for pose in on_the_way), "it passed through"
        assert not mover.overlaps(b)
        if turned != degrees:
            assert mover.collision_kind(b) is TOUCHING
            assert TOUCHING in oracle.kinds(*solids(mover, b))
            further = (math.copysign(1e-6 * 1.5**step, degrees) for step in range(40))
            nearer = twin(b, position=add(b.position, mover.contact(b).normal, 6e-7))  # A shallow cut may stop it too.
            assert any(twin(mover, angle=mover.angle + more).overlaps(nearer) for more in further), "the way was free"


@each_pair
def test_random_turns(rng, first, second):
    for _ in rounds(12):
        anchor = any_anchor(rng)
        a, b = random_collider(rng, first, anchor, 10, thin=False), random_collider(rng, second, anchor, 3)
        check_rotate(a, rng.uniform(-1, 1) * rng.choice([30, 400, 400]), b)


@each_pair
def test_turns_from_contact(rng, first, second):
    for _ in rounds(4):
        a, b, _ = touching_pair(rng, first, second, any_anchor(rng))
        if oracle.solid(a, a.position).has_area:
            check_rotate(a, 200, b)
            check_rotate(a, -200, b)


@each_pair
def test_turns_on_a_grid(rng, first, second):
    for _ in rounds(12):
        a, b, view = lattice_collider(rng, first, thin=False), lattice_collider(rng, second), any_view(rng)
        check_rotate(view(a), rng.choice([90, -90, 360]), view(b))


@each_view
@pytest.mark.parametrize("form", RECTANGLES)
def test_a_bar_turns_until_it_meets_a_hair(view, form):
    for degrees in (80, 180, 360, 36_000):
        bar, hair = view(rectangle(form, 0, 0, 100, 1)), view(box(60, -60, 1e-3, 1e-3, angle=180, blocks=True))
        assert World([hair]).rotate(bar, -degrees) == near(-45, 1e-5)


@each_view
def test_a_wheel_spins_freely_on_the_floor(view):
    wheel, world = view(Collider(Circle(5), (0, -5))), World([view(box(-9, 0, 18, 1, blocks=True))])
    assert world.rotate(wheel, -1e6) == -1e6


@each_view
def test_a_one_way_blocker_stops_a_turn_from_its_solid_side_only(view):
    world = World([view(box(5, 0, 10, 1, blocks=True, one_way=(0, -1)))])
    assert world.rotate(view(box(0, -1, 10, 1, angle=-60)), 120) == near(60, 1e-5)
    assert world.rotate(view(box(0, -1, 10, 1, angle=60)), -120) == -120
    assert world.rotate(view(box(0, -1, 10, 1, angle=3)), 60) == 60


@each_view
@pytest.mark.parametrize("radius", [1, 5000])
def test_a_body_orbits_a_round_blocker_that_it_touches_all_the_way(view, radius):
    world = World([view(Collider(Circle(radius), blocks=True))])
    for mover in Collider(Circle(2), origin=(0, radius + 2)), box(0, 0, 4, 3, origin=(2, radius + 3)):
        assert world.rotate(view(mover), 1000) == 1000
        assert mover.collision_kind(world[0]) is TOUCHING


@each_view
def test_a_corner_that_only_grazes_does_not_stop_a_turn(view):
    for form in RECTANGLES:
        world = World([view(rectangle(form, -20, 5, 40, 3, blocks=True))])
        assert world.rotate(view(box(0, 0, 6, 8, origin="center")), 400) == 400
