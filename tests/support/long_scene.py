"""A long mixed scene, hashed bit for bit. `python -m support.long_scene` (with tests/ on the path) prints the hash.

Its input comes from whole numbers and exact arithmetic alone, so it is the same on every machine.
"""

import hashlib
import math
import struct

import numpy as np

from abut import Batch, Box, Capsule, Character, Circle, Collider, Mask, Polygon, World

FRAMES = 120
DUST = 8400  # Enough colliders for the work to be shared between threads.


class Dice:
    """A linear congruential generator."""

    state = 1

    def below(self, count):
        self.state = (self.state * 6364136223846793005 + 1442695040888963407) % 2**64
        return (self.state >> 33) % count

    def number(self, reach):
        return (self.below(20_001) - 10_000) * reach / 10_000

    def point(self, reach):
        return (self.number(reach), self.number(reach))


def _shapes():
    y, x = np.mgrid[-20:21, -20:21]
    alpha = np.zeros((41, 41, 4), np.uint8)
    alpha[..., 3] = np.where(x * x + y * y < 400, (x * 7 + y * y) % 97, 0)
    return [
        Box(9, 5),
        Circle(4),
        Capsule((-4, 0), (4, 1), 2),
        Polygon([(0, 0), (8, 1), (10, 6), (3, 9)]),
        Polygon([(0, 0), (12, 0), (12, 12), (7, 4), (0, 11)]),
        Mask.from_text("..###../.#####./##...##/##...##/.##.##."),
        Mask.from_image(alpha),
    ]


class LongScene:
    def __init__(self, threads=1):
        self.dice, self.digest, shapes = Dice(), b"", _shapes()
        y, x = np.mgrid[:100, :600]
        terrain = Collider(Mask(y > 40 + abs(x % 120 - 60) // 3), (-300, 60), blocks=True, static=True)
        lift = Collider(Box(60, 3), (-30, 40), blocks=True, one_way=(0, -1))
        props = [self.prop(shapes[i % len(shapes)]) for i in range(42)]
        dust = [Collider(shapes[i % 6], (2000 + self.dice.number(900), self.dice.number(900))) for i in range(DUST)]
        self.world = World([terrain, lift, Collider(shapes[2], (0, 20)), *props, *dust], threads=threads)
        self.hero = Character(self.world, self.world[2], step_height=3, snap=3, slip=2)
        self.world[3].shape = Polygon.ellipse(9, 4, 0.3)
        self.world[44].attach(self.world[2], (6, -9), angle=20)

    def prop(self, shape):
        dice = self.dice
        pose = {
            "angle": dice.number(180),
            "scale": 1 + dice.number(0.5),
            "origin": "center",
            "layer": 1 + 2 * dice.below(2),
        }
        return Collider(shape, dice.point(90), blocks=dice.below(2) == 0, **pose)

    def note(self, *values):
        numbers = np.hstack([-1.0 if value is None else np.ravel(value) for value in values]).tolist()
        self.digest = hashlib.sha256(self.digest + struct.pack(f"<{len(numbers)}d", *numbers)).digest()

    def note_hits(self, hits):
        for hit in hits:
            self.note(hit.collider.id, hit.fraction, hit.point, hit.normal, hit.pixel)

    def play(self, frames):
        for frame in frames:
            self.move_props()
            self.move_hero(frame)
            self.swing_and_shove()
            self.look_and_shoot()
            if frame % 10 == 5:
                self.try_and_go_back()
            if frame % 20 == 0:
                self.stir_dust(frame)
                self.play_in_a_yard()
                self.play_on_a_hill(smooth=[None, True, False][frame // 20 % 3])
        return self.digest.hex()

    def move_props(self):
        world, dice = self.world, self.dice
        for _ in range(6):
            prop, other = world[3 + dice.below(42)], world[3 + dice.below(42)]
            move = world.move(prop, (dice.number(20) - prop.x / 8, dice.number(20) + 5 - prop.y / 16))
            self.note(move.position, move.stuck, world.rotate(prop, dice.number(90)), prop.bounds, prop.distance(other))
            self.note_hits([*move.hits, *world.sweep_all(prop, dice.point(40))])
            self.note_hits(world.raycast_all(dice.point(120), dice.point(120)))
            for contact in map(prop.contact, world.colliding(prop)):
                self.note(contact.kind, contact.point, contact.normal, contact.depth)
            nearest, distance = world.nearest(dice.point(150), 1000)
            self.note(nearest.id, distance)

    def move_hero(self, frame):
        terrain, lift = self.world[0], self.world[1]
        lift.x, lift.angle = lift.x + 0.3, lift.angle + 0.05
        move = self.hero.move((1.7 if frame % 80 < 50 else -2.1, 3), drop_through=frame == 30)
        self.note(move.position, self.hero.on_floor, self.hero.on_wall, self.hero.floor_normal)
        blast = (self.dice.number(200), 110)
        self.note(terrain.surface_normal(blast, 9), terrain.erase(Collider(Circle(6), blast)), terrain.shape.count)

    def swing_and_shove(self):
        world, dice = self.world, self.dice
        prop = world[3 + dice.below(41)]
        self.note_hits(world.sweep_all(prop, dice.point(30), turn=dice.number(400)))
        move = world.move(prop, dice.point(25), slip=3, push=2, sense=1, ignore=world[1])
        self.note(move.position, [other.id for other in (*move.pushed, *move.stuck_in)], world[44].position)
        self.note_hits(move.crossed)
        self.note(world.rotate(prop, dice.number(40), slip=2), *prop.outline(0.5))
        self.note([prop.overlap_area(other) for other in world.overlapping(prop)])

    def look_and_shoot(self):
        world, dice = self.world, self.dice
        guard, target = world[2 + dice.below(43)], dice.point(150)
        cone = {"angle": dice.number(180), "spread": 90 * (1 + dice.below(4))}
        view = world.visible(guard.position, 120, sender=guard, tolerance=0.5, **cone)
        self.note(*(view.outline() if view else [None]), world.nearest(dice.point(900), math.inf)[1])
        self.note_hits(world.raycast_all(guard.position, target, sender=guard, one_way=True))
        self.note_hits(world.sweep_all(guard, target, one_way=True))

    def try_and_go_back(self):
        world, dice, terrain = self.world, self.dice, self.world[0]
        state, props = world.save(), Batch(world[id] for id in range(3, 44))
        cut = terrain.erase(Collider(Box(400, 2), (dice.number(50) - 200, 112)))
        self.note(*(piece.bounds for piece in terrain.break_off(cut)), terrain.shape.paste(world[8].shape, (9, 70)))
        self.note(*(place for _, place in world[9].shape.islands()), self.hero.resize(Box(5, 9)), len(self.hero.floors))
        deltas = np.array([dice.point(30) for _ in range(len(props))])
        sweeps, moves = world.sweep_many(props, deltas, together=True), world.move_many(props, deltas, slip=1)
        self.note(sweeps.fractions, sweeps.ids, sweeps.points, sweeps.normals, moves.positions, moves.ids, moves.stuck)
        self.note(world.move_many(props, deltas, bounce=0.75).velocities, props.positions())
        self.note(world.separate(props), props.positions(), world.blocked_many(world[2], deltas * 4))
        self.note(divmod(world.checksum(), 2**32))
        world.restore(state)
        self.note(divmod(world.checksum(), 2**32))

    def play_in_a_yard(self):
        """A small world of its own, for the calls and options that the rest leaves out."""
        dice, shapes = self.dice, _shapes()
        ground, lift = Collider(Mask.blank(200, 9, solid=True), (-100, 0), blocks=True), Collider(Box(30, 2), (-15, -2))
        roof = Collider(Polygon([(-60, -30), (60, -24), (60, -40), (-60, -40)]), blocks=True)
        bodies = [Collider(Box(6, 6), (dice.number(1), y), blocks=True) for y in (-8, -14)]
        props = [Collider(shapes[i], (dice.number(40), -9), angle=dice.number(9), layer=2) for i in range(6)]
        world, lift.blocks = World([ground, lift, roof, *bodies, *props]), True
        porter, rider = (Character(world, body, slip=1, slide_on_ceiling=False) for body in bodies)
        props[1].attach(props[0], (2, 3), scale=(-1, 1))
        props[0].scale = 1.5, 0.75
        for step in range(12):
            lift.x += 0.4
            for character, delta in (rider, (0, -15 if step == 9 else 1)), (porter, (dice.number(3) + 2, 1)):
                move = character.move(delta, ignore=props[2], push=2 * (step > 5), sense=2)
                self.note(
                    move.position, character.wall_normal, [other.id for other in (*move.pushed, *character.floors)]
                )
                self.note_hits(move.crossed)
        props[1].detach()
        self.note(world.test_move(props[1], dice.point(30), slip=1).position, props[1].scale, props[1].angle)
        swings = world.sweep(props[3], (0, 9), turn=200), props[4].sweep((0, 20), ground, turn=dice.number(300))
        self.note_hits(filter(None, swings))
        crowd, weights = Batch(props), np.arange(len(props)) + 1
        self.note(world.separate(crowd, weights=weights), *world.raycast_many((0, -20), crowd.positions()))
        cut = ground.erase(Collider(Box(2, 20), (dice.number(90), -5), angle=dice.number(20)))
        self.note(cut, *(piece.bounds for piece in ground.break_off(cut, max_area=800)))

    def play_on_a_hill(self, smooth):
        """Painted ground, with a body of several shapes, balls, a flipper, a lift, and a bridge that is cut."""
        dice, shapes = self.dice, _shapes()
        y, x = np.mgrid[:60, :240]
        grey = np.where(y > 20 + abs(x - 120) // (2 + dice.below(3)) // 2, 9, 200).astype(np.uint8)
        hill = Collider(Mask.from_image(grey, solid="dark"), (0, 60), origin="midbottom", blocks=True, smooth=smooth)
        bridge = Collider(Mask.from_text("XXXXXXXXXXXX/X P X  ?   X/X", solid="X"), (-90, -25), scale=4, blocks=True)
        lift = Collider(Box(30, 2), (90, -10), origin="midtop", blocks=True, one_way=(0, -1))
        flipper, crate = Collider(Capsule((0, 0), (24, 0), 2), (20, -20)), Collider(shapes[3], (30, -14), layer=2)
        walker, passenger = (Collider(Box(8, 12), at, origin="midbottom") for at in ((-70, 20), (90, -10)))
        pack = Collider(shapes[1], origin="midright")
        pack.attach(walker, (0, 4), solid=True)
        balls = [Collider(shapes[i], (dice.number(100), 0), origin="center") for i in (0, 1, 5)]
        world = World([hill, bridge, lift, flipper, crate, walker, pack, passenger, *balls])
        characters, velocities = [Character(world, body, snap=2) for body in (walker, passenger)], [(2, 9)] * 3
        for step in range(24):
            lift.position = lift.x - 0.7, lift.y + 0.3
            for character, delta in zip(characters, [(3, -60 if step == 2 else 9), (0, 1)], strict=True):
                move, ceiling = character.move(delta), character.ceiling
                self.note(
                    move.position, move.velocity, character.floor_normal, character.carried, ceiling and ceiling.id
                )
            for row, (ball, (across, down)) in enumerate(zip(balls, velocities, strict=True)):
                velocities[row] = world.move(ball, (across, down + 0.5), bounce=row / 2).velocity
                self.note(ball.position, velocities[row])
            self.note(world.rotate(flipper, 4, push=2), crate.position, pack.position)
        for radius in 0, 1.5:
            ends = [dice.point(120) for _ in range(9)]
            rays = world.raycast_many(pack.position, ends, senders=pack, one_way=True, radius=radius)
            self.note(*rays, rays.points, rays.normals)
        cut = bridge.erase(Collider(Box(5, 20), (-66 + dice.number(9), -30)))
        self.note(*(piece.bounds for piece in bridge.break_off(cut, anchors=Collider(Box(4, 4), (-42, -25)))))

    def stir_dust(self, frame):
        batch, index = Batch(list(self.world)[-DUST:]), np.arange(DUST)
        jitter = np.stack([(index * 37 + frame) % 23, (index * 53 + frame) % 19], axis=1) / 3 - 3
        batch.place(batch.positions() + jitter, batch.angles() + index % 71 / 7)
        pairs, starts = self.world.pairs(), batch.positions()[:1500] + 11
        self.note(pairs.ids, pairs.kinds, *self.world.raycast_many(starts, starts + jitter[:1500] * 30))
        senders = np.where(index[:1500] % 3, 45 + index[:1500], -1)
        bullets = self.world.raycast_many(starts - 11, starts + jitter[:1500] * 30, senders=senders, radius=1.5)
        self.note(*bullets, bullets.points, bullets.normals)
        contacts, sweeps = self.world.pairs(between=(1, 1), contacts=True), self.world.sweep_many(batch, jitter * 3)
        self.note(contacts.points, contacts.normals, contacts.depths, sweeps.fractions, batch.rows(sweeps.ids))
        self.note(self.world.separate(batch, iterations=2), batch.positions())
        self.note([(event.a.id, event.b.id, event.before, event.after) for event in self.world.events()])


if __name__ == "__main__":
    print(LongScene().play(range(FRAMES)))
