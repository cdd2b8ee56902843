"""A job for each call, which can be built at any size so that its answer is known."""

import math
from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from typing import Any, NamedTuple

import numpy as np
import pygame

from abut import Batch, Box, Character, Circle, Collider, Mask, Polygon, World
from abut.adapters.pygame import Group, groupcollide, rect_of
from abut.assets import load_atlas, load_ldtk, load_tiled

from .suites.assets import map_file, project_file, sprite_file

TILE, BALL = Box(8, 8), Circle(5)
LOOSE = 2  # the layer of what can be pushed or sensed


class Job(NamedTuple):
    """`count` turns the answer of `work` into the job's size. `prepare` runs before each call, off the clock."""

    work: Callable[[], Any]
    count: Callable[[Any], float] = len
    prepare: Callable[[], Any] = lambda: None


Maker = Callable[[int], Job]
JOBS: dict[str, tuple[Maker, int, str]] = {}
files = ExitStack()  # those of the job that is being measured


def job(name: str, usual: int, things: str) -> Callable[[Maker], Maker]:
    def enter(make: Maker) -> Maker:
        JOBS[name] = make, usual, things
        return make

    return enter


def row_of(shape: Box | Circle, count: int, step: float = 8, y: float = 0, **options: Any) -> list[Collider]:
    return [Collider(shape, (step * index, y), **options) for index in range(count)]


def field(count: int, step: float = 9) -> tuple[World, Batch]:
    """Rows of 50 balls that overlap their neighbours, each row with a wall 10 below it."""
    balls = [Collider(BALL, (step * (index % 50), 40 * (index // 50))) for index in range(count)]
    walls = [
        Collider(Box(50 * step + 200, 4), (-100, y + 15), blocks=True, static=True)
        for y in range(0, count * 4 // 5, 40)
    ]
    return World(balls + walls), Batch(balls)


def stripes(pixels: int) -> Mask:
    """1,000 pixels wide, in islands of 1,000 x 8 that are 2 apart."""
    return Mask(np.broadcast_to((np.arange(pixels // 1000) % 10 < 8)[:, None], (pixels // 1000, 1000)))


def ones(values: np.ndarray) -> int:
    return int(np.count_nonzero(values))


@job("`World.overlapping` with `ignore`", 100, "colliders of each kind")
def overlapping(count: int) -> Job:
    tiles = row_of(TILE, 2 * count)
    return Job(partial(World(tiles).overlapping, Collider(Box(16 * count, 4)), ignore=tiles[::2]))


@job("`World.add` of an iterable, and `clear`", 2000, "colliders")
def adding(count: int) -> Job:
    world, tiles = World(), row_of(TILE, count)

    def work() -> int:
        world.add(iter(tiles))
        added = len(world)
        world.clear()
        return added - len(world)

    return Job(work, int)


@job("`World.remove` of an iterable", 2000, "colliders")
def removing(count: int) -> Job:
    world, tiles = World(), row_of(TILE, count)
    return Job(partial(world.remove, tiles), lambda _: count - len(world), partial(world.add, tiles))


@job("`raycast_many` from one point", 1000, "rays")
def rays(count: int) -> Job:
    ends = np.column_stack([np.linspace(0, 790, count), np.full(count, 4)])
    return Job(partial(World(row_of(TILE, 100)).raycast_many, (400, -300), ends), lambda hits: ones(hits[1] >= 0))


@job("`move` with `slip`", 10, "pixel steps")
def slipping(count: int) -> Job:
    stairs = Collider(Mask(np.indices((count + 20, count + 20)).sum(axis=0) >= count + 20), blocks=True)
    mover = Collider(TILE)
    move = partial(World([stairs]).move, mover, (2 * count, 0), slip=1)
    return Job(move, lambda done: done.position[0] - 2, partial(setattr, mover, "position", (2, count + 3)))


@job("`test_move` with `push`", 10, "crates")
def pushing(count: int) -> Job:
    world = World(row_of(TILE, count, layer=LOOSE))
    return Job(partial(world.test_move, Collider(TILE, (-8, 0)), (1, 0), push=LOOSE), lambda move: len(move.pushed))


@job("`test_move` with `sense`", 10, "coins")
def sensing(count: int) -> Job:
    world, mover = World(row_of(BALL, count, 20, layer=LOOSE)), Collider(TILE, (-20, 0))
    return Job(partial(world.test_move, mover, (20 * count + 20, 0), sense=LOOSE), lambda move: len(move.crossed))


@job("`Move.stuck_in`", 10, "blockers")
def sticking(count: int) -> Job:
    world = World(Collider(Box(800, 800), (-400 + index / count, -400), blocks=True) for index in range(count))
    return Job(partial(world.move, Collider(TILE), (1, 0)), lambda move: len(move.stuck_in))


@job("`rotate` with `slip`", 4, "degrees against a floor")
def rotating(count: int) -> Job:
    car = Collider(Box(40, 20), origin="center")
    world = World(Collider(TILE, (x, 10), blocks=True) for x in range(-80, 80, 8))

    def prepare() -> None:
        car.position, car.angle = (0, 0), 0

    return Job(partial(world.rotate, car, count, slip=20), float, prepare)


@job("`Character.move`, and its `floors`", 10, "floors")
def standing(count: int) -> Job:
    body = Collider(Box(8 * count - 2, 8), (1, -8))
    hero = Character(World([body, *row_of(TILE, count, blocks=True)]), body, slip=2, step_height=2, snap=2)
    return Job(partial(hero.move, (0, 1)), lambda _: len(hero.floors))


@job("`Character.resize`", 10, "floors")
def resizing(count: int) -> Job:
    body, crouched = Collider(Box(8 * count - 2, 8), (1, -8)), Box(8 * count - 2, 4)
    hero = Character(World([body, *row_of(TILE, count, blocks=True)]), body)
    hero.move((0, 1))
    return Job(partial(hero.resize, crouched), lambda fits: fits * len(hero.floors), partial(hero.resize, body.shape))


@job("`Character.move` under a stack", 5, "riders")
def carrying(count: int) -> Job:
    bodies = [Collider(TILE, (0, -8 * index - 8), blocks=True) for index in range(count + 1)]
    world = World([Collider(Box(2e5, 8), (-1e5, 0), blocks=True), *bodies])
    characters = [Character(world, body) for body in bodies]
    for character in characters:
        character.move((0, 1))
    return Job(
        lambda: characters[0].move((1, 1)),
        lambda move: sum(abs(body.x - move.position[0]) < 1e-6 for body in bodies[1:]),
    )


@job("`sweep_all` with `turn`", 10, "targets")
def swinging(count: int) -> Job:
    turns = np.linspace(0.2, 3, count)
    world = World(Collider(Circle(1), (90 * math.cos(turn), 90 * math.sin(turn))) for turn in turns)
    return Job(partial(world.sweep_all, Collider(Box(100, 2)), (1, 0), turn=180))


@job("`Collider.sweep` with `turn`", 36, "tens of degrees")
def drilling(count: int) -> Job:
    drill, wall = Collider(Box(10, 10), origin="center"), Collider(Box(10, 100), (10 * count + 7, -50))
    sweep = partial(drill.sweep, (20 * count, 0), wall, turn=20 * count)
    return Job(sweep, lambda hit: math.floor(2 * count * hit.fraction + 0.5))


@job("`attach` and `detach`", 100, "children")
def attaching(count: int) -> Job:
    parent, children = Collider(TILE), row_of(BALL, count)
    world = World([parent, *children])

    def work() -> tuple[Collider, ...]:
        for child in children:
            child.attach(world[0], (4, 4))
        attached = parent.children
        for child in children:
            child.detach()
        return attached

    return Job(work)


@job("moving a parent", 100, "children")
def following(count: int) -> Job:
    parent, children = Collider(TILE), row_of(BALL, count)
    world = World([parent, *children])
    for child in children:
        child.attach(parent, child.position)
    return Job(lambda: world.move(parent, (0, 1)), lambda _: sum(child.y == parent.y for child in children))


@job("`pairs` with `between` and `contacts`", 2000, "balls")
def pairing(count: int) -> Job:
    return Job(partial(field(count)[0].pairs, between=(1, 1), contacts=True), lambda pairs: len(pairs.depths) * 50 / 49)


def sweeping(count: int, together: bool) -> Job:
    (world, balls), deltas = field(count, 12), np.tile((0, 20), (count, 1))
    return Job(partial(world.sweep_many, balls, deltas, together=together), lambda sweeps: ones(sweeps.ids >= count))


job("`sweep_many`", 2000, "balls")(partial(sweeping, together=False))
job("`sweep_many` with `together`", 2000, "balls")(partial(sweeping, together=True))


@job("`move_many`", 2000, "balls")
def moving(count: int) -> Job:
    (world, balls), deltas = field(count), np.tile((3, 20), (count, 1))
    move = partial(world.move_many, balls, deltas, slip=1)
    return Job(move, lambda moves: ones(moves.ids >= count), partial(balls.place, balls.positions()))


@job("`separate`", 2000, "balls")
def separating(count: int) -> Job:
    world, balls = field(count, 14)
    start = balls.positions()
    start[1::2, 0] -= 5  # They overlap in twos.
    return Job(partial(world.separate, balls), lambda _: ones(balls.positions() - start), partial(balls.place, start))


@job("`blocked_many`", 2000, "positions")
def probing(count: int) -> Job:
    world, balls = field(count)
    return Job(partial(world.blocked_many, Collider(TILE), balls.positions() + 10), ones)


@job("`Batch.rows`", 2000, "ids")
def rows(count: int) -> Job:
    return Job(partial(field(count)[1].rows, np.arange(count)), lambda found: ones(found == np.arange(count)))


@job("the first `save`", 2000, "colliders")
def first_save(count: int) -> Job:
    world, twins = World(row_of(TILE, count)), []

    def prepare() -> None:
        twins[:] = [world.copy()]

    return Job(lambda: twins[0].save(), lambda _: len(twins[0]), prepare)


def changing(count: int, call: str) -> Job:
    """Every ball has moved since the last save."""
    world, balls = field(count)
    start, state, usual = balls.positions(), world.save(), world.checksum()

    def prepare() -> None:
        world.restore(state)
        balls.place(start + 1)

    def restored(_: object) -> int:
        if call != "restore":
            world.restore(state)
        return ones((balls.positions() == start).all(axis=1)) * (world.checksum() == usual)

    return Job(partial(world.restore, state) if call == "restore" else getattr(world, call), restored, prepare)


for _call in "save", "restore", "checksum":
    job(f"`{_call}`", 2000, "moved balls")(partial(changing, call=_call))


@job("`restore` of pixels", 100_000, "erased pixels")
def undigging(pixels: int) -> Job:
    ground = Collider(Mask.blank(1000, pixels // 1000, solid=True))
    world = World([ground])
    dig = partial(ground.erase, Collider(Box(1000, 1000)))
    return Job(partial(world.restore, world.save()), lambda _: ground.shape.count, dig)


@job("`Mask.blank`", 1_000_000, "pixels")
def blank(pixels: int) -> Job:
    return Job(partial(Mask.blank, 1000, pixels // 1000, solid=True), lambda mask: mask.count)


@job("`np.asarray` of a mask", 1_000_000, "pixels")
def reading(pixels: int) -> Job:
    return Job(partial(np.asarray, stripes(pixels)), lambda array: ones(array) / 0.8)


@job("`paste`", 1_000_000, "pixels")
def pasting(pixels: int) -> Job:
    source, clear, target = stripes(pixels), *(Mask.blank(1003, pixels // 1000) for _ in range(2))
    return Job(partial(target.paste, source, (3, 0)), lambda _: target.count / 0.8, partial(target.paste, clear))


@job("`islands`", 1_000_000, "pixels")
def islands(pixels: int) -> Job:
    return Job(stripes(pixels).islands, lambda found: len(found) * 10_000)


@job("`break_off`", 1_000_000, "pixels")
def breaking(pixels: int) -> Job:
    whole, ground = stripes(pixels), Collider(stripes(pixels))
    return Job(ground.break_off, lambda pieces: (len(pieces) + 1) * 10_000, partial(ground.shape.paste, whole))


@job("`overlap_area` of turned masks", 100_000, "pixels")
def sharing(pixels: int) -> Job:
    inner, outer = Collider(stripes(pixels), angle=10), Collider(Mask.blank(1500, 1500, solid=True), (-250, -9))
    return Job(partial(inner.overlap_area, outer), lambda area: area / 0.8)


@job("`outline` of a mask", 1_000_000, "pixels")
def outlining(pixels: int) -> Job:
    return Job(Collider(stripes(pixels), angle=10).outline, lambda rings: len(rings) * 10_000)


@job("`Polygon.ellipse`", 100, "corners")
def ellipse(corners: int) -> Job:
    tolerance = 100 * (2 * math.pi / corners) ** 2 / 8 * 1.0001
    return Job(partial(Polygon.ellipse, 100, 50, tolerance), lambda polygon: len(polygon.points))


@job("`load_tiled`", 2500, "cells")
def tiled(cells: int) -> Job:
    side = math.isqrt(cells)
    return Job(partial(load_tiled, files.enter_context(map_file(side))), lambda found: cells * len(found) / side**2)


@job("`load_ldtk`", 2500, "cells")
def ldtk(cells: int) -> Job:
    side = math.isqrt(cells)
    return Job(partial(load_ldtk, files.enter_context(project_file(side))), lambda found: cells * len(found) / side**2)


@job("`load_atlas` of an Aseprite file", 10, "frames")
def aseprite(frames: int) -> Job:
    return Job(partial(load_atlas, files.enter_context(sprite_file(frames))[0]))


def sprites(count: int, y: float) -> list[pygame.sprite.Sprite]:
    made = [pygame.sprite.Sprite() for _ in range(count)]
    for sprite, collider in zip(made, row_of(BALL, count, 20, y), strict=True):
        sprite.collider = collider
    return made


@job("filling and emptying a `Group`", 200, "sprites")
def grouping(count: int) -> Job:
    world, members = World(), sprites(count, 0)

    def work() -> int:
        group = Group(members, world=world)
        joined = len(world)
        group.empty()
        return joined - len(world)

    return Job(work, int)


@job("`groupcollide` of `Group`s", 200, "sprites in each")
def colliding(count: int) -> Job:
    world = World()
    return Job(partial(groupcollide, *(Group(sprites(count, y), world=world) for y in (0, 5)), False, False))


@job("`rect_of` a turned polygon", 100, "corners")
def bounding(corners: int) -> Job:
    collider = Collider(ellipse(corners).work(), angle=10)
    return Job(partial(rect_of, collider), lambda rect: corners * (rect.size == (198, 106)))
