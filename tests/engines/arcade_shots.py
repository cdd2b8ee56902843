"""Draws sprites and outlines in a real arcade window, and pickles each picture beside its collider."""

import pickle
import random
from pathlib import Path

import arcade
import numpy as np
from PIL import Image

from abut import Circle, Collider, World
from abut.adapters.arcade import collider_for, copy_pose, draw

window = arcade.Window(120, 120, antialiasing=False)


def shoot(paint):
    """Indexed [x, y], with y up."""
    window.clear()
    paint()
    return np.asarray(arcade.get_image())[::-1, :, :3].transpose(1, 0, 2)


def shoot_sprite(sprite):
    sprites = arcade.SpriteList()
    sprites.append(sprite)
    return shoot(lambda: sprites.draw(pixelated=True))


solid = np.random.default_rng(0).random((7, 11)) < 0.6
plain = arcade.Texture(Image.fromarray((255 * solid).astype(np.uint8)[..., None].repeat(4, axis=2)))
textures = [plain, plain.flip_left_right(), plain.flip_top_bottom(), plain.transpose(), plain.transverse()]
textures += [plain.rotate_90(), plain.rotate_180(), plain.rotate_270(), plain.crop(2, 1, 6, 5)]
textures.append(plain.flip_left_right().rotate_90())

rng = random.Random(0)
shots = {"made": [], "copied": []}
follower = arcade.Sprite(plain)
for texture in textures * 3:
    follower.texture = texture
    follower.position = rng.uniform(50, 70), rng.uniform(50, 70)
    follower.angle = rng.uniform(-360, 360)
    follower.scale = [rng.choice([-1, 1]) * rng.uniform(3, 7) for _ in range(2)]
    picture, copied = shoot_sprite(follower), Collider(Circle(1))
    copy_pose(follower, copied)
    shots["made"].append((collider_for(follower, data=None), picture))
    shots["copied"].append((copied, picture))

resized = arcade.Sprite(plain, center_x=60, center_y=50, angle=20)
resized.size = 70, 30
others = [
    resized,
    arcade.BasicSprite(plain, 5, 55, 65),
    arcade.SpriteSolidColor(70, 24, 60, 60, angle=30),
    arcade.SpriteCircle(30, arcade.color.WHITE, center_x=50, center_y=70),
]
shots["other sprites"] = [(collider_for(sprite, data=None), shoot_sprite(sprite)) for sprite in others]

turned = collider_for(arcade.Sprite(plain, 4, 1000, -500, angle=30), data=None)
with arcade.Camera2D(position=(1000, -500), zoom=2).activate():
    shots["outline"] = turned, shoot(lambda: draw(turned, color=(0, 0, 255)))
world = World(Collider(Circle(10), (x, 60)) for x in (15, 60, 70))
shots["world"] = shoot(lambda: draw(world))
Path("shots.pickle").write_bytes(pickle.dumps(shots))
