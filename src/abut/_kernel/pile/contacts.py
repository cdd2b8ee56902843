"""Sweeping a pile's members, to learn how much of a round is free and which planes it lacks.

A plane comes only from a hit, through `resolve_normal`, so a seam gives none. Layers and one-way sides are decided here
alone. The work is that of one query of the index for each member that travels.
"""

from __future__ import annotations

import cython
from cython import NULL, address, bint, cast, declare, pointer, sizeof
from cython.cimports.abut._kernel.base.buffer import Buffer, buffer_append
from cython.cimports.abut._kernel.base.tolerances import (
    ALLOWED_PENETRATION,
    EPSILON,
    INFINITY,
    MAX_CORRECTION,
    PRUNE_MARGIN,
    TOLERANCE,
)
from cython.cimports.abut._kernel.base.vec import (
    Aabb,
    Path,
    Vec,
    aabb_grown,
    aabb_swept,
    aabb_union,
    aabbs_overlap,
    add,
    dot,
    mul_add,
    negated,
    path_of,
    perpendicular,
    same_direction,
    same_vector,
    scaled,
    sub,
)
from cython.cimports.abut._kernel.broadphase.bvh_query import Filter, bodies_in, passes, query_aabb
from cython.cimports.abut._kernel.cast.shape_cast import ShapeCast, first_hit, resolve_normal
from cython.cimports.abut._kernel.convex.separation import separation
from cython.cimports.abut._kernel.convex.witness import feature_of
from cython.cimports.abut._kernel.mover.mover import append_body, is_listed, is_pushable_in, rides_on
from cython.cimports.abut._kernel.mover.trial import footing_for
from cython.cimports.abut._kernel.overlap.classify import overlaps_body
from cython.cimports.abut._kernel.pile.intruders import list_passed, moves_alike
from cython.cimports.abut._kernel.pile.members import gives_way, join_pile, join_riders, pile_failed, ride_driver
from cython.cimports.abut._kernel.pile.pile import (
    DRIVER,
    NO_MEMBER,
    MemberSweep,
    Pile,
    PileContact,
    PileMember,
    contact_at,
    intruders_of,
    member_at,
    member_of,
)
from cython.cimports.abut._kernel.pile.planes import NO_PLANE, next_plane
from cython.cimports.abut._kernel.shape.body import Bodies, Body, Obstacles
from cython.cimports.abut._kernel.shape.compound import body_root, whole_shape
from cython.cimports.abut._kernel.shape.piece import gap_along
from cython.cimports.abut._kernel.shape.posed_shape import CONVEX, PosedShape, frame_aabb
from cython.cimports.libc.math import sqrt

# A sweep goes this much farther than its round, so that a contact that is about to close gets its plane in time.
FORESIGHT = declare(cython.double, 1.25)
# The plane of round pieces may stand off their curve by this share of their radii, or of the pile's size if less.
ROUND_ERROR = declare(cython.double, 1.0 / 32)


def sweep_pile(pile: pointer[Pile]) -> None:
    """Lowers `share` to the first hit of the members' travels. Those that are hit join, and are swept in their turn."""
    pile.first_to_scout = 1
    index: cython.int = 0
    while index < pile.members.count and not pile_failed(pile):
        if member_at(pile, index).body != NULL:
            sweep_travel(pile, index, member_at(pile, index).travel, INFINITY)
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
    sweep_travel(pile, index, scaled(lead.direction, min(lead.length * member.lead_time, near_reach(pile))), known)
    if earlier < 0 and pile.trial.character_count > 0:
        join_riders(pile, index)


def foreseen(length: float) -> float:
    return length * FORESIGHT + MAX_CORRECTION


def near_reach(pile: pointer[Pile]) -> float:
    """A plane stands for its faces only near them, so a farther hit just cuts the round short."""
    return max(pile.size, pile.pace / 1024)


def sweep_travel(pile: pointer[Pile], index: cython.int, travel: Vec, known_distance: float) -> None:
    """A scout gives how far it has been swept before, or -1. Any other sweep gives infinity."""
    member, probe = member_at(pile, index), declare(MemberSweep)
    is_scouting: bint = known_distance < INFINITY
    probe.known_distance = known_distance if is_scouting else -1
    is_still: bint = same_vector(travel, Vec(0, 0)) and (index != DRIVER or pile.turned_from != NULL)
    if is_still and (is_scouting or member.intruder_count == 0):
        return
    probe.pile, probe.index, probe.travel, probe.is_scouting = pile, index, travel, is_scouting
    probe.shape = whole_shape(member.body, address(probe.storage))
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
            alone = around
            alone.bodies, alone.count = cast(Bodies, address(around.bodies[place])), 1
            sweep_against(address(probe), address(alone), address(around), other, Vec(0, 0))
    fixed = obstacles_for(address(probe), address(pile.chosen))
    sweep_against(address(probe), address(fixed), address(fixed), NO_MEMBER, Vec(0, 0))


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
    obstacles = Obstacles(bodies_in(bodies), bodies.count, True, bodies_in(dropped), dropped.count, NULL)
    if member_at(probe.pile, probe.index).character != NULL:
        obstacles.footing = address(probe.footing)
    return obstacles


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


def find_near(probe: pointer[MemberSweep]) -> None:
    """Lists what could stop the member, wherever the other members go, less its intruders."""
    pile, member = probe.pile, member_at(probe.pile, probe.index)
    area = aabb_swept(probe.bounds, scaled(probe.travel, FORESIGHT))
    if not probe.is_scouting:
        area = aabb_union(area, aabb_swept(probe.bounds, scaled(sub(probe.travel, pile.travels.low), FORESIGHT)))
        area = aabb_union(area, aabb_swept(probe.bounds, scaled(sub(probe.travel, pile.travels.high), FORESIGHT)))
    anyone = Filter(member.body, 0, True, False, False, member.blockers.ignored, member.blockers.ignored_count)
    query_aabb(pile.trial.store, aabb_grown(area, 2 * MAX_CORRECTION), address(anyone), address(pile.near))
    near = bodies_in(address(pile.near))
    kept: cython.Py_ssize_t = 0
    for place in range(pile.near.count):
        if is_in_way(pile, probe.index, near[place]):
            near[kept] = near[place]
            kept += 1
    pile.near.count = kept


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
    swept = aabb_swept(
        Aabb(add(probe.bounds.low, ahead), add(probe.bounds.high, ahead)), scaled(path.direction, path.length)
    )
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
    if probe.is_scouting or distance >= way.length - ALLOWED_PENETRATION / 2:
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


def contact_for(shape: pointer[PosedShape], around: pointer[Obstacles], sweep: pointer[ShapeCast]) -> PileContact:
    """Pieces that start Overlapping get a plane that keeps them from going deeper."""
    contact, hit = declare(PileContact), address(sweep.hit)
    a, b = address(sweep.pair.a), address(sweep.pair.b)
    if hit.overlap_distance <= 0:
        contact.normal = separation(a, b).normal
    else:
        resolve_normal(shape, around, sweep)
        contact.normal = hit.normal
    gap, approach = gap_along(a, b, contact.normal), scaled(sweep.path.direction, hit.distance)
    is_true: bint = abs(gap) <= 2 * TOLERANCE  # Otherwise the normal is a neighbour's, or the pieces overlap.
    contact.body, contact.gap = hit.body, (gap if is_true else 0) - dot(contact.normal, approach)
    contact.is_whole = is_true and is_one_piece(shape) and is_one_piece(address(hit.body.shape))
    a.pose.position = Vec(0, 0)
    contact.pair = sweep.pair
    return contact


def is_one_piece(shape: pointer[PosedShape]) -> bool:
    return shape.geometry.shape_type <= CONVEX


def measure_faces(pile: pointer[Pile], contact: pointer[PileContact]) -> None:
    a, b, across = address(contact.pair.a), address(contact.pair.b), perpendicular(contact.normal)
    own, others = feature_of(a, negated(contact.normal), across), feature_of(b, contact.normal, across)
    radius = a.radius + b.radius
    curve = sqrt(2 * radius * ROUND_ERROR * min(radius, near_reach(pile)))
    contact.least_slide, contact.most_slide = others.low - own.high - curve, others.high - own.low + curve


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
    append_body(address(pile.trial.jammed), body_root(contact.body))
    return False


def has_contact(pile: pointer[Pile], contact: pointer[PileContact], is_foreseen: bint) -> bool:
    """Whether the pair has such a plane. For a hit past the end of the round, one that is nearly the same will do."""
    group = max(contact.member, contact.other)
    place = pile.system.groups[group].first_plane if group != DRIVER and group < pile.system.group_count else NO_PLANE
    while place != NO_PLANE:
        if place < pile.known_contacts:
            known = contact_at(pile, place)
            is_same: bint = same_direction(known.normal, contact.normal) and known.gap <= contact.gap + PRUNE_MARGIN
            is_like: bint = is_foreseen and dot(known.normal, contact.normal) > 1 - ROUND_ERROR / 4
            if known.member == contact.member and known.body == contact.body and (is_same or is_like):
                return True
        place = next_plane(address(pile.system.planes[place]), group)
    return False
