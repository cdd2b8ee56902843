"""One object of each kind that users store. With tests/ on the path, `python -m support.pickles FORMAT` writes them.

Fixtures stand for what users have saved, so a file that exists is never written again.
"""

import importlib
import json
import pickle
import sys
import tempfile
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


class Caretaker(Collider):
    def __getstate__(self):
        return (self.name,)

    def __setstate__(self, state):
        (self.name,) = state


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


def family_specimens():
    pivot, ship, gun = Collider(Circle(0), (5, 5), angle=30), Collider(Box(4, 2), origin="center"), Collider(Circle(1))
    flame = Collider(Box(1, 1))
    ship.attach(pivot, (3, 0), angle=15, scale=(-1, 2))
    flame.attach(ship, (0, 1))
    gun.attach(ship, (4, 1), scale=0.5)
    return {"attached": gun, "attached-root": pivot, "attached-world": World([gun, ship, flame])}


def moving_specimens():
    floors = [Collider(Box(10, 2), (x, 0), blocks=True) for x in (-10, 0)]
    wall, coin = Collider(Box(2, 20), (3, -20), blocks=True), Collider(Circle(1), (-4, -2), layer=4)
    body, rider = (Collider(Box(4, 4), (-8, y), blocks=True) for y in (-4, -8))
    crate = Collider(Box(2, 2), (20, 0), layer=2, blocks=True)
    world = World([*floors, wall, coin, body, rider, crate, Collider(Circle(1), (19, 1), layer=4)])
    lower, upper = Character(world, body, slip=1.5, slide_on_ceiling=False), Character(world, rider)
    for character, delta in (lower, (0, 1)), (upper, (0, 1)), (lower, (9, 1)):
        character.move(delta)
    return {
        "stacked-characters": [lower, upper],
        "pushing-move": world.move(Collider(Box(2, 2), (15, 0)), (6, 0), push=2, sense=4),
        "stuck-move": World([Collider(Box(99, 99), (-50, -50), blocks=True)]).move(Collider(Circle(1)), (1, 0)),
    }


def array_specimens():
    balls = [Collider(Circle(1), (1.5 * index, 0)) for index in range(3)]
    world = World([*balls, Collider(Box(9, 1), (0, 4), blocks=True)])
    return {
        "contact-pairs": world.pairs(contacts=True),
        "sweeps": world.sweep_many(Batch(balls), [(0, 9), (0, -9), (1, 5)]),
        "rays": world.raycast_many((1, 9), [(2, 0), (9, 9)]),
        "moves": world.move_many(Batch(balls), [(0, 9), (0, -9), (1, 5)]),
    }


def result_specimens():
    wall, crate = Collider(Box(4, 20), (10, -10), blocks=True), Collider(Box(2, 2))
    coin = Collider(Box(2, 2), (1.5, 0))
    world = World([wall, crate, coin])
    return {
        "contact": crate.contact(coin),
        "hit": world.raycast((20, 1), (4, 1)),
        "pixel-hit": Collider(Mask.from_text(".#/##")).raycast((-3, 0.5), (3, 0.5)),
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
        "caretaker": Caretaker(Circle(1), data=5),
        "level": level,
        "swarm": Swarm([enemy]),
        "hero": Hero(level, enemy),
    }
    things["hero"].move((0, 9))
    for name, thing in things.items():
        thing.name = name
    return {f"subclass-{name}": thing for name, thing in {**things, "enemy": enemy}.items()}


def ldtk_data():
    from abut.assets import load_ldtk

    place = {"__gridSize": 8, "__pxTotalOffsetX": 0, "__pxTotalOffsetY": 0}
    door = {"__identifier": "Door", "iid": "d-1", "px": [16, 24], "width": 6, "height": 10, "__pivot": [0, 0]}
    door["fieldInstances"] = [{"__identifier": "locked", "__value": True}]
    layer = {"__identifier": "Things", "__type": "Entities", "layerDefUid": 1, "entityInstances": [door], **place}
    level = {"identifier": "Cave", "iid": "c-1", "worldX": 0, "worldY": 0, "pxWid": 40, "pxHei": 40}
    project = {"worldLayout": "Free", "defs": {"layers": [], "tilesets": []}, "worlds": []}
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "game.ldtk")
        path.write_text(json.dumps(project | {"levels": [level | {"layerInstances": [layer]}]}), encoding="utf-8")
        return [collider.data for collider in load_ldtk(path)]


def asset_specimens():
    from abut.assets import load_atlas, load_tiled

    atlas = load_atlas(_FILES / "knight.json")
    tiled_data = [collider.data for collider in load_tiled(_FILES / "cave.tmx")]
    return {"atlas": atlas, "frame": atlas["knight 1"], "tiled-data": tiled_data, "ldtk-data": ldtk_data()}


def all_specimens():
    groups = [specimens, family_specimens, moving_specimens, array_specimens, result_specimens]
    groups += [subclass_specimens, asset_specimens]
    return {name: thing for group in groups for name, thing in group().items()}


def write_missing(folder):
    folder.mkdir(exist_ok=True)
    for name, thing in all_specimens().items():
        if not (path := folder / f"{name}.pickle").exists():
            path.write_bytes(pickle.dumps(thing, protocol=4))


if __name__ == "__main__":
    # Through the imported module, so that the pickles name the subclasses' module and not `__main__`.
    importlib.import_module("support.pickles").write_missing(FIXTURES / f"format-{sys.argv[1]}")
