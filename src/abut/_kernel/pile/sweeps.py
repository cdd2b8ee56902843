"""Sweeping a pile's members, to learn how much of a round is free and which planes it lacks.

A plane comes only from a hit, through `resolve_normal`, so a seam gives none. The work is that of one query of the
index for each member that travels.
"""

from __future__ import annotations

import cython
from cython import NULL, address, bint, declare, pointer, sizeof
from cython.cimports.abut._kernel.base.buffer import buffer_append
from cython.cimports.abut._kernel.base.tolerances import EPSILON, MAX_CORRECTION, TOLERANCE
from cython.cimports.abut._kernel.base.vec import (
    Path,
    Vec,
    aabb_moved,
    aabb_swept,
    aabbs_overlap,
    add,
    dot,
    mul_add,
    path_of,
    same_vector,
    scaled,
    sub,
)
from cython.cimports.abut._kernel.broadphase.bvh_query import append_body, passes
from cython.cimports.abut._kernel.cast.shape_cast import ShapeCast, first_hit
from cython.cimports.abut._kernel.overlap.classify import overlaps_body
from cython.cimports.abut._kernel.pile.contacts import contact_for, has_contact, measure_faces, near_reach
from cython.cimports.abut._kernel.pile.intruders import moves_alike
from cython.cimports.abut._kernel.pile.meeting import find_near, is_swept_from, may_push, obstacles_for, take_footing
from cython.cimports.abut._kernel.pile.members import gives_way, join_pile, join_riders, pile_failed, ride_driver
from cython.cimports.abut._kernel.pile.pile import (
    DRIVER,
    FORESIGHT,
    NO_MEMBER,
    MemberSweep,
    Pile,
    PileContact,
    PileMember,
    intruders_of,
    member_at,
    member_of,
)
from cython.cimports.abut._kernel.shape.body import Obstacles, one_obstacle
from cython.cimports.abut._kernel.shape.compound import body_root, whole_shape
from cython.cimports.abut._kernel.shape.posed_shape import frame_aabb


def sweep_pile(pile: pointer[Pile]) -> None:
    """Lowers `share` to the first hit of the members' travels. Those that are hit join, and are swept in their turn."""
    pile.first_to_scout = 1
    index: cython.int = 0
    while index < pile.members.count and not pile_failed(pile):
        if member_at(pile, index).body != NULL:
            sweep_travel(pile, index, member_at(pile, index).travel, False, -1)
        index += 1
        while index >= pile.system.group_count and pile.first_to_scout < pile.members.count and not pile_failed(pile):
            pile.first_to_scout += 1
            scout(pile, pile.first_to_scout - 1)


def scout(pile: pointer[Pile], index: cython.int) -> None:
    """Sweeps a new member along its lead with all others at rest, so that one round finds a whole row.

    Each in the row is led for less time, by the gaps before it. One that is then led for much longer is swept again.
    """
    member = member_at(pile, index)
    earlier, lead = member.scouted_time, path_of(member.lead)
    if member.lead_time <= FORESIGHT * earlier:
        return
    member.scouted_time = member.lead_time
    known = -1.0 if earlier <= 0 else foreseen(min(lead.length * earlier, near_reach(pile)))
    sweep_travel(
        pile, index, scaled(lead.direction, min(lead.length * member.lead_time, near_reach(pile))), True, known
    )
    if earlier < 0 and pile.trial.character_count > 0:
        join_riders(pile, index)


def foreseen(length: float) -> float:
    return length * FORESIGHT + MAX_CORRECTION


def sweep_travel(pile: pointer[Pile], index: cython.int, travel: Vec, is_scouting: bint, known_distance: float) -> None:
    member, probe = member_at(pile, index), declare(MemberSweep)
    is_still: bint = same_vector(travel, Vec(0, 0)) and (index != DRIVER or pile.turned_from != NULL)
    if is_still and (is_scouting or member.intruder_count == 0):
        return
    probe.pile, probe.index, probe.travel, probe.is_scouting = pile, index, travel, is_scouting
    probe.shape, probe.known_distance = whole_shape(member.body, address(probe.storage)), known_distance
    probe.bounds = frame_aabb(address(probe.shape))
    take_footing(address(probe))
    sweep_intruders(address(probe))
    if is_still:
        return
    find_near(address(probe))
    around = obstacles_for(address(probe), address(pile.near))
    pile.chosen.count = 0
    for place in range(pile.near.count):
        body = around.bodies[place]
        other = member_of(pile, body)
        if other == NO_MEMBER and not gives_way(pile, body):
            append_body(address(pile.chosen), body)
        elif is_swept_from(address(probe), body, other):
            alone = one_obstacle(address(around), place)
            sweep_against(address(probe), address(alone), address(around), other, Vec(0, 0))
    fixed = obstacles_for(address(probe), address(pile.chosen))
    sweep_against(address(probe), address(fixed), address(fixed), NO_MEMBER, Vec(0, 0))


def sweep_intruders(probe: pointer[MemberSweep]) -> None:
    """Each set that has moved alike is swept against once. A member among them travels too, so it is a set alone."""
    pile = probe.pile
    index: cython.int
    for index in range(member_at(pile, probe.index).intruder_count):
        member = member_at(pile, probe.index)
        intruders = intruders_of(pile, member)
        other = member_of(pile, intruders[index].body)
        pile.chosen.count = 0
        place: cython.int
        for place in range(member.intruder_count):
            intruder = address(intruders[place])
            if moves_alike(intruder, address(intruders[index])) and member_of(pile, intruder.body) == other:
                if place < index or intruder.is_passed:
                    break
                append_body(address(pile.chosen), intruder.body)
        ground = obstacles_for(probe, address(pile.chosen))
        sweep_against(probe, address(ground), address(ground), other, intruders[index].motion)


def sweep_against(
    probe: pointer[MemberSweep],
    blockers: pointer[Obstacles],
    around: pointer[Obstacles],
    other: cython.int,
    motion: Vec,
) -> None:
    """Sweeps against blockers that go with the member `other`, if any, and by `motion`. `around` tells their seams."""
    pile, sweep = probe.pile, declare(ShapeCast)
    relative = probe.travel
    if not probe.is_scouting:
        relative = mul_add(relative, motion, -pile.span)
        if other != NO_MEMBER:
            relative = sub(relative, member_at(pile, other).travel)
    way, shape, ahead = path_of(relative), probe.shape, scaled(motion, 1 - pile.time)
    if blockers.count == 0 or way.length <= EPSILON:
        return
    path = Path(way.direction, foreseen(way.length))
    swept = aabb_swept(aabb_moved(probe.bounds, ahead), scaled(path.direction, path.length))
    if blockers.count == 1 and not aabbs_overlap(swept, frame_aabb(address(blockers.bodies[0].shape))):
        return
    shape.pose.position = add(shape.pose.position, ahead)
    if not first_hit(address(shape), blockers, path, address(sweep)):
        return
    body, distance = sweep.hit.body, sweep.hit.distance
    is_solid: bint = not same_vector(motion, Vec(0, 0)) or passes(address(member_at(pile, probe.index).blockers), body)
    if not is_solid and overlaps_body(address(shape), body):
        return
    is_new: bint = other == NO_MEMBER
    count = pile.contacts.count
    if probe.known_distance < distance and distance <= near_reach(pile):
        contact = contact_for(address(shape), around, address(sweep))
        contact.member, contact.other, contact.motion = probe.index, other, motion
        measure_faces(pile, address(contact))
        other = add_contact(probe, address(contact), distance >= way.length)
    if other >= pile.system.group_count and distance <= near_reach(pile):
        hand_on_lead(probe, other, is_new, max(1 - distance / way.length, 0.0))
    if probe.is_scouting or distance >= way.length:
        return
    if pile.contacts.count == count and sweep.hit.overlap_distance > way.length:
        # Only foresight has hit a plane that is known, and holds but for rounding. It may hide a true hit.
        first_hit(address(shape), blockers, way, address(sweep))
    pile.share = min(pile.share, sweep.hit.distance / way.length)


def hand_on_lead(probe: pointer[MemberSweep], index: cython.int, is_new: bint, share_left: float) -> None:
    """For a member that has joined in this round, and was hit with `share_left` of a sweep to go."""
    pile, member = probe.pile, member_at(probe.pile, index)
    time = share_left * (member_at(pile, probe.index).lead_time if probe.is_scouting else pile.span)
    member.lead_time = time if is_new else max(member.lead_time, time)
    if member.lead_time > FORESIGHT * member.scouted_time:
        pile.first_to_scout = min(pile.first_to_scout, index)


def add_contact(probe: pointer[MemberSweep], contact: pointer[PileContact], is_foreseen: bint) -> cython.int:
    """A body that gives way joins, and is led as the member is. Gives the other's place."""
    pile = probe.pile
    if contact.other == NO_MEMBER and gives_way(pile, contact.body) and may_push(probe, contact):
        contact.other = join_pile(pile, body_root(contact.body), member_at(pile, probe.index).lead)
    if contact.other == DRIVER:
        contact.motion = add(contact.motion, pile.motion)
    contact.other, member = max(contact.other, DRIVER), member_at(pile, probe.index)
    if probe.index == DRIVER:
        contact.motion = sub(contact.motion, pile.motion)
        take_driver_hit(pile, member_at(pile, contact.other), contact)
    elif same_vector(member.lead, Vec(0, 0)) and dot(contact.motion, contact.normal) > 0:
        member.lead = contact.motion
    if not has_contact(pile, contact, is_foreseen):
        buffer_append(address(pile.contacts), contact, sizeof(PileContact))
    return contact.other


def take_driver_hit(pile: pointer[Pile], member: pointer[PileMember], contact: pointer[PileContact]) -> None:
    member.is_hit = True
    if pile.takes_layers and pile.driver.settings == NULL and member.floor != NULL and contact.gap <= TOLERANCE:
        settings = address(member.character.settings)
        if dot(contact.normal, settings.up) <= -settings.cos_max_slope:
            ride_driver(pile, member)
