"""Every call, while another thread is using the world."""

import concurrent.futures
import contextlib
import sys
import threading
import time
from fnmatch import fnmatch

import numpy as np
import pytest

from support.calls.scene import described
from support.calls.table import MODULES, ROWS, set_up

# These neither search the world nor change anything that its queries read. All other rows must be refused.
GO_AHEAD = [
    *("Box*", "Circle*", "Capsule*", "Polygon*", "* attributes", "* result", "assets.*"),
    *("Mask", "Mask of *", "Mask.from_*", "Mask.blank", "Mask.to_array", "Mask.__array__", "Mask.__getitem__"),
    *("Mask.copy", "Mask.islands*", "Mask.polygons", "Mask.hull", "Mask.bounding_circle"),
    *("Collider", "Collider.__copy__", "Collider.data=", "Collider.to_*", "Collider.outline*", "Collider.overlap*"),
    *("Collider.collision_kind", "Collider.intersects", "Collider.distance", "Collider.cont*", "Collider.raycast"),
    *("Collider.sweep*", "Collider.surface_normal", "Collider.break_off"),  # whose row's collider is in no world
    *("World", "World.__contains__", "World.__getitem__", "World.__iter__"),
    *("Batch", "Batch.rows", "Batch.positions", "Batch.angles", "Character", "Character.*="),
    *("pygame.Group.copy", "pygame.rect_of", "pygame.collide_mask", "pygame.blit", "pygame.* with a list"),
    *("arcade.collider_for", "pygame.collider_for*", "Collider with a named origin", "*Pairs.index", "*Pairs.count"),
]
ASSIGN_A_COLLIDER_FIRST = ["pygame.Group.update", "World.raycast among latecomers"]
RAY_ENDS = np.tile((900.0, 10.5), (240, 1))  # With more, NumPy too would let go of the GIL.


def is_busy(world):
    try:
        world.discard()
    except RuntimeError:
        return True
    return False


def cast_rays_until(done, world):
    while not done.is_set():
        world.raycast_many((-99, 0), RAY_ENDS)


@contextlib.contextmanager
def held_busy(world):
    """Once the rays have let go of the GIL, they cannot have it back, and end, until this thread lets go of it."""
    interval, done = sys.getswitchinterval(), threading.Event()
    sys.setswitchinterval(60)
    try:
        with concurrent.futures.ThreadPoolExecutor(1) as pool:
            work = pool.submit(cast_rays_until, done, world)
            try:
                while not (is_busy(world) or work.done()):
                    time.sleep(1e-4)
                yield
            finally:
                done.set()
            work.result()
    finally:
        sys.setswitchinterval(interval)


def set_up_for_threads(label):
    """Rays keep the GIL while a member has a child outside the world, so every child joins it."""
    scene, call, arguments = set_up(label)
    scene.world.add(*(child for member in scene.world for child in member.children if child not in scene.world))
    return scene, call, arguments


@pytest.mark.parametrize("label", ROWS)
def test_a_call_is_refused_with_nothing_changed_or_goes_ahead_as_usual(label):
    twin, call, arguments = set_up_for_threads(label)
    before, answer = twin.state(), described(call(**arguments))
    scene, call, arguments = set_up_for_threads(label)
    if not any(fnmatch(label, pattern) for pattern in GO_AHEAD):
        with held_busy(scene.world), pytest.raises(RuntimeError, match="another thread"):
            call(**arguments)
        assert label in ASSIGN_A_COLLIDER_FIRST or scene.state() == before
        result = call(**arguments)
    else:
        with held_busy(scene.world):
            result = call(**arguments)
    assert (described(result), scene.state()) == (answer, twin.state())
    scene.check_sound()


@pytest.mark.skipif("assets" not in MODULES, reason="needs Pillow")
def test_loaders_run_side_by_side():
    def load(label):
        _, call, arguments = set_up(label)
        return described(call(**arguments))

    labels = [label for label in ROWS if label.startswith("assets.")] * 5
    with concurrent.futures.ThreadPoolExecutor(4) as pool:
        assert list(pool.map(load, labels)) == list(map(load, labels))
    set_up(labels[0])[0].check_sound()
