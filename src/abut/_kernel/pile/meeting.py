"""What a member of a pile meets as it is swept. Layers, one-way sides and riders are decided here alone."""

from __future__ import annotations

import cython
from cython import NULL, address, bint, pointer
from cython.cimports.abut._kernel.base.buffer import Buffer
from cython.cimports.abut._kernel.base.tolerances import EPSILON, MAX_CORRECTION
from cython.cimports.abut._kernel.base.vec import Aabb, Vec, aabb_grown, aabb_swept, aabb_union, dot, scaled, sub
from cython.cimports.abut._kernel.broadphase.bvh_query import Filter, bodies_in, passes, query_aabb
from cython.cimports.abut._kernel.mover.footing import footing_for
from cython.cimports.abut._kernel.mover.mover import is_listed, is_pushable_in, rides_on
from cython.cimports.abut._kernel.mover.trial import note_jammed
from cython.cimports.abut._kernel.pile.intruders import list_passed
from cython.cimports.abut._kernel.pile.pile import (
    DRIVER,
    FORESIGHT,
    NO_MEMBER,
    MemberSweep,
    Pile,
    PileContact,
    contact_at,
    intruders_of,
    member_at,
    member_of,
)
from cython.cimports.abut._kernel.pile.planes import NO_PLANE, next_plane
from cython.cimports.abut._kernel.shape.body import Body, Obstacles
from cython.cimports.abut._kernel.shape.compound import body_root


def find_near(probe: pointer[MemberSweep]) -> None:
    """Lists what could stop the member, wherever the other members go, less its intruders."""
    pile, member = probe.pile, member_at(probe.pile, probe.index)
    area = foreseen_area(probe, probe.travel)
    if not probe.is_scouting:
        area = aabb_union(area, foreseen_area(probe, sub(probe.travel, pile.travels.low)))
        area = aabb_union(area, foreseen_area(probe, sub(probe.travel, pile.travels.high)))
    anyone = Filter(member.body, 0, True, False, False, member.blockers.ignored, member.blockers.ignored_count)
    query_aabb(pile.trial.store, aabb_grown(area, 2 * MAX_CORRECTION), address(anyone), address(pile.near))
    near = bodies_in(address(pile.near))
    kept: cython.Py_ssize_t = 0
    for place in range(pile.near.count):
        if is_in_way(pile, probe.index, near[place]):
            near[kept] = near[place]
            kept += 1
    pile.near.count = kept


def foreseen_area(probe: pointer[MemberSweep], travel: Vec) -> Aabb:
    return aabb_swept(probe.bounds, scaled(travel, FORESIGHT))


def is_in_way(pile: pointer[Pile], index: cython.int, body: pointer[Body]) -> bool:
    """A walker leaves its riders out of its pushes. It then goes its way again for them, and meets only members."""
    member, other = member_at(pile, index), member_of(pile, body)
    if other == index or is_listed(address(pile.dropped), body):
        return False
    if other == DRIVER and body_root(body) == pile.driver.body:
        return False  # The driver sweeps against the members, since it need not be in the world.
    for place in range(member.intruder_count):
        if intruders_of(pile, member)[place].body == body:
            return False
    if index == DRIVER:
        if pile.takes_layers and pile.driver.passes_riders and rides_on(pile.trial, body, member.body):
            return False
        if other == NO_MEMBER and not pile.takes_layers:
            return False
        if other != NO_MEMBER and passes(address(member_at(pile, other).blockers), member.body):
            return True
    return passes(address(member.blockers), body) or (pile.takes_layers and is_pushable_in(pile.trial, body))


def is_swept_from(probe: pointer[MemberSweep], body: pointer[Body], other: cython.int) -> bool:
    """Of two members that stop each other, the one that travels farther sweeps. A whole plane spares the sweep."""
    pile = probe.pile
    if other <= DRIVER or probe.is_scouting:
        return True
    if probe.index != DRIVER and stop_each_other(pile, probe.index, other):
        travel = member_at(pile, other).travel
        lead = dot(probe.travel, probe.travel) - dot(travel, travel)
        if lead < 0 or (lead == 0 and other < probe.index):
            return False
    if other >= pile.system.group_count:
        return True
    place = pile.system.groups[other].first_plane
    while place != NO_PLANE:
        if place < pile.known_contacts and (contact := contact_at(pile, place)).is_whole:
            is_pair: bint = contact.member == probe.index and contact.body == body
            if is_pair or (contact.member == other and contact.body == member_at(pile, probe.index).body):
                return False
        place = next_plane(address(pile.system.planes[place]), other)
    return True


def stop_each_other(pile: pointer[Pile], index: cython.int, other: cython.int) -> bool:
    first, second = member_at(pile, index), member_at(pile, other)
    if first.body.attached or second.body.attached or first.body.is_one_way or second.body.is_one_way:
        return False
    if first.intruder_count > 0 or second.intruder_count > 0 or first.blockers.ignored_count > 0:
        return False
    return passes(address(second.blockers), first.body) or (
        pile.takes_layers and is_pushable_in(pile.trial, first.body)
    )


def may_push(probe: pointer[MemberSweep], contact: pointer[PileContact]) -> bool:
    """A walker shoves only the walls that it walks toward, and nothing that has jammed."""
    pile = probe.pile
    if probe.index != DRIVER:
        return True
    settings = pile.driver.settings
    if is_listed(address(pile.trial.jammed), body_root(contact.body)):
        return False
    if settings == NULL:
        return True
    is_ahead: bint = dot(pile.motion, settings.side) * dot(contact.normal, settings.side) < -EPSILON
    is_wall: bint = abs(dot(contact.normal, settings.up)) < settings.cos_max_slope
    if is_ahead and is_wall and contact.body != pile.driver.footing.floor:
        return True
    note_jammed(pile.trial, contact.body)
    return False


def take_footing(probe: pointer[MemberSweep]) -> None:
    """A character's floor is solid to it on every side, and those that it has let go of are not there."""
    pile, member = probe.pile, member_at(probe.pile, probe.index)
    list_passed(member, address(pile.dropped))
    if member.character == NULL:
        return
    if probe.index == DRIVER:
        probe.footing = pile.driver.footing
    else:
        probe.footing, side = footing_for(member.character, member.floor), member.character.settings.side
        probe.footing.heading = scaled(side, dot(probe.travel, side))


def obstacles_for(probe: pointer[MemberSweep], bodies: pointer[Buffer]) -> Obstacles:
    dropped = address(probe.pile.dropped)
    obstacles = Obstacles(bodies_in(bodies), bodies.count, True, False, bodies_in(dropped), dropped.count, NULL)
    if member_at(probe.pile, probe.index).character != NULL:
        obstacles.footing = address(probe.footing)
    return obstacles
