"""A leg of a slide that runs into a body that gives way."""

from __future__ import annotations

import cython
from cython import NULL, address, bint, declare, pointer
from cython.cimports.abut._kernel.base.tolerances import TOLERANCE
from cython.cimports.abut._kernel.base.vec import Vec, norm, scaled
from cython.cimports.abut._kernel.cast.shape_cast import ShapeCast, first_hit
from cython.cimports.abut._kernel.character.displacement import drive_over_steps, finish_drive, overlaps_driver
from cython.cimports.abut._kernel.character.riding import carry_passengers
from cython.cimports.abut._kernel.mover.mover import (
    NOTHING_GIVES,
    Mover,
    character_of,
    commit_position,
    is_blocked,
    is_listed,
    is_pushable_in,
    mover_open,
    select_nearby,
)
from cython.cimports.abut._kernel.mover.push_out import leave_blockers
from cython.cimports.abut._kernel.mover.trial import change_at, close_on_trial, note_jammed, refresh_index, take_back
from cython.cimports.abut._kernel.pile.members import join_pile, pile_close, pile_open
from cython.cimports.abut._kernel.pile.pile import NO_MEMBER, Pile, member_at
from cython.cimports.abut._kernel.pile.placing import put_member
from cython.cimports.abut._kernel.shape.body import Body
from cython.cimports.abut._kernel.shape.compound import body_root, has_parts


def push_ahead(mover: pointer[Mover], sweep: pointer[ShapeCast]) -> float:
    """Drives the pile ahead along the leg of a sweep that has hit, and gives the share of the leg that the mover went.

    It gives NOTHING_GIVES instead if a blocker that stands firm is met first, or as soon. The sweep is then that one's.
    Bodies that jam stand firm for the rest of the move, so a leg that gains no ground is not tried twice.
    """
    body, path, jammed = sweep.hit.body, sweep.path, address(mover.trial.jammed)
    if meets_firm_blocker(mover, sweep):
        return NOTHING_GIVES
    free_sunken(mover, body_root(body))
    pile, known = declare(Pile), jammed.count
    pile_open(address(pile), mover.trial, mover, scaled(path.direction, path.length))
    pile.takes_layers = True
    drive_over_steps(address(pile))
    mover.shape.pose.position = mover.body.shape.pose.position
    for index in range(1, pile.members.count if pile.time < 1 else 0):
        if member_at(address(pile), index).is_jammed:
            note_jammed(mover.trial, member_at(address(pile), index).body)
    if pile.time * path.length <= TOLERANCE and jammed.count == known:
        note_jammed(mover.trial, body)
    finish_push(address(pile))
    pile_close(address(pile))
    select_nearby(mover, 0)
    commit_position(mover, mover.shape.pose.position)
    return 1 if mover.trial.failed or jammed.failed else pile.time


def meets_firm_blocker(mover: pointer[Mover], sweep: pointer[ShapeCast]) -> bool:
    """Leaves only the firm blockers selected, since the next leg may lead into a body that has yet to be shoved."""
    is_firm: bint = not may_give_way(mover, sweep.hit.body)
    kept: cython.Py_ssize_t = 0
    for index in range(mover.obstacles.count):
        if not may_give_way(mover, mover.obstacles.bodies[index]):
            mover.obstacles.bodies[kept] = mover.obstacles.bodies[index]
            kept += 1
    mover.obstacles.count = kept
    if is_firm:
        return True
    firm = declare(ShapeCast)
    first_hit(address(mover.shape), address(mover.obstacles), sweep.path, address(firm))
    if firm.hit.distance > sweep.hit.distance + TOLERANCE:
        return False
    sweep[0] = firm
    return True


def free_sunken(pusher: pointer[Mover], body: pointer[Body]) -> None:
    """A body that starts inside blockers leaves them first, as in a move of its own. A character does so itself."""
    mover, pile = declare(Mover), declare(Pile)
    mover_open(address(mover), pusher.store, body)
    mover.trial = pusher.trial
    if character_of(pusher.trial, body) == NULL and is_blocked(address(mover)):
        pile_open(address(pile), pusher.trial, pusher, Vec(0, 0))
        is_freed: bint = leave_blockers(address(mover)) and not overlaps_driver(address(pile), address(mover.shape))
        if is_freed and join_pile(address(pile), body, Vec(0, 0)) != NO_MEMBER:
            put_member(address(pile), member_at(address(pile), body.member), mover.shape.pose.position)
            refresh_index(pusher.trial)
            finish_push(address(pile))
        pile_close(address(pile))
    close_on_trial(pusher.trial, address(mover))


def may_give_way(mover: pointer[Mover], body: pointer[Body]) -> bool:
    return is_pushable_in(mover.trial, body) and not is_listed(address(mover.trial.jammed), body_root(body))


def finish_push(pile: pointer[Pile]) -> None:
    finish_drive(pile)
    for index in range(1, pile.members.count):
        member = member_at(pile, index)
        is_shoved: bint = member.is_hit or member.floor == NULL or norm(member.pushed) > TOLERANCE
        if member.change >= 0 and is_shoved and (has_parts(member.body) or is_pushable_in(pile.trial, member.body)):
            change_at(pile.trial, member.change).is_shove = True
    kept = pile.trial.changes.count
    carry_passengers(pile.trial, address(pile.passengers))
    # No ride sees a driver that does not block. One that would end inside it is left to the rider's own move.
    if pile.trial.changes.count > kept and is_blocked(pile.driver):
        take_back(pile.trial, kept)
