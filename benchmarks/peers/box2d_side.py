"""Box2D: version 3 (pyb2d3) for a crowd, and 2.3 (pybox2d) for one pair, because pyb2d3 exposes no pair test."""

import math

import Box2D
import numpy as np
import pyb2d3

from ..scene import Frames, Scene
from ..timing import Timed


class Crowd(Frames):
    """Sensors on kinematic bodies. pyb2d3 gives only the number of sensor events, so reading pairs costs it nothing."""

    def __init__(self, scene: Scene, length: int) -> None:
        super().__init__(scene, length, self._transforms, self._step)
        pyb2d3.set_length_units_per_meter(16)  # its margins suit bodies about a metre across
        self.world = pyb2d3.World(gravity=(0, 0))
        self.world.sleeping_enabled = self.world.continuous_enabled = False
        self.bodies = pyb2d3.Bodies()
        self.overlaps = 0
        sensor = pyb2d3.shape_def(is_sensor=True, enable_sensor_events=True)
        halves = (scene.sizes / 2).tolist()
        for centre, is_round, half in zip(scene.poses(0)[0].tolist(), scene.round, halves, strict=True):
            body = self.world.create_kinematic_body(position=tuple(centre))
            body.create_shape(sensor, pyb2d3.circle(radius=half[0]) if is_round else pyb2d3.box(*half))
            self.bodies.append(body)

    def _transforms(self, centres: np.ndarray, angles: np.ndarray) -> tuple[np.ndarray]:
        radians = np.radians(angles)
        return (np.column_stack([centres, np.cos(radians), np.sin(radians)]).astype(np.float32),)

    def _step(self, transforms: np.ndarray) -> int:
        self.bodies.set_transforms(transforms)
        self.world.step(1 / 60, 1)
        events = self.world.get_sensor_events()
        self.overlaps += events.begin_count - events.end_count
        return self.overlaps // 2  # each of a pair senses the other


class Rays(Timed):
    """`cast_ray_closest` among static bodies, with the vectors made beforehand. It misses a shape that it starts in."""

    def __init__(self, scene: Scene) -> None:
        pyb2d3.set_length_units_per_meter(16)
        self.world, solid = pyb2d3.World(gravity=(0, 0)), pyb2d3.shape_def()
        centres, angles = scene.poses(0)
        for centre, radians, is_round, half in zip(
            centres.tolist(), np.radians(angles).tolist(), scene.round, (scene.sizes / 2).tolist(), strict=True
        ):
            body = self.world.create_static_body(position=tuple(centre), rotation=radians)
            body.create_shape(solid, pyb2d3.circle(radius=half[0]) if is_round else pyb2d3.box(*half))
        rays = [(pyb2d3.Vec2(*start), pyb2d3.Vec2(*np.subtract(end, start).tolist())) for start, end in scene.rays()]
        cast = self.world.cast_ray_closest
        super().__init__(lambda: [cast(start, delta) for start, delta in rays], len(rays))

    def fractions(self) -> list[float]:
        return [hit.fraction if hit.hit else 1.0 for hit in self.answer]


def boxes(pairs: list) -> Timed:
    def box(x: float, y: float, width: float, height: float, degrees: float) -> tuple:
        transform = Box2D.b2Transform()
        transform.position, transform.angle = (x, y), math.radians(degrees)
        return Box2D.b2PolygonShape(box=(width / 2, height / 2)), transform

    shapes = [(*box(*a), *box(*b)) for a, b in pairs]
    test = Box2D.b2TestOverlap
    return Timed(lambda: [test(a, 0, b, 0, at_a, at_b) for a, at_a, b, at_b in shapes], len(shapes))
