"""Masks and colliders from sprite sheets, texture atlases and Tiled maps."""

from abut.assets._atlas import load_atlas
from abut.assets._results import Frame
from abut.assets._sheet import load_sheet
from abut.assets._tiled.colliders import load_tiled

__all__ = ["Frame", "load_atlas", "load_sheet", "load_tiled"]
