"""The seeded bullets, enemies and walls that every library is given."""

from dataclasses import dataclass, replace

import numpy as np

from .scene import Scene, crowd

RADIUS = 3
BULLET, TARGET = 1, 2  # layers


@dataclass
class Volley:
    targets: Scene  # round enemies, and then static walls
    starts: np.ndarray
    deltas: np.ndarray


def volley(bullets: int, speed: float = 40) -> Volley:
    """Two targets for each five bullets: nine in ten are circles of radius 6 to 14, and the rest turned walls."""
    count, random = bullets * 2 // 5, np.random.default_rng(14)
    targets = replace(crowd(count, area=4000), movers=count * 9 // 10)
    targets.round = np.arange(count) < targets.movers
    targets.sizes[:] = random.uniform(12, 28, (count, 1))
    targets.sizes[targets.movers :] = random.uniform((40, 4), (160, 16), (count - targets.movers, 2))
    headings = random.uniform(0, 2 * np.pi, bullets)
    deltas = random.uniform(0.5, 1.5, (bullets, 1)) * speed * np.column_stack([np.cos(headings), np.sin(headings)])
    return Volley(targets, random.uniform(0, targets.side, (bullets, 2)), deltas)
