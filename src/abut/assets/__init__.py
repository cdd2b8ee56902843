"""Masks and colliders from sprite sheets, texture atlases, Aseprite files, Tiled maps and LDtk projects."""

# ruff: noqa: E402
from abut._base.libraries import require

require("numpy", "PIL")

from abut.assets._atlases.frames import load_atlas
from abut.assets._ldtk.colliders import load_ldtk
from abut.assets._results import Atlas, Frame, LdtkData, TiledData
from abut.assets._sheet import load_sheet
from abut.assets._tiled.colliders import load_tiled

__all__ = ["Atlas", "Frame", "LdtkData", "TiledData", "load_atlas", "load_ldtk", "load_sheet", "load_tiled"]
