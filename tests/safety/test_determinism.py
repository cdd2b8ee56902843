"""The same calls give the same bits."""

import copy
import pickle

import pytest

from abut import Character
from support.long_scene import FRAMES, LongScene
from support.processes import run_module

# Changes only with a deliberate change of results: PYTHONPATH=tests python -m support.long_scene
PINNED_HASH = "a604ca338a18f1dd4bd0e943ed01954dcf87aa1e2eae64c92b6e9e59e54318a5"


@pytest.fixture(scope="module")
def digest():
    return LongScene().play(range(FRAMES))


def test_the_long_scene_has_its_pinned_hash(digest):
    assert digest == PINNED_HASH


@pytest.mark.parametrize("threads", [2, 5])
def test_the_thread_count_changes_nothing(digest, threads):
    assert LongScene(threads).play(range(FRAMES)) == digest


def test_the_portable_path_matches_the_vector_path(digest):
    assert run_module("support.long_scene", ABUT_PORTABLE="1", PYTHONHASHSEED="7") == digest


def snapshot(scene):
    """World.copy leaves the character behind, so this is taken before it has a floor to remember."""
    scene.world = scene.world.copy()
    scene.hero = Character(scene.world, scene.world[2], step_height=3, snap=3, slip=2)
    return scene


@pytest.mark.parametrize(
    ("clone", "frame"), [(lambda scene: pickle.loads(pickle.dumps(scene)), 67), (copy.deepcopy, 25), (snapshot, 2)]
)
def test_a_copy_in_mid_run_changes_nothing(digest, clone, frame):
    scene = LongScene()
    scene.play(range(frame))
    assert clone(scene).play(range(frame, FRAMES)) == digest
