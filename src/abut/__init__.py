"""Exact 2D collision for games: turned and scaled sprites, circles and polygons in one world.

A point is any pair of numbers, and an angle is in degrees. A set of layers is a whole number with a bit for each.

An argument of the wrong type raises TypeError, and one out of range ValueError. The message names it, and nothing is
changed. Numbers must be finite, coordinates within 1e9 of 0, and sizes from 0 to 1e9.

The examples assume `from abut import *`.
"""

from abut import _kernel, _stored  # noqa: F401 (the kernel comes first, since the compiled modules import its parts)
from abut._base.constants import ALL_LAYERS, TOLERANCE, CollisionKind, Pair
from abut._base.errors import AssetError
from abut._objects.array_results import Sweeps
from abut._objects.batch import Batch
from abut._objects.character import Character
from abut._objects.collider import Collider
from abut._objects.crowd_results import Moves
from abut._objects.ray_results import Rays
from abut._objects.results import Contact, Event, Hit, Move
from abut._objects.rollback.state import WorldState
from abut._objects.world import World
from abut._shapes.mask import Mask
from abut._shapes.polygon import Polygon
from abut._shapes.shape import Shape
from abut._shapes.simple import Box, Capsule, Circle

TYPE_CHECKING = False
if TYPE_CHECKING:
    from abut._hints import PairSequence

    Pairs = PairSequence
    ContactPairs = PairSequence
else:
    from abut._objects.contact_pairs import ContactPairs
    from abut._objects.pairs import Pairs
del TYPE_CHECKING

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
    "ContactPairs",
    "Event",
    "Hit",
    "Mask",
    "Move",
    "Moves",
    "Pair",
    "Pairs",
    "Polygon",
    "Rays",
    "Shape",
    "Sweeps",
    "World",
    "WorldState",
]

_stored.alias_format_1_modules()
