"""Robots that steer by lidar on a map of pixels, with no window. Each worker process gets its own copy of the world."""

from concurrent.futures import ProcessPoolExecutor
from functools import partial

import numpy as np

from abut import Batch, Box, Circle, Collider, Mask, World

RESOLUTION = 0.05  # metres along the side of a pixel
RANGE = 6.0  # metres
BEAMS = np.linspace(-90, 90, 61)  # degrees from straight ahead
ROBOTS = 6
STRIDE = 0.1
STEPS = 500


def warehouse() -> World:
    """An occupancy grid. `Mask.from_image(path, solid="dark")` loads one that a robot's mapping has saved."""
    grid = Collider(Mask(np.ones((440, 640), bool)), (-1, -1), scale=RESOLUTION, blocks=True, static=True)
    grid.erase(Collider(Box(30, 20)))
    for shelf in (Collider(Box(5, 1), (x, y), angle=x + y) for x in (4, 13, 22) for y in (3, 13)):
        grid.fill(shelf)
    for pillar in (Collider(Circle(0.6), (x, 10)) for x in (7, 23)):
        grid.fill(pillar)
    return World([grid])


def directions(degrees: np.ndarray) -> np.ndarray:
    return np.stack([np.cos(np.radians(degrees)), np.sin(np.radians(degrees))], axis=-1)


def drive(world: World, heading: float) -> tuple[float, int, int]:
    """A fleet spreads out from the middle. Gives the metres driven, the beams that met a robot, and the bumps."""
    headings = heading + np.arange(ROBOTS) * 360 / ROBOTS
    robots = [Collider(Circle(0.3), place, blocks=True) for place in np.add(directions(headings), (15, 10))]
    world.add(robots)
    fleet, senders = Batch(robots), np.repeat([robot.id for robot in robots], len(BEAMS))
    metres, sightings, bumps = 0.0, 0, 0
    for _ in range(STEPS):
        # One call scans for them all. A beam passes through the robot that sent it, and hits any other.
        places = fleet.positions()
        starts = places.repeat(len(BEAMS), axis=0)
        ends = starts + RANGE * directions(np.add.outer(headings, BEAMS).ravel())
        scan = world.raycast_many(starts, ends, senders=senders)
        ranges = RANGE * scan.fractions.reshape(ROBOTS, len(BEAMS))
        is_clear = ranges[:, abs(BEAMS) < 45].min(axis=1) > 1
        toward_open_space = 0.2 * (ranges @ BEAMS) / ranges.sum(axis=1)
        headings += np.where(is_clear, toward_open_space, 25)  # with something close ahead, turn on the spot
        moves = world.move_many(fleet, STRIDE * is_clear[:, None] * directions(headings))
        metres += float(np.hypot(*(moves.positions - places).T).sum())
        sightings += int((fleet.rows(scan.ids) >= 0).sum())
        bumps += int((moves.ids >= 0).sum())
    world.remove(robots)
    return metres, sightings, bumps


if __name__ == "__main__":
    headings = range(0, 60, 15)
    with ProcessPoolExecutor(max_workers=2) as pool:
        results = pool.map(partial(drive, warehouse()), headings)
    for heading, (metres, sightings, bumps) in zip(headings, results, strict=True):
        print(f"heading {heading:2}: {metres:.3f} m, {sightings} beams met a robot, {bumps} bumps")
