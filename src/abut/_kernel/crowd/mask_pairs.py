"""Two masks of a crowd, by their k-DOPs. Inside a crowd most pairs part as those do, for a tenth of the cost."""

from __future__ import annotations

import cython
from cython import NULL, address, cast, declare, pointer, sizeof
from cython.cimports.abut._kernel.base.arena import Arena, arena_take
from cython.cimports.abut._kernel.base.tolerances import INFINITY, OVERLAPPING, SEPARATED
from cython.cimports.abut._kernel.bitmap.kdop import measure_kdop
from cython.cimports.abut._kernel.crowd.mask_pairs import MeasuredMask, Meeting
from cython.cimports.abut._kernel.crowd.members import MemberPair, Members, member_box_depth, shape_of
from cython.cimports.abut._kernel.midphase.cover_choice import is_mask
from cython.cimports.abut._kernel.overlap.early_out import (
    UNSURE,
    PairTest,
    axis_is_solid,
    circles_are_apart,
    has_early_out,
    kdop_depth,
    kdops_are_apart,
    middle_is_solid,
)
from cython.cimports.libc.stdint import int16_t, uint8_t


def measure_masks(members: pointer[Members], arena: pointer[Arena]) -> None:
    """A k-DOP that edits have left loose would make the result depend on more than the pixels."""
    for index in range(members.count):
        member = address(members.items[index])
        shape = shape_of(member)
        if not is_mask(address(shape)):
            continue
        member.measured = shape.geometry
        if not shape.geometry.bitmap.kdop_is_measured:
            copy = cast(pointer[MeasuredMask], arena_take(arena, 1, sizeof(MeasuredMask)))
            if copy == NULL:
                return
            copy.geometry, copy.bitmap = shape.geometry[0], shape.geometry.bitmap[0]
            copy.geometry.bitmap, member.measured = address(copy.bitmap), address(copy.geometry)
            measure_kdop(address(copy.bitmap))


def quick_meeting(members: pointer[Members], pair: MemberPair) -> Meeting:
    first, second = address(members.items[pair.a]), address(members.items[pair.b])
    a, b = shape_of(first), shape_of(second)
    if not has_early_out(address(a), address(b)):
        kind = cast(int16_t, UNSURE if member_box_depth(members, pair) > 0 else SEPARATED)
        return Meeting(kind, False, 0, cast(cython.float, INFINITY))
    a.geometry, b.geometry = first.measured, second.measured
    test = declare(PairTest)
    test.a, test.b = address(a), address(b)
    if circles_are_apart(address(test)):
        return Meeting(SEPARATED, False, 0, cast(cython.float, min(member_box_depth(members, pair), 0.0)))
    shares_middle = middle_is_solid(address(test))
    if kdops_are_apart(address(test)):
        return Meeting(SEPARATED, False, 0, cast(cython.float, kdop_depth(address(test))))
    kind = cast(int16_t, OVERLAPPING if shares_middle or axis_is_solid(address(test)) else UNSURE)
    depth = cast(cython.float, kdop_depth(address(test)))
    return Meeting(kind, cast(uint8_t, shares_middle), cast(uint8_t, test.axis.side), depth)
