"""Posing many bodies at once."""

from __future__ import annotations

import cython
from cython import NULL, address, cast, declare, pointer
from cython.cimports.abut._kernel.base.threads import BODIES_PER_THREAD, part_start, parts_for, run_parts
from cython.cimports.abut._kernel.base.tolerances import MAX_COORDINATE
from cython.cimports.abut._kernel.base.trig import rotation_of, rotations_of
from cython.cimports.abut._kernel.base.vec import Vec
from cython.cimports.abut._kernel.broadphase.batch_pose import BatchPlacement, BatchPose, RunOfAngles, checked_again
from cython.cimports.abut._kernel.broadphase.bulk_refresh import RUN, finish_refresh, refresh_run
from cython.cimports.abut._kernel.broadphase.bvh_update import refresh_dirty
from cython.cimports.abut._kernel.shape.body import Bodies
from cython.cimports.abut._kernel.store.attachment import pose_changed, store_of
from cython.cimports.abut._kernel.store.body_store import BodyStore, mark_dirty, note_changes
from cython.cimports.abut._kernel.store.fetching import fetch_body, fetch_geometry
from cython.cimports.abut._kernel.store.last_move import note_part_changing, note_placing, note_reshaping
from cython.cimports.libc.float import DBL_MAX


def place_in_store(poses: pointer[BatchPose], store: pointer[BodyStore]) -> bool:
    """Refreshes each body's lane while it is in the cache. False, with nothing placed, if memory ran out."""
    if not refresh_dirty(store):
        return False
    place_all(poses, store, parts_for(poses.count, BODIES_PER_THREAD, store.threads))
    note_changes(store, poses.bodies, poses.count)
    return True


def place_marked(poses: pointer[BatchPose]) -> None:
    """For bodies in any stores or none, which the caller has marked dirty."""
    place_all(poses, cast(pointer[BodyStore], NULL), 1)


def place_all(poses: pointer[BatchPose], store: pointer[BodyStore], parts: cython.int) -> None:
    placement = declare(BatchPlacement)
    placement.poses, placement.refresh.store = poses[0], store
    run_parts(place_part, address(placement), parts)
    if store != NULL:
        finish_refresh(address(placement.refresh), cast(cython.int, poses.count), parts)
    for part in range(parts):
        if placement.met_attached[part]:
            place_attached(poses)
            return


def place_part(context: cython.p_void, part: cython.int, parts: cython.int) -> None:
    """The store's dirty list is empty, so it has room for an entry for each row."""
    placement = cast(pointer[BatchPlacement], context)
    poses, store = placement.poses, placement.refresh.store
    first, stop = part_start(poses.count, part, parts), part_start(poses.count, part + 1, parts)
    met_attached: cython.bint = False
    left_dirty: cython.int = 0
    end = first
    while end < stop:
        start, end = end, min(end + RUN, stop)
        for index in range(start, end):
            fetch_body(poses.bodies[min(index + RUN, stop - 1)])
            fetch_geometry(poses.bodies[index])
            if poses.bodies[index].attached:
                met_attached = True
            else:
                place_body(address(poses), index)
        run, count = address(poses.bodies[start]), cast(cython.int, end - start)
        if poses.angles != NULL:
            rotate_bodies(run, count)
        if store != NULL:
            left_dirty += refresh_run(store, run, count, address(store.dirty_slots[first + left_dirty]))
    placement.met_attached[part], placement.refresh.left_dirty[part] = met_attached, left_dirty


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
    run = declare(RunOfAngles)
    for index in range(count):
        run.angles[index] = bodies[index].angle
    rotations_of(address(run.angles[0]), address(run.rotations[0]), count)
    for index in range(count):
        bodies[index].shape.pose.rotation = run.rotations[index]


def place_body(poses: pointer[BatchPose], index: cython.Py_ssize_t) -> None:
    body = poses.bodies[index]
    if poses.angles != NULL and poses.angles[index] != body.angle:
        note_reshaping(body)
    if poses.positions != NULL:
        note_placing(body)
        position = poses.positions[index]
        body.shape.pose.position = Vec(
            checked_again(position.x, MAX_COORDINATE), checked_again(position.y, MAX_COORDINATE)
        )
        body.placements += 1
    if poses.angles != NULL:
        body.angle = checked_again(poses.angles[index], DBL_MAX)
    if poses.enabled != NULL:
        note_part_changing(body)
        body.enabled = poses.enabled[index] != 0
