"""Masks that span several tiles of a cover, and noise, which has none, against the oracle."""

import itertools

import numpy as np
import pytest

from abut import Box, Capsule, Circle, Collider, Mask, Polygon, World
from support import oracle
from support.checks import check_contact, check_distance, check_kind, check_sweep, solids
from support.covered import islands, probes
from support.effort import rounds
from support.oracle import OVERLAPPING, SEPARATED, TOUCHING
from support.report import case
from support.scenes import RECTANGLES, VIEWS, any_anchor, any_angle, point_in, rectangle, twin
from support.vectors import add, heading, near, sub

each_view = pytest.mark.parametrize("view", VIEWS, ids=repr)
SCALES = [1, 1, -1, (1, -1), 0.01, 30, (0.5, -3)]


@pytest.mark.parametrize(("width", "height"), [(128, 128), (130, 250), (520, 140)])
def test_every_query_in_every_pose(rng, width, height):
    for _ in rounds(3):
        mask, scale = Mask(islands(rng, width, height)), rng.choice(SCALES)
        origin = rng.choice([(0, 0), "center"])
        ground = Collider(mask, any_anchor(rng), angle=any_angle(rng), scale=scale, origin=origin)
        size = min(map(abs, ground.scale))
        for shape in probes(rng):
            place, aim = (ground.to_world(point_in(rng, 0.7 * width, (width / 2, height / 2))) for _ in range(2))
            probe = Collider(shape, place, angle=any_angle(rng), scale=(size, rng.choice([size, -size])))
            check_kind(probe, ground, *oracle.kinds(*solids(probe, ground)))
            check_distance(probe, ground)
            check_contact(probe, ground)
            if oracle.solid(probe).has_area:
                check_sweep(probe, sub(aim, place), ground)


def test_a_hair_either_side_of_touching_reads_the_same_with_and_without_a_cover(rng):
    for _ in rounds(6):
        mask = Mask(islands(rng, 260, 140))
        ground = Collider(mask, angle=any_angle(rng), origin="center")
        for shape in probes(rng):
            probe = Collider(shape, point_in(rng, 200), angle=any_angle(rng))
            if (apart := oracle.gap(*solids(probe, ground))) < 0.01:
                continue
            inward = oracle.approach(*solids(probe, ground))
            for depth in (-2e-6, -0.8e-6, 0, 0.8e-6, 1.2e-6, 1.6e-6, 3e-6, 5e-6):
                pressed = twin(probe, position=add(probe.position, inward, apart + depth))
                ground.distance(pressed)  # which builds the covers
                with case(a=pressed, b=ground):
                    kind = pressed.collision_kind(ground)
                    assert kind in oracle.kinds(*solids(pressed, ground))
                    assert pressed.collision_kind(twin(ground, shape=mask.copy())) is kind


@each_view
def test_there_is_no_seam_between_tiles_or_between_rectangles(view):
    y, x = np.mgrid[:260, :260]
    band = view(Collider(Mask(abs(x - y) < 4)))  # no row's run holds the next one's
    for along, aside in itertools.product([50, 119, 120, 121, 127, 128, 129, 240, 248], [-2, 0, 1]):
        place = (along + aside, along)
        for shape in Circle(0), Capsule((0, 0), (1, 0), 0), Capsule((0, 0), (0, 1), 0):
            assert check_contact(view(Collider(shape, place)), band).kind is OVERLAPPING


@each_view
@pytest.mark.parametrize("form", RECTANGLES)
def test_a_mover_runs_the_length_of_a_slot_that_fits_exactly(view, form):
    solid = np.ones((140, 500), bool)
    solid[120:128, :490] = False
    solid[130::3, ::7] = solid[:118:30, ::5] = False
    rock, mover = view(Collider(Mask(solid), blocks=True)), view(rectangle(form, -20, 120, 8, 8))
    assert check_sweep(mover, view.vector((600, 0)), rock).normal == near(view.vector((-1, 0)))
    World([rock, mover]).move(mover, view.vector((600, 0)))
    assert view.back(mover.position) == near((482, 120), 1e-6)
    assert mover.collision_kind(rock) is TOUCHING


def test_the_far_end_of_the_longest_mask():
    solid = np.zeros((9, 65535), bool)
    solid[4, ::1000] = solid[8, -1] = True
    for pixels, end in (solid, (65535, 9)), (solid.T, (9, 65535)):
        ground = Collider(Mask(pixels), angle=17)
        for shape in Box(1, 1), Polygon([(0, 0), (1, 0), (0, 1)]), Mask.from_text("#"):
            assert Collider(shape, ground.to_world(add(end, (3, 4))), angle=17).distance(ground) == near(5)
            assert Collider(shape, ground.to_world(end), angle=17).collision_kind(ground) is TOUCHING


def gaps_to_pixels(collider, points):
    """The distance from an unscaled mask to each of an n x 2 array of points, or 1 if it is more."""
    cos, sin = heading(collider.angle)
    local = (points - collider.position) @ [(cos, -sin), (sin, cos)] + oracle.origin_of(collider)
    solid, gaps = np.pad(collider.shape.to_array(), 1), np.ones(len(points))
    for step in itertools.product([-1, 0, 1], repeat=2):
        corner = np.floor(local) + step
        column, row = np.clip(corner + 1, 0, np.subtract(solid.shape[::-1], 1)).astype(int).T
        apart = np.hypot(*np.maximum(abs(local - corner - 0.5) - 0.5, 0).T)
        np.minimum(gaps, apart, out=gaps, where=solid[row, column])
    return gaps


def test_interleaved_noise(rng):
    """The second mask's specks lie among the first's, so the two come near everywhere, and meet once or never."""
    y, x = np.mgrid[:120, :150]
    for _ in rounds(3):
        random = np.random.RandomState(rng.getrandbits(32))
        scale = rng.choice([1, -1, (1, -1), 0.8, (1.1, 0.6)])
        first = Collider(Mask(random.random_sample((128, 136)) < 0.05), angle=any_angle(rng), origin="center")
        second = Collider(first.shape, point_in(rng, 30), angle=any_angle(rng), scale=scale, origin=(75, 60))
        centres = oracle.placed(second, np.column_stack([x.ravel(), y.ravel()]) + 0.5)
        gaps = gaps_to_pixels(first, centres).reshape(x.shape)
        solid = (gaps > 0.72) & (random.random_sample(x.shape) < 0.15)
        second.shape = Mask(solid)
        check_kind(first, second, SEPARATED)
        for row, column in rng.sample(np.argwhere((gaps > 0) & (gaps < 0.72)).tolist(), 12):
            second.shape[column, row] = True
            speck = twin(second, shape=Box(1, 1), origin=sub(second.origin, (column, row)))
            with case(a=first, b=second):
                assert first.collision_kind(second) in oracle.kinds(*solids(speck, first))
            second.shape[column, row] = False


@pytest.mark.parametrize("gap", [-1e-7, 0, 1e-12, 1e-7, 9e-7, 2e-6])
@pytest.mark.parametrize("scale", [(1, 1), (-1, 1), (1, -1), (-1, -1)])
def test_noise_touches_noise_across_each_side_of_its_frame(gap, scale):
    chequers = Mask(np.indices((200, 200)).sum(axis=0) % 2)
    a, away = Collider(chequers, origin="center", scale=scale), 200 + gap
    for position in (away, 3.5), (-away, 3.5), (3.5, away), (3.5, -away):
        b = Collider(chequers, position, origin="center")
        assert a.collision_kind(b) == b.collision_kind(a) == (TOUCHING if gap < 1e-6 else SEPARATED)
