"""The arena's layers and walls."""

from __future__ import annotations

from abut import Box, Capsule, Circle, Collider, Polygon
from abut._demo.scene import BAR_HEIGHT, HEIGHT

WALL, PLAYER, ENEMY, BULLET, SWORD = 1, 2, 4, 8, 16  # layers
TOP, BOTTOM = BAR_HEIGHT, HEIGHT - BAR_HEIGHT


def walls() -> list[Collider]:
    solids = [
        Collider(Box(14, 150), (190, 165)),
        Collider(Box(14, 150), (596, 165)),
        Collider(Box(150, 12), (400, 110), origin="center", angle=-8),
        Collider(Capsule((-70, 0), (70, 0), 7), (400, 372), angle=-8),
        Collider(Circle(26), (100, 110)),
        Collider(Circle(26), (700, 370)),
        Collider(Polygon([(0, 0), (70, 0), (70, 70), (56, 70), (56, 14), (0, 14)]), (660, 76)),
        Collider(Polygon([(0, 0), (14, 0), (14, 56), (70, 56), (70, 70), (0, 70)]), (70, 334)),
    ]
    for wall in solids:
        wall.blocks, wall.static, wall.data = True, True, "wall"
    return solids
