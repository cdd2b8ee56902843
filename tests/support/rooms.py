"""Random walks in closed rooms with hair-thin walls, turned tiles, wedges and pixel rocks."""

import shapely

from abut import Box, Capsule, Collider, Mask, Polygon, World
from support import oracle
from support.report import case
from support.scenes import any_angle, lattice_collider, point_in, random_collider, random_pixels
from support.vectors import AXES, add, dot, heading, length, mul, sub, unit


def _walls(rng, corners):
    for start, end in zip(corners, corners[1:] + corners[:1], strict=True):
        outward = mul(unit(add(start, end)), rng.choice([1e-4, 1e-2]))
        yield rng.choice([Capsule(start, end, 0), Capsule(start, end, 1e-3), Polygon([start, end, add(end, outward)])])


def _furniture(rng):
    """Shapes, with their poses in the room."""
    angle, place = any_angle(rng), point_in(rng, 25)
    for index in range(5):
        yield Box(6, 6), {"position": add(place, heading(angle), 6 * index), "angle": angle}
    for _ in range(2):
        wedge = Polygon([(0, 0), (30, 0), (30, rng.uniform(0.5, 12))])
        yield wedge, {"position": point_in(rng, 40), "angle": any_angle(rng)}
        rock = Mask(random_pixels(rng, rng.randint(4, 20), rng.randint(4, 20)))
        yield rock, {"position": point_in(rng, 35), "angle": any_angle(rng), "scale": rng.choice([1, (2, -0.7)])}
        yield random_collider(rng).shape, {"position": point_in(rng, 35), "angle": any_angle(rng)}


def _slid_to_the_end(delta, travelled, hits):
    """A head-on slide may spend the whole delta on going a hair, and that hair may take it off a corner."""
    if len(hits) != 1:
        return False
    along = add(delta, hits[0].normal, -dot(delta, hits[0].normal))
    return length(along) > oracle.TOLERANCE and length(sub(travelled, along)) <= oracle.NOISE


class Room:
    def __init__(self, rng, name, anchor, smooth=False):
        sides = rng.choice([3, 4, 5, 9])
        corners = [mul(heading((i + rng.uniform(0, 0.3)) * 360 / sides), rng.uniform(45, 70)) for i in range(sides)]
        self.rng, self.anchor, self.floor_plan = rng, anchor, shapely.Polygon(corners)
        self.world = World(Collider(shape, anchor, blocks=True) for shape in _walls(rng, corners))
        for shape, pose in _furniture(rng):
            self.world.add(
                Collider(shape, **pose | {"position": add(pose["position"], anchor)}, blocks=True, smooth=smooth)
            )
        self.admit(lambda: random_collider(rng, name, anchor, 30, thin=False))

    def admit(self, candidate):
        shapely.prepare(self.floor_plan)
        self.mover = candidate()
        while self.world.blocked(self.mover) or not self.holds_the_mover():
            self.mover = candidate()
        self.world.add(self.mover)
        self.marker = oracle.local_solid(self.mover.shape).core.representative_point().coords[0]

    def holds_the_mover(self):
        return self.floor_plan.contains(oracle.solid(self.mover, self.anchor).core)

    def walk(self, steps):
        rng, delta = self.rng, (1, 1)
        for step in range(steps):
            if rng.random() < 0.6:
                direction = rng.choice([90 * rng.randrange(4), rng.uniform(0, 360), rng.uniform(0, 360)])
                delta = mul(heading(direction), 10 ** rng.uniform(-3, 4))
            if rng.random() < 0.3:
                self.turn(rng.uniform(-1, 1) * rng.choice([0.01, 10, 400]))
            self.move(delta)
            if step % 50 == 0:
                self.consult_the_oracle()

    def turn(self, degrees):
        with case(world=self.world, mover=self.mover, start_angle=self.mover.angle, degrees=degrees):
            if self.world.rotate(self.mover, degrees) != degrees:
                assert self.world.colliding(self.mover), "stopped by nothing"
            self.check_place()

    def move(self, delta):
        start = self.mover.position
        with case(world=self.world, mover=self.mover, start=start, delta=delta):
            move = self.world.move(self.mover, delta)
            travelled = sub(move.position, start)
            assert not move.stuck
            self.check_place()
            assert length(travelled) <= length(delta) + 1e-5
            assert dot(travelled, unit(delta)) >= -1e-5, "thrown back"
            if length(travelled) < 1e-5 and not _slid_to_the_end(delta, travelled, move.hits):
                self.check_no_free_way(delta, move.hits)

    def check_place(self):
        assert not self.world.blocked(self.mover)
        inside = sub(self.mover.to_world(self.marker), self.anchor)
        assert shapely.contains_xy(self.floor_plan, *inside), "outside the room"

    def check_no_free_way(self, delta, hits):
        assert hits, "stopped by nothing"
        contacts = [self.mover.contact(other) for other in self.world.colliding(self.mover)]
        for normal in [each.normal for each in [*hits, *contacts]]:
            along = add(delta, normal, -dot(delta, normal))
            if length(along) > max(1e-4, 0.01 * length(delta)):
                reach = max(length(along), 0.05)  # a very narrow wedge is shut, though a short sweep only grazes it
                hit = self.world.sweep(self.mover, mul(unit(along), reach))
                assert hit and hit.fraction * reach <= 0.05, f"the way along {unit(along)} is free"

    def consult_the_oracle(self):
        body = oracle.solid(self.mover, self.anchor)
        with case(world=self.world):
            for other in self.world.colliding(self.mover):
                assert not oracle.deep(body, oracle.solid(other, self.anchor))


class GridRoom(Room):
    """Everything on a grid, so that the mover is forever flush with seams, corners and gaps of its own width."""

    def __init__(self, rng, name, view):
        self.rng, self.view, self.anchor = rng, view, view.offset
        corners = [(-12, -12), (12, -12), (12, 12), (-12, 12)]
        self.floor_plan = shapely.Polygon([view.vector(corner) for corner in corners])
        walls = Collider(Polygon([mul(corner, 2) for corner in corners], [corners]), blocks=True)
        self.world = World(
            map(view, [walls, *(lattice_collider(rng, reach=10, blocks=True, smooth=False) for _ in range(14))])
        )
        self.admit(lambda: view(lattice_collider(rng, name, 9, thin=False)))

    def walk(self, steps):
        for _ in range(steps):
            direction = self.rng.choice([*AXES, (1, 1), (-1, 1), (2, -1), (-1, -2)])
            delta = self.view.vector(mul(direction, self.rng.randint(1, 9)))
            self.move(delta)
            self.move(delta)
