"""Two members of a crowd, of which either has several parts. The first is taken whole against the second's parts."""

from __future__ import annotations

from cython import NULL, address, declare, pointer
from cython.cimports.abut._kernel.base.buffer import Buffer, buffer_close, buffer_open
from cython.cimports.abut._kernel.base.tolerances import INFINITY
from cython.cimports.abut._kernel.base.vec import Path, Vec, add, path_of, sub
from cython.cimports.abut._kernel.broadphase.bvh_query import append_body, listed_obstacles
from cython.cimports.abut._kernel.crowd.members import MemberPair, Members, shape_of
from cython.cimports.abut._kernel.overlap.classify import overlaps_body
from cython.cimports.abut._kernel.penetration.depenetrate import depenetrate
from cython.cimports.abut._kernel.shape.compound import first_enabled_part, has_parts, next_enabled_part, whole_meets
from cython.cimports.abut._kernel.shape.posed_shape import PosedShape


def pair_has_parts(members: pointer[Members], pair: MemberPair) -> bool:
    return not members.all_meet and (has_parts(members.items[pair.a].body) or has_parts(members.items[pair.b].body))


def first_beside_second(members: pointer[Members], pair: MemberPair) -> PosedShape:
    """The first member's shape, placed so that the second's parts can stay where their bodies are."""
    first, second = address(members.items[pair.a]), address(members.items[pair.b])
    shape = shape_of(first)
    shape.pose.position = add(second.body.shape.pose.position, sub(first.position, second.position))
    return shape


def wholes_overlap(members: pointer[Members], pair: MemberPair) -> bool:
    first, second = members.items[pair.a].body, members.items[pair.b].body
    shape, part = first_beside_second(members, pair), first_enabled_part(second)
    while part != NULL and not (whole_meets(first, part) and overlaps_body(address(shape), part)):
        part = next_enabled_part(second, part)
    return part is not NULL


def push_out_of_whole(members: pointer[Members], pair: MemberPair) -> Path:
    """The push that takes the first out of all the second's parts. It has no length unless they overlap."""
    first, second = members.items[pair.a].body, members.items[pair.b].body
    parts = declare(Buffer)
    buffer_open(address(parts))
    part = first_enabled_part(second)
    while part != NULL:
        if whole_meets(first, part):
            append_body(address(parts), part)
        part = next_enabled_part(second, part)
    shape, obstacles = first_beside_second(members, pair), listed_obstacles(address(parts))
    push = Vec(0, 0)
    depenetrate(address(shape), address(obstacles), INFINITY, address(push))
    if parts.failed:
        members.failed = True
    buffer_close(address(parts))
    return path_of(push)
