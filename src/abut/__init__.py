"""Exact 2D collision for games: turned and scaled sprites, circles and polygons in one world."""

from abut._batch import Batch
from abut._character import Character
from abut._collider import Collider
from abut._errors import AssetError
from abut._kinds import ALL_LAYERS, TOLERANCE, CollisionKind, Pair
from abut._results import Contact, Event, Hit, Move
from abut._shapes.mask import Mask
from abut._shapes.polygon import Polygon
from abut._shapes.simple import Box, Capsule, Circle
from abut._world import World

__all__ = [
    "ALL_LAYERS",
    "TOLERANCE",
    "AssetError",
    "Batch",
    "Box",
    "Capsule",
    "Character",
    "Circle",
    "Collider",
    "CollisionKind",
    "Contact",
    "Event",
    "Hit",
    "Mask",
    "Move",
    "Pair",
    "Polygon",
    "World",
]
