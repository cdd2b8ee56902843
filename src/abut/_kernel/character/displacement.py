"""What the members of a pile do that planes cannot say: they take steps, are squeezed out, and come down again."""

from __future__ import annotations

import cython
from cython import NULL, address, bint, declare, pointer
from cython.cimports.abut._kernel.base.tolerances import (
    EPSILON,
    GROUND_PROBE,
    INFINITY,
    MAX_CORRECTION,
    MIN_FLOOR_COS,
    TOLERANCE,
)
from cython.cimports.abut._kernel.base.vec import (
    Path,
    Vec,
    add,
    clamped,
    dot,
    mul_add,
    negated,
    norm,
    perpendicular,
    same_vector,
    scaled,
    sub,
)
from cython.cimports.abut._kernel.broadphase.bvh_query import append_body
from cython.cimports.abut._kernel.cast.cast_hit import no_hit
from cython.cimports.abut._kernel.cast.shape_cast import ShapeCast, first_hit
from cython.cimports.abut._kernel.character.steps import Landing, ground_at, land_within, snap_to_floor, walk
from cython.cimports.abut._kernel.character.touching import rests_on
from cython.cimports.abut._kernel.convex.witness import touch_point
from cython.cimports.abut._kernel.midphase.support import extent
from cython.cimports.abut._kernel.mover.footing import footing_for, set_footing
from cython.cimports.abut._kernel.mover.mover import Mover, is_blocked, mover_open, select_nearby
from cython.cimports.abut._kernel.mover.push_out import distance_to_clear
from cython.cimports.abut._kernel.mover.slopes import WALL, slope_at
from cython.cimports.abut._kernel.mover.trial import close_on_trial, refresh_index
from cython.cimports.abut._kernel.overlap.classify import overlaps_body
from cython.cimports.abut._kernel.overlap.drawn_slope import SLOPE_REACH, is_smooth_to, pixel_depth
from cython.cimports.abut._kernel.pile.contacts import near_reach
from cython.cimports.abut._kernel.pile.drive import drive_pile, take_detours
from cython.cimports.abut._kernel.pile.intruders import is_owed_ride, list_passed
from cython.cimports.abut._kernel.pile.members import pile_failed
from cython.cimports.abut._kernel.pile.pile import (
    DRIVER,
    NO_MEMBER,
    Pile,
    PileContact,
    PileMember,
    contact_at,
    member_at,
    member_of,
)
from cython.cimports.abut._kernel.pile.placing import note_member, put_member
from cython.cimports.abut._kernel.pile.system import stands_on_still_ground
from cython.cimports.abut._kernel.shape.body import Body, lone_obstacle
from cython.cimports.abut._kernel.shape.compound import Compound, next_enabled_part, whole_shape
from cython.cimports.abut._kernel.shape.posed_shape import PIXELS, PosedShape
from cython.cimports.libc.math import sqrt

# A character that is pushed keeps to a floor that falls away by its steepest slope, or by this gradient if less.
MAX_FOLLOWED_GRADIENT = declare(cython.double, 8)


def drive_over_steps(pile: pointer[Pile]) -> bool:
    """`drive_pile`, which goes on for as long as climbing what has jammed it gains time."""
    jammed_at = -1.0
    while not drive_pile(pile):
        if pile.time <= jammed_at or pile_failed(pile) or not (plan_steps(pile) and take_detours(pile, False) > 0):
            return False
        jammed_at = pile.time + TOLERANCE / pile.pace
    return True


def plan_steps(pile: pointer[Pile]) -> bool:
    """Gives each member the shortest detour past something that it is up against, and would get past by itself."""
    has_step: bint = False
    for index in range(pile.contacts.count):
        contact = contact_at(pile, index)
        member = member_at(pile, contact.member)
        if contact.member == DRIVER or contact.other != DRIVER or contact.gap > TOLERANCE or member.is_crushed:
            continue
        is_pressed: bint = dot(member.lead, contact.normal) < -EPSILON or dot(contact.motion, contact.normal) > EPSILON
        if not is_pressed:
            continue
        detour = step_ahead(pile, member, contact) if member.floor != NULL else Vec(0, 0)
        detour = stair_ahead(pile, member, contact) if same_vector(detour, Vec(0, 0)) else detour
        if norm(detour) > 0 and (norm(member.detour) == 0 or norm(detour) < norm(member.detour)):
            member.detour, has_step = detour, True
    return has_step


def step_ahead(pile: pointer[Pile], member: pointer[PileMember], contact: pointer[PileContact]) -> Vec:
    """Where a character would get to in a short walk into a blocker with no member in its way, if that rises."""
    settings, mover = address(member.character.settings), declare(Mover)
    if dot(sub(member.lead, contact.motion), contact.normal) >= -EPSILON:
        return Vec(0, 0)
    if settings.step_height == 0 and contact.body.shape.geometry.shape_type != PIXELS:
        return Vec(0, 0)
    open_member(address(mover), pile, member)
    start = mover.shape.pose.position
    select_nearby(address(mover), settings.step_height + pile.size)
    for index in range(mover.obstacles.count):
        body = mover.obstacles.bodies[index]
        is_other_member: bint = member_of(pile, body) != NO_MEMBER and body != member.floor
        if is_other_member or overlaps_body(address(mover.shape), body):
            append_body(address(mover.passed), body)
    length = clamped(abs(dot(member.lead, settings.side)) * (1 - pile.time), GROUND_PROBE, near_reach(pile) / 8)
    walk(
        address(mover),
        member.floor,
        scaled(settings.side, -length if dot(contact.normal, settings.side) > 0 else length),
        0,
    )
    gone = sub(mover.shape.pose.position, start)
    close_on_trial(pile.trial, address(mover))
    return gone if dot(gone, settings.up) > TOLERANCE else Vec(0, 0)


def stair_ahead(pile: pointer[Pile], member: pointer[PileMember], contact: pointer[PileContact]) -> Vec:
    """The way along the side of a pixel to just past its end, if the slope that it draws would let the member slide on.

    A character rises only as it would by walking, and does not go down into its floor.
    """
    if not is_smooth_to(contact.body, address(member.body.shape)):
        return Vec(0, 0)
    mover, hit = declare(Mover), no_hit()
    open_member(address(mover), pile, member)
    mover.shape.pose.position = mul_add(mover.shape.pose.position, contact.motion, 1 - pile.time)
    point = sub(
        touch_point(address(contact.pair.a), address(contact.pair.b), contact.normal), contact.pair.a.pose.position
    )
    hit.body, hit.normal, hit.point = contact.body, contact.normal, add(mover.shape.pose.position, point)
    slope, along, length = slope_at(address(mover), address(hit)), perpendicular(contact.normal), INFINITY
    if slope.is_drawn and abs(dot(along, slope.normal)) > EPSILON:
        along, alone = along if dot(along, slope.normal) > 0 else negated(along), lone_obstacle(address(hit.body))
        limit, probe = SLOPE_REACH * pixel_depth(hit.body, along), scaled(contact.normal, -MAX_CORRECTION)
        length = distance_to_clear(address(mover.shape), address(alone), probe, along, limit)
    close_on_trial(pile.trial, address(mover))
    rise = 0.0 if member.character == NULL else dot(along, member.character.settings.up)
    is_barred: bint = rise > MIN_FLOOR_COS or (rise < -0.5 and member.floor != NULL)
    return scaled(along, length + MAX_CORRECTION if length < INFINITY and not is_barred else 0)


def open_member(mover: pointer[Mover], pile: pointer[Pile], member: pointer[PileMember]) -> None:
    """A mover of one member alone. The caller ends with `close_on_trial`."""
    mover_open(mover, pile.trial.store, member.body)
    mover.trial, mover.filter = pile.trial, member.blockers
    if member.character != NULL:
        mover.character, mover.footing = member.character, footing_for(member.character, NULL)
    list_passed(member, address(mover.passed))


def squeeze_out(pile: pointer[Pile]) -> bool:
    """For a jam of several characters. The wedged ones rise, the higher ones by more, and sink back afterwards."""
    if pile.members.count <= 2:
        return False
    for index in range(pile.contacts.count):
        contact = contact_at(pile, index)
        if contact.gap <= TOLERANCE:
            plan_squeeze(member_at(pile, contact.member), member_at(pile, contact.other), contact.normal)
            plan_squeeze(member_at(pile, contact.other), member_at(pile, contact.member), contact.normal)
    for index in range(pile.members.count):
        member_at(pile, index).detoured = Vec(0, 0)
    if not (take_detours(pile, True) > pile.size / 8 and drive_pile(pile)):
        return False
    for index in range(pile.members.count):
        member_at(pile, index).detour = negated(member_at(pile, index).detoured)
    take_detours(pile, True)
    return True


def plan_squeeze(member: pointer[PileMember], other: pointer[PileMember], normal: Vec) -> None:
    """It rises by half its height, and by as much again as its feet are above those of the other."""
    if member.character == NULL or member.is_crushed or stands_on_still_ground(member):
        return
    up = member.character.settings.up
    if abs(dot(normal, up)) < member.character.settings.cos_max_slope:
        feet, head = -member_extent(member, negated(up)), member_extent(member, up)
        lead = 0.0 if other.character == NULL else max(feet + member_extent(other, negated(up)), 0.0)
        member.detour = scaled(up, max((head - feet) / 2 + lead, dot(member.detour, up)))


def member_extent(member: pointer[PileMember], direction: Vec) -> float:
    storage = declare(Compound)
    shape = whole_shape(member.body, address(storage))
    return extent(address(shape), direction)


def reach_goals(pile: pointer[Pile]) -> None:
    """A plane stands a little past its faces, and may have held a falling character back from its goal."""
    is_short: bint = False
    for index in range(1, pile.members.count):
        member = member_at(pile, index)
        if member.has_goal and norm(rest := sub(member.goal, member.body.shape.pose.position)) > TOLERANCE:
            member.detour, is_short = rest, True
    if is_short:
        take_detours(pile, False)


def finish_drive(pile: pointer[Pile]) -> None:
    """Counts the characters' rides as taken, and brings those that were pushed down onto their floors."""
    for index in range(1, pile.members.count):
        member = member_at(pile, index)
        if (
            (member.character != NULL or member.body.attached)
            and note_member(pile, member)
            and member.character != NULL
        ):
            member.character.ride.is_crushed = member.character.ride.is_crushed or member.is_crushed
            count_ride(member)
    for index in range(1, pile.members.count):
        member = member_at(pile, index)
        is_displaced: bint = norm(member.pushed) > TOLERANCE or norm(member.detoured) > TOLERANCE
        if is_displaced and member.floor != NULL and not member.is_crushed and not is_owed_ride(member.character):
            keep_to_floor(pile, member)


def count_ride(member: pointer[PileMember]) -> None:
    ground = address(member.character.ground)
    if member.takes_ride:
        ground.pose = member.floor.shape.pose
    elif member.floor != NULL and not stands_on_still_ground(member):
        owed = sub(member.floor_start, ground.pose.position)
        ground.pose.position = sub(member.floor.shape.pose.position, owed)


def keep_to_floor(pile: pointer[Pile], member: pointer[PileMember]) -> None:
    """It comes down as if it had walked where it was pushed, unless that would be into its pusher."""
    settings, mover = address(member.character.settings), declare(Mover)
    cosine = settings.cos_max_slope
    gradient = min(sqrt(1 - cosine * cosine) / cosine, MAX_FOLLOWED_GRADIENT)
    reach = settings.snap + gradient * abs(dot(member.pushed, settings.side)) + norm(member.detoured)
    open_member(address(mover), pile, member)
    mover.settings = settings
    set_footing(address(mover), member.floor, Vec(0, 0))
    landing = Landing(no_hit(), WALL, Vec(0, 0))
    has_landed: bint = not is_blocked(address(mover)) and land_within(address(mover), reach, address(landing))
    if not has_landed and is_held_off_floor(address(mover), member.floor, reach):
        has_landed = snap_to_floor(address(mover), 2 * reach, 0).hit.body != NULL and land_within(
            address(mover), 0, address(landing)
        )
    if has_landed and not overlaps_driver(pile, address(mover.shape)):
        if not same_vector(mover.shape.pose.position, member.body.shape.pose.position):
            put_member(pile, member, mover.shape.pose.position)
            refresh_index(pile.trial)
        alone = lone_obstacle(address(member.floor))
        floor = member.floor if rests_on(address(mover.shape), address(alone), settings.up) else landing.hit.body
        member.character.ground = ground_at(address(mover), address(landing), floor)
    close_on_trial(pile.trial, address(mover))


def is_held_off_floor(mover: pointer[Mover], floor: pointer[Body], reach: float) -> bool:
    """Whether a clear character is within reach of its floor, so that it must rest on its pusher, and can slide off."""
    alone, sweep = lone_obstacle(address(floor)), declare(ShapeCast)
    down = Path(negated(mover.settings.up), reach)
    return not is_blocked(mover) and first_hit(address(mover.shape), address(alone), down, address(sweep))


def overlaps_driver(pile: pointer[Pile], shape: pointer[PosedShape]) -> bool:
    driver = part = member_at(pile, DRIVER).body
    while part != NULL and not overlaps_body(shape, part):
        part = next_enabled_part(driver, part)
    return part is not NULL
