"""One object of each kind that users store. With tests/ on the path, `python -m support.pickles FORMAT` writes them.

Fixtures stand for what users have saved, so a file that exists is never written again.
"""

import importlib
import pickle
import sys
from pathlib import Path

from abut import Batch, Box, Capsule, Character, Circle, Collider, Mask, Polygon, World

FIXTURES = Path(__file__).parents[1] / "safety"
_FILES = Path(__file__).parents[2] / "docs" / "files"
_FRAME = Polygon([(0, 0), (9, 0), (9, 9), (4, 7), (0, 9)], [[(2, 2), (5, 2), (2, 5)]])


class Crate(Box):
    pass


class Art(Mask):
    pass


class Enemy(Collider):
    __slots__ = ("__secret", "health")

    def __init__(self, health):
        super().__init__(Circle(2), (0, 5))
        self.health, self.__secret = health, "kept"


class Level(World):
    pass


class Swarm(Batch):
    pass


class Hero(Character):
    pass


def specimens():
    mask = Mask.from_text("#########./#.......##/##.#######")
    options = {"layer": 1 << 63 | 1, "collides_with": ~2, "blocks": True, "one_way": (0, -1), "static": True}
    sprite = Collider(mask, (1.5, -2), angle=30, scale=(2, -0.5), origin="center", data={"hp": 3}, **options)
    body, floor = Collider(Circle(2), (0, 5)), Collider(Box(40, 2), (-20, 10), blocks=True)
    gone, ghost = Collider(_FRAME, (0, 5)), Collider(mask, enabled=False)
    world = World([gone, body, floor, ghost], threads=2)
    character = Character(world, body, max_slope=30, step_height=1, snap=2)
    character.move((0, 9))
    world.events()
    world.remove(gone)
    floor.x += 1
    return {
        "box": Box(3, 4.5),
        "circle": Circle(2.5),
        "capsule": Capsule((0, 1), (5, -2), 1.5),
        "polygon": _FRAME,
        "mask": mask,
        "collider": sprite,
        "world": world,
        "batch": Batch([body, floor]),
        "character": character,
    }


def result_specimens():
    wall, crate = Collider(Box(4, 20), (10, -10), blocks=True), Collider(Box(2, 2))
    coin = Collider(Box(2, 2), (1.5, 0))
    world = World([wall, crate, coin])
    return {
        "contact": crate.contact(coin),
        "hit": world.raycast((20, 1), (4, 1)),
        "pairs": world.pairs(),
        "pair": world.pairs()[0],
        "event": world.events()[0],
        "move": world.move(crate, (16, 0), slide=False),
    }


def subclass_specimens():
    enemy = Enemy(7)
    level = Level([enemy, Collider(Box(40, 2), (-20, 10), blocks=True)])
    things = {
        "crate": Crate(3, 4),
        "art": Art.from_text("#./##"),
        "level": level,
        "swarm": Swarm([enemy]),
        "hero": Hero(level, enemy),
    }
    things["hero"].move((0, 9))
    for name, thing in things.items():
        thing.name = name
    return {f"subclass-{name}": thing for name, thing in {**things, "enemy": enemy}.items()}


def asset_specimens():
    from abut.assets import load_atlas, load_tiled

    atlas = load_atlas(_FILES / "knight.json")
    return {"atlas": atlas, "frame": atlas["knight 1"], "tiled-data": [c.data for c in load_tiled(_FILES / "cave.tmx")]}


def all_specimens():
    return specimens() | result_specimens() | subclass_specimens() | asset_specimens()


def write_missing(folder):
    folder.mkdir(exist_ok=True)
    for name, thing in all_specimens().items():
        if not (path := folder / f"{name}.pickle").exists():
            path.write_bytes(pickle.dumps(thing, protocol=4))


if __name__ == "__main__":
    # Through the imported module, so that the pickles name the subclasses' module and not `__main__`.
    importlib.import_module("support.pickles").write_missing(FIXTURES / f"format-{sys.argv[1]}")
