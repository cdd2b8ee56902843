"""The adapter when memory runs out, and while another thread is using the world."""

import concurrent.futures
import sys
import time

import numpy as np
import pygame
import pytest
from test_pygame_sprites import square

from abut import Circle, Collider, World
from abut.adapters.pygame import Group, draw, groupcollide, spritecollide
from support.processes import run_module


def test_each_allocation_failing_in_turn():
    pytest.importorskip("_testcapi")
    assert int(run_module("starved_adapter", PYGAME_HIDE_SUPPORT_PROMPT="1")) > 100


def is_busy(world):
    try:
        world.discard()
    except RuntimeError:
        return True
    return False


def test_a_busy_world_is_refused_and_the_groups_stay_whole():
    world = World((Collider(Circle(1), (3 * index, 100)) for index in range(300)), threads=1)
    old, new, screen = square("old", 0), square("new", 0), pygame.Surface((9, 9))
    first, second = Group(old, world=world), Group(old, world=world)
    calls = [
        lambda: first.add(new),
        lambda: new.add(first),
        old.kill,
        first.empty,
        lambda: spritecollide(new, first, True),
        lambda: groupcollide(first, second, True, True),
        lambda: draw(screen, world),
    ]
    starts = np.full((20_000, 2), (0, 100.9))
    interval = sys.getswitchinterval()
    # Once the rays have let go of the GIL, they cannot have it back, and end, until this thread waits for them.
    sys.setswitchinterval(60)
    try:
        with concurrent.futures.ThreadPoolExecutor(1) as pool:
            for _ in range(100):
                work = pool.submit(world.raycast_many, starts, starts + np.array([900, 0]))
                while not (work.done() or is_busy(world)):
                    time.sleep(1e-4)
                if not work.done():
                    break
            for call in calls:
                with pytest.raises(RuntimeError, match="another thread"):
                    call()
            work.result()
    finally:
        sys.setswitchinterval(interval)
    assert (list(first), list(second), len(old.groups()), new.alive(), len(world)) == ([old], [old], 2, False, 301)
    assert spritecollide(new, first, True) == [old]
    assert (len(second), len(world), screen.get_locked()) == (0, 300, False)
