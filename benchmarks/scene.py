"""The seeded crowd that every library's world is given, and the clock for playing it frame by frame."""

from collections.abc import Callable
from dataclasses import dataclass
from time import perf_counter
from typing import Any

import numpy as np

AREA = 1600  # square units for each collider


@dataclass
class Scene:
    """Circles and boxes that drift and bounce within a square. A pose depends on the frame's number alone."""

    side: float
    round: np.ndarray  # true for a circle, whose diameter is its width
    sizes: np.ndarray  # width and height
    starts: np.ndarray
    velocities: np.ndarray  # units a frame
    angles: np.ndarray  # degrees
    spins: np.ndarray  # degrees a frame
    movers: int  # the colliders after this many are static
    shifts: np.ndarray | None = None  # added after bouncing, to keep a collider outside the square
    leap_period: int = 0  # each collider leaps to somewhere else once in this many frames

    def __len__(self) -> int:
        return len(self.sizes)

    def poses(self, frame: int, count: int | None = None) -> tuple[np.ndarray, np.ndarray]:
        """The centres and angles of the first `count` colliders, or of all."""
        travelled = self.starts[:count] + self.velocities[:count] * frame
        if self.leap_period:
            leaps = (frame + np.arange(len(travelled))) // self.leap_period
            travelled += leaps[:, None] * self.velocities[:count] * self.side
        laps = travelled / (2 * self.side)
        centres = np.abs(travelled - np.rint(laps) * (2 * self.side))
        if self.shifts is not None:
            centres += self.shifts[:count]
        return centres, self.angles[:count] + self.spins[:count] * frame

    def rays(self, count: int = 2000, length: float = 400) -> list[tuple[tuple[float, float], tuple[float, float]]]:
        random = np.random.default_rng(5)
        starts = random.uniform(0, self.side, (count, 2))
        headings = random.uniform(0, 2 * np.pi, count)
        ends = starts + length * np.column_stack([np.cos(headings), np.sin(headings)])
        return list(zip(map(tuple, starts.tolist()), map(tuple, ends.tolist()), strict=True))


def crowd(count: int, area: float = AREA) -> Scene:
    """Half circles of radius 4 to 12, half turning boxes of sides 8 to 24, at up to 2 units a frame on each axis."""
    random = np.random.default_rng(4)
    side = (count * area) ** 0.5
    return Scene(
        side,
        round=np.arange(count) % 2 == 0,
        sizes=random.uniform(8, 24, (count, 2)),
        starts=random.uniform(0, side, (count, 2)),
        velocities=random.uniform(-2, 2, (count, 2)),
        angles=random.uniform(0, 360, count),
        spins=random.uniform(-3, 3, count),
        movers=count,
    )


class Frames:
    """A side whose pass is the mean of the next `length` frames, so that work done only now and then is counted.

    `convert` puts a frame's poses in the form that the library takes, off the clock; `step` plays the frame.
    """

    def __init__(self, scene: Scene, length: int, convert: Callable[..., tuple], step: Callable[..., Any]) -> None:
        self.scene, self.length, self.convert, self.step = scene, length, convert, step
        self.frame = 0
        self.answer: Any = None

    def run(self) -> float:
        return self.play(self.length)

    def play(self, frames: int) -> float:
        total = 0.0
        for _ in range(frames):
            self.frame += 1
            arguments = self.convert(*self.scene.poses(self.frame, self.scene.movers))
            start = perf_counter()
            self.answer = self.step(*arguments)
            total += perf_counter() - start
        return total / frames


def as_lists(centres: np.ndarray, angles: np.ndarray) -> tuple[list[tuple[float, float]], list[float]]:
    return list(map(tuple, centres.tolist())), angles.tolist()
