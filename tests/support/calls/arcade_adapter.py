"""The arcade adapter's calls. A stand-in for the window lets `draw` run with no display."""

from types import SimpleNamespace
from typing import ClassVar

import arcade
from PIL import Image
from pyglet.math import Mat4

from abut.adapters.arcade import collider_for, copy_pose, draw
from support.calls.scene import Scene, meddling

TEXTURE = arcade.Texture(Image.new("RGBA", (3, 2), "white"))
CAMERA = SimpleNamespace(projection_matrix=Mat4.orthogonal_projection(-50, 50, -50, 50, -1, 1), view_matrix=Mat4())
WINDOW = SimpleNamespace(ctx=CAMERA)


class ArcadeSprites(Scene):
    MEDDLING: ClassVar = meddling("empties the world", "swaps shapes") | {
        "shrinks the sprite": lambda scene: setattr(scene.sprite, "scale", 0)
    }
    STEPWISE = ("arcade.draw",)
    SHORTAGES = (MemoryError, SystemError)

    def __init__(self):
        super().__init__()
        self.sprite, self.lines = arcade.Sprite(TEXTURE, 2, 3, 4, 30), {}

    def state(self):
        return dict(self.lines), super().state()

    def draw_lines(self, ends, color):
        self.lines[color] = ends

    def draw(self, collider_or_world, color):
        real = arcade.get_window, arcade.draw_lines
        try:
            arcade.get_window, arcade.draw_lines = lambda: WINDOW, self.draw_lines
            draw(collider_or_world, color=color)
        finally:
            arcade.get_window, arcade.draw_lines = real

    def calls(self):
        return {
            "arcade.collider_for": (collider_for, {"sprite": self.sprite, "layer": 2}),
            "arcade.copy_pose": (copy_pose, {"sprite": self.sprite, "collider": self.ship}),
            "arcade.draw": (self.draw, {"collider_or_world": self.world, "color": (1, 2, 3)}),
        }


SCENES = [ArcadeSprites]
