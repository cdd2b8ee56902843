"""The scene that the tables of calls share, and the ways to tell what a call did to it."""

import contextlib
import math
from collections.abc import Mapping, Sequence
from functools import cache
from operator import attrgetter
from typing import ClassVar

import numpy as np

from abut import Batch, Box, Capsule, Character, Circle, Collider, Mask, Polygon, World
from support import brute
from support.scenes import box, pixels

HOOK = Polygon([(0, 0), (9, 0), (9, 9), (6, 9), (6, 3), (0, 3)])
_POSE_AND_FLAGS = attrgetter(
    "id",
    "position",
    "angle",
    "scale",
    "origin",
    "layer",
    "collides_with",
    "blocks",
    "one_way",
    "static",
    "enabled",
    "smooth",
    "solid",
)
_SETTINGS_AND_SURFACES = attrgetter(
    "up", "max_slope", "step_height", "snap", "slip", "slide_on_ceiling", "floor_normal", "wall_normal", "on_ceiling"
)


def empty_the_world(scene):
    """Frees the colliders that only the world holds."""
    scene.world.clear()
    scene.world.events()


def change_worlds(scene):
    leavers = [member for member in scene.world if member is not scene.floor]
    scene.world.remove(leavers)
    World(leavers)


def initialise_again(scene):
    for thing, arguments in [
        (scene.mask, [[[1]]]),
        (scene.ship, [Box(1, 1)]),
        (scene.world, []),
        (scene.batch, [[scene.rock] * 99]),
        (scene.hero, [scene.world, scene.rock]),
    ]:
        with contextlib.suppress(TypeError, ValueError, RuntimeError):
            thing.__init__(*arguments)


def go_there_and_back(scene):
    state = scene.world.save()
    scene.world.clear()
    scene.world.add(Collider(Box(1, 1)) for _ in range(40))
    scene.world.restore(state)


class Scene:
    """A ship and a rock that overlap, a hero on a floor, and a few things that are in no world."""

    # What a caller's code may do in the middle of a call.
    MEDDLING: ClassVar = {
        "empties the world": empty_the_world,
        "grows the world": lambda scene: scene.world.add(*(Collider(Box(1, 1), (3 * i, 99)) for i in range(40))),
        "changes worlds": change_worlds,
        "swaps shapes": lambda scene: [setattr(each, "shape", Mask([[1] * 70])) for each in scene.everyone()],
        "swaps the mask away": lambda scene: setattr(scene.ship, "shape", Polygon([(0, 0), (1, 0), (0, 1)])),
        "clears the mask": lambda scene: Collider(scene.mask).erase(Collider(Box(9, 9))),
        "queries": lambda scene: (scene.world.events(), scene.world.raycast_all((0, -9), (5, 20)), Batch(scene.world)),
        "attaches": lambda scene: [each.attach(scene.spare, (1, 1)) for each in scene.world if each is not scene.spare],
        "saves and restores": go_there_and_back,
        "initialises again": initialise_again,
    }
    # The garbage collections in a call at which to try each of those.
    COLLECTIONS = range(120)
    # The errors that refuse an argument, beyond TypeError and ValueError, by the argument's name.
    OTHER_REFUSALS: ClassVar = {"index": (LookupError,)}
    # The rows that may stop part of the way for want of memory. A second call finishes the job.
    STEPWISE = ()
    # What a failed allocation may raise. Other libraries give other errors for it, or lose it for a SystemError.
    SHORTAGES = (MemoryError,)

    def __init__(self):
        self.ship, self.rock = pixels("###./#.##/####", 2, 1, angle=10), Collider(HOOK, (1, 2))
        self.body, self.floor = Collider(Circle(2), (-9, 6)), box(-30, 10, 60, 4, blocks=True)
        self.mask, self.spare = self.ship.shape, box(0, 0, 3, 3)
        self.isles = pixels("###.#.#/#.#..../###.##.")
        self.colliders = [self.ship, self.rock, self.body, self.floor, self.spare, self.isles]
        self.world = World(self.colliders[:4])
        self.batch, self.hero = Batch([self.ship, self.rock]), Character(self.world, self.body, step_height=1, snap=1)
        self.characters = [self.hero]
        self.hero.move((0, 5))
        self.world.events()
        self.rock.blocks, self.rock.y = True, 5

    @classmethod
    def set_up(cls, label):
        """A new scene, and the row's function and keyword arguments."""
        scene = cls()
        return scene, *scene.calls()[label]

    def calls(self):
        """{label: (function, keyword arguments)}"""
        raise NotImplementedError

    def refusals(self, argument):
        return TypeError, ValueError, *self.OTHER_REFUSALS.get(argument, ())

    def everyone(self):
        return [*self.colliders, *(member for member in self.world if member not in self.colliders)]

    def state(self):
        """Plain values, which are equal for two scenes that are alike."""
        colliders = [
            (_POSE_AND_FLAGS(each), each.shape.__reduce__(), each.world is self.world, repr(each.parent))
            for each in self.everyone()
        ]
        return colliders, self.world_state()

    def world_state(self):
        characters = [(_SETTINGS_AND_SURFACES(each), [floor.id for floor in each.floors]) for each in self.characters]
        twin = self.world.copy()
        return characters, twin.checksum(), [(each.a.id, each.b.id, each.before, each.after) for each in twin.events()]

    def check_sound(self):
        """It may take the scene apart."""
        for collider in self.world:
            assert self.world[collider.id] is collider
            assert all(map(math.isfinite, (*collider.position, collider.angle, *collider.scale)))
        assert self.mask.count == self.mask.to_array().sum()
        brute.check_pairs(self.world)


def meddling(*names):
    """Some of a scene's ways to meddle, for rows that the others do not reach."""
    return {name: Scene.MEDDLING[name] for name in names}


@cache
def attribute_names(kind):
    return [name for name in dir(kind) if not name.startswith("_") and not callable(getattr(kind, name))]


def reading(thing):
    """The row that reads all of an object's attributes."""
    read = attrgetter(*attribute_names(type(thing)))
    return lambda: read(thing), {}


def assigning(thing, name, value):
    """The row that assigns an attribute."""
    return lambda **given: setattr(thing, name, given[name]), {name: value}


def described(result):
    """A call's result as plain values."""
    if isinstance(result, np.ndarray):
        return result.tolist()
    if isinstance(result, Mask | Polygon):
        return result.__reduce__()
    if isinstance(result, list | tuple):
        return [described(item) for item in result]
    if isinstance(result, Mapping):
        return described(list(result.items()))
    if isinstance(result, Collider):
        return repr(result), described(result.shape)
    if type(result).__module__.startswith("abut") and not isinstance(result, int):
        items = list(result) if isinstance(result, Sequence | World) else []
        return repr(result), described([*items, *(getattr(result, name) for name in attribute_names(type(result)))])
    return repr(result)


def exercise(thing):
    """Puts a newly made object to use."""
    repr(thing)
    if isinstance(thing, Box | Circle | Capsule | Polygon | Mask):
        thing = Collider(thing)
    if isinstance(thing, Collider):
        others = [Collider(HOOK, blocks=True), pixels("#.#/###", angle=5, blocks=True), Collider(Circle(1))]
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
