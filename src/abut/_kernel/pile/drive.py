"""Taking a pile through its time, in rounds.

A round solves the planes that are known, sweeps the answer, and goes as far as the first hit. The sweeps alone keep
bodies apart, so stopping after any round only shortens the drive. A round that hits something has found a plane for
the next. The drive ends when its time is spent, or when the planes leave the driver no room.
"""

from __future__ import annotations

import cython
from cython import NULL, address, bint, declare, pointer
from cython.cimports.abut._kernel.base.tolerances import EPSILON, INFINITY
from cython.cimports.abut._kernel.base.vec import (
    Aabb,
    Vec,
    aabb_union,
    add,
    clamped,
    dot,
    mul_add,
    norm,
    same_vector,
    scaled,
    sub,
)
from cython.cimports.abut._kernel.mover.trial import refresh_index
from cython.cimports.abut._kernel.pile.contacts import (
    drop_parted,
    least_slide,
    near_reach,
    pushes_too_soon,
    relative_travel,
    share_on_faces,
    shift_contact,
)
from cython.cimports.abut._kernel.pile.members import pile_failed
from cython.cimports.abut._kernel.pile.pile import DRIVER, Pile, PileMember, contact_at, member_at
from cython.cimports.abut._kernel.pile.placing import note_member, put_member
from cython.cimports.abut._kernel.pile.planes import solve_planes
from cython.cimports.abut._kernel.pile.sweeps import sweep_pile
from cython.cimports.abut._kernel.pile.system import pose_system
from cython.cimports.libc.math import ceil

# So many rounds may pass before the pile has made some way, which is this share of its size.
ROUNDS_PER_STRIDE = declare(cython.int, 12)
STRIDE_SHARE = declare(cython.double, 0.25)
# A round that the planes have held back is followed by another if it gained this share of its span.
LEAST_GAIN = declare(cython.double, 0.05)


def drive_pile(pile: pointer[Pile]) -> bool:
    """Moves the members' bodies on trial. False for a jam, which marks those that would not give way.

    A pile whose contacts keep changing goes its next stride on rails, where sweeps along one line find them all.
    """
    way = 0.0
    rounds: cython.int = 0
    pile.reach = INFINITY
    while rounds < (1 + pile.is_on_rails) * ROUNDS_PER_STRIDE and pile.time < 1 and solve_round(pile):
        sweep_pile(pile)
        choose_share(pile)
        way += advance_pile(pile)
        if pile_failed(pile) or (pile.share == 1 and pile.system.gain < LEAST_GAIN):
            break
        rounds += 1
        has_made_way: bint = way >= STRIDE_SHARE * near_reach(pile)
        if has_made_way or (rounds == ROUNDS_PER_STRIDE and not pile.is_on_rails):
            pile.is_on_rails, rounds, way = not has_made_way, 0, 0
    if pile.time < 1 and not pile_failed(pile):
        mark_jammed(pile)
    return pile.time == 1


def choose_share(pile: pointer[Pile]) -> None:
    """Lowers the share that the sweeps allow to the one that the planes stand for, and sets the next round's reach.

    The reach is short after a hit, since a plane stands for its faces only near them, and grows with each free step.
    """
    has_learnt: bint = pile.contacts.count > pile.known_contacts
    is_free: bint = pile.share == 1
    if has_learnt:
        pile.reach = min(pile.reach, near_reach(pile))
    pile.share = 0 if pile.members.count > pile.system.group_count else min(pile.share, share_on_faces(pile))
    length = pile.span * pile.pace
    shorter = max(pile.share * length, least_slide(pile))
    if pile.share > 0 and not pile.is_on_rails and (has_learnt or 8 * shorter < 7 * length) and pushes_too_soon(pile):
        pile.reach, pile.share = pile.reach if has_learnt else shorter, 0
    if is_free and pile.share > 0:
        pile.reach *= 4


def mark_jammed(pile: pointer[Pile]) -> None:
    for index in range(pile.members.count):
        member_at(pile, index).is_jammed = False
    for index in range(pile.known_contacts):
        contact = contact_at(pile, index)
        if pile.system.planes[index].is_binding:
            member_at(pile, contact.other if contact.member == DRIVER else contact.member).is_jammed = True


def take_detours(pile: pointer[Pile], on_rails: bint) -> float:
    """Pauses the drive, while each member goes as far along its detour as it can. Gives how far the farthest went."""
    pile.is_paused, pile.is_on_rails, pile.reach, way = True, on_rails, 0, 0.0
    rounds_left: cython.int = ROUNDS_PER_STRIDE
    while rounds_left > 0 and solve_round(pile):
        sweep_pile(pile)
        way += advance_pile(pile)
        rounds_left = 0 if pile.share == 1 else rounds_left - 1
    for index in range(pile.members.count):
        member_at(pile, index).detour = Vec(0, 0)
    pile.is_paused = pile.is_on_rails = False
    return way


def solve_round(pile: pointer[Pile]) -> bool:
    """Gives each member its travel, for a span in which nothing need go past the reach. False if memory ran out."""
    drop_parted(pile)
    pile.span = 1 - pile.time
    if pile.span * pile.pace > pile.reach:
        pile.span = pile.reach / pile.pace
    if not pose_system(pile):
        return False
    solve_planes(address(pile.system))
    pile.share, pile.span = 1, pile.span * pile.system.gain
    member_at(pile, DRIVER).travel = scaled(pile.motion, pile.span)
    pile.travels = Aabb(Vec(0, 0), Vec(0, 0))
    index: cython.int
    for index in range(1, pile.system.group_count):
        travel = member_at(pile, index).travel = pile.system.groups[index].shift
        pile.travels = Aabb(travel, travel) if index == 1 else aabb_union(pile.travels, Aabb(travel, travel))
    return True


def advance_pile(pile: pointer[Pile]) -> float:
    """Takes the share of the round, and gives the farthest that anything went."""
    if pile.share == 0:
        return 0
    for index in range(pile.contacts.count):
        contact = contact_at(pile, index)
        shift_contact(pile, contact, scaled(relative_travel(pile, contact), pile.share))
    elapsed = pile.span * pile.share
    pile.time = 1 if elapsed >= 1 - pile.time else pile.time + elapsed
    farthest = elapsed * pile.pace
    for index in range(pile.members.count):
        member = member_at(pile, index)
        step = scaled(member.travel, pile.share)
        if not same_vector(step, Vec(0, 0)) and note_member(pile, member):
            farthest = max(farthest, norm(step))
            account_for(pile, member, step)
            put_member(pile, member, tidied(stepped_position(member, step)))
    refresh_index(pile.trial)
    return farthest


def stepped_position(member: pointer[PileMember], step: Vec) -> Vec:
    """By Kahan's summation. Far from the origin, the rounding of many rounds would take members into each other."""
    start, owed = member.body.shape.pose.position, add(step, member.rounded_off)
    end = add(start, owed)
    member.rounded_off = sub(owed, sub(end, start))
    return end


def account_for(pile: pointer[Pile], member: pointer[PileMember], step: Vec) -> None:
    """Tells how much of a step was a detour, a ride or a push."""
    carry = scaled(member.own, pile.span * pile.share)
    if member.carrier != DRIVER:
        carry = mul_add(carry, member_at(pile, member.carrier).travel, pile.share)
    if pile.is_paused:
        member.detour, member.detoured = sub(member.detour, sub(step, carry)), add(member.detoured, sub(step, carry))
        return
    if member.floor != NULL:
        up, side = member.character.settings.up, member.character.settings.side
        carried = scaled(up, shared_part(dot(carry, up), dot(step, up)))
        carried = mul_add(carried, side, shared_part(dot(carry, side), dot(step, side)))
        member.character.ride.carried, step = add(member.character.ride.carried, carried), sub(step, carried)
    member.pushed = add(member.pushed, step)
    member.farthest = max(member.farthest, norm(member.pushed))


def shared_part(first: float, second: float) -> float:
    """How much two distances along one axis have in common."""
    return clamped(first, min(second, 0.0), max(second, 0.0))


def tidied(position: Vec) -> Vec:
    """Takes off the rounding of several rounds, so that whole numbers and their halves stay as they are."""
    near = Vec(ceil(position.x * 1024 - 0.5) / 1024, ceil(position.y * 1024 - 0.5) / 1024)
    is_x_near: bint = abs(near.x - position.x) < EPSILON / 8
    is_y_near: bint = abs(near.y - position.y) < EPSILON / 8
    return Vec(near.x + 0.0 if is_x_near else position.x, near.y + 0.0 if is_y_near else position.y)
