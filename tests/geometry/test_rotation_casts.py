"""World.rotate among one-way blockers, and in snug places."""

import math

import numpy as np
import pytest

from abut import Box, Capsule, Circle, Collider, Mask, World
from support.effort import rounds
from support.oracle import TOUCHING
from support.report import case
from support.scenes import ORDERED_PAIRS, RECTANGLES, VIEWS, box, random_collider, rectangle, twin
from support.vectors import dot, heading, near, sub

each_view = pytest.mark.parametrize("view", VIEWS, ids=repr)


@each_view
@pytest.mark.parametrize("form", RECTANGLES)
@pytest.mark.parametrize("half_gap", [10, 1, 0.01])
def test_a_one_way_floor_stops_a_plank_that_was_clear_of_it_for_an_instant(view, form, half_gap):
    """The plank rocks out of the floor at one end, and comes down on it at the other."""
    height = 20 * math.sin(math.radians(half_gap)) + math.cos(math.radians(half_gap))
    floor = view(rectangle(form, -30, height, 60, 9, blocks=True, one_way=(0, -1)))
    plank = view(box(0, 0, 40, 2, origin="center", angle=-half_gap - 3))
    assert plank.overlaps(floor)
    assert World([floor]).rotate(plank, 100) == near(2 * half_gap + 3, 1e-5)


@each_view
def test_a_turn_goes_on_through_a_one_way_blocker_that_it_never_leaves(view):
    """Each is sunk by a hair that stays the same all the way."""
    hair = 3e-6
    floor, hub = box(-30, 0, 60, 9), Collider(Circle(5))
    movers = [(Collider(Capsule((0, 0), (9, 0), 2), (0, hair - 2), angle=-175), floor)]
    movers += [(box(0, hair, 9, 1e-3, angle=-175), floor), (Collider(Circle(2), origin=(0, 7 - hair)), hub)]
    for mover, blocker in movers:
        world = World([view(twin(blocker, blocks=True, one_way=(0, -1)))])
        assert world.rotate(view(mover), 1000) == 1000


def convex_parts(collider):
    if isinstance(collider.shape, Mask):
        places = np.argwhere(collider.shape.to_array())
        return [twin(collider, shape=Box(1, 1), origin=sub(collider.origin, (x, y))) for y, x in places]
    return [twin(collider, shape=part) for part in collider.shape.convex_parts()]


def is_stopped_by(mover, ledge, degrees, facing):
    """It may touch both sides of a flat ledge at once, and then the side that it presses counts."""
    if mover.collision_kind(ledge) is not TOUCHING:
        return False
    pressing = twin(mover, angle=mover.angle + math.copysign(1e-4, degrees))
    return dot((pressing if pressing.overlaps(ledge) else mover).contact(ledge).normal, facing) > 0


@pytest.mark.parametrize(("first", "second"), ORDERED_PAIRS)
def test_one_way_turns_agree_with_substeps(rng, first, second):
    """The substeps see a mask's stairs, so it is not smooth."""
    for _ in rounds(8):
        a, facing = random_collider(rng, first, reach=8, thin=False), heading(rng.uniform(0, 360))
        b = random_collider(rng, second, reach=3, blocks=True, one_way=facing, smooth=False)
        degrees, mover, probe = rng.choice([400, -400]), twin(a), twin(a)
        with case(a=a, b=b, degrees=degrees, one_way=facing):
            turned = World([b]).rotate(mover, degrees)
            if turned != degrees:
                ledges = convex_parts(b) if mover.overlaps(b) else [b]
                assert any(is_stopped_by(mover, ledge, degrees, facing) for ledge in ledges)
            for step in range(400):  # from clear of it, a solid blocker's first hit is the one-way blocker's too
                probe.angle = a.angle + turned * step / 400
                hit = None if probe.overlaps(b) else probe.sweep((0, 0), b, turn=turned / 400)
                assert hit is None or dot(hit.normal, facing) < 1e-6, "it went in by the solid side"


@pytest.mark.parametrize("smooth", [True, False])
@pytest.mark.parametrize("facing", [(0.6, -0.8), (-0.8, 0.6)])
def test_a_smooth_one_way_mask_stops_a_turn_by_the_slope_that_it_draws(smooth, facing):
    """The tip comes at a riser, which faces -x, of stairs that face -x and -y alike."""
    stairs = Collider(Mask(np.tri(40, dtype=bool)[:, ::-1]), blocks=True, one_way=facing, smooth=smooth)
    lever = box(18, -9.5, 0.2, 30, angle=10)
    normal = (-1, -1) if smooth else (-1, 0)
    assert (World([stairs]).rotate(lever, -12) > -12) == (dot(normal, facing) > 0)


@pytest.mark.parametrize(("facing", "turned"), [((0, -1), 2), ((0, 1), 20)])
def test_two_pixels_that_share_a_corner_are_clear_of_a_one_way_line_as_that_corner_crosses_it(facing, turned):
    line = Collider(Capsule((-20, 0), (20, 0), 0), blocks=True, one_way=facing)
    pinched = Collider(Mask.from_text("#./.#"), origin=(-9, 1), angle=-2)
    assert World([line]).rotate(pinched, 20) == near(turned, 1e-4)


def disc(radius, size):
    y, x = np.mgrid[:size, :size] - (size - 1) / 2
    return np.hypot(x, y) < radius


def test_a_wheel_turns_in_a_snug_socket_until_two_teeth_meet():
    wheel, socket = disc(128, 300), ~disc(129.5, 300)

    def turned():
        blocker = Collider(Mask(socket), origin="center", blocks=True)
        return World([blocker]).rotate(Collider(Mask(wheel), origin="center"), 90)

    assert turned() == 90
    socket = ~disc(131, 300)
    wheel[149, 278:280] = True  # its far corners are (130, -1) and (130, 0)
    socket[279:281, 150] = True  # its near corners are (0, 129) and (1, 129)
    assert turned() == near(math.degrees(math.atan(129)), 1e-6)


@each_view
@pytest.mark.parametrize("depth", [0, 6e-7])
def test_a_lever_that_rests_on_a_floor_turns_until_its_far_end_lands(view, depth):
    world = World(view(box(x, 0, 4, 4, blocks=True)) for x in range(-12, 12, 4))
    for shape in Capsule((0, 0), (9, 0), 2), Capsule((0, 0), (2, 0), 2):
        assert world.rotate(view(Collider(shape, (3, depth - 2), angle=-10)), -300) == near(-170, 1e-4)


def test_a_circle_about_its_centre_turns_freely_unless_it_overlaps():
    world = World([box(-9, 5, 18, 1, blocks=True), box(5, -9, 1, 18, blocks=True, one_way=(-1, 0))])
    assert world.rotate(Collider(Circle(5)), 1e7) == 1e7
    assert world.rotate(Collider(Circle(6)), 90) == 0
