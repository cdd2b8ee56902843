"""A chasing crowd as pymunk's dynamic circles: no spin, no friction, a spatial hash, and batch calls."""

import math

import numpy as np
import pymunk
from pymunk import batch

from ..chase import RADIUS, Chase, Settled, played

FRAME = 1 / 60
CELLS_A_SHAPE = 10
CELL_SIZES = (2 * RADIUS, 3 * RADIUS, 4 * RADIUS, 6 * RADIUS)


class Chasers:
    def __init__(self, scene: Chase, iterations: int) -> None:
        self.scene, self.space = scene, pymunk.Space()
        self.space.iterations = iterations
        self.use_cells(CELL_SIZES[0])
        for x, y, width, height in scene.walls.tolist():
            corners = [(x, y), (x + width, y), (x + width, y + height), (x, y + height)]
            self.space.add(pymunk.Poly(self.space.static_body, corners))
        for start in scene.starts.tolist():
            body = pymunk.Body(1, math.inf)
            body.position = start
            self.space.add(body, pymunk.Circle(body, RADIUS))
        self.read, self.written = batch.Buffer(), batch.Buffer()

    def use_cells(self, size: int) -> None:
        self.space.use_spatial_hash(size, CELLS_A_SHAPE * len(self.scene.starts))

    def positions(self) -> np.ndarray:
        return np.array([body.position for body in self.space.bodies])

    def frame(self) -> None:
        """pymunk moves bodies before it solves, so the chase is a force: what takes each to its speed in one step."""
        self.read.clear()
        batch.get_space_bodies(self.space, batch.BodyFields.POSITION | batch.BodyFields.VELOCITY, self.read)
        states = np.frombuffer(self.read.float_buf()).reshape(-1, 4)
        forces = (self.scene.steps(states[:, :2].copy()) / FRAME - states[:, 2:]) / FRAME
        self.written.set_float_buf(forces.ravel())
        batch.set_space_bodies(self.space, batch.BodyFields.FORCE, self.written)
        self.space.step(FRAME)


def tuned(scene: Chase, iterations: int) -> Settled:
    """The crowd once it has gathered, with the size of cell that is then fastest."""
    crowd = Chasers(scene, iterations)
    side = Settled(crowd)

    def trial(size: int) -> float:
        crowd.use_cells(size)
        return min(played(crowd, 5))

    crowd.use_cells(min(CELL_SIZES, key=trial))
    return side
