"""A turn that shoves bodies out of its way.

The turn goes freely until it meets one, and then in strides. For each stride the body is turned first, and the pile
is driven out of it as characters are out of a blocker that has moved. A stride that jams is undone and shortened.
"""

from __future__ import annotations

import cython
from cython import NULL, address, bint, declare, pointer
from cython.cimports.abut._kernel.base.buffer import Buffer
from cython.cimports.abut._kernel.base.tolerances import EPSILON
from cython.cimports.abut._kernel.base.vec import Vec, aabb_union, clamped
from cython.cimports.abut._kernel.broadphase.bvh_query import append_body, bodies_in, query_aabb
from cython.cimports.abut._kernel.character.displacement import drive_over_steps
from cython.cimports.abut._kernel.mover.body_turn import free_rotation, turn_body, turning_radius
from cython.cimports.abut._kernel.mover.mover import Mover, is_blocked, is_listed, is_pushable_in, select_nearby
from cython.cimports.abut._kernel.mover.slide import MAX_LEGS
from cython.cimports.abut._kernel.mover.trial import refresh_index, take_back
from cython.cimports.abut._kernel.overlap.classify import overlaps_body
from cython.cimports.abut._kernel.pile.members import gives_way, join_pile, pile_close, pile_open
from cython.cimports.abut._kernel.pile.pile import NO_MEMBER, Pile, member_of
from cython.cimports.abut._kernel.pushing.push_ahead import finish_push
from cython.cimports.abut._kernel.shape.compound import body_root
from cython.cimports.abut._kernel.shape.posed_shape import Pose, frame_aabb
from cython.cimports.abut._kernel.store.attachment import pose_changed
from cython.cimports.abut._kernel.store.body_store import is_member

# Degrees. Over so little, a point of the turning body goes nearly straight.
PUSHING_STRIDE = declare(cython.double, 4)
# Each jam at least halves the stride, so this many leave the body Touching whatever will not give way.
MAX_JAMS = declare(cython.int, 24)


def turn_and_push(mover: pointer[Mover], degrees: float, slip: float) -> float:
    """`turn_body` for a mover that pushes. Its own body is as it was afterwards."""
    if is_blocked(mover):
        return 0
    body = mover.body
    angle, pose = body.angle, body.shape.pose
    turned: float = free_rotation(mover, angle, degrees)
    stride: float = PUSHING_STRIDE
    jams: cython.int = 0
    strides: cython.int = 0
    while turned != degrees and jams < MAX_JAMS and strides < MAX_LEGS and not mover.trial.failed:
        before, rest = mover.shape.pose, degrees - turned
        wanted = rotation_past_pushable(mover, angle + turned, clamped(rest, -stride, stride))
        if abs(wanted) <= EPSILON:
            mover.shape.pose = before
            break
        share = push_turned(mover, angle + turned + wanted, address(before))
        if share == 1:
            turned = degrees if wanted == rest else turned + wanted
            stride = min(2 * stride, PUSHING_STRIDE)
        else:
            mover.shape.pose, stride = before, abs(wanted) * min(share, 0.5)
            jams += 1
        pose_turning_body(mover, angle + turned)
        turned = turn_on(mover, angle, turned, degrees, 0)
        strides += 1
    turned = turn_on(mover, angle, turned, degrees, slip)
    body.angle, body.shape.pose = angle, pose
    pose_changed(mover.store if is_member(mover.store, body) else NULL, body)
    return turned


def turn_on(mover: pointer[Mover], angle: float, turned: float, degrees: float, slip: float) -> float:
    """Turns on as far as it can without a push, and gives the whole turn from `angle` by then."""
    gained = turn_body(mover, angle + turned, degrees - turned, slip)
    return degrees if gained == degrees - turned else turned + gained


def rotation_past_pushable(mover: pointer[Mover], angle: float, degrees: float) -> float:
    """Turns the mover as far as the blockers that stand firm allow."""
    passed_count = mover.passed.count
    select_nearby(mover, turning_radius(mover) * abs(degrees) / 32)
    for index in range(mover.obstacles.count):
        if is_pushable_in(mover.trial, mover.obstacles.bodies[index]):
            append_body(address(mover.passed), mover.obstacles.bodies[index])
    turned = free_rotation(mover, angle, degrees)
    mover.passed.count = passed_count
    return turned


def pose_turning_body(mover: pointer[Mover], angle: float) -> None:
    mover.body.angle, mover.body.shape.pose = angle, mover.shape.pose
    pose_changed(mover.store if is_member(mover.store, mover.body) else NULL, mover.body)
    refresh_index(mover.trial)


def push_turned(mover: pointer[Mover], angle: float, before: pointer[Pose]) -> float:
    """For a mover that has just turned to `angle`. Gives the share of the stride that there is room for."""
    pile, kept, earlier = declare(Pile), mover.trial.changes.count, mover.shape
    earlier.pose = before[0]
    pose_turning_body(mover, angle)
    pile_open(address(pile), mover.trial, mover, Vec(0, 0))
    pile.takes_layers, pile.turned_from = True, before
    area = aabb_union(frame_aabb(address(earlier)), frame_aabb(address(mover.shape)))
    query_aabb(mover.store, area, address(mover.trial.pushable), address(pile.near))
    mover.selected.count = 0
    for index in range(pile.near.count):
        body = bodies_in(address(pile.near))[index]
        if overlaps_body(address(earlier), body):
            append_body(address(mover.selected), body)
        elif member_of(address(pile), body) == NO_MEMBER and gives_way(address(pile), body):
            join_pile(address(pile), body_root(body), Vec(0, 0))
    has_room: bint = drive_over_steps(address(pile)) and not overlaps_newly(address(pile), address(mover.selected))
    if has_room:
        finish_push(address(pile))
    else:
        pile.time = min(pile.time, 0.5)
        take_back(mover.trial, kept)
    pile_close(address(pile))
    return pile.time


def overlaps_newly(pile: pointer[Pile], overlapped: pointer[Buffer]) -> bool:
    """Whether the driver is inside a pushable body, other than those that it `overlapped` before the stride."""
    shape = address(pile.driver.shape)
    query_aabb(pile.trial.store, frame_aabb(shape), address(pile.trial.pushable), address(pile.near))
    for index in range(pile.near.count):
        body = bodies_in(address(pile.near))[index]
        is_solid: bint = is_pushable_in(pile.trial, body) and not body.is_one_way
        if is_solid and overlaps_body(shape, body) and not is_listed(overlapped, body):
            return True
    return False
