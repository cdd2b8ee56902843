"""pygame's sprite collision functions on colliders, and drawing at a collider's pose.

Two sprites that each have a `.collider` hit when those are Overlapping; layers and flags play no part.
Any other pair gets pygame's own answer.
"""

try:
    import pygame as _pygame  # noqa: F401
except ModuleNotFoundError as _error:
    raise ImportError('pygame-ce is missing; the "demo" extra brings it: pip install "abut[demo]"') from _error

from abut.adapters.pygame._drawing import blit, draw
from abut.adapters.pygame._sprites import collide_mask, groupcollide, spritecollide, spritecollideany

__all__ = ["blit", "collide_mask", "draw", "groupcollide", "spritecollide", "spritecollideany"]
