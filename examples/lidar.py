"""Robots that steer by lidar, with no window. Each worker process gets its own copy of the world."""

from concurrent.futures import ProcessPoolExecutor
from functools import partial

import numpy as np

from abut import Box, Circle, Collider, Polygon, World

RANGE = 6.0  # metres
BEAMS = np.linspace(-90, 90, 61)  # degrees from straight ahead
STRIDE = 0.1
STEPS = 500


def warehouse() -> World:
    walls = Polygon([(-1, -1), (31, -1), (31, 21), (-1, 21)], holes=[[(0, 0), (30, 0), (30, 20), (0, 20)]])
    shelves = [Collider(Box(5, 1), (x, y), angle=x + y, blocks=True) for x in (4, 13, 22) for y in (3, 13)]
    pillars = [Collider(Circle(0.6), (x, 10), blocks=True) for x in (7, 23)]
    return World([Collider(walls, blocks=True), *shelves, *pillars])


def directions(degrees: np.ndarray | float) -> np.ndarray:
    return np.stack([np.cos(np.radians(degrees)), np.sin(np.radians(degrees))], axis=-1)


def drive(world: World, heading: float) -> tuple[float, int]:
    """Wander from the middle of the floor. Gives the metres driven and the number of bumps."""
    robot = Collider(Circle(0.3), (15, 10), angle=heading)
    world.add(robot)
    metres, bumps = 0.0, 0
    for _ in range(STEPS):
        start = np.array(robot.position)
        fractions, _ids = world.raycast_many(start, start + RANGE * directions(robot.angle + BEAMS), ignore=robot)
        if fractions[abs(BEAMS) < 45].min() * RANGE < 1:  # something is close ahead: turn on the spot
            robot.angle += 25
            continue
        robot.angle += 0.2 * np.average(BEAMS, weights=fractions)  # toward open space
        move = world.move(robot, STRIDE * directions(robot.angle))
        metres += float(np.hypot(*(move.position - start)))
        bumps += len(move.hits)
    world.remove(robot)
    return metres, bumps


if __name__ == "__main__":
    headings = range(0, 360, 45)
    with ProcessPoolExecutor(max_workers=2) as pool:
        results = pool.map(partial(drive, warehouse()), headings)
    for heading, (metres, bumps) in zip(headings, results, strict=True):
        print(f"heading {heading:3}: {metres:.3f} m, {bumps} bumps")
