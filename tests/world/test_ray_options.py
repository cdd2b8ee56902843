"""Senders, one-way sides, thick rays, the result of many rays, and the pixel of a hit."""

import copy
import pickle

import numpy as np
import pytest

from abut import Batch, Box, Circle, Collider, Mask, Rays, World
from support.effort import rounds
from support.report import case
from support.scenes import (
    RECTANGLES,
    VIEWS,
    any_anchor,
    any_view,
    box,
    lattice_collider,
    lattice_point,
    pixels,
    point_in,
    random_collider,
    random_noise,
    rectangle,
    twin,
)
from support.vectors import add, heading, near, sub

each_view = pytest.mark.parametrize("view", VIEWS, ids=repr)


def row_of(hit):
    return (1, -1, (0, 0), (0, 0)) if hit is None else (hit.fraction, hit.collider.id, hit.point, hit.normal)


def rows_of(found):
    columns = found.fractions.tolist(), found.ids.tolist(), map(tuple, found.points), map(tuple, found.normals)
    return list(zip(*columns, strict=True))


def duel():
    """Two guards who face each other, each behind a shield of its own."""
    guards, shields = [Collider(Circle(2), (x, 0)) for x in (0, 40)], [Collider(Box(1, 6)) for _ in range(2)]
    shields[0].attach(guards[0], (4, -3))
    shields[1].attach(guards[1], (-5, -3))
    return World([*guards, *shields]), guards, shields


def test_a_ray_passes_through_the_whole_family_of_its_sender():
    world, guards, shields = duel()
    assert world.raycast((0, 0), (40, 0)).collider is guards[0]
    for sender in guards[0], shields[0]:
        assert world.raycast((0, 0), (40, 0), sender=sender).collider is shields[1]
        assert [hit.collider for hit in world.raycast_all((0, 0), (40, 0), sender=sender)] == [shields[1], guards[1]]
        assert world.raycast_many((0, 0), [(40, 0)], senders=sender).ids.tolist() == [shields[1].id]


def test_a_sender_lends_a_ray_no_layers():
    world, guards, shields = duel()
    guards[0].collides_with = shields[1].collides_with = 0
    assert world.raycast((0, 0), (40, 0), sender=guards[0]).collider is shields[1]


@pytest.mark.parametrize("radius", [0, 0.5])
def test_two_guards_aim_at_each_other_in_one_call(radius):
    world, guards, shields = duel()
    starts, ends, senders = [(0, 0), (40, 0), (40, 0)], [(40, 0), (0, 0), (0, 0)], [guards[0].id, guards[1].id, -1]
    found = world.raycast_many(starts, ends, senders=senders, radius=radius)
    assert found.ids.tolist() == [shields[1].id, shields[0].id, guards[1].id]


def test_a_shot_outlives_its_sender():
    world, guards, shields = duel()
    senders = [guards[0].id]
    world.remove(guards[0], shields[0])
    assert world.raycast_many((0, 0), [(40, 0)], senders=senders).ids.tolist() == [shields[1].id]
    assert world.raycast((0, 0), (40, 0), sender=guards[0]).collider is shields[1]


def test_a_sender_of_another_world_is_refused_by_name():
    world, stranger = duel()[0], duel()[1][0]
    for call in world.raycast, world.raycast_all:
        with pytest.raises(ValueError, match="sender is in another world"):
            call((0, 0), (1, 1), sender=stranger)
    with pytest.raises(ValueError, match="sender is in another world"):
        world.visible((0, 0), 5, sender=stranger)
    with pytest.raises(ValueError, match="senders is in another world"):
        world.raycast_many((0, 0), [(1, 1)], senders=stranger)


@pytest.mark.parametrize(
    ("senders", "error", "words"),
    [
        ([0, 4], ValueError, r"senders\[1\] must be -1 or an id of this world, not 4"),
        ([-2, 0], ValueError, r"senders\[0\]"),
        (np.array([0, 2**64 - 1], np.uint64), ValueError, r"senders\[1\]"),
        ([0], ValueError, r"senders must have the shape \(2,\)"),
        (0, ValueError, "senders must have the shape"),
        ([[0], [0, 1]], ValueError, "senders must be a rectangular array"),
        ([0.0, 1.0], TypeError, "senders must be a Collider or an array of ids"),
        ([True, False], TypeError, "senders"),
        ([Collider(Box(1, 1))] * 2, TypeError, "senders"),
    ],
)
def test_bad_senders_are_refused_by_name(senders, error, words):
    with pytest.raises(error, match=words):
        duel()[0].raycast_many((0, 0), [(1, 1), (2, 2)], senders=senders)


@each_view
@pytest.mark.parametrize("form", RECTANGLES)
def test_a_shot_goes_up_through_a_ledge_but_not_down(view, form):
    ledge, roof = rectangle(form, -8, 0, 16, 2, blocks=True, one_way=(0, -1)), box(-8, -12, 16, 2)
    world = World(map(view, [ledge, roof]))

    def first(start, end, **options):
        hit = world.raycast(view.point(start), view.point(end), **options)
        return hit and hit.collider

    assert first((1, 9), (1, -20)) is ledge
    assert first((1, 9), (1, -20), one_way=True) is roof
    assert first((1, -5), (1, 9), one_way=True) is first((1, 0), (3, 9), one_way=True) is ledge
    for start, end in ((1.5, 0.5), (1.5, 9)), ((-20, 1), (20, 1)), ((-20, 0), (20, 0)), ((1, 1), (1, 1)):
        assert first(start, end, one_way=True) is None
    assert [hit.collider for hit in world.raycast_all(view.point((1, 9)), view.point((1, -20)), one_way=True)] == [roof]
    ledge.blocks = False
    assert first((1, 9), (1, -20), one_way=True) is ledge


def ledges(rng, view):
    sides = [(0, -1), (0, -1), (1, 0), (1, -1)]
    return World(view(lattice_collider(rng, None, 6, blocks=True, one_way=rng.choice(sides))) for _ in range(4))


def test_one_way_sweeps_and_rays_stop_where_a_move_does(rng):
    for _ in rounds(300):
        view = any_view(rng)
        world, start = ledges(rng, view), view.point(point_in(rng, 8))
        end = view.point(point_in(rng, 8))
        delta = sub(end, start)
        for mover in twin(random_collider(rng, thin=False), position=start), Collider(Circle(0), start):
            hits = world.test_move(mover, delta, slide=False).hits
            wanted = near(hits[0].fraction, 1e-5) if hits else None
            with case(world=world, mover=mover, delta=delta):
                hit = world.sweep(mover, delta, one_way=True)
                assert (hit and hit.fraction) == wanted
                assert world.sweep_all(mover, delta, one_way=True)[:1] == ([hit] if hit else [])
        hit = world.raycast(start, end, one_way=True)
        assert (hit and hit.fraction) == wanted


def test_a_sweep_inside_one_ledge_is_not_caught_by_the_corner_of_the_next():
    world = World(box(x, 0, 8, 2, blocks=True, one_way=(0, -1)) for x in (0, 8))
    mover = box(4, -1, 4, 2)
    assert world.test_move(mover, (3, 3)).hits == ()
    assert world.sweep(mover, (3, 3), one_way=True) is None


@each_view
def test_a_shot_down_the_seam_between_two_ledges_is_stopped(view):
    world = World(view(box(x, 0, 8, 2, blocks=True, one_way=(0, -1))) for x in (0, 8))
    above, below = view.point((8, -4)), view.point((8, 4))
    hit = world.raycast(above, below, one_way=True)
    assert (hit.fraction, *hit.normal) == near((0.5, *view.vector((0, -1))))
    assert world.raycast(below, above, one_way=True) is None


def test_a_turning_sweep_and_sweeps_together_heed_one_way():
    ledge, bar = box(-20, 0, 40, 2, blocks=True, one_way=(0, -1)), box(0, -6, 10, 1)
    world = World([ledge, bar])
    assert world.sweep(bar, (0, 0), turn=90, one_way=True) == world.sweep(bar, (0, 0), turn=90) is not None
    bar.y = 6
    assert world.sweep(bar, (0, 0), turn=-90) is not None
    assert world.sweep(bar, (0, 0), turn=-90, one_way=True) is None
    for together in False, True:
        for y, way, met in (6, -1, -1), (-6, 1, ledge.id):
            bar.y = y
            found = world.sweep_many(Batch([bar, ledge]), [(0, 20 * way), (1, -way)], together=together, one_way=True)
            assert found.ids[0] == met


@pytest.mark.parametrize("threads", [1, 2])
def test_many_rays_give_the_bits_of_single_calls(rng, threads):
    for _ in rounds(3):
        view, one_way = any_view(rng), rng.random() < 0.5
        colliders = [view(lattice_collider(rng, None, 20, blocks=True)) for _ in range(40)]
        for collider in colliders[::4]:
            collider.one_way = (0, -1)
        world = World(colliders, threads=threads)
        starts, ends = ([view.point(lattice_point(rng, 20)) for _ in range(1000)] for _ in range(2))
        senders = [rng.choice([None, None, *colliders[:5]]) for _ in starts]
        ids = [-1 if sender is None else sender.id for sender in senders]
        shots = list(zip(starts, ends, senders, strict=True))
        found = world.raycast_many(starts, ends, senders=ids, one_way=one_way)
        assert rows_of(found) == [row_of(world.raycast(a, b, sender=by, one_way=one_way)) for a, b, by in shots]
        disc = Circle(rng.choice([1e-7, 0.5, 1, 2.3]))
        found = world.raycast_many(starts, ends, senders=ids, one_way=one_way, radius=disc.radius)
        assert rows_of(found) == [
            row_of(world.sweep(Collider(disc, a), sub(b, a), ignore=by or (), one_way=one_way)) for a, b, by in shots
        ]


def test_fans_give_the_bits_of_single_calls(rng):
    for _ in rounds(12):
        view, one_way = any_view(rng), rng.random() < 0.3
        colliders = [view(lattice_collider(rng, None, 40, static=rng.random() < 0.5)) for _ in range(100)]
        for collider in colliders[::4]:
            collider.one_way, collider.blocks = (0, -1), True
        world, shots = World(colliders), []
        for count in 3, 4, 9, 64, 65, 150:
            eye, sender = lattice_point(rng, 40), rng.choice(colliders)
            ends = [rng.choice([lattice_point(rng, 50), point_in(rng, 50), eye]) for _ in range(count)]
            shots += [(view.point(eye), view.point(end), sender if rng.random() < 0.97 else None) for end in ends]
        starts, ends, senders = zip(*shots, strict=True)
        ids = [-1 if sender is None else sender.id for sender in senders]
        found = world.raycast_many(starts, ends, senders=ids, one_way=one_way)
        assert rows_of(found) == [row_of(world.raycast(a, b, sender=by, one_way=one_way)) for a, b, by in shots]


def test_a_dense_scan_of_a_mask_gives_the_bits_of_single_calls(rng):
    for _ in rounds(12):
        view, scale = any_view(rng), rng.choice([(1, 1), (-1, 1), (0.5, -2)])
        solid = np.kron(random_noise(rng, 30, 20) < 0.04, np.ones((10, 10), bool)) | (
            random_noise(rng, 300, 200) < 3e-4
        )
        world = World([view(Collider(Mask(solid), origin="center", scale=scale))])
        eye = view.point(rng.choice([lattice_point(rng, 90), point_in(rng, 300)]))
        ends = [add(eye, heading(view.angle + step / 2), rng.choice([40, 500, 500])) for step in range(720)]
        assert rows_of(world.raycast_many(eye, ends)) == [row_of(world.raycast(eye, end)) for end in ends]


@pytest.mark.parametrize("radius", [0, 0.5])
def test_a_large_batch_keeps_its_rows_in_order(radius):
    random, shape = np.random.default_rng(1), Circle(2)
    world = World((Collider(shape, place) for place in random.uniform(0, 900, (4500, 2)).tolist()), threads=2)
    world.add(Collider(Box(1, 1), place) for place in random.uniform(100, 140, (200, 2)).tolist())
    starts = random.uniform(0, 900, (4000, 2)).repeat(random.choice([1, 1, 1, 6], 4000), axis=0)[::-1]
    starts[:2] = (5, 5), (800, 9)
    ends, senders = starts + random.uniform(-30, 30, starts.shape), (starts[:, 0] * 4).astype(int)
    ends[::50] += 300
    parts = zip(*(np.array_split(column, 9) for column in (starts, ends, senders)), strict=True)
    wanted = [row for a, b, by in parts for row in rows_of(world.raycast_many(a, b, senders=by, radius=radius))]
    assert rows_of(world.raycast_many(starts, ends, senders=senders, radius=radius)) == wanted


def test_the_result_is_still_a_tuple_of_two_arrays_of_the_callers_own():
    found = World([box(4, -1, 2, 2)]).raycast_many((0, 0), [(8, 0), (0, 8)])
    fractions, ids = found
    assert isinstance(found, tuple)
    assert (fractions is found.fractions, ids is found.ids) == (True, True)
    assert rows_of(found) == [(0.5, 0, (4, 0), (-1, 0)), (1, -1, (0, 0), (0, 0))]
    for clone in copy.copy(found), copy.deepcopy(found), pickle.loads(pickle.dumps(found)):
        assert (type(clone), rows_of(clone)) == (Rays, rows_of(found))
    fractions *= 8
    with pytest.raises(AttributeError):
        found.points = None
    assert World().raycast_many(np.empty((0, 2)), (1, 1), senders=[]).normals.shape == (0, 2)


def check_pixel(hit):
    """It is solid, and the hit's point is on it."""
    x, y = hit.pixel
    assert hit.collider.shape.to_array()[y, x]
    square = twin(hit.collider, shape=Box(1, 1), origin=sub(hit.collider.to_local(hit.collider.position), (x, y)))
    assert square.distance(Collider(Circle(0), hit.point)) < 3e-6


def test_the_pixel_of_any_hit_is_solid_and_holds_its_point(rng):
    for _ in rounds(300):
        anchor = any_anchor(rng)
        on_grid = rng.random() < 0.5
        if on_grid:
            target, start, end = lattice_collider(rng, "mask"), lattice_point(rng, 8), lattice_point(rng, 2)
        else:
            target, start, end = random_collider(rng, "mask", anchor), point_in(rng, 30, anchor), anchor
        target.blocks = True
        world, mover = World([target]), twin((lattice_collider if on_grid else random_collider)(rng), position=start)
        delta = sub(end, start)
        hits = [target.raycast(start, end), world.sweep(mover, delta), world.sweep(mover, delta, turn=40)]
        with case(target=target, mover=mover, delta=delta):
            for hit in filter(None, [*hits, *world.test_move(mover, delta).hits]):
                check_pixel(hit)


@each_view
def test_at_a_corner_the_pixel_is_the_one_whose_side_was_hit(view):
    wall = view(pixels("###/#../#..", scale=(2, 2)))
    hit = wall.raycast(view.point((5, 4)), view.point((-1, 0)))
    assert (hit.pixel, hit.normal) == ((1, 0), near(view.vector((0, 1))))
    assert wall.raycast(view.point((1, 5)), view.point((9, 5))).pixel == (0, 2)


def test_a_shot_digs_out_the_pixels_that_it_hits():
    wall = Collider(Mask(np.ones((9, 9), bool)), angle=20, origin="center")
    dug = []
    while hit := wall.raycast(add((0.2, 0.1), heading(20), -20), add((0.2, 0.1), heading(20), 20)):
        dug.append(hit.pixel)
        wall.erase(Collider(Circle(0.1), wall.to_world(add(hit.pixel, (0.5, 0.5)))))
    assert dug == [(x, 4) for x in range(9)]


def test_the_pixel_of_a_mask_that_was_pushed_is_where_it_was_hit():
    crate, mover = Collider(Mask(np.ones((4, 10), bool)), (10, 0), blocks=True, layer=2), box(0, 1.2, 2, 0.5)
    (hit,) = World([crate, box(30, -5, 2, 20, blocks=True), mover]).move(mover, (40, 0), push=2).hits
    assert (crate.x, hit.pixel) == (near(20), (0, 1))


def test_pixels_far_smaller_than_the_tolerance():
    speck = pixels("..../..#./....", scale=1e-8)
    assert speck.raycast((-1, 6e-7), (1, 6e-7)).pixel == (2, 1)


def test_a_hit_keeps_its_pixel_and_has_none_on_other_shapes():
    wall = pixels(".#/##", 4, 0)
    hit = wall.raycast((0, 0.5), (9, 0.5))
    wall.shape = Box(2, 2)
    assert hit.pixel == pickle.loads(pickle.dumps(hit)).pixel == (1, 0)
    assert wall.raycast((0, 0.5), (9, 0.5)).pixel is None


def test_a_sweep_and_a_move_read_one_slope_from_a_mask_and_the_ledge_beside_it():
    solid = {"blocks": True, "one_way": (0, -1)}
    stairs = Collider(Mask.from_text("...#../.#.#.#/..####/.##.#./......"), (1, 4), scale=(-2, 2), **solid)
    world = World([box(-7.5, -0.5, 4, 4, **solid), stairs])
    mover = Collider(Box(2, 26.7), (7.84, 4.94), angle=45, origin=(-3.9, 20))
    for y in np.arange(-12, 12, 0.25):
        mover.y = y
        hits, hit = world.test_move(mover, (-14, -9), slide=False).hits, world.sweep(mover, (-14, -9), one_way=True)
        assert (hit and hit.fraction) == (near(hits[0].fraction, 1e-5) if hits else None)
