"""Posing many bodies at once."""

from __future__ import annotations

import cython
from cython import NULL, address, cast, declare, pointer
from cython.cimports.abut._kernel.base.threads import BODIES_PER_THREAD, part_start, parts_for, run_parts
from cython.cimports.abut._kernel.base.tolerances import MAX_COORDINATE
from cython.cimports.abut._kernel.base.trig import rotation_of, rotations_of
from cython.cimports.abut._kernel.base.vec import Vec, clamped
from cython.cimports.abut._kernel.broadphase.attachment import pose_changed, store_of
from cython.cimports.abut._kernel.broadphase.batch_pose import RUN, AngleRun, BatchPose, PartFlags
from cython.cimports.abut._kernel.broadphase.body_store import BodyStore, mark_dirty, note_changes
from cython.cimports.abut._kernel.broadphase.bvh_update import (
    REFRESHED,
    close_up_dirty,
    refit_moving,
    refresh_dirty,
    refresh_lane,
)
from cython.cimports.abut._kernel.broadphase.fetching import fetch_body, fetch_geometry
from cython.cimports.abut._kernel.shape.body import Bodies
from cython.cimports.libc.float import DBL_MAX


def place_in_store(poses: pointer[BatchPose], store: pointer[BodyStore]) -> bool:
    """Refreshes each body's lane while it is in the cache. False, with nothing placed, if memory ran out."""
    if not refresh_dirty(store):
        return False
    poses.store = store
    place_all(poses, parts_for(poses.count, BODIES_PER_THREAD, store.threads))
    note_changes(store, poses.bodies, poses.count)
    return True


def place_marked(poses: pointer[BatchPose]) -> None:
    """For bodies in any stores or none, which the caller has marked dirty."""
    place_all(poses, 1)


def place_all(poses: pointer[BatchPose], parts: cython.int) -> None:
    skipped = declare(PartFlags)
    poses.skipped = address(skipped)
    run_parts(place_part, poses, parts)
    if poses.store != NULL:
        poses.store.dirty_count = cast(cython.int, poses.count)
        close_up_dirty(poses.store)
        refit_moving(poses.store)
    for part in range(parts):
        if skipped.flags[part]:
            place_attached(poses)
            return


def place_part(context: cython.p_void, part: cython.int, parts: cython.int) -> None:
    """Goes in runs that stay in the cache. One body's steps wait on each other, but those of a run overlap."""
    poses = cast(pointer[BatchPose], context)[0]
    stop = part_start(poses.count, part + 1, parts)
    end = part_start(poses.count, part, parts)
    skipped: cython.bint = False
    while end < stop:
        start, end = end, min(end + RUN, stop)
        for index in range(start, end):
            fetch_body(poses.bodies[min(index + RUN, stop - 1)])
            fetch_geometry(poses.bodies[index])
            if poses.bodies[index].attached:
                skipped = True
            else:
                place_body(address(poses), index)
        if poses.angles != NULL:
            rotate_bodies(address(poses.bodies[start]), cast(cython.int, end - start))
        if poses.store != NULL:
            refresh_run(address(poses), start, end)
    poses.skipped.flags[part] = skipped


def refresh_run(poses: pointer[BatchPose], start: cython.Py_ssize_t, end: cython.Py_ssize_t) -> None:
    """The dirty list was empty, so each row has an entry of it to itself."""
    for index in range(start, end):
        body = poses.bodies[index]
        poses.store.dirty_slots[index] = REFRESHED if refresh_lane(poses.store, body) else body.slot


def place_attached(poses: pointer[BatchPose]) -> None:
    """One generation at a time, parents first, so that each row ends where it was told and the others follow."""
    depth: cython.int = 0
    deepest: cython.int = 0
    while depth <= deepest:
        for index in range(poses.count):
            body = poses.bodies[index]
            if not body.attached:
                continue
            deepest = max(deepest, body.link.depth)
            if body.link.depth != depth:
                continue
            place_body(poses, index)
            body.shape.pose.rotation = rotation_of(body.angle)
            if poses.positions != NULL or poses.angles != NULL:
                pose_changed(store_of(body), body)
            elif store_of(body) != NULL:
                mark_dirty(store_of(body), body)
        depth += 1


def rotate_bodies(bodies: Bodies, count: cython.int) -> None:
    run = declare(AngleRun)
    for index in range(count):
        run.angles[index] = bodies[index].angle
    rotations_of(address(run.angles[0]), address(run.rotations[0]), count)
    for index in range(count):
        bodies[index].shape.pose.rotation = run.rotations[index]


def place_body(poses: pointer[BatchPose], index: cython.Py_ssize_t) -> None:
    """The values were checked; clamping keeps out what another thread may have written into the arrays since."""
    body = poses.bodies[index]
    if poses.positions != NULL:
        position = poses.positions[index]
        body.shape.pose.position = Vec(
            clamped(position.x, -MAX_COORDINATE, MAX_COORDINATE), clamped(position.y, -MAX_COORDINATE, MAX_COORDINATE)
        )
        body.placements += 1
    if poses.angles != NULL:
        body.angle = clamped(poses.angles[index], -DBL_MAX, DBL_MAX)
    if poses.enabled != NULL:
        body.enabled = poses.enabled[index] != 0
