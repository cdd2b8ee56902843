"""Masks as arrays of pixels: reading, writing, brushes and whole-pixel overlap, against NumPy."""

import numpy as np
import pytest
import shapely

from abut import Box, Circle, Collider, Mask, World
from support import oracle
from support.checks import check_kind
from support.effort import rounds
from support.oracle import OVERLAPPING, SEPARATED, TOUCHING
from support.report import case
from support.scenes import (
    SHAPES,
    VIEWS,
    any_anchor,
    any_angle,
    box,
    lattice_collider,
    pixels,
    point_in,
    random_collider,
    random_pixels,
    twin,
)

SIDES = [1, 2, 7, 8, 9, 31, 32, 33, 63, 64, 65, 127, 128, 129, 200, 255, 256, 257, 511, 513, 700]


def test_a_mask_holds_a_copy_of_its_array(rng):
    for _ in rounds(40):
        width, height = rng.choice(SIDES), rng.choice(SIDES[:15])
        array = random_pixels(rng, width, height)
        forms = [array.copy(), array * 256, array * 0.5, array.astype(np.uint8) * 128, np.asfortranarray(array)]
        mask = Mask(rng.choice([*forms, array.tolist(), array[::-1, ::-1].copy()[::-1, ::-1]]))
        forms[0][:] = False
        assert (mask.width, mask.height, mask.count) == (width, height, array.sum())
        assert np.array_equal(mask.to_array(), array)
        x, y = rng.randrange(width), rng.randrange(height)
        region = (x, y, rng.randint(0, width - x), rng.randint(0, height - y))
        assert mask[x, y] is bool(array[y, x])
        assert np.array_equal(mask.to_array(region), array[y : y + region[3], x : x + region[2]])


@pytest.mark.parametrize("text", ["#.#/###", "#.#\n###", "#.#\r\n###", "\n#.#\n###\n"])
def test_rows_of_text(text):
    assert Mask.from_text(text).to_array().tolist() == [[True, False, True], [True, True, True]]


@pytest.mark.parametrize("pixel", [(-1, 0), (0, -1), (3, 0), (0, 2), (7, 7), (2**32, 0), (0, 2**70)])
def test_pixels_outside_the_frame(pixel):
    mask = Mask.from_text("#.#/###")
    with pytest.raises(IndexError):
        mask[pixel]
    with pytest.raises(IndexError):
        mask[pixel] = True
    assert mask.count == 5


def test_a_copy_has_its_own_pixels():
    mask = Mask.from_text("#.")
    other = mask.copy()
    other[0, 0], mask[1, 0] = False, True
    mask.to_array()[:] = False
    assert (mask.count, other.count) == (2, 0)


@pytest.mark.parametrize(("width", "height"), [(128, 128), (129, 129), (128, 1025), (1025, 129), (1000, 1000)])
def test_two_bits_a_pixel_at_most_whatever_the_poses(width, height):
    mask = Mask(np.random.RandomState(1).random_sample((height, width)) < 0.5)
    held, sprite = mask.nbytes, Collider(mask, origin="center")
    assert width * height <= held * 8 <= 2 * width * height
    for angle in range(100):
        sprite.angle = angle
        assert sprite.overlaps(box(0, 0, 9, 9))
    assert mask.nbytes == held


def kind_at_offset(a, b, x, y):
    """The kind for array `b` with its corner on pixel (x, y) of array `a`."""
    rows, columns = np.nonzero(b)

    def any_solid(dx, dy):
        row, column = rows + y + dy, columns + x + dx
        inside = (row >= 0) & (row < a.shape[0]) & (column >= 0) & (column < a.shape[1])
        return a[row[inside], column[inside]].any()

    if any_solid(0, 0):
        return OVERLAPPING
    return TOUCHING if any(any_solid(dx, dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1)) else SEPARATED


def test_dense_masks_at_whole_pixel_offsets(rng):
    for _ in rounds(25):
        a, b = (random_pixels(rng, rng.choice(SIDES[:15]), rng.choice(SIDES[:15])) for _ in range(2))
        first, second = Collider(Mask(a)), Collider(Mask(b))
        for _ in range(12):
            x, y = rng.randint(-b.shape[1] - 1, a.shape[1] + 1), rng.randint(-b.shape[0] - 1, a.shape[0] + 1)
            second.position = (x, y)
            with case(a=first, b=second):
                kind = kind_at_offset(a, b, x, y)
                assert first.collision_kind(second) is second.collision_kind(first) is kind
                assert first.overlaps(second) is second.overlaps(first) is (kind is OVERLAPPING)


@pytest.mark.parametrize(("width", "height"), [(9, 17), (41, 33), (401, 233), (230, 409)])
@pytest.mark.parametrize("shift", [0, 3])
def test_a_lone_shared_pixel_is_found_in_every_row_and_column(rng, width, height, shift):
    # Clear of each other, the dots at the corners keep both masks' boxes as large as their frames.
    first = Collider(Mask(np.zeros((height, width), bool)))
    second = Collider(Mask(np.zeros((height, width + shift), bool)), (-shift, 0))
    first.shape[0, 0] = first.shape[width - 1, height - 1] = True
    second.shape[0, height - 1] = second.shape[width + shift - 1, 0] = True
    columns = [(x, rng.randrange(1, height - 1)) for x in range(width)]
    rows = [(rng.randrange(1, width - 1), y) for y in range(height)]
    for x, y in columns + rows:
        first.shape[x, y] = second.shape[x + shift, y] = True
        assert first.overlaps(second) and second.overlaps(first), (x, y)
        second.shape[x + shift, y] = False
        assert not first.overlaps(second) and not second.overlaps(first), (x, y)
        first.shape[x, y] = False


@pytest.mark.parametrize("axis", [0, 1])
@pytest.mark.parametrize(("offset", "kind"), [(1.5, OVERLAPPING), (1 - 1e-7, TOUCHING), (3.5, SEPARATED)])
def test_an_offset_that_is_whole_on_one_axis_only(axis, offset, kind):
    dot, far_dot = Mask([[1]]), Mask.from_text("././#" if axis else "..#")
    check_kind(Collider(far_dot), Collider(dot, (0, offset) if axis else (offset, 0)), kind)


def test_one_pixel_decides_between_large_sparse_masks(rng):
    for _ in rounds(60):
        arrays, spots = [], []
        for _ in range(2):
            array = np.zeros((rng.choice(SIDES), rng.choice(SIDES)), bool)
            array[0, 0] = array[-1, -1] = rng.random() < 0.7
            spots.append([rng.choice([0, side - 1, rng.randrange(side)]) for side in array.shape])
            array[tuple(spots[-1])] = True
            arrays.append(array)
        masks, view, scale = [Mask(array) for array in arrays], rng.choice(VIEWS), rng.choice([1, 1, 0.5, 16, -1])
        for _ in range(8):
            y, x = (int(offset) + rng.choice([0, 0, 0, 1, -1, 2, -2]) for offset in np.subtract(*spots))
            a, b = Collider(masks[0], scale=scale), Collider(masks[1], (x * scale, y * scale), scale=scale)
            check_kind(view(a), view(b), kind_at_offset(*arrays, x, y))


def test_interlocked_masks_overlap_by_one_pixel(rng):
    for _ in rounds(10):
        a = random_pixels(rng, rng.choice(SIDES[5:15]), rng.choice(SIDES[5:15]))
        x, y = rng.randrange(20), rng.randrange(20)
        a[y, x], a[-1, -1] = True, False
        first, second = Collider(Mask(a)), Collider(Mask(~a[y:, x:]), (x, y))
        assert first.collision_kind(second) is TOUCHING
        row, column = rng.choice(np.argwhere(a[y:, x:]).tolist())
        second.shape[column, row] = True
        assert first.overlaps(second)
        assert second.collision_kind(first) is OVERLAPPING


def check_against_a_fresh_mask(rng, edited, array):
    """An edited mask must answer as one built from the same pixels does."""
    fresh = twin(edited, shape=Mask(array))
    assert np.array_equal(edited.shape.to_array(), array)
    assert edited.shape.count == array.sum()
    assert edited.bounds == fresh.bounds
    for _ in range(4):
        spot = edited.to_world((rng.uniform(0, array.shape[1]), rng.uniform(0, array.shape[0])))
        probe, end = random_collider(rng, anchor=spot, reach=1), point_in(rng, 60, spot)
        assert edited.collision_kind(probe) is fresh.collision_kind(probe)
        assert edited.distance(probe) == pytest.approx(fresh.distance(probe), abs=1e-7)
        assert edited.contains(spot) is fresh.contains(spot)
        hits = [target.raycast(end, spot) for target in (edited, fresh)]
        assert (hits[0] and hits[0].fraction) == pytest.approx(hits[1] and hits[1].fraction)


def paint(rng, canvas, array, brush, edge):
    """Erases or fills both the collider and the array. Centres within `edge` of the brush's edge may go either way."""
    rows, columns = np.indices(array.shape).reshape(2, -1)
    centres = oracle.placed(canvas, np.stack([columns, rows], axis=1) + 0.5, canvas.position)
    body, apart = oracle.solid(brush, canvas.position), np.full(array.shape, np.inf)
    close = ((centres + 0.1 > body.bounds[:2]) & (centres - 0.1 < body.bounds[2:])).all(axis=1)
    apart.flat[close] = shapely.distance(body.core, shapely.points(centres[close])) - body.radius
    solid, before = rng.random() < 0.5, array.copy()
    with case(canvas=twin(canvas, shape=Mask(before)), brush=brush, solid=solid):
        changed = canvas.fill(brush) if solid else canvas.erase(brush)
        array[apart <= 1e-9] = solid
        unsure = (apart > 1e-9) & (apart < edge)
        array[unsure] = canvas.shape.to_array()[unsure]
        check_against_a_fresh_mask(rng, canvas, array)
        rows, columns = np.nonzero(array != before)
        assert changed == ((columns.min(), rows.min(), np.ptp(columns) + 1, np.ptp(rows) + 1) if len(rows) else None)


@pytest.mark.parametrize("name", SHAPES)
def test_brushes_change_the_pixels_whose_centres_they_contain(rng, name):
    for _ in rounds(6):
        array, anchor = random_pixels(rng, rng.choice([5, 30, 70]), rng.choice([9, 40])), any_anchor(rng)
        scale = (rng.uniform(0.3, 1), rng.choice([0.5, -0.5]))
        canvas = Collider(Mask(array), anchor, angle=any_angle(rng), scale=scale, origin="center")
        for _ in range(6):
            paint(rng, canvas, array, random_collider(rng, name, anchor, 10), 2e-6)


@pytest.mark.parametrize("name", SHAPES)
def test_a_centre_on_the_edge_of_the_brush_is_painted(rng, name):
    for _ in rounds(8):
        array = random_pixels(rng, 17, 17)
        canvas = Collider(Mask(array), angle=90 * rng.randrange(4), origin="center")
        for _ in range(5):
            paint(rng, canvas, array, lattice_collider(rng, name, 6), 0)


@pytest.mark.parametrize("name", SHAPES)
def test_a_brush_that_spans_hundreds_of_rows(rng, name):
    for _ in rounds(3):
        array = random_pixels(rng, 20, 300)
        canvas = Collider(Mask(array), angle=any_angle(rng), scale=(0.5, rng.choice([0.03, -0.03])), origin="center")
        paint(rng, canvas, array, random_collider(rng, name, reach=2), 2e-6)


def test_a_mask_as_a_brush_with_the_same_angle_and_scale(rng):
    for _ in rounds(40):
        array = random_pixels(rng, rng.choice([5, 30]), rng.choice([9, 24]))
        pose = {"angle": rng.choice([0, 90, any_angle(rng)]), "scale": rng.choice([1, (-2, 0.5)])}
        canvas = Collider(Mask(array), **pose)
        spot = canvas.to_world([rng.randint(-9, 20) + rng.choice([0, 0.5, 0.4999, rng.random()]) for _ in range(2)])
        paint(rng, canvas, array, Collider(Mask(random_pixels(rng, 13, 11)), spot, **pose), 2e-6)


def test_a_large_turned_mask_as_a_brush(rng):
    """Whole blocks lie inside it and outside it."""
    reach = np.hypot(*np.mgrid[-30:30, -30:30])
    for _ in rounds(6):
        array, ring = random_pixels(rng, 90, 70), Mask((reach < 30) & (reach > rng.choice([0, 14])))
        pose = {"angle": any_angle(rng), "scale": rng.choice([1, 0.4, (-1.5, 0.8)]), "origin": "center"}
        canvas = Collider(Mask(array))
        paint(rng, canvas, array, Collider(ring, (rng.uniform(0, 90), rng.uniform(0, 70)), **pose), 2e-6)


def test_pixel_writes_are_seen_by_every_query(rng):
    for _ in rounds(12):
        array = np.full((rng.choice(SIDES), rng.choice(SIDES)), rng.random() < 0.5)
        canvas, written = Collider(Mask(array), angle=any_angle(rng)), []
        for _ in range(12):
            x, y = rng.choice([*written[-2:], (rng.randrange(array.shape[1]), rng.randrange(array.shape[0]))])
            canvas.shape[x, y] = array[y, x] = not array[y, x]
            written.append((x, y))
            probe = Collider(Circle(0.25), canvas.to_world((x + 0.5, y + 0.5)))
            assert canvas.collision_kind(probe) is (OVERLAPPING if array[y, x] else SEPARATED)
        check_against_a_fresh_mask(rng, canvas, array)


def test_every_collider_of_a_mask_sees_an_edit_at_once():
    first = pixels("#.......")
    second, probe = twin(first, position=(0, 50), static=True), box(7, 50, 1, 1)
    world = World([second, probe])
    assert not world.pairs()
    assert first.fill(Collider(Circle(0), (7.5, 0.5))) == (7, 0, 1, 1)
    assert second.bounds == (0, 50, 8, 51)
    assert list(world.pairs()) == [(second, probe, OVERLAPPING)]
    assert first.erase(Collider(Box(1e8, 1e8), origin="center")) == (0, 0, 8, 1)
    assert not world.colliding(probe)


@pytest.mark.parametrize("shift", [-9, -1, 0, 1, 9])
def test_a_mask_as_its_own_brush_is_read_before_it_is_written(rng, shift):
    array = np.random.RandomState(2).random_sample((20, 40)) < 0.3
    for edit in Collider.erase, Collider.fill:
        shared, apart = Collider(Mask(array)), Collider(Mask(array))
        assert edit(shared, twin(shared, position=(shift, shift))) == edit(apart, Collider(Mask(array), (shift, shift)))
        check_against_a_fresh_mask(rng, shared, apart.shape.to_array())


def test_only_a_mask_can_be_painted():
    for edit in Collider.erase, Collider.fill:
        with pytest.raises((TypeError, ValueError), match=r"[Mm]ask"):
            edit(box(0, 0, 4, 4), box(0, 0, 1, 1))
