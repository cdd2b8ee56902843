"""An arena: `game` ties together the `horde`, its `flow` field and the `weapons`; `picture` draws them with `art`."""

from abut._demo.arena.game import Arena

__all__ = ["Arena"]
