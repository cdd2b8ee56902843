"""Rays as a user of numba would write them: a walk from pixel to pixel, and a loop over all the edges."""

import math

import numba
import numpy as np

from ..ray_scenes import Fans, Map
from ..timing import Timed


@numba.njit(fastmath=True, error_model="numpy")
def _walk(solid: np.ndarray, turn: complex, eye: np.ndarray, ends: np.ndarray) -> np.ndarray:
    """The map's border is solid, so the walk checks no bounds. `turn` takes the world to the map."""
    fractions, cells, width = np.empty(len(ends)), solid.ravel(), solid.shape[1]
    start = complex(eye[0], eye[1]) * turn
    for ray in range(len(ends)):
        delta = complex(ends[ray, 0], ends[ray, 1]) * turn - start
        across, down = 1 / max(abs(delta.real), 1e-30), 1 / max(abs(delta.imag), 1e-30)
        next_x = (1 - start.real % 1 if delta.real > 0 else start.real % 1) * across
        next_y = (1 - start.imag % 1 if delta.imag > 0 else start.imag % 1) * down
        step_x, step_y = 1 if delta.real > 0 else -1, width if delta.imag > 0 else -width
        cell, fraction = int(start.imag) * width + int(start.real), 0.0
        while fraction < 1 and not cells[np.uint64(cell)]:
            if next_x < next_y:
                fraction, next_x, cell = next_x, next_x + across, cell + step_x
            else:
                fraction, next_y, cell = next_y, next_y + down, cell + step_y
        fractions[ray] = min(fraction, 1.0)
    return fractions


def grid_walk(scene: Map, fans: Fans) -> Timed:
    turn = complex(math.cos(math.radians(scene.angle)), -math.sin(math.radians(scene.angle))) / scene.scale
    calls = list(zip(fans.eyes, fans.ends, strict=True))
    return Timed(lambda: [_walk(scene.solid, turn, eye, ends) for eye, ends in calls], len(calls))


@numba.njit(fastmath=True, error_model="numpy")
def _nearest_edges(corners: np.ndarray, eyes: np.ndarray, ends: np.ndarray) -> np.ndarray:
    """Each eye has its own boxes. The inner loop, over the rays, has no branch and becomes vectors."""
    fractions = np.ones(ends.shape[:2])
    for fan in range(len(eyes)):
        ray_x, ray_y, nearest = ends[fan, :, 0] - eyes[fan, 0], ends[fan, :, 1] - eyes[fan, 1], fractions[fan]
        for box in corners[fan]:
            for side in range(4):
                x, y = box[side, 0] - eyes[fan, 0], box[side, 1] - eyes[fan, 1]
                along_x, along_y = box[side - 1, 0] - box[side, 0], box[side - 1, 1] - box[side, 1]
                for ray in range(len(nearest)):
                    inverse = 1 / (ray_x[ray] * along_y - ray_y[ray] * along_x)
                    fraction, share = (x * along_y - y * along_x) * inverse, (x * ray_y[ray] - y * ray_x[ray]) * inverse
                    is_nearer = (share >= 0) & (share <= 1) & (fraction >= 0) & (fraction < nearest[ray])
                    nearest[ray] = fraction if is_nearer else nearest[ray]
    return fractions


def edge_loop(corners: np.ndarray, fans: Fans, count: int) -> Timed:
    return Timed(lambda: _nearest_edges(corners, fans.eyes, fans.ends), count)
