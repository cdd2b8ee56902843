"""Two masks of a crowd, by their k-DOPs. Inside a crowd most pairs part as those do, for a tenth of the cost."""

from __future__ import annotations

import cython
from cython import NULL, address, cast, declare, pointer, sizeof
from cython.cimports.abut._kernel.base.arena import Arena, arena_take
from cython.cimports.abut._kernel.base.tolerances import INFINITY, OVERLAPPING, SEPARATED
from cython.cimports.abut._kernel.bitmap.kdop import measure_kdop
from cython.cimports.abut._kernel.crowd.mask_pairs import MaskMeeting, MeasuredMask, Meeting, MeetingRun
from cython.cimports.abut._kernel.crowd.members import MemberPair, Members, member_box_depth, shape_of
from cython.cimports.abut._kernel.overlap.early_out import (
    UNSURE,
    circles_are_apart,
    has_early_out,
    kdop_depth,
    kdops_are_apart,
    open_mask_pair,
    parting_sides,
    solid_halfway,
)
from cython.cimports.abut._kernel.shape.posed_shape import is_mask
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


def meet_quickly(
    members: pointer[Members], pairs: pointer[MemberPair], count: cython.Py_ssize_t, meetings: pointer[Meeting]
) -> None:
    """Of up to MEETINGS_AT_ONCE pairs. Each step is taken for them all, so that the processor overlaps the pairs."""
    run = declare(MeetingRun)
    masks: cython.int = 0
    for index in range(count):
        item = address(run.items[masks])
        if open_meeting(members, pairs[index], item):
            item.meeting = address(meetings[index])
            masks += 1
        else:
            kind = cast(int16_t, UNSURE if member_box_depth(members, pairs[index]) > 0 else SEPARATED)
            meetings[index] = Meeting(kind, False, 0, cast(cython.float, INFINITY))
    for place in range(masks):
        kdops_are_apart(address(run.items[place].test))
    for place in range(masks):
        test, meeting = address(run.items[place].test), run.items[place].meeting
        meeting.depth, meeting.side = (
            cast(cython.float, kdop_depth(test)),
            cast(uint8_t, parting_sides(address(test.axis)).side),
        )
        meeting.shares_middle = cast(uint8_t, solid_halfway(address(test.masks)))
        meeting.kind = cast(
            int16_t, OVERLAPPING if meeting.shares_middle else SEPARATED if meeting.depth < 0 else UNSURE
        )


def open_meeting(members: pointer[Members], pair: MemberPair, item: pointer[MaskMeeting]) -> bool:
    """False unless the quick tests of two masks apply."""
    first, second = address(members.items[pair.a]), address(members.items[pair.b])
    item.a, item.b = shape_of(first), shape_of(second)
    if not has_early_out(address(item.a), address(item.b)):
        return False
    item.a.geometry, item.b.geometry = first.measured, second.measured
    item.test.a, item.test.b = address(item.a), address(item.b)
    circles_are_apart(address(item.test))  # for the offset. Of two that are near, the k-DOPs tell more
    open_mask_pair(address(item.test))
    return True
