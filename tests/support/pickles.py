"""One object of each kind. `python -m support.pickles` (with tests/ on the path) writes them as fixtures.

Fixtures stand for what users have saved: write them once for each new format, and never rewrite an older folder.
"""

import pickle
from pathlib import Path

from abut import Batch, Box, Capsule, Character, Circle, Collider, Mask, Polygon, World

FOLDER = Path(__file__).parents[1] / "safety" / "format-1"
_FRAME = Polygon([(0, 0), (9, 0), (9, 9), (4, 7), (0, 9)], [[(2, 2), (5, 2), (2, 5)]])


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


if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    for name, thing in specimens().items():
        (FOLDER / f"{name}.pickle").write_bytes(pickle.dumps(thing, protocol=4))
