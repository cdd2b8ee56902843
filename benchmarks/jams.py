"""Scenes of bodies that are pressed together. Each side's time is that of its slowest call."""

import math
import random
from collections.abc import Callable, Iterator
from functools import partial
from time import perf_counter

from abut import Box, Capsule, Character, Circle, Collider, Mask, Polygon, World

CRATES, CELL, SPEED = 2, 24, 3
ELL = Polygon([(0, 0), (16, 0), (16, 6), (6, 6), (6, 16), (0, 16)])
SPRITE = Mask(
    [[abs(x - 7.5) ** 1.5 + abs(y - 7.5) ** 1.5 < 24 - 6 * (x // 4 % 2) for x in range(16)] for y in range(16)]
)
SHAPES = {"discs": Circle(8), "turned boxes": Box(14, 14), "concave polygons": ELL, "turned sprites": SPRITE}
Calls = Iterator[Callable[[], object]]


def wall(x: float, y: float, width: float, height: float) -> Collider:
    return Collider(Box(width, height), (x, y), blocks=True, static=True)


def loose(shape: object, place: tuple[float, float], **options: object) -> Collider:
    return Collider(shape, place, layer=CRATES, blocks=True, **options)


class Slowest:
    """Plays a scene afresh in each pass, and keeps each call's best time. A scene yields its world, then calls."""

    def __init__(self, scene: Callable[..., Iterator[object]], *arguments: object) -> None:
        self.scene, self.best, self.answer = partial(scene, *arguments), [], None

    def run(self) -> float:
        calls, times = self.scene(), []
        world = next(calls)
        for call in calls:
            start = perf_counter()
            call()
            times.append(perf_counter() - start)
        self.best = list(map(min, self.best or times, times))
        pairs = [
            (a, b) for a, b, _ in world.pairs() if CRATES in (a.layer, b.layer) and "crusher" not in (a.data, b.data)
        ]
        self.answer = max((a.contact(b).depth for a, b in pairs), default=0), world[0].position
        return max(self.best)


def grid(count: int) -> tuple[list[tuple[float, float]], float, float]:
    """Places that are a little out of line, and the width and height that hold them."""
    rng, rows = random.Random(count), round(math.sqrt(count))
    places = [
        (CELL * (index // rows + 0.5), CELL * (index % rows + 0.5) + rng.uniform(-0.6, 0.6)) for index in range(count)
    ]
    return places, CELL * math.ceil(count / rows), CELL * rows


def jam(kind: str, count: int) -> Iterator[object]:
    """A press closes on a room of loose bodies, and goes on pressing."""
    (places, width, height), rng = grid(count), random.Random(1)
    press = Collider(Box(16, height), (-16, 0))
    bodies = [loose(SHAPES[kind], place, origin="center", angle=rng.uniform(0, 360)) for place in places]
    walls = [wall(-16, -16, width + 32, 16), wall(-16, height, width + 32, 16), wall(width, 0, 16, height)]
    yield (world := World([press, *walls, *bodies]))
    for _ in range(round(0.75 * width / SPEED)):
        yield partial(world.move, press, (SPEED, 0), push=CRATES)


def crush(count: int, columns: int, frames: int, shape: object = SHAPES["discs"]) -> Iterator[object]:
    """A crusher comes down on a pit of characters."""
    width, top = 19 * columns + 4, 180 - 22 * (count // columns)
    places = [(10 + 19 * (i % columns) + i // columns % 2 * 3, 180 - 22 * (i // columns)) for i in range(count)]
    press = Collider(Box(width, 400), (0, top - 400), blocks=True, data="crusher")
    bodies = [loose(shape, place) for place in places]
    pit = [wall(-16, 200, width + 32, 16), *(wall(x, top - 400, 16, 600 - top) for x in (-16, width))]
    yield (world := World([press, *pit, *bodies]))
    characters = [Character(world, body) for body in bodies]
    for _ in range(frames):
        press.y += 0.6 * (200 - top) / frames
        yield from (partial(character.move, (0, 3)) for character in characters)


def capsules_under_a_crusher() -> Iterator[object]:
    press = Collider(Box(80, 20), (0, -20), blocks=True, data="crusher")
    places = [(10 + 19 * (i % 4) + i // 4 % 2 * 3, 180 - 22 * (i // 4)) for i in range(12)]
    bodies = [loose(Capsule((0, 0), (0, 8), 6), place) for place in places]
    yield (world := World([wall(-16, 200, 112, 16), *(wall(x, 0, 16, 200) for x in (-16, 80)), *bodies, press]))
    characters = [Character(world, body) for body in bodies]
    for _ in range(150):
        press.y += 1
        yield from (partial(character.move, (0, 3)) for character in characters)


def ells_in_a_corner() -> Iterator[object]:
    pusher, ells = Collider(Box(12, 12), (60, 25)), [loose(ELL, (28, 21), angle=1), loose(ELL, (12, 10), angle=34)]
    yield (world := World([wall(-16, -16, 200, 16), wall(-16, 0, 16, 200), *ells, pusher]))
    for _ in range(30):
        yield partial(world.move, pusher, (-3, 0), push=CRATES)


def balls_at_a_wall() -> Iterator[object]:
    places = [(37.06867963704175, 150.02051144085678), (7.999999750486127, 135.30913032153705)]
    places += [(19.41026886960137, 160.7632836170018), (20.859658090488082, 144.82906663321572)]
    balls = [loose(Circle(8), place) for place in [*places, (53.03143244049436, 147.6089231319149)]]
    yield (world := World([wall(-1, 0, 1, 200), *balls]))
    settings = [(3, 3), (0, 3), (0, 0), (3, 0), (0, 3)]
    characters = [Character(world, ball, step_height=a, snap=b) for ball, (a, b) in zip(balls, settings, strict=True)]
    yield from (partial(character.move, (0, 0)) for character in characters)
    yield partial(characters[-1].move, (-3, 0.5), push=CRATES)


def random_room(seed: int) -> Iterator[object]:
    """Forty mixed bodies, a third of them characters, with a pusher, a hero and a piston that go where they like."""
    rng, (places, width, height) = random.Random(seed), grid(42)
    shapes = [*SHAPES.values(), Capsule((-4, 0), (4, 0), 6)]
    bodies = [
        loose(rng.choice(shapes), place, origin="center", angle=rng.choice([0, rng.uniform(0, 360)]))
        for place in places
    ]
    piston = Collider(Box(16, height), (-16, 0), blocks=True, data="crusher")
    walls = [wall(-16, y, width + 32, 16) for y in (-16, height)] + [wall(x, 0, 16, height) for x in (-16, width)]
    yield (world := World([*bodies, *walls]))
    pusher, hero, *others = rng.sample(bodies, 15)
    characters = [Character(world, body, step_height=rng.choice([0, 3])) for body in [hero, *others]]
    world.add(piston)
    for frame in range(150):
        if frame % 25 == 0:
            delta = (rng.uniform(-6, 6), rng.uniform(-6, 6))
        piston.x += 0.3
        yield partial(world.move, pusher, delta, push=CRATES, ignore=piston)
        yield partial(world.rotate, pusher, delta[0], push=CRATES, ignore=piston)
        yield partial(characters[0].move, (-delta[0], 3), push=CRATES)
        yield from (partial(character.move, (0, 3)) for character in characters[1:])


def slowest(scene: str, *arguments: object) -> Slowest:
    return Slowest(globals()[scene], *arguments)
