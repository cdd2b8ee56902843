"""Corner correction: a short side-step that takes a mover round the surface that it has hit.

A step counts only if it is free, and if going on from its end takes the mover past the plane of that surface. No step
gets past the plane of a flat wall, so a mover does not creep along one. In a corner every side is tried, so the step
does not depend on which was hit.
"""

from __future__ import annotations

import cython
from cython import NULL, address, bint, declare, pointer
from cython.cimports.abut._kernel.base.tolerances import EPSILON, GROUND_PROBE, INFINITY, MAX_CORRECTION, TOLERANCE
from cython.cimports.abut._kernel.base.vec import (
    Path,
    Vec,
    aabb_half,
    aabb_swept,
    add,
    dot,
    mul_add,
    negated,
    norm,
    path_of,
    perpendicular,
    scaled,
    sub,
    unit,
)
from cython.cimports.abut._kernel.cast.cast_hit import CastHit
from cython.cimports.abut._kernel.cast.shape_cast import ShapeCast, is_exposed
from cython.cimports.abut._kernel.mover.mover import (
    Mover,
    cast_ahead,
    commit_position,
    mark_path,
    select_nearby,
    select_obstacles,
)
from cython.cimports.abut._kernel.mover.push_out import distance_to_clear, harden_one_ways
from cython.cimports.abut._kernel.mover.slide import name_owner, slide
from cython.cimports.abut._kernel.mover.slip import SideStep, SlipSearch
from cython.cimports.abut._kernel.mover.slopes import slope_at
from cython.cimports.abut._kernel.overlap.contact_faces import ContactFaces, touching_faces
from cython.cimports.abut._kernel.overlap.drawn_slope import pixel_depth
from cython.cimports.abut._kernel.shape.posed_shape import frame_aabb

# A drawn slope that makes at least this cosine with its treads is stepped along those.
LEAST_TREAD_COSINE = declare(cython.double, 0.95)


def allow_slip(mover: pointer[Mover], slip: float) -> None:
    mover.slip, mover.side_step = slip, side_step


def side_step(mover: pointer[Mover], sweep: pointer[ShapeCast], rest: Vec, stopped: bint) -> float:
    """Takes the shortest step that counts, or as much of it as `rest` pays for. A character slips only at ceilings.

    `stopped` says that no slide is left to take in its place. The sweep's hit becomes the face that is stepped round.
    """
    if norm(rest) < EPSILON:
        return 0
    hit, search = address(sweep.hit), declare(SlipSearch)
    search.rest, search.radius = rest, sweep.pair.a.radius + sweep.pair.b.radius
    search.best = SideStep(Path(rest, INFINITY), Vec(0, 0), 0, sweep.hit)
    faces = declare(ContactFaces)
    list_other_faces(mover, hit, rest, address(faces))
    search.is_stopped = stopped or faces.count > 0
    try_face(mover, address(search), sweep.hit)
    for index in range(faces.count):
        point = add(mover.shape.pose.position, faces.items[index].point)
        try_face(mover, address(search), CastHit(hit.body, hit.distance, 0, point, faces.items[index].normal, False))
    if search.best.path.length == INFINITY:
        return 0
    sweep.hit = search.best.face
    if not sweep.hit.normal_is_final:
        select_nearby(mover, 0)
        name_owner(mover, hit)
    length: float = min(search.best.path.length, norm(rest))
    step, nudge = scaled(search.best.path.direction, length), search.best.nudge
    select_obstacles(mover, aabb_swept(frame_aabb(address(mover.shape)), add(step, nudge)))
    if not commit_position(mover, add(mover.shape.pose.position, step)):
        return 0
    if norm(nudge) > 0:
        mark_path(mover, 0)
        commit_position(mover, add(mover.shape.pose.position, nudge))
    return length + norm(nudge)


def list_other_faces(mover: pointer[Mover], hit: pointer[CastHit], rest: Vec, faces: pointer[ContactFaces]) -> None:
    """The surfaces besides the one hit that the mover is Touching, and that oppose it."""
    select_nearby(mover, 0)
    harden_one_ways(mover, negated(rest))
    touching_faces(address(mover.shape), address(mover.obstacles), faces)
    kept: cython.int = 0
    for index in range(faces.count):
        face = address(faces.items[index])
        opposes: bint = dot(face.normal, rest) < 0 and dot(face.normal, hit.normal) < 1 - TOLERANCE
        if opposes and is_exposed(address(mover.shape), address(mover.obstacles), face):
            faces.items[kept] = face[0]
            kept += 1
    faces.count = kept


def try_face(mover: pointer[Mover], search: pointer[SlipSearch], face: CastHit) -> None:
    """On a smooth mask, it takes more than a stair to get past the plane."""
    slope, forward = slope_at(mover, address(face)), unit(search.rest)
    normal = slope.normal
    if dot(normal, forward) > -EPSILON:
        return
    if mover.settings != NULL:
        forward = mover.settings.up
        if dot(normal, forward) > -mover.settings.cos_max_slope:
            return
    search.face, search.normal = face, normal
    search.depth = 1.25 * pixel_depth(face.body, normal) if slope.is_drawn else MAX_CORRECTION / 2
    if search.radius > TOLERANCE:
        # A curve has no edge to find, so the step must clear the whole of it.
        try_clearing(mover, search, scaled(forward, search.radius), perpendicular(forward))
        if search.is_stopped and search.best.path.length == INFINITY:
            try_step(mover, search, Path(perpendicular(normal), mover.slip))
            try_step(mover, search, Path(negated(perpendicular(normal)), mover.slip))
    elif dot(normal, face.normal) >= LEAST_TREAD_COSINE:
        try_clearing(mover, search, scaled(face.normal, -2 * search.depth), perpendicular(face.normal))


def try_clearing(mover: pointer[Mover], search: pointer[SlipSearch], probe: Vec, direction: Vec) -> None:
    """Sinks the mover into the surface by `probe`, and tries the step each way along `direction` that would free it."""
    _side: cython.int
    for _side in range(2):
        limit = min(mover.slip, search.best.path.length)
        bounds = aabb_swept(frame_aabb(address(mover.shape)), probe)
        select_obstacles(mover, aabb_swept(bounds, scaled(direction, limit)))
        harden_one_ways(mover, search.normal)
        length = distance_to_clear(address(mover.shape), address(mover.obstacles), probe, direction, limit)
        # On a slanted flat face, a step may free the mover just by backing it out to the face's plane.
        height = dot(mul_add(probe, direction, min(length, limit)), search.face.normal)
        if TOLERANCE < length < INFINITY and abs(height) > TOLERANCE:
            try_step(mover, search, Path(direction, length))
        direction = negated(direction)


def try_step(mover: pointer[Mover], search: pointer[SlipSearch], step: Path) -> None:
    """Keeps a step that counts, if it is the shortest so far, or is as short and gets farther.

    A step along a slanted surface may lose ground. It counts only if this very move then gets farther than it would
    have without it, so no move ends behind its start. It ends a hair round the corner, or the mover could slide back.
    """
    sweep = declare(ShapeCast)
    if cast_ahead(mover, step, address(sweep)):
        return
    start, rest, normal = mover.shape.pose.position, path_of(search.rest), search.normal
    loses_ground: bint = mover.settings == NULL and dot(step.direction, rest.direction) < -EPSILON
    if loses_ground and not search.is_stopped and is_in_gap(mover, search, step):
        return
    end, nudge = mul_add(start, step.direction, step.length), Vec(0, 0)
    if loses_ground and search.radius <= TOLERANCE:
        mover.shape.pose.position = end
        if not cast_ahead(mover, Path(negated(normal), MAX_CORRECTION), address(sweep)):
            nudge = scaled(normal, -MAX_CORRECTION)
        mover.shape.pose.position = start
    reach = mover.slip + search.radius + GROUND_PROBE + 2 * (search.depth - MAX_CORRECTION / 2)
    if loses_ground:
        reach = rest.length - step.length - norm(nudge)
    if reach <= 0:
        return
    gone = sub(look_ahead(mover, add(end, nudge), scaled(rest.direction, reach)), start)
    progress = dot(gone, rest.direction)
    if dot(gone, normal) > -search.depth or progress <= 0:
        return
    if loses_ground and progress <= dot(sub(look_ahead(mover, start, search.rest), start), rest.direction):
        return
    saving = search.best.path.length - step.length
    if saving > TOLERANCE or (saving >= -TOLERANCE and progress > search.best.progress + TOLERANCE):
        search.best = SideStep(step, nudge, progress, search.face)


def is_in_gap(mover: pointer[Mover], search: pointer[SlipSearch], step: Path) -> bool:
    """Whether the mover has come in past the other side of a gap, so that a step back would take it out again.

    That side is behind it now, and would not be after the step. It has crossed the gap in about the time that it took
    to get as far in as the step is long.
    """
    start, half = mover.shape.pose.position, aabb_half(frame_aabb(address(mover.shape)))
    crossing = step.length * dot(search.rest, search.normal) / dot(search.rest, step.direction)
    sweep = declare(ShapeCast)
    if not cast_ahead(mover, Path(search.normal, crossing + norm(search.rest) + half.x + half.y), address(sweep)):
        return False
    mover.shape.pose.position = mul_add(start, step.direction, step.length)
    is_out: bint = not cast_ahead(mover, Path(search.normal, sweep.hit.distance + GROUND_PROBE), address(sweep))
    mover.shape.pose.position = start
    return is_out


def look_ahead(mover: pointer[Mover], start: Vec, delta: Vec) -> Vec:
    """Where a slide from a free place would end, with no slip, bounce or shove. The mover is left as it was."""
    position, footing, hit_count = mover.shape.pose.position, mover.footing, mover.hits.count
    slip, path, bounce, was_looking = mover.slip, mover.path, mover.bounce, mover.is_looking
    mover.bounce.share = 0
    mover.shape.pose.position, mover.slip, mover.path, mover.is_looking = start, 0, NULL, True
    slide(mover, delta, 1)
    end = mover.shape.pose.position
    mover.shape.pose.position, mover.footing, mover.hits.count = position, footing, hit_count
    mover.slip, mover.path, mover.bounce, mover.is_looking = slip, path, bounce, was_looking
    return end
