"""Masks that come close in many places and never meet."""

import numpy as np

from . import art, duels, oracle
from .duels import Duel

COUNT = 50
Setting = tuple[list[np.ndarray], list[Duel]]


def near_misses(name: str) -> Setting:
    pictures = art.sprites(128, name)
    return pictures, oracle.near_misses(oracle.Outlines(pictures), duels.posed(len(pictures), 128, 400))


def in_a_ring(name: str) -> Setting:
    """Each sprite has its own ring, which clears its farthest pixel by a few."""
    pictures = art.sprites(128, name)
    reaches = [np.hypot(*(np.argwhere(art.solid(picture)) - 63.5).T).max() for picture in pictures]
    rings = [art.painted(art.disc(100, hole=reach + 3)) for reach in reaches]
    return pictures + rings, [duel._replace(b=len(pictures) + duel.a) for duel in duels.posed(len(pictures), 1, 200)]


def _together(a: np.ndarray, b: np.ndarray) -> Setting:
    """Two masks of one size that lie on each other, and turn as one."""
    angles = np.random.default_rng(7).uniform(0, 360, COUNT).tolist()
    return [art.painted(a), art.painted(b)], [Duel(0, 1, angle, angle, (0, 0)) for angle in angles]


def combs() -> Setting:
    """Sixteen teeth each, three pixels wide, with a pixel of air on either side."""
    y, x = np.indices((128, 128))
    return _together((y < 8) | (x % 8 < 3) & (y < 119), (y >= 120) | ((x - 4) % 8 < 3) & (y >= 9))


def noise() -> Setting:
    """The second mask's specks lie among the first's, none next to one of them."""
    first = art.noise(128, 128, 0.1)
    crowded = np.lib.stride_tricks.sliding_window_view(np.pad(first, 1), (3, 3)).any(axis=(2, 3))
    return _together(first, art.noise(128, 128, 0.25, seed=1) & ~crowded)
