# cython: annotation_typing=False
"""What every call that moves a collider shares: setting up the kernel's move, describing it, and making it real.

Making an object can run a finalizer, which may change the world or free a collider. So a call undoes its trial and
holds every collider that the kernel named before it makes any object, and writes no pose until all are made.
"""

from __future__ import annotations

from cython import NULL, address, cast, pointer
from cython.cimports.abut._base.arguments import point_tuple
from cython.cimports.abut._kernel.base.buffer import Buffer, buffer_close, buffer_open
from cython.cimports.abut._kernel.base.tolerances import MAX_COORDINATE
from cython.cimports.abut._kernel.base.vec import Vec, same_vector
from cython.cimports.abut._kernel.broadphase.bvh_query import Filter, bodies_in
from cython.cimports.abut._kernel.character.crushing import list_holders
from cython.cimports.abut._kernel.mover.character_state import CharacterState
from cython.cimports.abut._kernel.mover.mover import (
    MoveHit,
    mover_close,
    mover_failed,
    mover_open,
)
from cython.cimports.abut._kernel.mover.sense import find_crossed
from cython.cimports.abut._kernel.mover.trial import change_at, list_shoved, trial_close, trial_open, undo_changes
from cython.cimports.abut._kernel.pushing.push_ahead import push_ahead
from cython.cimports.abut._kernel.shape.body import Body
from cython.cimports.abut._kernel.store.attachment import pose_changed
from cython.cimports.abut._objects.collider import Collider
from cython.cimports.abut._objects.filters import ignore_in
from cython.cimports.abut._objects.move_results import MoveCall
from cython.cimports.abut._objects.results import Hit, Move, new_hit

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from abut._objects.world_base import WorldBase


def find_character(body: pointer[Body]) -> pointer[CharacterState]:
    return cast(pointer[CharacterState], cast(Collider, body.owner)._character)


def open_call(
    call: pointer[MoveCall], world: WorldBase, moved: Collider, ignored: list[Collider] | None, push: int, sense: int
) -> None:
    """Unless this raises, the caller ends with `close_call`."""
    mover, trial, store = address(call.mover), address(call.trial), world._prepared()
    mover_open(mover, store, address(moved._body))
    ignore_in(address(mover.filter), store, ignored, address(call.ignored))
    trial_open(trial, mover, find_character, len(world._characters))
    call.is_undone, call.sense = False, sense
    if push != 0:
        mover.push = push_ahead
        trial.pushable = Filter(mover.body, push, False, False, False, mover.filter.ignored, mover.filter.ignored_count)
    if sense != 0:
        mover.path = address(call.path)
    buffer_open(address(call.path))
    buffer_open(address(call.crossed))
    buffer_open(address(call.pushed))
    buffer_open(address(call.stuck_in))


def close_call(call: pointer[MoveCall]) -> None:
    undo_trial(call)
    mover_close(address(call.mover))
    trial_close(address(call.trial))
    buffer_close(address(call.ignored))
    buffer_close(address(call.path))
    buffer_close(address(call.crossed))
    buffer_close(address(call.pushed))
    buffer_close(address(call.stuck_in))


def undo_trial(call: pointer[MoveCall]) -> None:
    if not call.is_undone and call.trial.changes.count > 0:
        undo_changes(address(call.trial), 0)
    call.is_undone = True


def end_trial(call: pointer[MoveCall], stuck: bool, first_own_waypoint: int, held: list[Any]) -> None:
    """Gathers the outcome, and puts the world back. `held` is a list that was made before the move."""
    mover, trial = address(call.mover), address(call.trial)
    if stuck:
        list_holders(mover, address(call.stuck_in))
    if call.sense != 0:
        find_crossed(mover, call.sense, first_own_waypoint, address(call.crossed))
    if trial.changes.count > 0:
        list_shoved(trial, address(call.pushed))
    undo_trial(call)
    if mover_failed(mover) or trial.failed or call.pushed.failed:
        raise MemoryError
    hold_hits(address(mover.hits), held)
    hold_hits(address(call.crossed), held)
    hold_bodies(address(call.stuck_in), held)
    for index in range(trial.changes.count):
        held.append(cast(object, change_at(trial, index).body.owner))
    check_position(mover.shape.pose.position, "delta")
    for index in range(trial.changes.count):
        if not change_at(trial, index).follows_parent:
            check_position(change_at(trial, index).position, "delta")


def check_position(position: Vec, name: str) -> None:
    if not (abs(position.x) <= MAX_COORDINATE and abs(position.y) <= MAX_COORDINATE):
        raise ValueError(f"{name} must keep the position within ±1e9, but leads to {point_tuple(position)}")


def hold_hits(hits: pointer[Buffer], held: list[Any]) -> None:
    if hits.failed:
        raise MemoryError
    for index in range(hits.count):
        held.append(cast(object, cast(pointer[MoveHit], hits.items)[index].body.owner))


def hold_bodies(bodies: pointer[Buffer], held: list[Any]) -> None:
    if bodies.failed:
        raise MemoryError
    for index in range(bodies.count):
        held.append(cast(object, bodies_in(bodies)[index].owner))


def describe_move(call: pointer[MoveCall], remainder: Vec, velocity: Vec, stuck: bool) -> Move:
    """After `end_trial`."""
    move = cast(Move, Move.__new__(Move))
    move._position, move._remainder, move._stuck = call.mover.shape.pose.position, remainder, stuck
    move._velocity = velocity
    move._hits, move._crossed = hits_from(address(call.mover.hits)), hits_from(address(call.crossed))
    move._pushed, move._stuck_in = colliders_in(address(call.pushed)), colliders_in(address(call.stuck_in))
    return move


def hits_from(hits: pointer[Buffer]) -> tuple[Hit, ...]:
    if hits.count == 0:
        return ()
    items = cast(pointer[MoveHit], hits.items)
    if hits.count == 1:
        return (hit_from(items),)
    return tuple([hit_from(address(items[index])) for index in range(hits.count)])


def hit_from(hit: pointer[MoveHit]) -> Hit:
    return new_hit(hit.body, hit.body_position, hit.fraction, hit.point, hit.normal)


def colliders_in(bodies: pointer[Buffer]) -> tuple[Collider, ...]:
    if bodies.count == 0:
        return ()
    if bodies.count == 1:
        return (cast(Collider, bodies_in(bodies)[0].owner),)
    return tuple([cast(Collider, bodies_in(bodies)[index].owner) for index in range(bodies.count)])


def commit_move(call: pointer[MoveCall], moved: Collider) -> None:
    """Makes the trial's changes for good, and then the mover's own; or raises, and makes none."""
    trial = address(call.trial)
    moved._body_for_pose()
    for index in range(trial.changes.count):
        cast(Collider, change_at(trial, index).body.owner)._body_for_pose()
    for index in range(trial.changes.count):
        change = change_at(trial, index)
        if not (change.follows_parent or same_vector(change.position, change.body.shape.pose.position)):
            set_position(cast(Collider, change.body.owner), change.position)
        if change.character != NULL and change.character == find_character(change.body):
            change.character.ground, change.character.ride = change.ground, change.ride
    set_position(moved, call.mover.shape.pose.position)


def set_position(collider: Collider, position: Vec) -> None:
    collider._body.shape.pose.position = position
    pose_changed(collider._store, address(collider._body))
