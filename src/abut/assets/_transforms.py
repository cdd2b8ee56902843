"""Poses and linear maps of the plane."""

from __future__ import annotations

from typing import NamedTuple

from abut import Box, Capsule, Circle, Collider, Mask, Polygon

Point = tuple[float, float]
Shape = Box | Capsule | Circle | Mask | Polygon
_POINT = Circle(0)


class Linear(NamedTuple):
    """A linear map, as the images of the two axes."""

    x_axis: Point = (1.0, 0.0)
    y_axis: Point = (0.0, 1.0)

    def __call__(self, x: float, y: float) -> Point:
        return self.x_axis[0] * x + self.y_axis[0] * y, self.x_axis[1] * x + self.y_axis[1] * y

    def after(self, first: Linear) -> Linear:
        return Linear(self(*first.x_axis), self(*first.y_axis))


IDENTITY = Linear()


def turn(degrees: float) -> Linear:
    """Uses a collider's sine and cosine, which are exact at quarter turns and the same on every machine."""
    if not degrees:
        return IDENTITY
    cosine, sine = Collider(_POINT, angle=degrees).to_world((1, 0))
    return Linear((cosine, sine), (-sine, cosine))


class Pose(NamedTuple):
    """A collider's pose with its origin at (0, 0)."""

    x: float = 0.0
    y: float = 0.0
    angle: float = 0.0
    scale: Point = (1.0, 1.0)

    def at(self, x: float, y: float) -> Pose:
        """The pose of a shape that lies at (x, y) in this pose's own coordinates."""
        dx, dy = turn(self.angle)(x * self.scale[0], y * self.scale[1])
        return Pose(self.x + dx, self.y + dy, self.angle, self.scale)

    def within(self, parent: Pose) -> Pose:
        """This pose as seen from outside an unscaled parent."""
        x, y, angle, _ = parent.at(self.x, self.y)
        return Pose(x, y, angle + self.angle, self.scale)
