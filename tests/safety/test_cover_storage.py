"""A mask's cover is built when it is needed. No answer shows whether, when, where or by which thread."""

import pickle
import threading

import numpy as np
import pytest

from abut import Circle, Collider, CollisionKind, Mask, World
from support.covered import answers, islands, posed_probes
from support.effort import rounds
from support.processes import run_module
from support.scenes import random_noise
from support.vectors import add, near


def covered(mask):
    """The mask, once it has been asked something that needs its cover."""
    Collider(mask).distance(Collider(Circle(1), (-9, -9)))
    return mask


def specks(width, height, count):
    """So many pixels, of which no two touch, spread evenly."""
    solid = np.zeros((height, width), bool)
    places = solid[::2, ::2]
    places.flat[np.linspace(0, places.size - 1, count).astype(int)] = True
    return solid


@pytest.mark.parametrize(("width", "height"), [(128, 128), (129, 129), (128, 250), (1025, 129), (600, 500)])
def test_two_bits_a_pixel_before_a_cover_and_three_with_it(width, height):
    largest = 0
    for count in np.geomspace(1, width * height // 8, 60).astype(int):
        mask = Mask(specks(width, height, count))
        bare = mask.nbytes
        assert 8 * bare <= 2 * width * height
        assert 8 * covered(mask).nbytes <= 3 * width * height
        assert mask.copy().nbytes == bare
        largest = max(largest, mask.nbytes)
    assert 8 * largest > 2.6 * width * height, "the limit was never approached"
    assert mask.nbytes < largest, "noise keeps its rectangles"


def test_a_few_overlap_tests_build_no_cover_but_many_do():
    ring = np.hypot(*np.mgrid[-64:64, -64:64]) > 50
    mask, dot = Mask(ring), Collider(Mask.from_text("##/##"), (60.5, 60), angle=30)
    bare, holder = mask.nbytes, Collider(mask)
    assert not holder.overlaps(dot)
    assert mask.nbytes == bare
    assert not any(holder.overlaps(dot) for _ in range(10))
    assert mask.nbytes > bare


def test_an_edit_drops_only_the_tiles_that_it_touches(rng):
    mask = covered(Mask(specks(1200, 1200, 5000)))
    bare, whole = mask.copy().nbytes, mask.nbytes
    mask[601, 601] = True
    assert 0 < whole - mask.nbytes < (whole - bare) / 20
    mask[601, 601] = False
    assert covered(mask).nbytes == whole


@pytest.mark.parametrize(("width", "height"), [(90, 128), (249, 241), (1100, 300)])
def test_an_edited_mask_answers_as_a_new_one_with_its_pixels(rng, width, height):
    mask = covered(Mask(islands(rng, width, height)))
    ground = Collider(mask)
    for _ in rounds(12):
        for _ in range(rng.randint(1, 3)):
            brush = Collider(Circle(rng.uniform(1, 40)), (rng.uniform(0, width), rng.uniform(0, height)))
            rng.choice([ground.erase, ground.fill])(brush)
        for size, other in (width, height), (height, width):  # the first and last pixels of the strip that tiles share
            along, across = min(rng.choice([119, 120, 127, 128]), size - 1), rng.randrange(other)
            pixel = (along, across) if size == width else (across, along)
            mask[pixel] = not mask[pixel]
        posed, fresh = posed_probes(rng, width, height, 14), pickle.loads(pickle.dumps(mask))
        assert answers(mask, posed) == answers(fresh, posed)
        assert mask.nbytes == fresh.nbytes


@pytest.mark.parametrize("side", [128, 300])
def test_tiles_turn_to_noise_and_back_at_the_same_pixel(rng, side):
    mask = Mask(np.zeros((side, side), bool))
    bare, pixels = mask.nbytes, [(x, y) for x in range(0, side, 2) for y in range(0, side, 2)]
    rng.shuffle(pixels)
    sizes = []
    while len(sizes) < 2 or sizes[-1] >= sizes[-2]:
        mask[pixels[len(sizes)]] = True
        sizes.append(covered(mask).nbytes)
    posed = posed_probes(rng, side, side, 14)
    assert answers(mask, posed) == answers(mask.copy(), posed)
    for count in range(len(sizes) - 1, len(sizes) - 30, -1):
        mask[pixels[count]] = False
        assert covered(mask).nbytes == sizes[count - 1] > bare
    assert answers(mask, posed) == answers(mask.copy(), posed)


def test_distant_noise_changes_no_bit_and_leaves_the_rest_its_cover(rng):
    plain = np.pad(islands(rng, 300, 300), ((0, 0), (0, 1200)))
    noisy = plain.copy()
    noisy[100:220, 1350:1470] = random_noise(rng, 120, 120) < 0.5
    masks, posed = (Mask(plain), Mask(noisy)), posed_probes(rng, 300, 300, 140)
    assert answers(masks[0], posed) == answers(masks[1], posed)
    assert masks[1].nbytes > masks[0].nbytes > masks[0].copy().nbytes


def test_a_mask_with_a_patch_of_noise_answers_as_its_two_parts_do(rng):
    plain, patch = islands(rng, 330, 300), np.zeros((300, 330), bool)
    patch[130:230, 110:230] = random_noise(rng, 120, 100) < 0.3
    whole, parts = Collider(Mask(plain | patch)), [Collider(Mask(plain)), Collider(Mask(patch))]
    for _ in rounds(2):
        for probe, delta in posed_probes(rng, 330, 300, 140):
            assert probe.collision_kind(whole) == max(map(probe.collision_kind, parts))
            assert probe.distance(whole) == near(min(map(probe.distance, parts)), 1e-7)
            hits = [hit.fraction if (hit := probe.sweep(delta, ground)) else 2 for ground in (whole, *parts)]
            assert hits[0] == near(min(hits[1:]), 1e-7)
            if contact := probe.contact(whole):
                probe.position = add(probe.position, contact.normal, contact.depth)
                assert max(map(probe.collision_kind, parts)) is CollisionKind.TOUCHING


def test_a_cover_that_cannot_be_stored_gives_the_same_bits():
    pytest.importorskip("_testcapi")
    assert int(run_module("support.covered", "failed_allocations")) > 50


def test_every_vector_path_gives_the_same_bits():
    digests = {run_module("support.covered", "digest", ABUT_PORTABLE=path) for path in ("0", "baseline", "1")}
    assert len(digests) == 1


def test_worlds_on_several_threads_build_a_shared_cover(rng):
    untouched, posed = Mask(islands(rng, 1500, 900, 12)), posed_probes(rng, 1500, 900, 400)

    def world_of(mask):
        movers = [
            Collider(probe.shape, probe.position, angle=probe.angle, layer=2, collides_with=1) for probe, _ in posed
        ]
        return World([Collider(mask, collides_with=2), *movers], threads=2)

    def contacts(world):
        pairs = world.pairs(contacts=True)
        return np.column_stack([pairs.points, pairs.normals, pairs.depths]).tobytes()

    def work(world):
        start.wait()
        found.append(contacts(world))

    expected, start = contacts(world_of(covered(untouched))), threading.Barrier(3)
    assert len(expected) > 400
    for _ in rounds(5):
        shared, found = untouched.copy(), []
        threads = [threading.Thread(target=work, args=[world_of(shared)]) for _ in range(3)]
        for thread in threads:
            thread.start()
        for thread in threads:
            thread.join()
        assert found == [expected] * 3
        assert shared.nbytes == untouched.nbytes
