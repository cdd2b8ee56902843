"""Every public call of the core, with good arguments, on a small scene that can tell whether it has changed."""

import math

import numpy as np

from abut import Batch, Box, Capsule, Character, Circle, Collider, Mask, Polygon, World
from support import brute
from support.report import source
from support.scenes import box, pixels

ATTRIBUTES = {
    "shape": Box(3, 2),
    "position": (1, 2),
    "angle": 20,
    "scale": (2, 2),
    "origin": (1, 1),
    "layer": 3,
    "collides_with": ~2,
    "blocks": True,
    "one_way": (0, -1),
    "static": True,
    "enabled": False,
    "data": "anything",
}
CHARACTER_OPTIONS = {"up": (0, -1), "max_slope": 40, "step_height": 2, "snap": 2, "slip": 1, "slide_on_ceiling": False}
_HOOK = Polygon([(0, 0), (9, 0), (9, 9), (6, 9), (6, 3), (0, 3)])
MOVE_OPTIONS = {"ignore": (), "push": 1, "sense": 1}


class Scene:
    def __init__(self):
        self.ship, self.rock = pixels("###./#.##/####", 2, 1, angle=10), Collider(_HOOK, (1, 2))
        self.body, self.floor = Collider(Circle(2), (-9, 6)), box(-30, 10, 60, 4, blocks=True)
        self.mask, self.spare = self.ship.shape, box(0, 0, 3, 3)
        self.isles = pixels("###.#.#/#.#..../###.##.")
        self.colliders = [self.ship, self.rock, self.body, self.floor, self.spare, self.isles]
        self.world = World(self.colliders[:4])
        self.batch, self.hero = Batch([self.ship, self.rock]), Character(self.world, self.body, step_height=1, snap=1)
        self.hero.move((0, 5))
        self.world.events()
        self.rock.blocks, self.rock.y = True, 5
        self.saved_world = World([Collider(self.mask)])
        self.saved = self.saved_world.save()
        self.saved_world.clear()

    def state(self):
        flags = [
            (source(c), c.id, c.world, c.layer, c.collides_with, c.static, c.enabled, c.parent) for c in self.colliders
        ]
        pending = [(event.a.id, event.b.id, event.before, event.after) for event in self.world.copy().events()]
        return flags, pending, list(self.world), self.hero.floor

    def check_sound(self):
        for collider in self.world:
            assert self.world[collider.id] is collider
            assert all(map(math.isfinite, (*collider.position, collider.angle, *collider.scale)))
        assert self.mask.count == self.mask.to_array().sum()
        brute.check_pairs(self.world)

    def calls(self):
        """{label: (function, keyword arguments)}"""
        ship, world, mask = self.ship, self.world, self.mask
        point, ray, layers = {"point": (3, 2)}, {"start": (-5, 0), "end": (9, 9)}, {"layers": 1}
        mover, rays = {"collider": ship, "delta": (4, 30)}, {"starts": np.zeros((2, 2)), "ends": np.ones((2, 2)) * 9}
        placing = {"positions": np.ones((2, 2)), "angles": np.ones(2), "enabled": np.ones(2, bool)}
        selecting = layers | {"ignore": [self.body]}
        sweeping = {"batch": self.batch, "deltas": np.array([(4.0, 30), (-4, 9)])}
        crowd, ignoring = {"batch": self.batch}, {"ignore": [self.body]}
        table = {
            "Box": (Box, {"width": 2, "height": 3}),
            "Circle": (Circle, {"radius": 2}),
            "Capsule": (Capsule, ray | {"radius": 1}),
            "Polygon": (Polygon, {"points": [(0, 0), (9, 0), (0, 9)], "holes": [[(1, 1), (2, 1), (1, 2)]]}),
            "Mask": (Mask, {"array": [[1, 0], [0, 1]]}),
            "Mask.to_array": (mask.to_array, {"region": (0, 0, 2, 2)}),
            "Mask.copy": (mask.copy, {}),
            "Mask.blank": (Mask.blank, {"width": 3, "height": 9, "solid": True}),
            "Mask.paste": (mask.paste, {"source": [[0, 1], [1, 0]], "at": (1, 0)}),
            "Mask.islands": (self.isles.shape.islands, {}),
            "Mask.polygons": (self.isles.shape.polygons, {"tolerance": 1}),
            "Mask.hull": (mask.hull, {}),
            "Mask.bounding_circle": (mask.bounding_circle, {}),
            "Polygon.ellipse": (Polygon.ellipse, {"radius_x": 3, "radius_y": 2, "tolerance": 0.5}),
            "Collider.outline": (ship.outline, {"tolerance": 0.5}),
            "Collider.break_off": (self.isles.break_off, {"region": (0, 0, 5, 2), "max_area": 9}),
            "Mask.get": (lambda index: mask[index], {"index": (1, 1)}),
            "Mask.set": (lambda index, solid: mask.__setitem__(index, solid), {"index": (1, 1), "solid": True}),
            "Collider": (Collider, ATTRIBUTES),
            "Collider.raycast": (ship.raycast, ray),
            "Collider.sweep": (ship.sweep, {"delta": (4, 30), "other": self.rock, "turn": 100}),
            "Collider.surface_normal": (ship.surface_normal, point | {"radius": 3}),
            "World": (World, {"colliders": [self.spare], "threads": 2}),
            "World.add": (lambda collider: world.add(self.spare, collider), {"collider": box(1, 1, 1, 1)}),
            "World.remove": (lambda collider: world.remove(ship, collider), {"collider": self.rock}),
            "World.discard": (lambda collider: world.discard(ship, collider), {"collider": self.rock}),
            "World.in": (lambda item: item in world, {"item": ship}),
            "World.get": (lambda index: world[index], {"index": 1}),
            "World.colliding": (world.colliding, {"collider": ship} | selecting),
            "World.overlapping": (world.overlapping, {"collider": ship} | selecting),
            "World.blocked": (world.blocked, {"collider": ship, "ignore": [self.floor]}),
            "World.at_point": (world.at_point, point | selecting),
            "World.nearest": (world.nearest, point | {"max_distance": 9} | selecting),
            "World.pairs between": (world.pairs, {"between": (1, 1), "contacts": True}),
            "World.sweep_many": (world.sweep_many, sweeping | selecting | {"together": True}),
            "World.raycast_many from a point": (world.raycast_many, rays | {"starts": (0, 0)}),
            "World.raycast_many": (world.raycast_many, rays | layers | {"ignore": [ship]}),
            "World.move": (world.move, mover | {"slide": True, "slip": 1} | MOVE_OPTIONS),
            "World.test_move": (world.test_move, mover | {"slide": True, "slip": 1} | MOVE_OPTIONS),
            "World.rotate": (world.rotate, {"collider": ship, "degrees": 170, "ignore": [self.body], "slip": 1}),
            "World.add an iterable": (lambda colliders: world.add(colliders), {"colliders": [self.spare]}),
            "World.restore": (self.saved_world.restore, {"state": self.saved}),
            "Collider.attach": (ship.attach, {"parent": self.body, "position": (1, 2), "angle": 5, "scale": 2}),
            "Collider.detach": (ship.detach, {}),
            "World.move_many": (
                world.move_many,
                crowd | {"deltas": np.ones((2, 2)), "slide": True, "slip": 1} | ignoring,
            ),
            "World.separate": (world.separate, crowd | {"weights": np.ones(2), "iterations": 5}),
            "World.blocked_many": (world.blocked_many, {"collider": ship, "positions": np.ones((2, 2))} | ignoring),
            "Batch": (Batch, {"colliders": [ship]}),
            "Batch.place": (self.batch.place, placing),
            "Batch.rows": (self.batch.rows, {"ids": [1, 0, 7]}),
            "Batch.positions": (self.batch.positions, {}),
            "Character": (Character, {"world": world, "collider": ship} | CHARACTER_OPTIONS),
            "Character.move": (self.hero.move, {"delta": (30, 1), "drop_through": False} | MOVE_OPTIONS),
            "Character.resize": (self.hero.resize, {"shape": Box(2, 3)}),
        }
        for name in "collision_kind", "intersects", "overlaps", "distance", "contact", "overlap_area":
            table[f"Collider.{name}"] = (lambda other, name=name: getattr(ship, name)(other), {"other": self.rock})
        for name in "contains", "to_world", "to_local":
            table[f"Collider.{name}"] = (getattr(ship, name), point)
        for name in "erase", "fill":
            table[f"Collider.{name}"] = (getattr(ship, name), {"brush": box(0, 0, 5, 5)})
        for name, value in (ATTRIBUTES | {"x": 1, "y": 2}).items():
            table[f"Collider.{name}="] = (lambda **given: setattr(ship, *given.popitem()), {name: value})
        for name in "raycast", "raycast_all":
            table[f"World.{name}"] = (getattr(world, name), ray | layers | {"ignore": [ship]})
        for name, value in CHARACTER_OPTIONS.items():
            table[f"Character.{name}="] = (lambda **given: setattr(self.hero, *given.popitem()), {name: value})
        for name in "sweep", "sweep_all":
            table[f"World.{name}"] = (getattr(world, name), mover | layers | {"turn": 100, "ignore": [self.body]})
        for name in "pairs", "events", "copy", "clear", "save", "checksum":
            table[f"World.{name}"] = (getattr(world, name), {})
        return table


ARGUMENTS = [(label, name) for label, (_, arguments) in Scene().calls().items() for name in arguments]


def labels():
    return list(Scene().calls())


def exercise(thing):
    """Puts a newly made object to use."""
    repr(thing)
    if isinstance(thing, Box | Circle | Capsule | Polygon | Mask):
        thing = Collider(thing)
    if isinstance(thing, Collider):
        others = [Collider(_HOOK, blocks=True), pixels("#.#/###", angle=5, blocks=True), Collider(Circle(1))]
        for other in others:
            results = [thing.contact(other), other.contact(thing), other.sweep((5, 3), thing)]
            assert all(math.isfinite(sum(result.point + result.normal)) for result in results if result)
            assert thing.distance(other) >= 0
        thing.raycast((-5, -4), (5, 5))
        thing.surface_normal((0, 0), 2)
        world = World(others)
        world.rotate(thing, 90)
        world.move(thing, (3, 9))
    elif isinstance(thing, World):
        brute.check_pairs(thing)
    elif isinstance(thing, Batch):
        thing.place(thing.positions(), thing.angles())
    elif isinstance(thing, Character):
        thing.move((30, 30))
        thing.move((30, 1))
