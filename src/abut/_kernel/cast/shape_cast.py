"""The first obstacle that a moving shape would sink into, and the surface that it meets there.

A pair of pieces is hit if going on would take it deeper than TOLERANCE. The hit is then placed where
their gap closed. Grazing never reaches that depth, so flush neighbours do not catch a sliding shape.
"""

from __future__ import annotations

import cython
from cython import NULL, address, cast, declare, pointer
from cython.cimports.abut._kernel.base.tolerances import (
    EPSILON,
    GROUND_PROBE,
    INFINITY,
    MAX_CORRECTION,
    MIN_OPPOSING_RATE,
    PRUNE_MARGIN,
    TOLERANCE,
    TOUCHING,
)
from cython.cimports.abut._kernel.base.vec import (
    Path,
    Vec,
    aabb_center,
    add,
    clamped,
    cross,
    dot,
    inv_rotate,
    mul_add,
    norm,
    path_of,
    rotate,
    same_direction,
    scaled,
    sub,
    unit,
)
from cython.cimports.abut._kernel.cast.cast_hit import CastHit, no_hit, precedes
from cython.cimports.abut._kernel.cast.disc_cast import MAX_CLOSED_SPAN, enter_rounded_rect
from cython.cimports.abut._kernel.cast.one_way import Footing, one_way_stops
from cython.cimports.abut._kernel.cast.one_way_ledges import sweep_ledges
from cython.cimports.abut._kernel.cast.point_on_segments import is_point, is_point_on_segment, is_segment, sweep_segment
from cython.cimports.abut._kernel.cast.shape_cast import CLEAR_START, SUNKEN_START, UNCHECKED_START, ShapeCast
from cython.cimports.abut._kernel.cast.tile_seams import fits_in_seams, sweep_seams
from cython.cimports.abut._kernel.convex.convex_cast import (
    Slabs,
    cast_interval,
    cast_slabs,
    enter_slabs,
    open_slabs,
    slabs_depth,
)
from cython.cimports.abut._kernel.convex.rounded_rect import RoundedRect, into_rect, nearest_in_rect
from cython.cimports.abut._kernel.convex.separation import separation
from cython.cimports.abut._kernel.convex.witness import touch_point
from cython.cimports.abut._kernel.midphase.cover_choice import covers_serve
from cython.cimports.abut._kernel.midphase.cover_traversal import walk_covers
from cython.cimports.abut._kernel.midphase.lanes import BY_TRAVEL
from cython.cimports.abut._kernel.midphase.lower_bounds import toi_bound
from cython.cimports.abut._kernel.midphase.nodes import Node
from cython.cimports.abut._kernel.midphase.traversal import (
    Traversal,
    bridge_seams,
    is_bridged,
    start_traversal,
    traverse,
)
from cython.cimports.abut._kernel.overlap.classify import overlaps_body, point_kind
from cython.cimports.abut._kernel.overlap.contact_faces import ContactFace, ContactFaces, pair_faces, touching_faces
from cython.cimports.abut._kernel.shape.body import Body, Obstacles, lone_obstacle
from cython.cimports.abut._kernel.shape.compound import advance_part, parts_meeting
from cython.cimports.abut._kernel.shape.piece import PiecePair, corner, is_rect
from cython.cimports.abut._kernel.shape.posed_shape import (
    DISC,
    PosedShape,
    half_size,
    is_compound,
    is_convex,
    is_mask,
    to_world,
    world_radius,
)


def first_hit(
    moving: pointer[PosedShape], obstacles: pointer[Obstacles], path: Path, sweep: pointer[ShapeCast]
) -> bool:
    """Finds the body and the distance, from a start that overlaps no solid obstacle. `resolve_normal` does the rest."""
    sweep_obstacles(moving, obstacles, path, sweep)
    if obstacles.count > 1 and fits_in_seams(moving, path.direction):
        sweep_seams(moving, obstacles, sweep)
    return sweep.hit.distance < INFINITY


def sweep_obstacles(
    moving: pointer[PosedShape], obstacles: pointer[Obstacles], path: Path, sweep: pointer[ShapeCast]
) -> None:
    """Takes each by itself."""
    sweep.path, sweep.start, sweep.hit = path, CLEAR_START, no_hit()
    stops_at_segments: cython.bint = obstacles.stop_points and is_point(moving)
    for index in range(obstacles.count):
        body = obstacles.bodies[index]
        if obstacles.heed_one_way and body.is_one_way:
            sweep_one_way(moving, obstacles, body, sweep)
        elif stops_at_segments and is_segment(address(body.shape)):
            sweep_segment(moving, obstacles, body, sweep)
        elif is_compound(moving):
            sweep_parts(moving, body, sweep)
        else:
            sweep_body(moving, body, covers_serve(moving, address(body.shape)), sweep)


def sweep_if_clear(moving: pointer[PosedShape], body: pointer[Body], path: Path, sweep: pointer[ShapeCast]) -> bool:
    """`first_hit` of two masks from any start, since their sweep meets all the pairs that overlap there.

    False if it did not sweep: for other shapes, and for a start that may be Overlapping.
    """
    other = address(body.shape)
    if not (path.length > 0 and is_mask(moving) and is_mask(other) and covers_serve(moving, other)):
        return False
    sweep.path, sweep.start, sweep.hit = path, UNCHECKED_START, no_hit()
    sweep_body(moving, body, True, sweep)
    return sweep.start != SUNKEN_START


def is_free(moving: pointer[PosedShape], obstacles: pointer[Obstacles], delta: Vec, head_start: float) -> bool:
    """Whether the mover gets farther than `head_start` along `delta`, or to its end."""
    sweep = declare(ShapeCast)
    return not first_hit(moving, obstacles, path_of(delta), address(sweep)) or sweep.hit.distance > head_start


def sweep_parts(whole: pointer[PosedShape], body: pointer[Body], sweep: pointer[ShapeCast]) -> None:
    walk = parts_meeting(whole, body)
    while advance_part(address(walk)):
        sweep_body(address(walk.shape), body, covers_serve(address(walk.shape), address(body.shape)), sweep)


def sweep_body(
    moving: pointer[PosedShape], body: pointer[Body], by_covers: cython.bint, sweep: pointer[ShapeCast]
) -> None:
    sweep.swept = body
    limit = min(sweep.path.length, sweep.hit.distance + PRUNE_MARGIN)
    traversal = declare(Traversal)
    start_traversal(address(traversal), moving, address(body.shape), sweep_bound, visit_sweep, sweep, limit)
    traversal.direction = sweep.path.direction
    if by_covers:
        if moving.geometry.shape_type == DISC and world_radius(moving) >= 4 * TOLERANCE:
            traversal.visit = visit_disc_sweep
        walk_covers(address(traversal), BY_TRAVEL)
    else:
        bridge_seams(address(traversal))
        traverse(address(traversal))


def sweep_one_way(
    moving: pointer[PosedShape], obstacles: pointer[Obstacles], body: pointer[Body], sweep: pointer[ShapeCast]
) -> None:
    if is_point_on_segment(moving, body):
        sweep_segment(moving, obstacles, body, sweep)
        return
    alone = lone_obstacle(address(body))
    own = declare(ShapeCast)
    if not first_hit(moving, address(alone), sweep.path, address(own)):
        return
    if not precedes(own.hit.distance, own.hit.overlap_distance, address(sweep.hit)):
        return
    is_clear: cython.bint = not overlaps_body(moving, body)
    if is_clear:
        resolved = own
        resolve_normal(moving, address(alone), address(resolved))
        arrived = moving[0]
        arrived.pose.position = add(moving.pose.position, resolved.pair.a.pose.position)
        hit = address(resolved.hit)
        if one_way_stops(address(arrived), obstacles, body, address(resolved.pair.b), hit.point, hit.normal):
            sweep[0] = own
            return
    # Another pair of pieces may meet by the solid side: later if the blocker has several ledges, or at the same moment.
    if not is_convex(address(body.shape)) or (is_clear and not is_convex(moving)):
        sweep_ledges(moving, obstacles, body, sweep)


def sweep_bound(traversal: pointer[Traversal], a: pointer[Node], b: pointer[Node]) -> float:
    reach = cast(pointer[ShapeCast], traversal.query).path.length
    return toi_bound(traversal, a, b, 0 if is_bridged(traversal) else -TOLERANCE, reach)


def visit_sweep(traversal: pointer[Traversal], pair: pointer[PiecePair]) -> bool:
    sweep = cast(pointer[ShapeCast], traversal.query)
    a = address(pair.a)
    b = address(pair.b)
    direction = sweep.path.direction
    slabs = declare(Slabs)
    by_slabs: cython.bint = is_rect(a) and is_rect(b) and a.radius + b.radius == 0
    if by_slabs:  # both casts share them
        open_slabs(address(slabs), a, b, direction)
        if sweep.start == UNCHECKED_START and slabs_depth(address(slabs)) > TOLERANCE / 2:
            sweep.start = SUNKEN_START
            return True
        overlap = cast_slabs(address(slabs), a, b, -TOLERANCE)
    else:
        overlap = cast_interval(a, b, direction, -TOLERANCE)
    if not (overlap.enter < overlap.leave and overlap.leave > 0 and overlap.enter < sweep.path.length):
        return False
    # A start exactly TOLERANCE deep may slide or leave.
    if overlap.enter <= 0 and dot(separation(a, b).normal, direction) >= -EPSILON:
        return False
    touch: float = enter_slabs(address(slabs)) if by_slabs else cast_interval(a, b, direction, 0).enter
    distance = clamped(touch, 0, sweep.path.length)
    # At a shallow angle, a gap of mere rounding would let the pair go some way, and round a corner.
    is_hair: cython.bint = distance > TOLERANCE and -distance * dot(overlap.normal, direction) <= PRUNE_MARGIN / 2
    if is_hair and separation(a, b).gap <= PRUNE_MARGIN / 2:
        distance = 0
    take_hit(traversal, pair, CastHit(sweep.swept, distance, overlap.enter, Vec(0, 0), overlap.normal, overlap.on_edge))
    return False


def visit_disc_sweep(traversal: pointer[Traversal], pair: pointer[PiecePair]) -> bool:
    """The same in closed form, for a disc and a rectangle. It leaves a nearly Overlapping start to `visit_sweep`."""
    sweep = cast(pointer[ShapeCast], traversal.query)
    pose, radius = address(pair.b.pose), pair.a.radius
    rect = RoundedRect(to_world(pose, aabb_center(pair.b.box)), pose.rotation, half_size(pose, pair.b.box), 0)
    start, direction = (
        into_rect(address(rect), corner(address(pair.a), 0)),
        inv_rotate(sweep.path.direction, pose.rotation),
    )
    distance = norm(sub(start, nearest_in_rect(address(rect), start)))
    if distance < radius - TOLERANCE / 2 or distance + rect.half.x + rect.half.y > MAX_CLOSED_SPAN:
        return visit_sweep(traversal, pair)
    overlap = enter_rounded_rect(start, direction, rect.half, radius - TOLERANCE)
    if 0 < overlap.distance < sweep.path.length:
        distance = clamped(enter_rounded_rect(start, direction, rect.half, radius).distance, 0, overlap.distance)
        normal = rotate(overlap.side, pose.rotation)
        on_side: cython.bint = dot(normal, normal) > 0
        take_hit(traversal, pair, CastHit(sweep.swept, distance, overlap.distance, Vec(0, 0), normal, on_side))
    return False


def take_hit(traversal: pointer[Traversal], pair: pointer[PiecePair], hit: CastHit) -> None:
    """Keeps it if it is the first so far. A corner that only rounding puts ahead of a flush side is not."""
    sweep = cast(pointer[ShapeCast], traversal.query)
    is_first: cython.bint = precedes(hit.distance, hit.overlap_distance, address(sweep.hit))
    if hit.normal_is_final != sweep.hit.normal_is_final and is_tied(address(hit), address(sweep.hit)):
        is_first = hit.normal_is_final
    if is_first:
        sweep.hit, sweep.pair = hit, pair[0]
        traversal.limit = min(traversal.limit, hit.distance + PRUNE_MARGIN)


def is_tied(hit: pointer[CastHit], other: pointer[CastHit]) -> bool:
    return max(abs(hit.distance - other.distance), abs(hit.overlap_distance - other.overlap_distance)) <= PRUNE_MARGIN


def resolve_normal(moving: pointer[PosedShape], obstacles: pointer[Obstacles], sweep: pointer[ShapeCast]) -> None:
    """Gives a hit its point, and a normal that is surface. Leaves the sweep's pair at the hit."""
    hit = address(sweep.hit)
    pair = address(sweep.pair)
    pair.a.pose.position = scaled(sweep.path.direction, hit.distance)
    if not hit.normal_is_final:
        hit.normal = separation(address(pair.a), address(pair.b)).normal
    hit.point = add(moving.pose.position, touch_point(address(pair.a), address(pair.b), hit.normal))
    if pair.a.radius + pair.b.radius > TOLERANCE or is_point_on_segment(moving, hit.body):
        return
    faces = declare(ContactFaces)
    pair_faces(pair, address(faces))
    has_bridge: cython.bint = pair.a.is_bridge or pair.b.is_bridge
    if faces.count < 2 and not has_bridge:
        return
    arrived = moving[0]
    arrived.pose.position = add(moving.pose.position, pair.a.pose.position)
    if has_bridge and has_end_of_bridge(address(arrived), hit.body, address(faces)):
        faces.count = 0
    elif faces.count < 2:
        return
    hit.normal_is_final = False
    surface = opposing_face(address(arrived), obstacles, address(faces), sweep.path.direction)
    if surface != NULL:
        jamb = jamb_of_gap(address(arrived), obstacles, address(faces), surface, sweep.path.direction)
        if jamb != NULL:
            hit.normal, hit.normal_is_final = jamb.normal, True
            return
        hit.normal = normal_at_peak(address(arrived), obstacles, address(faces), surface.normal, sweep.path.direction)
        return
    touching_faces(address(arrived), obstacles, address(faces))
    surface = opposing_face(address(arrived), obstacles, address(faces), sweep.path.direction)
    if surface != NULL:  # it is another piece's, and may be met somewhere else at the same moment
        hit.normal, point = surface.normal, add(arrived.pose.position, surface.point)
        if point_kind(address(hit.body.shape), point) == TOUCHING:
            hit.point = point


def jamb_of_gap(
    moving: pointer[PosedShape],
    obstacles: pointer[Obstacles],
    faces: pointer[ContactFaces],
    surface: pointer[ContactFace],
    direction: Vec,
) -> pointer[ContactFace]:
    """At the mouth of a gap that the mover just fits, the face that it would meet if the gap were wider; or NULL.

    That is a face of the corner along which it can go in, with another side close behind it.
    """
    rate = dot(surface.normal, direction)
    tied: cython.int = 0
    for index in range(faces.count):
        tied += abs(dot(faces.items[index].normal, direction) - rate) <= TOLERANCE
    for index in range(faces.count):
        face = address(faces.items[index])
        may_be_missed: cython.bint = tied > 1 if face == surface else dot(face.normal, direction) <= rate + TOLERANCE
        if may_be_missed and dot(unit(face.tangent), direction) > EPSILON:
            inside = moving[0]
            inside.pose.position = mul_add(moving.pose.position, unit(face.tangent), MAX_CORRECTION)
            is_narrow: cython.bint = not is_free(
                address(inside), obstacles, scaled(face.normal, GROUND_PROBE), INFINITY
            )
            if is_narrow and is_free(moving, obstacles, face.tangent, MAX_CORRECTION):
                return face
    return cast(pointer[ContactFace], NULL)


def has_end_of_bridge(moving: pointer[PosedShape], body: pointer[Body], faces: pointer[ContactFaces]) -> bool:
    """Whether one of a pair's faces is not the body's surface, as the square end of a bridge is not."""
    alone, of_parts = lone_obstacle(address(body)), declare(ContactFaces)
    touching_faces(moving, address(alone), address(of_parts))
    index: cython.int = 0
    while index < faces.count and has_exposed_face(
        moving, address(alone), address(of_parts), faces.items[index].normal
    ):
        index += 1
    return index < faces.count


def has_exposed_face(
    moving: pointer[PosedShape], obstacles: pointer[Obstacles], faces: pointer[ContactFaces], normal: Vec
) -> bool:
    """Whether a face with this normal is exposed. A seam may have the normal of a bridge's end."""
    for index in range(faces.count):
        face = address(faces.items[index])
        if same_direction(face.normal, normal) and is_exposed(moving, obstacles, face):
            return True
    return False


def normal_at_peak(
    moving: pointer[PosedShape],
    obstacles: pointer[Obstacles],
    faces: pointer[ContactFaces],
    normal: Vec,
    direction: Vec,
) -> Vec:
    """The other side of a peak may be another piece's. If it opposes the direction less, it wins, as in one piece.

    `normal` is the best of a pair's faces, which this overwrites.
    """
    rate, toward_gentler = ranked_rate(obstacles, normal, direction), 0.0
    for index in range(faces.count):
        if ranked_rate(obstacles, faces.items[index].normal, direction) > rate:
            toward_gentler = cross(normal, faces.items[index].normal)
    if toward_gentler == 0:
        return normal
    touching_faces(moving, obstacles, faces)
    kept: cython.int = 0
    for index in range(faces.count):
        face = faces.items[index]
        if face.maybe_internal and cross(normal, face.normal) * toward_gentler > EPSILON:
            faces.items[kept] = face
            kept += 1
    faces.count = kept
    other = opposing_face(moving, obstacles, faces, direction)
    return (
        other.normal if other != NULL and ranked_rate(obstacles, other.normal, direction) > rate + EPSILON else normal
    )


def is_exposed(moving: pointer[PosedShape], obstacles: pointer[Obstacles], face: pointer[ContactFace]) -> bool:
    return not face.maybe_internal or is_free(moving, obstacles, face.tangent, 4 * TOLERANCE)


def opposing_face(
    moving: pointer[PosedShape], obstacles: pointer[Obstacles], faces: pointer[ContactFaces], direction: Vec
) -> pointer[ContactFace]:
    """Of the faces that are surface and oppose a direction, the one that opposes it least; or NULL."""
    best = cast(pointer[ContactFace], NULL)
    best_rate = -INFINITY
    for index in range(faces.count):
        face = address(faces.items[index])
        rate = ranked_rate(obstacles, face.normal, direction)
        opposes: cython.bint = dot(face.normal, direction) < -MIN_OPPOSING_RATE
        if rate > best_rate and opposes and is_exposed(moving, obstacles, face):
            best = face
            best_rate = rate
    return best


def ranked_rate(obstacles: pointer[Obstacles], normal: Vec, direction: Vec) -> float:
    """Higher for a face that opposes a direction less. In a tie, a character takes the one that faces up more."""
    if obstacles.footing == NULL:
        return dot(normal, direction)
    return dot(normal, direction) + TOLERANCE * dot(normal, cast(pointer[Footing], obstacles.footing).up)
