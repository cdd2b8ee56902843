"""A crowd that chases one point among walls, as plain arrays that any library can be given."""

from dataclasses import dataclass
from functools import partial
from time import perf_counter
from typing import Protocol

import numpy as np

from .timing import Timed

RADIUS = 8
SPEED = 1.5  # pixels a frame
TIMED_FRAMES = 10
SETTLING_FRAMES = 400  # by then most of the crowd has arrived, and is pressed together


@dataclass(frozen=True)
class Chase:
    walls: np.ndarray  # x, y, width and height
    starts: np.ndarray

    def steps(self, positions: np.ndarray) -> np.ndarray:
        """One frame's way toward (0, 0)."""
        points = positions.view(complex)
        return (points * (-SPEED / np.maximum(np.abs(points), SPEED))).view(float)

    def is_inside_a_wall(self, positions: np.ndarray) -> np.ndarray:
        low, high = self.walls[:, :2], self.walls[:, :2] + self.walls[:, 2:]
        return ((positions[:, None] > low) & (positions[:, None] < high)).all(axis=2).any(axis=1)


def chase(count: int, radius: float = RADIUS) -> Chase:
    """One wall to each 60 enemies. The enemies start on a lattice, and cover a quarter of the ground."""
    rng = np.random.default_rng(count)
    side = int(np.sqrt(1.3 * count))
    spacing = 3.5 * radius
    reach = side * spacing / 2
    sizes = rng.permuted(np.tile([12.0 * radius, 2.0 * radius], (count // 60, 1)), axis=1)
    walls = np.column_stack([rng.uniform(-reach, reach, sizes.shape), sizes])
    places = np.mgrid[:side, :side].reshape(2, -1).T * spacing - reach + rng.uniform(-2, 2, (side * side, 2))
    grown = Chase(walls + np.array([-1.5, -1.5, 3, 3]) * radius, places)
    return Chase(walls, rng.permutation(places[~grown.is_inside_a_wall(places)])[:count])


class Crowd(Protocol):
    def frame(self) -> None: ...

    def positions(self) -> np.ndarray: ...


def played(crowd: Crowd, frames: int) -> list[float]:
    """The time that each frame took."""
    times = []
    for _ in range(frames):
        start = perf_counter()
        crowd.frame()
        times.append(perf_counter() - start)
    return times


class Settled(Timed):
    """The frames of a crowd that has had time to gather."""

    def __init__(self, crowd: Crowd, frames: int = SETTLING_FRAMES) -> None:
        played(crowd, frames)
        super().__init__(partial(played, crowd, TIMED_FRAMES), TIMED_FRAMES)
        self.positions = crowd.positions


def overlaps(positions: np.ndarray) -> np.ndarray:
    """The depth of each pair of circles that overlap."""
    import shapely  # which the peers' environment lacks

    points = shapely.points(positions)
    first, second = shapely.STRtree(points).query(points, "dwithin", 2 * RADIUS)
    return 2 * RADIUS - np.hypot(*(positions[first] - positions[second])[first < second].T)
