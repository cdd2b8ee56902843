"""Masks of pyglet's images against what pyglet really draws."""

import pickle
from pathlib import Path

import numpy as np


def test_a_mask_is_what_pyglet_draws(python, display, tmp_path):
    python(display, Path(__file__).with_name("pyglet_shots.py"))
    shots = pickle.loads((tmp_path / "shots.pickle").read_bytes())
    assert len(shots) > 50
    assert [name for name, (mask, drawn) in shots.items() if not np.array_equal(mask.to_array(), drawn)] == []
