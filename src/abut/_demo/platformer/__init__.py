"""A platformer: `game` ties together the `level`, the `hero`, the `grenade` and `rewind`; `picture` draws them."""

from abut._demo.platformer.game import Platformer

__all__ = ["Platformer"]
