"""A burglary: `game` sets the `guards` in the `level`, and `picture` draws what each light and eye sees with `art`."""

from abut._demo.stealth.game import Stealth

__all__ = ["Stealth"]
