"""Corner correction: a short side-step that takes a mover round the surface that it has hit.

A step counts only if it is free, and if going on from its end takes the mover past the plane of that surface. No step
gets past the plane of a flat wall, so a mover does not creep along one.
"""

from __future__ import annotations

import cython
from cython import NULL, address, bint, declare, pointer
from cython.cimports.abut._kernel.base.tolerances import EPSILON, GROUND_PROBE, INFINITY, MAX_CORRECTION, TOLERANCE
from cython.cimports.abut._kernel.base.vec import (
    Path,
    Vec,
    aabb_swept,
    add,
    dot,
    mul_add,
    negated,
    norm,
    path_of,
    perpendicular,
    same_direction,
    scaled,
    sub,
    unit,
)
from cython.cimports.abut._kernel.cast.shape_cast import ShapeCast
from cython.cimports.abut._kernel.mover.mover import Mover, cast_ahead, commit_position, mark_path, select_obstacles
from cython.cimports.abut._kernel.mover.push_out import distance_to_clear, harden_one_ways
from cython.cimports.abut._kernel.mover.slide import hit_at, slide
from cython.cimports.abut._kernel.mover.slip import SideStep, SlipSearch
from cython.cimports.abut._kernel.shape.posed_shape import frame_aabb


def allow_slip(mover: pointer[Mover], slip: float) -> None:
    mover.slip, mover.side_step = slip, side_step


def side_step(mover: pointer[Mover], sweep: pointer[ShapeCast], rest: Vec, stopped: bint) -> float:
    """Takes the shortest step that counts, or as much of it as `rest` pays for. A character slips only at ceilings.

    `stopped` says that no slide is left to take in its place.
    """
    normal, forward = sweep.hit.normal, unit(rest)
    if norm(rest) < EPSILON or dot(normal, forward) > -EPSILON:
        return 0
    if mover.settings != NULL:
        forward = mover.settings.up
        if dot(normal, forward) > -mover.settings.cos_max_slope:
            return 0
    search = SlipSearch(
        rest, sweep.pair.a.radius + sweep.pair.b.radius, SideStep(Path(forward, INFINITY), Vec(0, 0), 0)
    )
    if search.radius > TOLERANCE:
        # A curve has no edge to find, so the step must clear the whole of it.
        try_clearing(mover, address(search), normal, scaled(forward, search.radius), perpendicular(forward))
        if stopped and search.best.path.length == INFINITY:
            try_whole_steps(mover, address(search), normal)
    else:
        try_clearing(mover, address(search), normal, scaled(normal, -MAX_CORRECTION), perpendicular(normal))
    if search.best.path.length == INFINITY:
        return 0
    length: float = min(search.best.path.length, norm(rest))
    step, nudge = scaled(search.best.path.direction, length), search.best.nudge
    select_obstacles(mover, aabb_swept(frame_aabb(address(mover.shape)), add(step, nudge)))
    if not commit_position(mover, add(mover.shape.pose.position, step)):
        return 0
    if norm(nudge) > 0:
        mark_path(mover, 0)
        commit_position(mover, add(mover.shape.pose.position, nudge))
    return length + norm(nudge)


def try_clearing(mover: pointer[Mover], search: pointer[SlipSearch], normal: Vec, probe: Vec, direction: Vec) -> None:
    """Sinks the mover into the surface by `probe`, and tries the step each way along `direction` that would free it."""
    _side: cython.int
    for _side in range(2):
        limit = min(mover.slip, search.best.path.length)
        bounds = aabb_swept(frame_aabb(address(mover.shape)), probe)
        select_obstacles(mover, aabb_swept(bounds, scaled(direction, limit)))
        harden_one_ways(mover, normal)
        length = distance_to_clear(address(mover.shape), address(mover.obstacles), probe, direction, limit)
        if TOLERANCE < length < INFINITY:
            try_step(mover, search, normal, Path(direction, length))
        direction = negated(direction)


def try_whole_steps(mover: pointer[Mover], search: pointer[SlipSearch], normal: Vec) -> None:
    """For a round mover that is stopped dead, or is caught between two corners: the longest step along each surface."""
    other = hit_at(mover, mover.hits.count - 1).normal if mover.hits.count > 0 else normal
    _surface: cython.int
    for _surface in range(1 if same_direction(normal, other) else 2):
        try_step(mover, search, normal, Path(perpendicular(normal), mover.slip))
        try_step(mover, search, normal, Path(negated(perpendicular(normal)), mover.slip))
        normal = other


def try_step(mover: pointer[Mover], search: pointer[SlipSearch], normal: Vec, step: Path) -> None:
    """Keeps a step that counts, if it is the shortest so far, or is as short and gets farther.

    A step along a slanted surface may lose ground. It counts only if this very move then gets farther than it would
    have without it, so no move ends behind its start. It ends a hair round the corner, or the mover could slide back.
    """
    sweep = declare(ShapeCast)
    if cast_ahead(mover, step, address(sweep)):
        return
    start, rest = mover.shape.pose.position, path_of(search.rest)
    loses_ground: bint = mover.settings == NULL and dot(step.direction, rest.direction) < -EPSILON
    end, nudge = mul_add(start, step.direction, step.length), Vec(0, 0)
    if loses_ground and search.radius <= TOLERANCE:
        mover.shape.pose.position = end
        if not cast_ahead(mover, Path(negated(normal), MAX_CORRECTION), address(sweep)):
            nudge = scaled(normal, -MAX_CORRECTION)
        mover.shape.pose.position = start
    reach = rest.length - step.length - norm(nudge) if loses_ground else mover.slip + search.radius + GROUND_PROBE
    if reach <= 0:
        return
    gone = sub(look_ahead(mover, add(end, nudge), scaled(rest.direction, reach)), start)
    progress = dot(gone, rest.direction)
    if dot(gone, normal) > -MAX_CORRECTION / 2 or progress <= 0:
        return
    if loses_ground and progress <= dot(sub(look_ahead(mover, start, search.rest), start), rest.direction):
        return
    saving = search.best.path.length - step.length
    if saving > TOLERANCE or (saving >= -TOLERANCE and progress > search.best.progress + TOLERANCE):
        search.best = SideStep(step, nudge, progress)


def look_ahead(mover: pointer[Mover], start: Vec, delta: Vec) -> Vec:
    """Where a slide from a free place would end, with no slip and no shove. The mover is left as it was."""
    position, footing, hit_count = mover.shape.pose.position, mover.footing, mover.hits.count
    slip, path = mover.slip, mover.path
    mover.shape.pose.position, mover.slip, mover.path, mover.is_looking = start, 0, NULL, True
    slide(mover, delta, 1)
    end = mover.shape.pose.position
    mover.shape.pose.position, mover.footing, mover.hits.count = position, footing, hit_count
    mover.slip, mover.path, mover.is_looking = slip, path, False
    return end
