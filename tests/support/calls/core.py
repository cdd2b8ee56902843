"""The calls of shapes, colliders, worlds and batches."""

import copy
import pickle
from typing import ClassVar

import numpy as np

from abut import Batch, Box, Capsule, Circle, Collider, Mask, Polygon, World
from support.calls.scene import HOOK, Scene, assigning, meddling, reading
from support.scenes import box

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
    "smooth": False,
    "data": "anything",
}
POINT, RAY = {"point": (3, 2)}, {"start": (-5, 0), "end": (9, 9)}


class Shapes(Scene):
    def calls(self):
        mask, isles = self.mask, self.isles.shape
        return {
            "Box": (Box, {"width": 2, "height": 3}),
            "Box attributes": reading(self.floor.shape),
            "Circle": (Circle, {"radius": 2}),
            "Circle attributes": reading(self.body.shape),
            "Capsule": (Capsule, RAY | {"radius": 1}),
            "Capsule attributes": reading(Capsule((0, 0), (1, 2), 3)),
            "Polygon": (Polygon, {"points": [(0, 0), (9, 0), (0, 9)], "holes": [[(1, 1), (2, 1), (1, 2)]]}),
            "Polygon attributes": reading(HOOK),
            "Polygon.ellipse": (Polygon.ellipse, {"radius_x": 3, "radius_y": 2, "tolerance": 0.5}),
            "Polygon.convex_parts": (HOOK.convex_parts, {}),
            "Mask": (Mask, {"array": [[1, 0], [0, 1]]}),
            "Mask attributes": reading(Mask.blank(300, 300)),
            "Mask.from_text": (Mask.from_text, {"text": "X./.X", "solid": "X"}),
            "Mask.blank": (Mask.blank, {"width": 3, "height": 9, "solid": True}),
            "Mask.to_array": (mask.to_array, {"region": (0, 0, 2, 2)}),
            "Mask.__array__": (lambda: np.asarray(mask), {}),
            "Mask.copy": (mask.copy, {}),
            "Mask.paste": (mask.paste, {"source": [[0, 1], [1, 0]], "at": (1, 0)}),
            "Mask.paste itself": (lambda at: mask.paste(mask, at), {"at": (1, 0)}),
            "Mask.islands": (isles.islands, {}),
            "Mask.polygons": (isles.polygons, {"tolerance": 1}),
            "Mask.hull": (mask.hull, {}),
            "Mask.bounding_circle": (mask.bounding_circle, {}),
            "Mask.__getitem__": (lambda index: mask[index], {"index": (1, 1)}),
            "Mask.__setitem__": (lambda index, solid: mask.__setitem__(index, solid), {"index": (1, 1), "solid": True}),
        }


class Colliders(Scene):
    def calls(self):
        ship = self.ship
        table = {
            "Collider": (Collider, ATTRIBUTES),
            "Collider with a named origin": (lambda: Collider(HOOK, origin="midbottom"), {}),
            "Collider.__copy__": (lambda: copy.copy(ship), {}),
            "Collider.raycast": (ship.raycast, RAY),
            "Collider.sweep": (ship.sweep, {"delta": (4, 30), "other": self.rock, "turn": 100}),
            "Collider.surface_normal": (ship.surface_normal, POINT | {"radius": 3}),
            "Collider.outline": (ship.outline, {"tolerance": 0.5}),
            "Collider.outline of a curve": (self.body.outline, {"tolerance": 0.5}),
            "Collider.break_off": (self.isles.break_off, {"region": (0, 0, 5, 2), "max_area": 9}),
            "Collider.attach": (
                ship.attach,
                {"parent": self.body, "position": (1, 2), "angle": 5, "scale": 2, "solid": True},
            ),
        }
        for name in "collision_kind", "intersects", "overlaps", "distance", "contact", "overlap_area":
            table[f"Collider.{name}"] = (lambda other, name=name: getattr(ship, name)(other), {"other": self.rock})
        for name in "contains", "to_world", "to_local":
            table[f"Collider.{name}"] = (getattr(ship, name), POINT)
        for name in "erase", "fill":
            table[f"Collider.{name}"] = (getattr(ship, name), {"brush": box(0, 0, 5, 5)})
        for name, value in (ATTRIBUTES | {"x": 1, "y": 2}).items():
            table[f"Collider.{name}="] = assigning(ship, name, value)
        return table


class Worlds(Scene):
    def calls(self):
        ship, world = self.ship, self.world
        selecting = {"layers": 1, "ignore": [self.body]}
        table = {
            "World": (World, {"colliders": [self.spare], "threads": 2}),
            "World.add": (lambda collider: world.add(self.spare, collider), {"collider": box(1, 1, 1, 1)}),
            "World.remove": (lambda collider: world.remove(ship, collider), {"collider": self.rock}),
            "World.discard": (lambda collider: world.discard(ship, collider), {"collider": self.rock}),
            "World.add an iterable": (lambda colliders: world.add(colliders), {"colliders": [self.spare]}),
            "World.remove an iterable": (lambda colliders: world.remove(colliders), {"colliders": [ship]}),
            "World.discard an iterable": (lambda colliders: world.discard(colliders), {"colliders": [ship]}),
            "World.__contains__": (lambda item: item in world, {"item": ship}),
            "World.__getitem__": (lambda index: world[index], {"index": 1}),
            "World.__iter__": (lambda: list(world), {}),
            "World.colliding": (world.colliding, {"collider": ship} | selecting),
            "World.overlapping": (world.overlapping, {"collider": ship} | selecting),
            "World.blocked": (world.blocked, {"collider": ship, "ignore": [self.floor]}),
            "World.at_point": (world.at_point, POINT | selecting),
            "World.nearest": (world.nearest, POINT | {"max_distance": 9} | selecting),
        }
        for name in "raycast", "raycast_all":
            table[f"World.{name}"] = (getattr(world, name), RAY | {"layers": 1, "ignore": [ship]})
        for name in "sweep", "sweep_all":
            table[f"World.{name}"] = (
                getattr(world, name),
                {"collider": ship, "delta": (4, 30), "turn": 100} | selecting,
            )
        for name in "pairs", "events", "copy", "clear", "save", "checksum":
            table[f"World.{name}"] = (getattr(world, name), {})
        return table


class Arrays(Scene):
    def calls(self):
        world, batch, ignoring = self.world, self.batch, {"ignore": [self.body]}
        rays = {"starts": np.zeros((2, 2)), "ends": np.ones((2, 2)) * 9}
        going = {"batch": batch, "deltas": np.array([(4.0, 30), (-4, 9)])}
        placing = {"positions": np.ones((2, 2)), "angles": np.ones(2), "enabled": np.ones(2, bool)}
        return {
            "World.pairs between": (world.pairs, {"between": (1, 1), "contacts": True}),
            "World.sweep_many": (world.sweep_many, going | ignoring | {"layers": 1, "together": True}),
            "World.sweep_many one by one": (lambda: world.sweep_many(**going), {}),
            "World.raycast_many": (world.raycast_many, rays | {"layers": 1, "ignore": [self.ship]}),
            "World.raycast_many from a point": (world.raycast_many, rays | {"starts": (0, 0)}),
            "World.raycast_many to a point": (world.raycast_many, rays | {"ends": (9, 9)}),
            "World.move_many": (world.move_many, going | ignoring | {"slide": True, "slip": 1}),
            "World.separate": (world.separate, {"batch": batch, "weights": np.ones(2), "iterations": 5}),
            "World.blocked_many": (
                world.blocked_many,
                {"collider": self.ship, "positions": np.ones((2, 2))} | ignoring,
            ),
            "Batch": (Batch, {"colliders": [self.ship]}),
            "Batch.place": (batch.place, placing),
            "Batch.rows": (batch.rows, {"ids": [1, 0, 7]}),
            "Batch.positions": (batch.positions, {}),
            "Batch.angles": (batch.angles, {}),
        }


class Results(Scene):
    def __init__(self):
        super().__init__()
        self.rock.y = 2

    def calls(self):
        world, ship, deltas = self.world, self.ship, np.array([(4.0, 30), (-4, 9)])
        twin = world.copy()
        pairs = world.pairs(contacts=True)
        return {
            "Contact attributes": reading(ship.contact(self.rock)),
            "Hit attributes": reading(world.raycast((0, 0), (0, 20))),
            "Move attributes": reading(world.test_move(ship, (0, 9), sense=1)),
            "Event attributes": reading(World([box(0, 0, 1, 1), box(0, 0, 1, 1)]).events()[0]),
            "Pair attributes": reading(pairs[0]),
            "World.pairs result": (lambda: (pairs[0], pairs[:1], list(pairs)), {}),
            **{
                f"{type(found).__name__}.{name}": (getattr(found, name), {"pair": pairs[0]})
                for found in (world.pairs(), pairs)
                for name in ("index", "count")
            },
            "Pairs attributes": reading(world.pairs()),
            "ContactPairs attributes": reading(pairs),
            "Sweeps attributes": reading(world.sweep_many(self.batch, deltas)),
            "Moves attributes": reading(twin.move_many(Batch([twin[0], twin[1]]), deltas)),
        }


class Keeper(Collider):
    def __getstate__(self):
        return (self.name,)

    def __setstate__(self, state):
        (self.name,) = state


class Saved(Scene):
    """Since the save, colliders have come and gone, moved, and been attached and dug, and the hero has walked."""

    def __init__(self):
        super().__init__()
        self.world.add(Keeper(Box(1, 1), (0, -9)))
        self.world[4].name = "keeper"
        self.saved = self.world.save()
        self.world.remove(self.rock)
        self.world.add(self.isles)
        self.ship.attach(self.spare, (1, 1))
        self.mask[0, 0] = False
        self.hero.move((2, 1))

    def calls(self):
        world = self.world
        return {
            "World.restore": (world.restore, {"state": self.saved}),
            "World.save again": (world.save, {}),
            "World.checksum again": (world.checksum, {}),
            "World.copy with a subclass": (world.copy, {}),
        }


class Pickled(Saved):
    MEDDLING: ClassVar = meddling("empties the world", "attaches", "saves and restores")
    SHORTAGES = (MemoryError, SystemError, pickle.PickleError)

    def calls(self):
        return {"World.__reduce__": (lambda: pickle.loads(pickle.dumps((self.world, self.hero, self.batch))), {})}


SCENES = [Shapes, Colliders, Worlds, Arrays, Results, Saved, Pickled]
