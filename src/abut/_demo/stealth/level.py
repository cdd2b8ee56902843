"""The vault's layers, walls, lamps and loot."""

from __future__ import annotations

from dataclasses import dataclass

from abut import Box, Circle, Collider, Mask, Polygon
from abut._demo.paint import Color, Point
from abut._demo.scene import SIZE

SOLID, GUARD, PLAYER, GEM = 1, 2, 4, 8  # layers
# The rock round the floor, which cannot be dug.
SURROUND = Collider(Polygon([(0, 0), (800, 0), (800, 480), (0, 480)], [[(12, 40), (788, 40), (788, 440), (12, 440)]]))
START = (52.0, 396.0)

_PARTITIONS = [
    (200, 40, 16, 120),
    (200, 220, 16, 220),
    (12, 232, 110, 16),
    (216, 300, 130, 16),
    (410, 300, 190, 16),
    (584, 40, 16, 70),
    (584, 170, 16, 270),
    (600, 232, 188, 16),
]
_PILLARS = [(290, 110), (290, 220), (510, 110), (510, 220), (120, 330)]
_CRATES = [((280, 392), 12), ((486, 372), -25), ((742, 84), 40), ((56, 150), 0)]
FANS = [((400, 165), 50), ((120, 110), -70), ((694, 340), 35)]  # where each is, and its degrees a second
_GEMS = [(40, 70), (400, 62), (560, 416), (764, 204), (764, 416)]

_WARM, _COLD, _ROSE, _MINT = (255, 190, 110), (110, 170, 255), (255, 110, 150), (110, 240, 190)


@dataclass(frozen=True)
class Lamp:
    place: Point
    color: Color
    reach: float = 130
    sway: float = 0  # the radius of the circle in which it swings


LAMPS = [
    Lamp((62, 84), _ROSE, 170),
    Lamp((172, 190), _WARM),
    Lamp((36, 208), _COLD, 110),
    Lamp((70, 296), _WARM, 150, 14),
    Lamp((170, 400), _COLD),
    Lamp((344, 150), _WARM, 190),
    Lamp((458, 182), _COLD, 190),
    Lamp((246, 70), _MINT),
    Lamp((552, 70), _ROSE),
    Lamp((250, 266), _ROSE, 110, 10),
    Lamp((552, 268), _MINT, 110, 10),
    Lamp((240, 416), _WARM, 110),
    Lamp((380, 384), _MINT, 150, 20),
    Lamp((546, 350), _ROSE, 110),
    Lamp((690, 76), _WARM, 150),
    Lamp((636, 200), _COLD),
    Lamp((756, 160), _MINT, 110, 12),
    Lamp((640, 296), _WARM, 170),
    Lamp((750, 384), _COLD, 170),
]
PATROLS = [
    [(258, 84), (542, 84), (542, 250), (258, 250)],
    [(340, 338), (556, 338), (556, 414), (340, 414), (340, 338), (250, 338)],
    [(630, 130), (760, 130), (700, 204)],
    [(170, 66), (170, 200), (90, 196), (170, 200)],
]


def walls() -> Collider:
    """One mask holds the rock and the partitions."""
    rock = Collider(Mask.blank(*SIZE), layer=SOLID, blocks=True, static=True, data="wall")
    rock.fill(SURROUND)
    for left, top, width, height in _PARTITIONS:
        rock.fill(Collider(Box(width, height), (left, top)))
    return rock


def furniture() -> list[Collider]:
    pieces = [Collider(Circle(11), place, data="pillar") for place in _PILLARS]
    pieces += [Collider(Box(28, 28), place, angle=angle, origin="center", data="crate") for place, angle in _CRATES]
    for piece in pieces:
        piece.blocks = piece.static = True
    return pieces


def gems() -> list[Collider]:
    shape = Polygon([(0, -8), (6, 0), (0, 8), (-6, 0)])
    return [Collider(shape, place, layer=GEM, collides_with=PLAYER, data="gem") for place in _GEMS]
