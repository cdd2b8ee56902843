"""Draws images as sprites in a real pyglet window, and pickles what each showed beside its mask."""

import pickle
from itertools import product
from pathlib import Path

import numpy as np
import pyglet
from PIL import Image

from abut import Mask

SIDE = 64
IS_PYGLET_2 = pyglet.version.startswith("2.")
window = pyglet.window.Window(SIDE, SIDE)


def drawn(image):
    """`[row][column]`, from the top down."""
    window.switch_to()
    window.clear()
    batch = pyglet.graphics.Batch()
    sprite = pyglet.sprite.Sprite(image, getattr(image, "anchor_x", 0), getattr(image, "anchor_y", 0), batch=batch)
    batch.draw()
    sprite.delete()
    if IS_PYGLET_2:
        screen = pyglet.image.get_buffer_manager().get_color_buffer().get_image_data()
    else:
        screen = pyglet.graphics.texture.get_screenshot()
    pixels = np.frombuffer(screen.get_bytes(screen.format, SIDE * len(screen.format)), np.uint8).reshape(SIDE, SIDE, -1)
    return pixels[: image.height, : image.width, 0][::-1] > 127


solid = np.random.default_rng(0).random((8, 12)) < 0.6
Image.fromarray((255 * solid).astype(np.uint8)[..., None].repeat(4, axis=2)).save("sprite.png")
loaded = pyglet.image.load("sprite.png")
atlas = (pyglet.image if IS_PYGLET_2 else pyglet.graphics).atlas.TextureAtlas(64, 64)
atlas.add(pyglet.image.SolidColorImagePattern((255, 255, 255, 255)).create_image(9, 5))
textures = {"texture": loaded.get_texture(), "atlas": atlas.add(loaded)}
textures["region"] = textures["texture"].get_region(2, 1, 7, 5)

images = {"loaded": loaded, **textures}
for (name, texture), flip_x, flip_y, rotate in product(textures.items(), (0, 1), (0, 1), (0, 90, 180, 270)):
    images[f"{name} {flip_x} {flip_y} {rotate}"] = texture.get_transform(flip_x, flip_y, rotate)
images["flipped, then turned"] = images["atlas 1 0 0"].get_transform(rotate=90)
images["turned, then flipped"] = (
    textures["atlas"].get_region(1, 0, 8, 8).get_transform(rotate=90).get_transform(flip_y=True)
)
images["part of a flipped texture"] = images["atlas 1 0 0"].get_region(1, 2, 6, 5)

shots = {name: (Mask.from_image(image), drawn(image)) for name, image in images.items()}
shots["a region of a turned texture"] = (
    Mask.from_image(images["atlas 1 0 90"], region=(1, 2, 5, 7)),
    shots["atlas 1 0 90"][1][2:9, 1:6],
)
grid = pyglet.image.ImageGrid(loaded, 2, 3)
texture_grid = pyglet.image.TextureGrid(grid) if IS_PYGLET_2 else pyglet.graphics.TextureGrid.from_image_grid(grid)
shots |= {"grid": (Mask.from_image(grid), solid), "texture grid": (Mask.from_image(texture_grid), solid)}
shots["cell"] = Mask.from_image(grid[4]), solid[:4, 4:8]  # pyglet 3.0.dev11 itself fails to draw it
assert np.array_equal(shots["loaded"][1], solid), "the screen is misread"
Path("shots.pickle").write_bytes(pickle.dumps(shots))
