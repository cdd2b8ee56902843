"""A platformer: `game` ties together the `level`, the `hero` and the `grenade`; `picture` draws them with `art`."""

from abut._demo.platformer.game import Platformer

__all__ = ["Platformer"]
