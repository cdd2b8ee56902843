"""Who is in a pile: the bodies that give way, with the stacks of characters under them and on them."""

from __future__ import annotations

import cython
from cython import NULL, address, bint, cast, declare, pointer, sizeof
from cython.cimports.abut._kernel.base.buffer import buffer_close, buffer_open, buffer_reserve
from cython.cimports.abut._kernel.base.tolerances import INFINITY, MAX_COORDINATE, SEPARATED
from cython.cimports.abut._kernel.base.vec import (
    Aabb,
    Vec,
    aabb_grown,
    aabb_half,
    aabb_moved,
    aabbs_overlap,
    norm,
    same_vector,
    scaled,
)
from cython.cimports.abut._kernel.broadphase.bvh_query import Filter, append_body, bodies_in, passes, query_aabb
from cython.cimports.abut._kernel.mover.mover import (
    Mover,
    Trial,
    blockers_of,
    carrier_of,
    character_of,
    floor_of,
    is_blocked,
    is_listed,
    is_pushable_in,
    mover_open,
)
from cython.cimports.abut._kernel.mover.trial import close_on_trial, refresh_index
from cython.cimports.abut._kernel.overlap.classify import kind_against, overlaps_body
from cython.cimports.abut._kernel.pile.intruders import (
    aim_falling_member,
    is_passed_by,
    is_pinned,
    list_intruders,
    list_turning_driver,
)
from cython.cimports.abut._kernel.pile.pile import (
    DRIVER,
    NO_MEMBER,
    Pile,
    PileMember,
    is_enlisted,
    member_at,
    member_of,
    whole_ride,
)
from cython.cimports.abut._kernel.pile.placing import note_member, put_member
from cython.cimports.abut._kernel.pile.sightings import motion_at
from cython.cimports.abut._kernel.shape.body import Body
from cython.cimports.abut._kernel.shape.compound import (
    Compound,
    body_root,
    first_enabled_part,
    next_enabled_part,
    whole_shape,
)
from cython.cimports.abut._kernel.shape.posed_shape import frame_aabb, half_size, world_radius
from cython.cimports.abut._kernel.store.body_store import is_member
from cython.cimports.libc.string import memset


def pile_open(pile: pointer[Pile], trial: pointer[Trial], driver: pointer[Mover], motion: Vec) -> None:
    """The driver's body is put where its mover is."""
    pile.trial, pile.driver, pile.motion, pile.turned_from = trial, driver, motion, NULL
    pile.takes_layers, pile.is_on_rails, pile.is_paused, pile.crushed = False, False, False, NULL
    pile.time, pile.pace, pile.size, pile.system.group_count = 0, norm(motion), INFINITY, 0
    buffer_open(address(pile.members))
    buffer_open(address(pile.intruders))
    buffer_open(address(pile.contacts))
    buffer_open(address(pile.passengers))
    buffer_open(address(pile.groups))
    buffer_open(address(pile.planes))
    buffer_open(address(pile.limits))
    buffer_open(address(pile.near))
    buffer_open(address(pile.chosen))
    buffer_open(address(pile.dropped))
    buffer_open(address(pile.moved))
    pile.members.count = 1  # The first member fits in the buffer's own room.
    member = member_at(pile, DRIVER)
    memset(member, 0, sizeof(PileMember))
    member.lead, member.change = motion, -1
    if driver != NULL:
        member.body, member.character, member.blockers = driver.body, driver.character, driver.filter
        member.passed = address(driver.passed)
        member.start, driver.body.member = driver.shape.pose.position, DRIVER
        if not same_vector(member.start, driver.body.shape.pose.position):
            put_member(pile, member, member.start)
            refresh_index(trial)


def pile_failed(pile: pointer[Pile]) -> bool:
    has_lists: bint = not (pile.members.failed or pile.intruders.failed or pile.contacts.failed or pile.moved.failed)
    has_system: bint = not (pile.groups.failed or pile.planes.failed or pile.limits.failed)
    has_bodies: bint = not (pile.passengers.failed or pile.near.failed or pile.chosen.failed or pile.dropped.failed)
    return pile.trial.failed or not (has_lists and has_system and has_bodies)


def pile_close(pile: pointer[Pile]) -> None:
    pile.trial.failed = pile_failed(pile)
    buffer_close(address(pile.members))
    buffer_close(address(pile.intruders))
    buffer_close(address(pile.contacts))
    buffer_close(address(pile.passengers))
    buffer_close(address(pile.groups))
    buffer_close(address(pile.planes))
    buffer_close(address(pile.limits))
    buffer_close(address(pile.near))
    buffer_close(address(pile.chosen))
    buffer_close(address(pile.dropped))
    buffer_close(address(pile.moved))


def gives_way(pile: pointer[Pile], body: pointer[Body]) -> bool:
    """Whether a body joins the pile when a member runs into it."""
    root = body_root(body)
    if pile.is_paused or root.is_static or not is_member(pile.trial.store, root):
        return False
    character = character_of(pile.trial, root)
    is_movable: bint = is_pushable_in(pile.trial, body) if pile.takes_layers else character is not NULL
    return is_movable and (character == NULL or not is_pinned(pile.trial, character))


def join_pile(pile: pointer[Pile], body: pointer[Body], lead: Vec) -> cython.int:
    """Gives the body's place, or NO_MEMBER if memory ran out.

    While characters catch up, those under it join too, since the lowest may be owed a ride.
    """
    first = cast(cython.int, pile.members.count)
    while enlist(pile, body) and pile.driver == NULL:
        character = carrier_of(pile.trial, member_at(pile, body.member).character)
        if character == NULL or is_enlisted(pile, character.body) or is_pinned(pile.trial, character):
            break
        body = character.body
    index: cython.int
    for index in range(cast(cython.int, pile.members.count) - 1, first - 1, -1):
        prepare_member(pile, member_at(pile, index), lead)
    return first if first < pile.members.count else NO_MEMBER


def enlist(pile: pointer[Pile], body: pointer[Body]) -> bool:
    if not buffer_reserve(address(pile.members), pile.members.count + 1, sizeof(PileMember)):
        return False
    member = member_at(pile, pile.members.count)
    memset(member, 0, sizeof(PileMember))
    member.body, member.change, caller = body, -1, pile.trial.mover
    if body == caller.body:
        member.character, member.blockers, member.passed = caller.character, caller.filter, address(caller.passed)
    else:
        member.character, member.blockers = character_of(pile.trial, body), blockers_of(body)
    member.lead_time, member.scouted_time = 1 - pile.time, -1
    member.start, body.member = body.shape.pose.position, cast(cython.int, pile.members.count)
    pile.members.count += 1
    half = half_size(address(body.shape.pose), body.shape.geometry.local_aabb)
    pile.size = min(pile.size, 2 * (min(half.x, half.y) + world_radius(address(body.shape))))
    return True


def prepare_member(pile: pointer[Pile], member: pointer[PileMember], lead: Vec) -> None:
    """Its carrier comes first. One that joins late has only the rest of the time for all that it is owed."""
    member.is_crushed = pile.crushed != NULL and is_listed(pile.crushed, member.body)
    if member.character != NULL:
        take_floor(pile, member)
    carry = whole_ride(pile, member)
    if member.is_crushed and may_stay_behind(pile, member, scaled(carry, 1 - pile.time)):
        member.own, member.carrier, carry = Vec(0, 0), DRIVER, Vec(0, 0)
    member.lead = lead if same_vector(carry, Vec(0, 0)) else carry
    member.first_intruder = cast(cython.int, pile.intruders.count)
    if member.character != NULL:
        list_intruders(pile, member, scaled(carry, 1 - pile.time))
    if pile.turned_from != NULL:
        list_turning_driver(pile, member)
    member.intruder_count = cast(cython.int, pile.intruders.count) - member.first_intruder
    if pile.driver == NULL and member.floor == NULL and member.intruder_count > 0 and not member.is_crushed:
        aim_falling_member(pile, member)
    pile.pace = max(pile.pace, norm(member.lead))


def may_stay_behind(pile: pointer[Pile], member: pointer[PileMember], ride: Vec) -> bool:
    """A character that its ride would crush stays where it is, if it is clear there and the two places overlap.

    No wall of its lift can then have passed through it.
    """
    mover = declare(Mover)
    mover_open(address(mover), pile.trial.store, member.body)
    mover.filter, bounds = member.blockers, frame_aabb(address(mover.shape))
    is_near: bint = aabbs_overlap(bounds, aabb_moved(bounds, ride))
    is_in_floor: bint = member.floor != NULL and overlaps_body(address(mover.shape), member.floor)
    may_stay: bint = is_near and not is_in_floor and not is_blocked(address(mover))
    close_on_trial(pile.trial, address(mover))
    return may_stay


def take_floor(pile: pointer[Pile], member: pointer[PileMember]) -> None:
    ground, floor = address(member.character.ground), floor_of(member.character)
    if floor == NULL or not passes(address(member.blockers), floor) or is_passed_by(member, floor):
        return
    member.floor, member.floor_start, carrier = floor, floor.shape.pose.position, member_of(pile, floor)
    member.takes_ride = pile.driver == NULL or (pile.turned_from != NULL and carrier == DRIVER)
    if member.is_crushed and member.character.ride.is_crushed:
        return
    member.carrier = max(carrier, DRIVER)
    if member.takes_ride:
        ride = motion_at(floor, address(ground.pose), ground.point)
        member.own = scaled(ride, 1 / (1 - pile.time)) if norm(ride) < 4 * MAX_COORDINATE else Vec(0, 0)
    elif carrier == DRIVER and not (pile.takes_layers and pile.driver.settings != NULL):
        member.own = pile.motion


def ride_driver(pile: pointer[Pile], member: pointer[PileMember]) -> None:
    """A character that the driver lifts stands on it from then on, so no other piece of a lift carries it again."""
    if member_of(pile, member.floor) != DRIVER:
        floor = lifting_part(pile, member)
        if floor == NULL or not note_member(pile, member):
            return
        member.floor, member.character.ground.id, member.character.ground.pose = floor, floor.id, floor.shape.pose
    member.own, member.carrier, member.floor_start = pile.motion, DRIVER, member.floor.shape.pose.position


def lifting_part(pile: pointer[Pile], member: pointer[PileMember]) -> pointer[Body]:
    """The first part of the driver that is a blocker of the member, and touches it; or NULL."""
    storage, part = declare(Compound), first_enabled_part(pile.driver.body)
    shape = whole_shape(member.body, address(storage))
    while part != NULL:
        is_blocker: bint = is_member(pile.trial.store, part) and passes(address(member.blockers), part)
        if is_blocker and kind_against(address(shape), part) != SEPARATED:
            break
        part = next_enabled_part(pile.driver.body, part)
    return part


def join_riders(pile: pointer[Pile], index: cython.int) -> None:
    """Enlists the characters that stand on a member, and names it the carrier of those that have joined already."""
    carrier = member_at(pile, index).body
    storage, anyone = declare(Compound), Filter(carrier, 0, True, False, False, NULL, 0)
    shape = whole_shape(carrier, address(storage))
    bounds = frame_aabb(address(shape))
    query_aabb(pile.trial.store, aabb_grown(bounds, rider_reach(bounds)), address(anyone), address(pile.near))
    for place in range(pile.near.count):
        part = bodies_in(address(pile.near))[place]
        body = body_root(part)
        rider = character_of(pile.trial, body)
        if rider == NULL or (floor := floor_of(rider)) == NULL or member_of(pile, floor) != index:
            continue
        if is_enlisted(pile, body):
            if body.member != DRIVER and not member_at(pile, body.member).is_crushed:
                member_at(pile, body.member).carrier = index
        elif part.is_one_way or not passes(address(member_at(pile, index).blockers), part):
            append_body(address(pile.passengers), body)
        elif not is_pinned(pile.trial, rider):
            join_pile(pile, body, Vec(0, 0))


def rider_reach(bounds: Aabb) -> float:
    """A rider may stand on a child that sticks out, or be yet to follow its carrier's last step."""
    half = aabb_half(bounds)
    return (half.x + half.y) / 4
