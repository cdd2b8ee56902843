"""Exact 2D collision for games: turned and scaled sprites, circles and polygons in one world."""

from abut import _kernel, _stored  # noqa: F401 (the kernel comes first, since the compiled modules import its parts)
from abut._base.constants import ALL_LAYERS, TOLERANCE, CollisionKind, Pair
from abut._base.errors import AssetError
from abut._objects.batch import Batch
from abut._objects.character import Character
from abut._objects.collider import Collider
from abut._objects.results import Contact, Event, Hit, Move
from abut._objects.world import World
from abut._shapes.mask import Mask
from abut._shapes.polygon import Polygon
from abut._shapes.simple import Box, Capsule, Circle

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

_stored.alias_format_1_modules()
