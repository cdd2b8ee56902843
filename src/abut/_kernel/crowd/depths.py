"""How deep a crowd's members are in each other, where they now stand."""

from __future__ import annotations

from cython import address, declare, pointer
from cython.cimports.abut._kernel.base.tolerances import INFINITY, OVERLAPPING, TOLERANCE
from cython.cimports.abut._kernel.base.vec import Path, Vec, dot, mul_add, path_of, sub, unit
from cython.cimports.abut._kernel.crowd.compound_pairs import (
    first_beside_second,
    pair_has_parts,
    push_out_of_whole,
    wholes_overlap,
)
from cython.cimports.abut._kernel.crowd.mask_pairs import Meeting, meet_quickly
from cython.cimports.abut._kernel.crowd.members import MemberPair, Members, center_of, member_box_depth, shape_of
from cython.cimports.abut._kernel.crowd.neighbours import Neighbours, pairs_in
from cython.cimports.abut._kernel.overlap.classify import shapes_overlap
from cython.cimports.abut._kernel.penetration.contact import compute_contact, convex_contact
from cython.cimports.abut._kernel.penetration.depenetrate import depenetrate
from cython.cimports.abut._kernel.shape.body import lone_obstacle
from cython.cimports.abut._kernel.shape.posed_shape import is_convex


def pair_depth(members: pointer[Members], pair: MemberPair) -> float:
    if pair_has_parts(members, pair):
        return push_out_of_whole(members, pair).length if wholes_overlap(members, pair) else 0
    moving = shape_of(address(members.items[pair.a]))
    other = members.items[pair.b].body[0]
    other.shape.pose.position = members.items[pair.b].position
    return compute_contact(address(moving), address(other)).depth


def push_out_of(members: pointer[Members], pair: MemberPair) -> Path:
    """The normal and depth of an Overlapping pair's contact, without the cost of its kind and point."""
    if pair_has_parts(members, pair):
        return push_out_of_whole(members, pair)
    moving, other = first_beside_second(members, pair), members.items[pair.b].body
    if is_convex(address(moving)) and is_convex(address(other.shape)):
        contact = convex_contact(address(moving), address(other.shape), OVERLAPPING)
        return Path(contact.normal, contact.depth)
    alone = lone_obstacle(address(other))
    push = Vec(0, 0)
    depenetrate(address(moving), address(alone), INFINITY, address(push))
    return path_of(push)


def greatest_depth(grid: pointer[Neighbours], greatest: float) -> float:
    """Of the grid's pairs, and one that is known. Only a pair that may be the deepest so far has its contact found."""
    members, meeting = grid.members, declare(Meeting)
    for index in range(grid.round_pairs.count):
        pair = pairs_in(address(grid.round_pairs))[index]
        a, b = address(members.particles[pair.a]), address(members.particles[pair.b])
        offset, reach = sub(a.center, b.center), a.radius + b.radius - greatest + TOLERANCE / 2
        if reach > 0 and dot(offset, offset) < reach * reach:
            greatest = max(greatest, pair_depth(members, pair))
    for index in range(grid.shaped_pairs.count):
        pair = pairs_in(address(grid.shaped_pairs))[index]
        if member_box_depth(members, pair) <= greatest:
            continue
        meet_quickly(members, address(pair), 1, address(meeting))
        if meeting.depth > greatest and (pair_has_parts(members, pair) or not is_shallower(members, pair, greatest)):
            greatest = max(greatest, pair_depth(members, pair))
    return greatest


def is_shallower(members: pointer[Members], pair: MemberPair, depth: float) -> bool:
    """True if a push of that length, from centre to centre, frees a pair."""
    first, second = address(members.items[pair.a]), address(members.items[pair.b])
    a, b = shape_of(first), shape_of(second)
    way = unit(sub(center_of(first), center_of(second)))
    a.pose.position = mul_add(a.pose.position, way, max(depth - 2 * TOLERANCE, 0.0))
    return not shapes_overlap(address(a), address(b))
