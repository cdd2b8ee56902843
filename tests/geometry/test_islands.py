"""Islands and `break_off`, against SciPy's labels; and pasting, against NumPy."""

import numpy as np
import pytest

from abut import Circle, Collider, Mask, World
from support import oracle
from support.effort import rounds, scaled
from support.processes import run_module
from support.report import case
from support.scenes import any_anchor, any_angle, box, pixels, random_pixels

ndimage = pytest.importorskip("scipy.ndimage")

SIDES = [1, 7, 8, 9, 16, 17, 33, 64, 100, 131, 257]


def ground_pixels(rng):
    """Noise, or large solid areas with thin cuts, which the flood crosses by way of the pyramid."""
    width, height = rng.choice(SIDES), rng.choice(SIDES)
    if rng.random() < 0.4:
        return random_pixels(rng, min(width, 64), min(height, 64))
    array = np.ones((height, width), bool)
    for _ in range(rng.randrange(14)):
        x, y, thickness = rng.randrange(-20, width), rng.randrange(-20, height), rng.choice([1, 1, 2, 16])
        across, down = rng.sample([thickness, rng.randrange(300)], 2)
        array[max(y, 0) : max(y + down, 0), max(x, 0) : max(x + across, 0)] = False
    return array


def labelled(array):
    """The labels, and their numbers from the largest island down. SciPy numbers them in reading order."""
    labels, count = ndimage.label(array)
    areas = np.bincount(labels.ravel(), minlength=count + 1)
    return labels, sorted(range(1, count + 1), key=lambda label: -areas[label]), areas


def check_mask(mask, array):
    """Its pixels, and all that is derived from them."""
    assert np.array_equal(mask.to_array(), array)
    assert mask.count == array.sum()
    mine, fresh = Collider(mask, angle=30), Collider(Mask(array), angle=30)
    assert mine.bounds == fresh.bounds
    for y, x in np.argwhere(array)[:: max(mask.count // 5, 1)].tolist():
        assert mine.overlaps(Collider(Mask([[1]]), mine.to_world((x + 0.5, y + 0.5)), origin="center"))


def test_islands_are_scipys_labels(rng):
    for _ in rounds(80):
        array = ground_pixels(rng)
        labels, order, _ = labelled(array)
        windows, mask = ndimage.find_objects(labels), Mask(array)
        with case(mask=mask):
            for (island, corner), label in zip(mask.islands(), order, strict=True):
                rows, columns = windows[label - 1]
                assert corner == (columns.start, rows.start)
                assert np.array_equal(island.to_array(), labels[rows, columns] == label)
                if label in order[:3]:
                    check_mask(island, labels[rows, columns] == label)
            assert mask.count == array.sum()


def test_break_off_takes_what_scipys_labels_say_is_loose(rng):
    taken = 0
    for _ in rounds(400):
        array = ground_pixels(rng)
        height, width = array.shape
        x, y = rng.randrange(-5, width + 2), rng.randrange(-5, height + 2)
        region = rng.choice([None, *((x, y, rng.randrange(size), rng.randrange(size)) for size in (3, 40, 200))])
        labels, order, areas = labelled(array)
        max_area = rng.choice([None, None, 0, 5, 400, int(rng.choice(areas))])
        x, y, across, down = region or (0, 0, width, height)
        near = set(labels[max(y - 1, 0) : max(y + down + 1, 0), max(x - 1, 0) : max(x + across + 1, 0)].flat)
        loose = [label for label in order if label in near][1:]
        loose = [label for label in loose if max_area is None or areas[label] <= max_area]
        ground, windows = Collider(Mask(array)), ndimage.find_objects(labels)
        with case(mask=Mask(array), region=region, max_area=max_area):
            for piece, label in zip(ground.break_off(region, max_area=max_area), loose, strict=True):
                rows, columns = windows[label - 1]
                assert piece.bounds == (columns.start, rows.start, columns.stop, rows.stop)
                assert np.array_equal(piece.shape.to_array(), labels[rows, columns] == label)
            check_mask(ground.shape, array & ~np.isin(labels, loose))
        taken += len(loose)
    assert taken > scaled(100)


def test_pieces_cover_what_they_did_under_any_pose(rng):
    for _ in rounds(20):
        anchor, scale = any_anchor(rng), (rng.choice([1, -2.5]), rng.choice([1, 0.3, -1]))
        ground = Collider(Mask(random_pixels(rng, 12, 9)), anchor, angle=any_angle(rng), scale=scale, origin=(1.3, -4))
        islands = ground.shape.islands()[1:]
        for piece, (island, corner) in zip(ground.break_off(), islands, strict=True):
            corners = np.array([(0, 0), (island.width, 0), (0, island.height)])
            expected = oracle.placed(ground, corners + corner, anchor)
            assert oracle.placed(piece, corners, anchor) == pytest.approx(expected, abs=oracle.NOISE)


def test_a_piece_is_a_plain_loose_collider_on_the_same_layers():
    class Ground(Collider):
        def __init__(self):
            super().__init__(Mask.from_text("###.##"), layer=4, collides_with=9, blocks=True, static=True, data=1)

    ground, probe = Ground(), box(4, 0, 1, 1, collides_with=4)
    world = World([ground, probe])
    assert world.colliding(probe) == [ground]
    (piece,) = ground.break_off()
    assert (type(piece), piece.world, piece.static, piece.data, piece.position) == (
        Collider,
        None,
        False,
        None,
        (5, 0.5),
    )
    assert (piece.layer, piece.collides_with, piece.blocks) == (4, 9, True)
    assert world.colliding(probe) == []


def test_a_dig_through_the_last_neck_frees_the_overhang():
    array = np.zeros((600, 1500), bool)
    array[400:], array[100:400, 700:710], array[50:100, 300:1100] = True, True, True
    ground = Collider(Mask(array))
    assert ground.break_off(ground.erase(Collider(Circle(8), (699, 200)))) == []
    (piece,) = ground.break_off(ground.erase(Collider(Circle(8), (709, 200))))
    assert piece.bounds[:3] == (300, 50, 1100)
    assert ground.bounds[1] > 190


@pytest.mark.parametrize(
    ("arguments", "name"),
    [({"region": (0, 0, -1, 1)}, "region"), ({"region": (0, 0)}, "region"), ({"max_area": -1}, "max_area")],
)
def test_break_off_names_a_bad_argument(arguments, name):
    ground = pixels("##.#")
    with pytest.raises(ValueError, match=name):
        ground.break_off(**arguments)
    assert ground.shape.count == 3
    with pytest.raises(TypeError, match="Mask"):
        box(0, 0, 1, 1).break_off()


def test_paste_overwrites_as_a_slice_does(rng):
    for _ in rounds(150):
        array = ground_pixels(rng) & (rng.random() < 0.7)
        mask, patch = Mask(array), ground_pixels(rng)
        source = rng.choice([patch, patch.tolist(), Mask(patch), mask])
        patch = array if source is mask else patch
        x, y = rng.randint(-patch.shape[1], array.shape[1]), rng.randint(-patch.shape[0], array.shape[0])
        padded = np.pad(array, 300)
        padded[300 + y : 300 + y + patch.shape[0], 300 + x : 300 + x + patch.shape[1]] = patch
        after = padded[300:-300, 300:-300]
        rows, columns = np.nonzero(after != array)
        changed = (columns.min(), rows.min(), np.ptp(columns) + 1, np.ptp(rows) + 1) if len(rows) else None
        assert mask.paste(source, (x, y)) == changed
        check_mask(mask, after)


def test_pasting_a_mask_onto_itself_does_not_copy_what_a_subclass_added():
    class Unstorable(Mask):
        def __getstate__(self):
            raise TypeError("it holds a texture")

    mask = Unstorable([[1, 0, 0]])
    assert mask.paste(mask, (1, 0)) == (1, 0, 1, 1)


def test_an_edit_that_runs_out_of_memory_changes_nothing():
    pytest.importorskip("_testcapi")
    assert int(run_module("support.edit_strain")) > 0


def test_a_crumb_collides_as_a_mask_made_afresh(rng):
    for _ in rounds(300):
        for crumb, _ in Mask(random_pixels(rng, 8, 8)).islands()[:2]:
            probe = Collider(Mask([[1, 1]]), (rng.uniform(-5, 5), rng.uniform(-5, 5)), angle=any_angle(rng))
            pose = {"angle": any_angle(rng), "origin": "center"}
            with case(crumb=crumb, probe=probe, **pose):
                assert Collider(crumb, **pose).overlaps(probe) == Collider(Mask(crumb.to_array()), **pose).overlaps(
                    probe
                )


@pytest.mark.parametrize("size", [(0, 0), (0, 3), (1, 1), (8, 8), (13, 70), (130, 17)])
@pytest.mark.parametrize("solid", [False, True])
def test_blank_masks(size, solid):
    check_mask(Mask.blank(*size, solid=solid), np.full(size[::-1], solid))


@pytest.mark.parametrize(("size", "name"), [((-1, 1), "width"), ((1, 65_536), "height"), ((40_000, 40_000), "width")])
def test_a_blank_mask_keeps_to_the_limits(size, name):
    with pytest.raises(ValueError, match=name):
        Mask.blank(*size)


def test_numpy_reads_a_mask_as_its_array():
    mask = Mask.from_text("#./##")
    assert np.asarray(mask).dtype == bool
    assert np.asarray(mask, np.uint8).tolist() == np.asarray(mask).tolist() == [[1, 0], [1, 1]]
    with pytest.raises(ValueError, match="copy"):
        mask.__array__(copy=False)
