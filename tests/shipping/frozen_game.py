"""A short pygame game that plays itself and prints what happened. With `--arrays` it uses abut's dependencies too."""

import pickle
import sys

import pygame

from abut import Batch, Box, Character, Circle, Collider, Mask, Polygon, World
from abut.adapters.pygame import draw

screen = pygame.display.set_mode((200, 120))
art = pygame.Surface((16, 16), pygame.SRCALPHA)
pygame.draw.rect(art, "white", (4, 0, 8, 16))

body = Collider(Mask.from_image(art), (10, 20))
ground = Collider(Mask([[1] * 200] * 20), (0, 100), blocks=True, static=True)
wall = Collider(Box(10, 100), (150, 0), blocks=True)
world = World([body, ground, wall])
hero = Character(world, body, step_height=2)

start = world.save()
for _ in range(90):
    pygame.event.pump()
    hero.move((3, 4))
    for collider in world:
        draw(screen, collider)
    pygame.display.flip()
ground.erase(Collider(Circle(8), (60, 100)))
print("ended at", body.position, hero.on_floor, hero.on_wall, pickle.loads(pickle.dumps(ground)).shape.count)
world.restore(start)
print("rewound to", body.position, ground.shape.count)

if "--arrays" in sys.argv:
    pygame.image.save(art, "art.png")
    Batch([body]).place([(142, 20)])
    arrow = Polygon([(0, 0), (9, 4), (0, 8), (3, 4)])
    print("arrays", world.pairs().ids.tolist(), Mask.from_image("art.png").count, len(arrow.convex_parts()))

    from abut.assets import load_tiled

    with open("level.tmx", "w", encoding="utf-8") as level:
        level.write(
            '<map orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8">'
            '<objectgroup name="walls"><object id="1" x="3" y="4" width="5" height="6"/></objectgroup></map>'
        )
    print("level", [collider.bounds for collider in load_tiled("level.tmx")])
