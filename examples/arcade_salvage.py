"""An arcade game: steer between turning rocks, which block by their pixels, and pick up the gold.

The arrow keys move. Hold Tab to see the colliders.
"""

import math
from pathlib import Path

import arcade

from abut import Box, Collider, World
from abut.adapters.arcade import collider_for, copy_pose, draw

FILES = Path(__file__).parent / "files"
SPEED = 240
ROCKS = [(x, y) for x in (270, 540) for y in (90, 300, 510)]
GOLD = [(170, 300), (400, 100), (400, 300), (400, 500), (700, 200), (700, 400)]


class Salvage(arcade.Window):
    def __init__(self) -> None:
        super().__init__(800, 600, "Salvage")
        self.background_color = (12, 16, 36)
        self.held: set[int] = set()

        rock = arcade.load_texture(FILES / "rock.png")
        self.ship = collider_for(arcade.Sprite(FILES / "ship.png", 0.75, 60, 300))
        self.rocks = [collider_for(arcade.Sprite(rock, 2.2, x, y, angle=x + y), blocks=True) for x, y in ROCKS]
        self.gold = [collider_for(arcade.SpriteSolidColor(16, 16, x, y, arcade.color.GOLD, angle=45)) for x, y in GOLD]
        self.world = World([self.ship, *self.rocks, *self.gold])
        self.sprites = arcade.SpriteList()
        self.sprites.extend([collider.data for collider in self.world])  # `data` is the sprite
        self.world.add(*(Collider(Box(800, 0), (0, y), blocks=True) for y in (0, 600)))
        self.world.add(*(Collider(Box(0, 600), (x, 0), blocks=True) for x in (0, 800)))

    def on_update(self, delta_time: float) -> None:
        for rock in self.rocks:
            rock.data.angle += 15 * delta_time
            copy_pose(rock.data, rock)

        dx = (arcade.key.RIGHT in self.held) - (arcade.key.LEFT in self.held)
        dy = (arcade.key.UP in self.held) - (arcade.key.DOWN in self.held)
        if dx or dy:
            turn = (math.degrees(math.atan2(dy, dx)) - self.ship.angle + 180) % 360 - 180
            self.world.rotate(self.ship, turn * min(12 * delta_time, 1))
        step = SPEED * delta_time / (math.hypot(dx, dy) or 1)
        self.world.move(self.ship, (dx * step, dy * step))  # also pushes the ship out of a rock that turned into it
        self.ship.data.position, self.ship.data.angle = self.ship.position, -self.ship.angle

        for other in self.world.colliding(self.ship):
            if other in self.gold:
                self.gold.remove(other)
                self.world.remove(other)
                other.data.remove_from_sprite_lists()
                self.set_caption(f"Salvage: {len(self.gold)} to go" if self.gold else "Salvage: all aboard!")

    def on_draw(self) -> None:
        self.clear()
        self.sprites.draw()
        if arcade.key.TAB in self.held:
            draw(self.world)

    def on_key_press(self, symbol: int, modifiers: int) -> None:
        self.held.add(symbol)

    def on_key_release(self, symbol: int, modifiers: int) -> None:
        self.held.discard(symbol)


game = Salvage()
arcade.run()
