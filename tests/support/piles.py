"""Piles of loose bodies, and what must hold of them after any move."""

import math

from abut import Box, Capsule, Circle, Collider, Polygon, World
from support.scenes import pixels, twin
from support.vectors import add, length, sub

CRATES = 2
OFF_CURVE = 8 / 32  # a round body is pushed by its tangent, which may stand this far off it
ELL = Polygon([(0, 0), (8, 0), (8, 3), (3, 3), (3, 8), (0, 8)])
BLOB = "..####../.######./########/########/###..###/########/.######./..#..#.."
LOOSE = {
    "box": lambda: Collider(Box(8, 7), origin="center"),
    "circle": lambda: Collider(Circle(4)),
    "capsule": lambda: Collider(Capsule((-2, 0), (2, 0), 3)),
    "polygon": lambda: Collider(ELL, origin="center"),
    "mask": lambda: pixels(BLOB, origin="center"),
}
KINDS = [*LOOSE, "mixed"]


def loose_body(rng, kind, position, turned=True):
    body = LOOSE[rng.choice(list(LOOSE)) if kind == "mixed" else kind]()
    body.position, body.angle, body.layer, body.blocks = position, rng.uniform(0, 360) * turned, CRATES, True
    return body


def scattered(rng, kind, count, corner=(0, 0), rows=None):
    """On a grid that is just wide enough for any turn, from a corner toward +x and +y."""
    rows, turned = rows or math.ceil(math.sqrt(count)), rng.random() < 0.8
    places = [(6 + 12 * (index // rows), 6 + 12 * (index % rows)) for index in range(count)]
    return [loose_body(rng, kind, add(corner, add(place, (0, rng.uniform(-0.3, 0.3)))), turned) for place in places]


def overlapping_pairs(world):
    return [(a, b) for a, b, kind in world.pairs() if a.overlaps(b) and not (a.static and b.static)]


def check_only_pushed_bodies_moved(mover, before, delta):
    """Each body that moved can be reached from the mover, through bodies that could have met it on the way."""
    moved = {body: length(sub(body.position, place)) for body, place in before.items() if body.position != place}
    moved[mover] = length(delta)
    ghosts = {twin(body, position=before[body]): body for body in moved}
    world, reached, queue = World(ghosts), {mover}, [next(ghost for ghost in ghosts if ghosts[ghost] is mover)]
    for ghost in queue:
        for other in world:
            body = ghosts[other]
            if body not in reached and ghost.distance(other) <= moved[ghosts[ghost]] + OFF_CURVE:
                reached.add(body)
                queue.append(other)
    assert reached == set(moved)
