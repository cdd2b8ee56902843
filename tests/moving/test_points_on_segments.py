"""A point never moves through a blocker that has no area."""

import itertools

import pytest
import shapely

from abut import Batch, Box, Capsule, Circle, Collider, CollisionKind, World
from support.effort import rounds
from support.report import case
from support.scenes import any_view, point_in
from support.vectors import heading, length, mul, near, sub

POINTS = pytest.mark.parametrize("point", [Circle(0), Box(0, 0)], ids=repr)


def fence(corners):
    return [Collider(Capsule(start, end, 0), blocks=True) for start, end in itertools.pairwise([*corners, corners[0]])]


@POINTS
@pytest.mark.parametrize("wall", [Capsule((0, 0), (0, 20), 0), Box(0, 20)], ids=repr)
@pytest.mark.parametrize("sense", [1, -1])
def test_it_stops_touching_a_segment_and_slides_along_it(point, wall, sense):
    world, mover = World([Collider(wall, (0, -10), blocks=True)]), Collider(point, (-5 * sense, 0))
    for y in 2, 4, 6:
        move = world.move(mover, (40 * sense, 2))
        assert (move.position, [hit.normal for hit in move.hits]) == (near((0, y)), [(-sense, 0)])
        assert mover.collision_kind(move.hits[0].collider) is CollisionKind.TOUCHING
    assert world.move(mover, (-3 * sense, 0)).position == near((-3 * sense, 6))


@POINTS
def test_it_is_free_past_the_end_of_a_segment_along_it_and_from_on_it(point):
    world = World([Collider(Capsule((0, 0), (0, 20), 0), blocks=True)])
    for start, delta in [((-5, 20.001), (9, 0)), ((0, -5), (0, 40)), ((0, 5), (3, 0)), ((0, 5), (-3, 0))]:
        assert world.move(Collider(point, start), delta).hits == ()


def test_a_one_way_segment_stops_it_from_one_side():
    world = World([Collider(Capsule((-9, 0), (9, 0), 0), blocks=True, one_way=(0, -1))])
    mover = Collider(Circle(0), (0, 5))
    world.add(mover)
    assert world.move(mover, (0, -10)).position == (0, -5)
    assert world.move_many(Batch([mover]), [(0, 10)]).positions.tolist() == [near([0, 0])]


@POINTS
@pytest.mark.parametrize("bounce", [None, 1])
def test_it_never_leaves_a_ring_of_segments(rng, point, bounce):
    for _ in rounds(15):
        sides, view = rng.choice([3, 4, 7, 12]), any_view(rng)
        corners = [mul(heading(360 * index / sides), rng.choice([4, 10, 20])) for index in range(sides)]
        world, mover = World(map(view, fence(corners))), view(Collider(point))
        room = shapely.Polygon(corners)
        for _ in range(60):
            at_corner = mul(sub(rng.choice(corners), view.back(mover.position)), rng.choice([1, 2]))
            delta = view.vector(rng.choice([at_corner, point_in(rng, 3), point_in(rng, 90)]))
            with case(world=world, start=mover.position, delta=delta):
                move = world.move(mover, delta, bounce=bounce)
                assert shapely.contains_xy(room, *view.back(move.position)) and len(move.hits) < 20 + length(delta)


def test_a_one_way_ray_is_stopped_by_a_segment():
    world = World([Collider(Capsule((-9, 0), (9, 0), 0), blocks=True, one_way=(0, -1))])
    assert world.raycast((1, -5), (1, 5), one_way=True).point == (1, 0)
    assert world.raycast((1, 5), (1, -5), one_way=True) is None


@pytest.mark.parametrize("gradient", [-1, -0.25, 0, 0.25, 0.75, 1, 9])
@pytest.mark.parametrize("first", [Capsule((0, 0), (20, 0), 0), Box(20, 5)], ids=repr)
@pytest.mark.parametrize("frames", [1, 10])
def test_it_slides_from_one_blocker_onto_a_segment_as_a_small_disc_does(rng, first, gradient, frames):
    view = any_view(rng)
    ground = [Collider(first, (-20, 0), blocks=True), Collider(Capsule((0, 0), (40, 40 * gradient), 0), blocks=True)]
    world, ends = World(map(view, ground)), []
    for mover in view(Collider(Circle(0), (-5.5, -1))), view(Collider(Circle(1e-3), (-5.5, -1))):
        for _ in range(frames):
            world.move(mover, view.vector((20 / frames, 10 / frames)))
        ends.append(view.back(mover.position))
    assert ends[0] == near(ends[1], 0.05)
