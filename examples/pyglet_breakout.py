"""Breakout in pyglet, which needs no adapter. The ball is swept, so it misses nothing at any speed.

The mouse moves the paddle.
"""

from pathlib import Path

import pyglet
from pyglet.math import Vec2

from abut import Box, Capsule, Circle, Collider, Mask, World

WIDTH, HEIGHT = 640, 480
SERVE = Vec2(120, 360)

window = pyglet.window.Window(WIDTH, HEIGHT, "Breakout")
batch = pyglet.graphics.Batch()

# Each collider's `data` is what pyglet draws for it.
ball = Collider(Circle(6), (100, 60), data=pyglet.shapes.Circle(0, 0, 6, batch=batch))
paddle = Collider(Capsule((10, 10), (90, 10), 10), (270, 10), blocks=True)
paddle.data = pyglet.shapes.RoundedRectangle(*paddle.position, 100, 20, 10, color=(76, 224, 150), batch=batch)
corners = [(0, -50), (0, HEIGHT), (WIDTH, HEIGHT), (WIDTH, -50)]
walls = [Collider(Capsule(corners[i], corners[i + 1], 0), blocks=True) for i in range(3)]
bricks = [Collider(Box(60, 18), (x, y), blocks=True) for x in range(2, WIDTH, 64) for y in range(350, 440, 22)]
for brick in bricks:
    brick.data = pyglet.shapes.Rectangle(*brick.position, 60, 18, color=(250, int(brick.y) - 280, 90), batch=batch)

# A mask's rows run down and pyglet's y runs up, so the collider's y scale is negative and its angle is reversed.
image = pyglet.image.load(str(Path(__file__).parent / "files" / "rock.png"))
image.anchor_x, image.anchor_y = image.width // 2, image.height // 2
rock = Collider(Mask.from_image(image), (320, 220), origin="center", scale=(1, -1), blocks=True)
rock.data = pyglet.sprite.Sprite(image, *rock.position, batch=batch)

world = World([ball, paddle, rock, *walls, *bricks])
velocity = SERVE


def update(dt: float) -> None:
    global velocity
    rock.data.rotation += 30 * dt
    rock.angle = -rock.data.rotation

    for hit in world.move(ball, velocity * dt, slide=False).hits:
        velocity = velocity.reflect(Vec2(*hit.normal))
        if hit.collider is paddle:  # the further from its middle, the more sideways
            velocity = Vec2(ball.x - paddle.x - 50, 50).normalize() * SERVE.length()
        elif hit.collider in bricks:
            bricks.remove(hit.collider)
            world.remove(hit.collider)
            hit.collider.data.delete()
            window.set_caption(f"Breakout: {len(bricks)} to go")
    if ball.y < -20:
        ball.position, velocity = (paddle.x + 50, 40), SERVE
    ball.data.position = ball.position


@window.event
def on_mouse_motion(x: int, y: int, dx: int, dy: int) -> None:
    paddle.x = paddle.data.x = min(max(x - 50, 0), WIDTH - 100)


@window.event
def on_draw() -> None:
    window.clear()
    batch.draw()


pyglet.clock.schedule_interval(update, 1 / 60)
pyglet.app.run()
