"""An undo log of poses, for a call that must move some bodies before it knows whether it can finish."""

from __future__ import annotations

import cython
from cython import NULL, address, cast, declare, pointer, sizeof
from cython.cimports.abut._kernel.base.buffer import Buffer, buffer_append
from cython.cimports.abut._kernel.crowd.pose_log import LoggedPose
from cython.cimports.abut._kernel.shape.body import Body
from cython.cimports.abut._kernel.store.attachment import store_of
from cython.cimports.abut._kernel.store.body_store import BodyStore, mark_dirty


def log_pose(log: pointer[Buffer], body: pointer[Body]) -> None:
    """Notes all that moving a body would change, in it and in its descendants. If the log fails, it must not move."""
    entry = declare(LoggedPose)
    entry.body, entry.pose, entry.angle, entry.placements = body, body.shape.pose, body.angle, body.placements
    entry.flight, entry.since_move, entry.one_way_floor = body.flight, body.since_move, body.one_way_floor
    if body.attached:
        entry.offset = body.link.offset
        child = body.link.first_child
        while child != NULL:
            log_pose(log, child)
            child = child.link.next_sibling
    buffer_append(log, address(entry), sizeof(LoggedPose))


def undo_poses(log: pointer[Buffer], store: pointer[BodyStore]) -> None:
    """The latest first, so that a body that was logged twice ends as it began. `store` holds the unattached bodies."""
    index: cython.Py_ssize_t
    for index in range(log.count - 1, -1, -1):
        entry = address(cast(pointer[LoggedPose], log.items)[index])
        body = entry.body
        body.shape.pose, body.angle, body.placements = entry.pose, entry.angle, entry.placements
        body.flight, body.since_move, body.one_way_floor = entry.flight, entry.since_move, entry.one_way_floor
        own_store = store
        if body.attached:
            body.link.offset = entry.offset
            own_store = store_of(body)
        if own_store != NULL:
            mark_dirty(own_store, body)
