"""Attached bodies: a forest of transforms, in which children are posed as soon as their parent is.

Every body always holds its own world pose, so no query needs to know of attachments. A child's pose is its offset
under its parent's pose, exactly after the parent has changed, and within rounding after the child itself has.
"""

from __future__ import annotations

import cython
from cython import NULL, address, bint, cast, pointer
from cython.cimports.abut._kernel.base.tolerances import MAX_COORDINATE
from cython.cimports.abut._kernel.base.trig import rotation_of
from cython.cimports.abut._kernel.base.vec import Vec, clamped
from cython.cimports.abut._kernel.shape.body import Bodies, Body, Link, Offset
from cython.cimports.abut._kernel.shape.compound import root_in_store
from cython.cimports.abut._kernel.shape.posed_shape import to_local, to_world
from cython.cimports.abut._kernel.store.attachment import (
    FOLLOWERS_BUSY,
    FOLLOWERS_INSIDE,
    FOLLOWERS_OUTSIDE,
    store_of,
)
from cython.cimports.abut._kernel.store.body_store import BodyStore, mark_dirty, note_change
from cython.cimports.libc.float import DBL_MAX, DBL_MIN
from cython.cimports.libc.math import copysign
from cython.cimports.libc.stdint import int64_t, uint8_t


def update_family(body: pointer[Body]) -> None:
    """After a body was given a pose: it follows its parent from there, and its descendants follow it."""
    if body.link.parent != NULL:
        measure_offset(body)
    pose_children(body)


def pose_children(parent: pointer[Body]) -> None:
    child = parent.link.first_child
    while child != NULL:
        follow_parent(child)
        child = child.link.next_sibling


def follow_parent(child: pointer[Body]) -> None:
    """Poses a child from its offset, and then its own descendants."""
    pose = address(child.shape.pose)
    position, angle = followed_position(child), followed_angle(child)
    if position.x != pose.position.x or position.y != pose.position.y:
        pose.position = position
        child.placements += 1
    if angle != child.angle:
        child.angle = angle
        pose.rotation = rotation_of(angle)
    pose.scale = followed_scale(child)
    if store_of(child) != NULL:
        mark_dirty(store_of(child), child)
    pose_children(child)


def measure_offset(child: pointer[Body]) -> None:
    """Works out anew each part of the offset that does not give the child's pose. The other parts keep their bits."""
    pose, offset, parent = address(child.shape.pose), address(child.link.offset), child.link.parent
    position, scale = followed_position(child), followed_scale(child)
    if position.x != pose.position.x or position.y != pose.position.y:
        local = to_local(address(parent.shape.pose), pose.position)
        offset.position = Vec(finite(local.x), finite(local.y))
    if followed_angle(child) != child.angle:
        offset.angle = finite(handedness(parent) * (child.angle - parent.angle))
    if scale.x != pose.scale.x or scale.y != pose.scale.y:
        inherited = inherited_scale(child)
        offset.scale = Vec(finite(pose.scale.x / inherited.x), finite(pose.scale.y / inherited.y))


def followed_position(child: pointer[Body]) -> Vec:
    """Like the angle and the scale, it stops at the limits on what a caller may assign."""
    point = to_world(address(child.link.parent.shape.pose), child.link.offset.position)
    return Vec(clamped(point.x, -MAX_COORDINATE, MAX_COORDINATE), clamped(point.y, -MAX_COORDINATE, MAX_COORDINATE))


def followed_angle(child: pointer[Body]) -> float:
    return finite(child.link.parent.angle + handedness(child.link.parent) * child.link.offset.angle)


def followed_scale(child: pointer[Body]) -> Vec:
    inherited, own = inherited_scale(child), child.link.offset.scale
    scale = Vec(legal_scale(inherited.x * own.x), legal_scale(inherited.y * own.y))
    if child.shape.geometry.radius > 0:  # its offset may date from when it had another shape
        scale.y = copysign(scale.x, scale.y)
    return scale


def inherited_scale(child: pointer[Body]) -> Vec:
    """The parent's scale. A round child cannot be stretched, so it takes the smaller factor, with both signs."""
    scale = child.link.parent.shape.pose.scale
    if child.shape.geometry.radius > 0:
        factor = min(abs(scale.x), abs(scale.y))
        return Vec(copysign(factor, scale.x), copysign(factor, scale.y))
    return scale


def handedness(body: pointer[Body]) -> float:
    """-1 if it is mirrored, which reverses its children's angles."""
    return 1.0 if (body.shape.pose.scale.x < 0) == (body.shape.pose.scale.y < 0) else -1.0


def legal_scale(factor: float) -> float:
    return copysign(clamped(abs(factor), DBL_MIN, MAX_COORDINATE), factor)


def finite(value: float) -> float:
    return clamped(value, -DBL_MAX, DBL_MAX)


def link_bodies(child: pointer[Body], parent: pointer[Body], offset: Offset, rank: int64_t, solid: bint) -> None:
    """Makes a root the child of a body of another family, and moves nothing."""
    link = child.link
    link.parent, link.offset, link.rank, link.solid = parent, offset, rank, solid
    join_siblings(child, parent.link)
    count_outside_link(child, 1)
    take_root(child, parent.link.root, parent.link.depth + 1)
    note_relatives(child)
    note_relatives(parent)


def join_siblings(child: pointer[Body], parent: pointer[Link]) -> None:
    """The order of a body's parts settles ties between them, so it must not depend on how the body was put together."""
    link, previous = child.link, parent.last_solid_child
    while link.solid and previous != NULL and previous.link.rank > link.rank:
        previous = previous.link.previous_sibling
    if link.solid and previous == parent.last_solid_child:
        parent.last_solid_child = child
    link.previous_sibling = previous
    if previous == NULL:
        link.next_sibling, parent.first_child = parent.first_child, child
    else:
        link.next_sibling, previous.link.next_sibling = previous.link.next_sibling, child
    if link.next_sibling != NULL:
        link.next_sibling.link.previous_sibling = child


def unlink_body(child: pointer[Body]) -> None:
    """Makes a child a root, and moves nothing."""
    link, parent = child.link, child.link.parent
    count_outside_link(child, -1)
    if child == parent.link.last_solid_child:
        parent.link.last_solid_child = link.previous_sibling
    if link.previous_sibling == NULL:
        parent.link.first_child = link.next_sibling
    else:
        link.previous_sibling.link.next_sibling = link.next_sibling
    if link.next_sibling != NULL:
        link.next_sibling.link.previous_sibling = link.previous_sibling
    link.parent = link.previous_sibling = link.next_sibling = NULL
    link.solid = False
    take_root(child, child, 0)
    note_relatives(child)
    note_relatives(parent)


def take_root(body: pointer[Body], root: pointer[Body], depth: cython.int) -> None:
    body.link.root, body.link.depth = root, depth
    child = body.link.first_child
    while child != NULL:
        take_root(child, root, depth + 1)
        child = child.link.next_sibling


def note_relatives(body: pointer[Body]) -> None:
    """After it has gained or lost a parent or a child."""
    body.attached = cast(uint8_t, body.link.parent != NULL or body.link.first_child != NULL)
    if store_of(body) != NULL:
        note_change(store_of(body), body)


def change_store(body: pointer[Body], store: pointer[BodyStore]) -> None:
    """After a body with a link has joined a store, or has left one for NULL."""
    count_outside_links(body, -1)
    body.link.store = store
    count_outside_links(body, 1)


def count_outside_links(body: pointer[Body], change: cython.int) -> None:
    if body.link.parent != NULL:
        count_outside_link(body, change)
    child = body.link.first_child
    while child != NULL:
        count_outside_link(child, change)
        child = child.link.next_sibling


def count_outside_link(child: pointer[Body], change: cython.int) -> None:
    own, parents = store_of(child), store_of(child.link.parent)
    if own != parents and own != NULL:
        own.outside_links += change
    if own != parents and parents != NULL:
        parents.outside_links += change


def mark_attached(bodies: Bodies, count: cython.Py_ssize_t, marked: bint) -> None:
    for index in range(count):
        if bodies[index].attached:
            bodies[index].link.marked = marked


def height_of(body: pointer[Body]) -> cython.int:
    """The number of generations under it."""
    height: cython.int = 0
    child = body.link.first_child
    while child != NULL:
        through_child: cython.int = height_of(child) + 1
        height = max(height, through_child)
        child = child.link.next_sibling
    return height


def follower_reach(store: pointer[BodyStore], bodies: Bodies, count: cython.Py_ssize_t) -> cython.int:
    """Where the descendants of some of a store's bodies are, or of all if `bodies` is NULL. It needs the GIL.

    A solid part stands for its whole body.
    """
    reach: cython.int = FOLLOWERS_INSIDE
    if store.outside_links == 0:
        return reach
    if bodies == NULL:
        bodies, count = store.bodies, store.used
    for index in range(count):
        if bodies[index] != NULL and bodies[index].attached:
            reach = max(reach, reach_under(root_in_store(bodies[index]), store))
    return reach


def reach_under(parent: pointer[Body], store: pointer[BodyStore]) -> cython.int:
    reach: cython.int = FOLLOWERS_INSIDE
    child = parent.link.first_child
    while child != NULL:
        if store_of(child) != store:
            if store_of(child) != NULL and store_of(child).busy:
                return FOLLOWERS_BUSY
            reach = max(reach, FOLLOWERS_OUTSIDE)
        reach = max(reach, reach_under(child, store))
        child = child.link.next_sibling
    return reach


def followers_are_busy(body: pointer[Body]) -> bool:
    """Whether a descendant is in another store than the body's, which another thread is using."""
    return reach_under(body, store_of(body)) == FOLLOWERS_BUSY
