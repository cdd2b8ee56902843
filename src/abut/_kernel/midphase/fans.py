"""The rarer kinds of fan. They are compiled apart, so that the code for a tile's items is small enough to inline."""

from __future__ import annotations

import cython
from cython import NULL, address, cast, pointer
from cython.cimports.abut._kernel.bitmap.cover_layout import CoverGroup, all_tiles, child_tiles, ledger_of
from cython.cimports.abut._kernel.bitmap.layout import rect_aabb
from cython.cimports.abut._kernel.midphase.fans import (
    GROUP_CHILDREN,
    PART_NODES,
    Fan,
    open_part_node,
    open_tiles,
    project_box,
    project_parts,
    project_points,
)
from cython.cimports.abut._kernel.midphase.lanes import project_group_reach
from cython.cimports.abut._kernel.shape.posed_shape import CONCAVE, CONVEX, PIXELS


def open_other_fan(fan: pointer[Fan], parent: pointer[Fan], lane: cython.int) -> None:
    geometry = fan.side.shape.geometry
    if parent.holds == GROUP_CHILDREN:
        group = cast(pointer[CoverGroup], parent.source)
        open_tiles(fan, group.children[lane], child_tiles(group, lane), parent.depth + 1)
    elif parent.holds == PART_NODES:
        open_part_node(fan, parent.parts[lane])
    elif geometry.shape_type == CONCAVE:
        open_part_node(fan, 0)
    else:
        open_tiles(fan, ledger_of(geometry.bitmap).root if fan.side.is_lasting else NULL, all_tiles(geometry.bitmap), 0)


def project_other_fan(fan: pointer[Fan], first_axis: cython.int) -> None:
    side, geometry = fan.side, fan.side.shape.geometry
    if fan.holds == GROUP_CHILDREN:
        reach = address(cast(pointer[CoverGroup], fan.source).reach[0])
        project_group_reach(address(side.projector), first_axis, side.axis_count, reach, address(fan.spans))
    elif fan.holds == PART_NODES:
        project_parts(fan, first_axis)
    elif geometry.shape_type == CONVEX:
        project_points(fan, 0, first_axis, geometry.points, geometry.point_count)
    else:
        box = rect_aabb(geometry.bitmap.content) if geometry.shape_type == PIXELS else geometry.local_aabb
        project_box(fan, 0, first_axis, box)
