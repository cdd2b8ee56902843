"""Worker threads, Python threads and processes."""

import concurrent.futures
import contextlib
import multiprocessing
import operator
import random
import sys
import threading
import time

import numpy as np
import pytest

from abut import Batch, Circle, Collider, Mask, World
from support import brute
from support.effort import rounds
from support.scenes import point_in, random_shape

REACH = 1200


def crowd(count, threads):
    rng = random.Random(5)
    shapes = [random_shape(rng) for _ in range(30)]
    members = (Collider(rng.choice(shapes), point_in(rng, REACH), static=rng.random() < 0.1) for _ in range(count))
    return World(members, threads=threads)


def frames(world):
    noise, batch, log = np.random.RandomState(1), Batch(list(world)), []
    for step in (3, 3, 500):
        batch.place(batch.positions() + noise.uniform(-step, step, (len(world), 2)), noise.uniform(0, 99, len(world)))
        pairs, starts = world.pairs(), noise.uniform(-REACH, REACH, (3001, 2))
        arrays = [pairs.ids, pairs.kinds, *world.raycast_many(starts, starts + noise.uniform(-90, 90, (3001, 2)))]
        log += [[array.tolist() for array in arrays], [(e.a.id, e.b.id, e.before, e.after) for e in world.events()]]
    return log


def test_any_thread_count_gives_the_same_results():
    alone = frames(crowd(17_001, 1))
    assert len(alone[0][0]) > 1000
    for threads in (2, 3, 16):
        assert frames(crowd(17_001, threads)) == alone


def test_many_rays_equal_single_rays():
    world, (starts, ends) = crowd(2000, 3), np.random.RandomState(2).uniform(-REACH, REACH, (2, 2500, 2))
    ignore = list(world)[::7]
    hits = [world.raycast(start, end, ignore=ignore) for start, end in zip(starts, ends, strict=True)]
    fractions, ids = world.raycast_many(starts, ends, ignore=ignore)
    assert list(zip(fractions, ids, strict=True)) == [(h.fraction, h.collider.id) if h else (1, -1) for h in hits]


def test_separate_worlds_run_side_by_side():
    with concurrent.futures.ThreadPoolExecutor(2) as pool:
        first, second = pool.map(frames, [crowd(9000, 1), crowd(9000, 2)])
    assert first == second


@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
@pytest.mark.parametrize("method", sorted({"spawn", "fork"} & set(multiprocessing.get_all_start_methods())))
def test_worlds_travel_to_other_processes(method):
    world = crowd(9000, 2)
    expected = world.pairs().ids
    # Not a Pool: that ends its workers with SIGTERM, which a fork ignores once another test has started SDL.
    with concurrent.futures.ProcessPoolExecutor(1, multiprocessing.get_context(method)) as pool:
        returned = pool.submit(operator.methodcaller("copy"), world).result(60)
        assert np.array_equal(pool.submit(pair_ids, world).result(60), expected)
    assert np.array_equal(returned.pairs().ids, expected)


def pair_ids(world):
    return world.pairs().ids


@pytest.fixture
def eager_switching():
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    yield
    sys.setswitchinterval(interval)


@contextlib.contextmanager
def kept_busy(call):
    """Repeats a call on another thread, which holds the GIL only between two calls."""
    done = threading.Event()

    def repeat():
        while not done.is_set():
            call()

    with concurrent.futures.ThreadPoolExecutor(1) as pool:
        running = pool.submit(repeat)
        try:
            yield
        finally:
            done.set()
        running.result()


@pytest.mark.usefixtures("eager_switching")
@pytest.mark.parametrize(
    "bulk", ["pairs", "place", "raycast_many", "sweep_many", "move_many", "separate", "blocked_many"]
)
def test_a_world_in_use_by_another_thread_refuses_changes_and_queries(bulk):
    world, terrain = crowd(5000, 1), Collider(Mask(np.ones((20, 20), bool)))
    world.add(terrain)
    batch, member, outsider = Batch(list(world)), world[7], Collider(Circle(1))
    prober = Collider(Mask([[1]]))
    positions, rays = batch.positions(), np.random.RandomState(3).uniform(-REACH, REACH, (2, 1500, 2))
    calls = {
        "pairs": world.pairs,
        "place": lambda: batch.place(positions),
        "raycast_many": lambda: world.raycast_many(*rays),
        "sweep_many": lambda: world.sweep_many(batch, np.ones_like(positions)),
        "move_many": lambda: world.move_many(batch, np.zeros_like(positions)),
        "separate": lambda: world.separate(batch),
        "blocked_many": lambda: world.blocked_many(prober, positions),
    }
    harmless = [
        lambda: setattr(member, "layer", 1),
        lambda: world.discard(outsider),
        lambda: world.colliding(member),
        lambda: world.raycast((0, 0), (9, 9)),
        lambda: terrain.fill(outsider),
        lambda: terrain.shape.paste([[1]]),
        terrain.break_off,
        world.save,
        world.checksum,
    ]
    with kept_busy(calls[bulk]):
        for attempt in harmless:
            with pytest.raises(RuntimeError, match="another thread"):
                for _ in range(2000):
                    time.sleep(1e-4)
                    attempt()
    for attempt in harmless:
        attempt()


@pytest.mark.usefixtures("eager_switching")
def test_a_world_in_use_cannot_be_changed_through_a_parent_or_a_restore():
    world, parent, mask = crowd(5000, 1), Collider(Circle(1)), Mask([[1]])
    home, gallery, child = World([parent]), World([Collider(mask)]), world[7]
    child.attach(parent)
    world.add(Collider(mask))
    states = {each: each.save() for each in (world, home, gallery)}
    mask[0, 0] = False
    erased = gallery.save()
    attempts = [
        lambda: setattr(parent, "x", 1),
        lambda: home.move(parent, (1, 0)),
        lambda: Batch([parent]).place([(2, 2)]),
        lambda: child.attach(parent),
        lambda: home.restore(states[home]),
        lambda: world.restore(states[world]),
        lambda: (gallery.restore(states[gallery]), gallery.restore(erased)),
    ]
    with kept_busy(world.pairs):
        for attempt in attempts:
            with pytest.raises(RuntimeError, match="another thread"):
                for _ in range(2000):
                    time.sleep(1e-4)
                    attempt()
            assert child.position == parent.position
        for member in list(world)[:50]:  # no query reads `data`, so it is never refused
            time.sleep(1e-4)
            member.data = "changed"
    world.restore(states[world])
    assert {member.data for member in world} == {None}


@pytest.mark.usefixtures("eager_switching")
@pytest.mark.parametrize("threads", [1, 2])
def test_two_threads_on_one_world_either_work_or_raise(rng, threads):
    world, terrain = crowd(9000, threads), Collider(Mask(np.ones((200, 200), bool)), scale=3)
    world.add(terrain)
    members, rays = list(world)[:-1], np.random.RandomState(3).uniform(-REACH, REACH, (2, 1500, 2))
    batch = Batch(members)

    def bulk():
        for _ in rounds(8):
            for call in world.pairs, world.events, world.copy, lambda: world.raycast_many(*rays):
                with contextlib.suppress(RuntimeError):
                    call()
            with contextlib.suppress(RuntimeError):
                batch.place(batch.positions() + 1)

    def replace(member):
        world.discard(member)
        world.add(member)

    meddling = [
        lambda member: brute.change(rng, member, (0, 0), REACH),
        lambda member: rng.choice([terrain.erase, terrain.fill])(Collider(Circle(40), point_in(rng, 600))),
        lambda member: setattr(terrain, "shape", terrain.shape.copy()),
        lambda member: world.move(member, (3, 3)),
        world.colliding,
        replace,
    ]
    with concurrent.futures.ThreadPoolExecutor(2) as pool:
        running = [pool.submit(bulk), pool.submit(bulk)]
        while not all(future.done() for future in running):
            with contextlib.suppress(RuntimeError):
                rng.choice(meddling)(rng.choice(members))
        for future in running:
            future.result()
    assert terrain.shape.count == terrain.shape.to_array().sum()
    for _ in range(5):
        brute.check_queries(rng, world, (0, 0), REACH)
