"""Bouncing balls as pymunk's dynamic circles: no spin, no friction, one group that meets no other ball."""

import itertools
import math

import numpy as np
import pymunk
from pymunk import batch

from ..hills import BOUNCE, FRAMES, GRAVITY, RADIUS, THICKNESS, Throw
from ..timing import Timed

ITERATIONS = 1  # enough, since a ball meets nothing but the ground


class Balls(Timed):
    """A pass throws the balls, and reads their positions after each frame. A cell size of 0 keeps pymunk's own tree."""

    def __init__(self, throw: Throw, rings: list[list[tuple[float, float]]], cell_size: int) -> None:
        super().__init__(self.play, FRAMES, self.restart)
        self.throw, self.rings, self.cell_size = throw, rings, cell_size

    def restart(self) -> None:
        space = self.space = pymunk.Space()
        space.gravity, space.iterations = (0, GRAVITY), ITERATIONS
        if self.cell_size:
            space.use_spatial_hash(self.cell_size, 10 * len(self.throw.starts))
        for start, end in (side for ring in self.rings for side in itertools.pairwise([*ring, ring[0]])):
            segment = pymunk.Segment(space.static_body, start, end, THICKNESS)
            segment.elasticity = 1
            space.add(segment)
        for start, velocity in zip(self.throw.starts.tolist(), self.throw.velocities.tolist(), strict=True):
            body = pymunk.Body(1, math.inf)
            body.position, body.velocity = start, velocity
            circle = pymunk.Circle(body, RADIUS)
            circle.elasticity, circle.filter = BOUNCE, pymunk.ShapeFilter(group=1)
            space.add(body, circle)

    def play(self) -> np.ndarray:
        read = batch.Buffer()
        for _ in range(FRAMES):
            self.space.step(1)
            read.clear()
            batch.get_space_bodies(self.space, batch.BodyFields.POSITION, read)
        return np.frombuffer(read.float_buf()).reshape(-1, 2)[: len(self.throw.starts)].copy()
