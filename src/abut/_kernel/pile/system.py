"""The planes of one round: those of the contacts, and those that keep members to a floor or to a line."""

from __future__ import annotations

import cython
from cython import NULL, address, bint, cast, pointer, sizeof
from cython.cimports.abut._kernel.base.buffer import buffer_reserve
from cython.cimports.abut._kernel.base.tolerances import EPSILON, TOLERANCE
from cython.cimports.abut._kernel.base.vec import (
    Vec,
    cross,
    dot,
    negated,
    norm,
    perpendicular,
    same_vector,
    scaled,
    sub,
    unit,
)
from cython.cimports.abut._kernel.pile.members import pile_failed
from cython.cimports.abut._kernel.pile.pile import (
    DRIVER,
    Pile,
    PileContact,
    PileMember,
    contact_at,
    member_at,
    member_of,
    whole_ride,
)
from cython.cimports.abut._kernel.pile.planes import FIXED, ContactPlane, Group, Limit


def pose_system(pile: pointer[Pile]) -> bool:
    """For the span of the round. False if memory ran out."""
    system = address(pile.system)
    if not buffer_reserve(address(pile.groups), pile.members.count, sizeof(Group)):
        return False
    system.groups, system.group_count = cast(pointer[Group], pile.groups.items), cast(cython.int, pile.members.count)
    pile.planes.count = 0
    for index in range(pile.contacts.count):
        contact = contact_at(pile, index)
        rate = dot(contact.normal, contact.motion) * pile.span
        append_plane(pile, contact.other, contact.member, contact.normal, contact.gap, rate)
    for index in range(pile.members.count):
        member_at(pile, index).keeps_to_floor = stands_on_still_ground(member_at(pile, index))
    for index in range(pile.contacts.count):
        read_contact(pile, contact_at(pile, index))
    place: cython.int
    system.groups[FIXED].guess = Vec(0, 0)
    for place in range(1, system.group_count):
        pose_group(pile, place)
    buffer_reserve(address(pile.limits), pile.planes.count, sizeof(Limit))
    system.planes, system.plane_count = (
        cast(pointer[ContactPlane], pile.planes.items),
        cast(cython.int, pile.planes.count),
    )
    system.limits = cast(pointer[Limit], pile.limits.items)
    return not pile_failed(pile)


def append_plane(
    pile: pointer[Pile], back: cython.int, front: cython.int, normal: Vec, gap: float, rate: float
) -> None:
    if buffer_reserve(address(pile.planes), pile.planes.count + 1, sizeof(ContactPlane)):
        plane = address(cast(pointer[ContactPlane], pile.planes.items)[pile.planes.count])
        plane.back, plane.front, plane.normal, plane.gap, plane.rate = back, front, normal, gap, rate
        pile.planes.count += 1


def stands_on_still_ground(member: pointer[PileMember]) -> bool:
    """Such a character is pushed along its floor, and never up. Others may be squeezed upward."""
    return member.floor != NULL and member.carrier == DRIVER and same_vector(member.own, Vec(0, 0))


def read_contact(pile: pointer[Pile], contact: pointer[PileContact]) -> None:
    meet_floor(pile, contact.member, contact.normal, contact)
    meet_floor(pile, contact.other, negated(contact.normal), contact)
    settings = pile.driver.settings if pile.takes_layers else NULL
    if settings != NULL and contact.member == DRIVER and contact.other != DRIVER:
        # A walker shoves sideways, so a ball that it meets above or below its middle is not lifted.
        sideways = dot(contact.normal, settings.side)
        if abs(dot(contact.normal, settings.up)) > EPSILON and sideways * dot(pile.motion, settings.side) < 0:
            toward = scaled(settings.side, 1 if sideways > 0 else -1)
            rate = dot(toward, contact.motion) * pile.span
            append_plane(pile, contact.other, DRIVER, toward, contact.gap / abs(sideways), rate)


def meet_floor(pile: pointer[Pile], index: cython.int, normal: Vec, contact: pointer[PileContact]) -> None:
    """A character may leave the line of its floor for another floor that it meets, or for a member that rises."""
    member = member_at(pile, index)
    if index == DRIVER or not member.keeps_to_floor:
        return
    if dot(normal, member.character.settings.up) >= member.character.settings.cos_max_slope:
        if DRIVER in (contact.member, contact.other):
            is_own: bint = abs(cross(normal, member.character.ground.normal)) <= TOLERANCE
            member.keeps_to_floor = is_own and same_vector(contact.motion, Vec(0, 0))
        else:
            under = member_at(pile, contact.other if contact.member == index else contact.member)
            member.keeps_to_floor = dot(under.lead, member.character.settings.up) <= EPSILON


def pose_group(pile: pointer[Pile], index: cython.int) -> None:
    member, group = member_at(pile, index), address(pile.system.groups[index])
    if member.floor == NULL and member.body.attached and member.body.link.parent != NULL:
        member.carrier = max(member_of(pile, member.body.link.parent), DRIVER)
    group.own, group.carrier, group.guess = (
        scaled(member.own, pile.span),
        member.carrier,
        scaled(member.lead, pile.span),
    )
    if member.has_goal and not pile.is_paused:
        group.own = scaled(sub(member.goal, member.body.shape.pose.position), pile.span / (1 - pile.time))
    if not same_vector(member.detour, Vec(0, 0)):
        group.own = member.detour
        if pile.is_on_rails:
            lay_rails(pile, index, member.detour)
    elif member.is_crushed:
        ride = whole_ride(pile, member)
        lay_rails(pile, index, ride)
        append_plane(pile, FIXED, index, unit(ride), 0, 0)
        append_plane(pile, FIXED, index, negated(unit(ride)), norm(ride) * pile.span, 0)
    elif member.keeps_to_floor:
        append_plane(pile, FIXED, index, negated(member.character.ground.normal), 0, 0)
    elif pile.is_on_rails and not pile.is_paused:
        lay_rails(pile, index, member.lead)


def lay_rails(pile: pointer[Pile], index: cython.int, direction: Vec) -> None:
    across = perpendicular(unit(direction))
    append_plane(pile, FIXED, index, across, 0, 0)
    append_plane(pile, FIXED, index, negated(across), 0, 0)
