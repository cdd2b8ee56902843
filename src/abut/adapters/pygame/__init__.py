"""pygame's sprite collision functions on colliders, groups that keep a world, and drawing at a collider's pose.

Two sprites that each have a `.collider` hit when those are Overlapping; layers and flags play no part,
except that a `Group` skips colliders that are not `enabled`. Any other pair gets pygame's own answer.
"""

try:
    import pygame as _pygame  # noqa: F401
except ModuleNotFoundError as _error:
    raise ImportError('pygame-ce is missing; the "demo" extra brings it: pip install "abut[demo]"') from _error

from abut.adapters.pygame._colliders import collider_for, rect_of
from abut.adapters.pygame._drawing import blit, draw
from abut.adapters.pygame._group import Group
from abut.adapters.pygame._sprites import collide_mask, groupcollide, spritecollide, spritecollideany

__all__ = [
    "Group",
    "blit",
    "collide_mask",
    "collider_for",
    "draw",
    "groupcollide",
    "rect_of",
    "spritecollide",
    "spritecollideany",
]
