"""Painted hills between two walls, and the balls that are thrown over them."""

from dataclasses import dataclass

import numpy as np

WIDTH, HEIGHT, WALL = 2048, 512, 40
RADIUS, BOUNCE, GRAVITY = 2, 0.8, 0.25  # pixels and frames
FRAMES = 240
THICKNESS = 16  # more than a ball goes in a frame


def skyline(x: np.ndarray) -> np.ndarray:
    """No steeper than 40 degrees."""
    return 380 + 50 * np.sin(x / 110) + 12 * np.sin(x / 31)


def pixels() -> np.ndarray:
    y, x = np.indices((HEIGHT, WIDTH)) + 0.5
    return (y > skyline(x)) | (np.minimum(x, WIDTH - x) < WALL) | (y < WALL)


@dataclass
class Throw:
    starts: np.ndarray
    velocities: np.ndarray


def throw(count: int) -> Throw:
    chance = np.random.default_rng(23)
    return Throw(chance.uniform((60, 60), (WIDTH - 60, 300), (count, 2)), chance.uniform(-4, 4, (count, 2)))


def escaped(positions: np.ndarray) -> int:
    """How many balls are too deep in the ground to come back out, or are beyond it."""
    x, y = positions.T
    return int(np.sum(np.maximum(y - skyline(x), WALL - np.minimum.reduce([x, WIDTH - x, y])) > 2 * THICKNESS))
