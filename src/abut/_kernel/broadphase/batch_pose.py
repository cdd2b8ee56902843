"""Posing many bodies at once."""

from __future__ import annotations

import cython
from cython import NULL, address, cast, declare, pointer
from cython.cimports.abut._kernel.base.simd import prefetch
from cython.cimports.abut._kernel.base.threads import BODIES_PER_THREAD, part_start, parts_for, run_parts
from cython.cimports.abut._kernel.base.tolerances import MAX_COORDINATE
from cython.cimports.abut._kernel.base.trig import rotations_of
from cython.cimports.abut._kernel.base.vec import Vec, clamped
from cython.cimports.abut._kernel.broadphase.batch_pose import RUN, AngleRun, BatchPose
from cython.cimports.abut._kernel.broadphase.body_store import MOVING, BodyStore, tree_of
from cython.cimports.abut._kernel.broadphase.bvh import tree_refit
from cython.cimports.abut._kernel.broadphase.bvh_update import close_up_dirty, refresh_dirty, refresh_lane
from cython.cimports.abut._kernel.shape.body import Bodies
from cython.cimports.libc.float import DBL_MAX


def place_in_store(poses: pointer[BatchPose], store: pointer[BodyStore]) -> bool:
    """Refreshes each body's lane while it is in the cache. False, with nothing placed, if memory ran out."""
    if not refresh_dirty(store):
        return False
    poses.store = store
    run_parts(place_part, poses, parts_for(poses.count, BODIES_PER_THREAD, store.threads))
    store.dirty_count = cast(cython.int, poses.count)
    close_up_dirty(store)
    tree_refit(tree_of(store, MOVING))
    return True


def place_part(context: cython.p_void, part: cython.int, parts: cython.int) -> None:
    poses = cast(pointer[BatchPose], context)[0]
    stop = part_start(poses.count, part + 1, parts)
    # In runs that stay in the cache. One body's steps wait on each other; a run's overlap.
    end = part_start(poses.count, part, parts)
    while end < stop:
        start, end = end, min(end + RUN, stop)
        for index in range(start, end):
            prefetch(poses.bodies[min(index + RUN, stop - 1)])
            prefetch(poses.bodies[index].shape.geometry)
            place_body(address(poses), index)
        if poses.angles != NULL:
            rotate_bodies(address(poses.bodies[start]), cast(cython.int, end - start))
        if poses.store != NULL:
            for index in range(start, end):
                body = poses.bodies[index]
                poses.store.dirty_slots[index] = -1 if refresh_lane(poses.store, body) else body.slot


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
