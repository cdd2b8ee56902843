"""arcade, with no window. Its spatial hash is tried at each of `CELL_SIZES`."""

import math
from pathlib import Path

import arcade
import numpy as np
from arcade.hitbox import RotatableHitBox

from .. import level
from ..scene import Frames, Scene, as_lists
from ..timing import Timed

CELL_SIZES = (32, 64, 128)
OCTAGON = [(math.cos(step * math.pi / 4), math.sin(step * math.pi / 4)) for step in range(8)]


def _box(width: float, height: float, centre: tuple[float, float]) -> arcade.Sprite:
    sprite = arcade.SpriteSolidColor(math.ceil(width), math.ceil(height), *centre)
    corners = [(x * width / 2, y * height / 2) for x, y in ((-1, -1), (1, -1), (1, 1), (-1, 1))]
    sprite.hit_box = RotatableHitBox(corners, position=sprite.position)
    return sprite


def _hashed(sprites: list[arcade.Sprite], cell_size: int) -> arcade.SpriteList:
    hashed = arcade.SpriteList(use_spatial_hash=True, spatial_hash_cell_size=cell_size, lazy=True)
    hashed.extend(sprites)
    return hashed


def one_by_one(scene: Scene, cell_size: int) -> Frames:
    """A circle is an octagon, like arcade's default hit box. Only boxes turn, since each assignment rehashes."""
    sprites = []
    for index, (centre, degrees) in enumerate(zip(*as_lists(*scene.poses(0)), strict=True)):
        width, height = scene.sizes[index].tolist()
        if scene.round[index]:
            sprite = _box(width, width, centre)
            sprite.hit_box = RotatableHitBox([(x * width / 2, y * width / 2) for x, y in OCTAGON], position=centre)
        else:
            sprite = _box(width, height, centre)
            sprite.angle = -degrees
        sprite.index = index
        sprites.append(sprite)
    hashed, turns = _hashed(sprites, cell_size), (~scene.round).tolist()

    def step(centres: list, angles: list) -> list:
        answers = []
        for sprite, centre, degrees, turning in zip(sprites, centres, angles, turns, strict=True):
            sprite.position = centre
            if turning:
                sprite.angle = degrees
            answers.append(arcade.check_for_collision_with_list(sprite, hashed))
        return answers

    return Frames(scene, 1, lambda centres, angles: as_lists(centres, -angles), step)


def platformer(tiles: np.ndarray, cell_size: int) -> Timed:
    walls = _hashed([_box(level.TILE, level.TILE, centre) for centre in tiles.tolist()], cell_size)
    player = _box(*level.BODY, level.START)
    engine = arcade.PhysicsEnginePlatformer(player, walls=walls, gravity_constant=level.GRAVITY)

    def restart() -> None:
        player.position, player.change_x, player.change_y = level.START, level.SPEED, 0

    def play() -> list:
        path = []
        for jump in level.JUMPS:
            if jump:
                player.change_y = level.JUMP
            engine.update()
            path.append(player.position)
        return path

    return Timed(play, len(level.JUMPS), restart)


def tilemap(path: Path) -> Timed:
    """Sprites with hit boxes, which is the least that arcade can collide with."""
    return Timed(lambda: arcade.load_tilemap(path, lazy=True, hit_box_algorithm=arcade.hitbox.algo_bounding_box))
