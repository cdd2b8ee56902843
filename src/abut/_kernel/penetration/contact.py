"""How a posed shape meets one body: where it stands, or on its way along a path."""

from __future__ import annotations

import cython
from cython import NULL, address, declare, pointer
from cython.cimports.abut._kernel.base.tolerances import (
    EPSILON,
    INFINITY,
    OVERLAPPING,
    PRUNE_MARGIN,
    SEPARATED,
    TOLERANCE,
    TOUCHING,
)
from cython.cimports.abut._kernel.base.vec import Path, Vec, add, dot, mul_add, path_of
from cython.cimports.abut._kernel.cast.cast_hit import CastHit
from cython.cimports.abut._kernel.cast.disc_cast import cast_disc
from cython.cimports.abut._kernel.cast.shape_cast import (
    ShapeCast,
    first_hit,
    is_exposed,
    resolve_normal,
    sweep_if_clear,
)
from cython.cimports.abut._kernel.convex.closed_contacts import ClosedContact, closed_contact
from cython.cimports.abut._kernel.convex.separation import separation
from cython.cimports.abut._kernel.convex.witness import common_point
from cython.cimports.abut._kernel.overlap.classify import (
    kind_against,
    overlaps_body,
)
from cython.cimports.abut._kernel.overlap.contact_faces import ContactFaces, touching_faces
from cython.cimports.abut._kernel.overlap.early_out import (
    UNSURE,
    PairTest,
    has_early_out,
    hulls_are_apart,
    kdop_depth,
)
from cython.cimports.abut._kernel.penetration.contact import ContactInfo
from cython.cimports.abut._kernel.penetration.find_penetration import Penetration
from cython.cimports.abut._kernel.penetration.mtv_search import FOUND, mtv_search
from cython.cimports.abut._kernel.penetration.probe import Probe, open_probe, probe_deeply
from cython.cimports.abut._kernel.penetration.short_push import short_push
from cython.cimports.abut._kernel.shape.body import Body, lone_obstacle
from cython.cimports.abut._kernel.shape.piece import PiecePair, gap_along, is_rect, whole_piece
from cython.cimports.abut._kernel.shape.posed_shape import BOX, Geometry, PosedShape, is_convex, relative_to


def compute_contact(moving: pointer[PosedShape], body: pointer[Body]) -> ContactInfo:
    other = address(body.shape)
    kind: cython.int = UNSURE
    most_depth = INFINITY
    if not has_early_out(moving, other):
        kind = kind_against(moving, body)
    elif (most_depth := depth_bound(moving, other)) < 0:
        kind = SEPARATED
    if kind == SEPARATED:
        return ContactInfo(SEPARATED, Vec(0, 0), Vec(0, 0), 0)
    if is_convex(moving) and is_convex(other):
        return convex_contact(moving, other, kind)
    return touching_contact(moving, body) if kind == TOUCHING else probed_contact(moving, body, kind, most_depth)


def depth_bound(a: pointer[PosedShape], b: pointer[PosedShape]) -> float:
    """Of two masks: more than their depth, or negative if they are surely Separated."""
    test = declare(PairTest)
    test.a, test.b = a, b
    return -1 if hulls_are_apart(address(test)) else kdop_depth(address(test))


def convex_contact(moving: pointer[PosedShape], other: pointer[PosedShape], kind: cython.int) -> ContactInfo:
    closed = declare(ClosedContact)
    if closed_contact(moving, other, address(closed)):
        depth: float = -closed.gap if kind == OVERLAPPING else 0
        return ContactInfo(kind, add(moving.pose.position, closed.point), closed.normal, depth)
    a = relative_to(moving, moving.pose.position)
    b = relative_to(other, moving.pose.position)
    pair = PiecePair(whole_piece(address(a)), whole_piece(address(b)))
    apart = separation(address(pair.a), address(pair.b))
    point = add(moving.pose.position, common_point(address(pair.a), address(pair.b)))
    return ContactInfo(kind, point, apart.normal, -apart.gap if kind == OVERLAPPING else 0)


def touching_contact(moving: pointer[PosedShape], body: pointer[Body]) -> ContactInfo:
    """Takes a face that is certain if there is one, else the nearest one that proves to be surface."""
    alone = lone_obstacle(address(body))
    faces = declare(ContactFaces)
    touching_faces(moving, address(alone), address(faces))
    info = ContactInfo(TOUCHING, moving.pose.position, Vec(1, 0), 0)
    least_overshoot = INFINITY
    for index in range(faces.count):
        face = address(faces.items[index])
        on_face = ContactInfo(TOUCHING, add(moving.pose.position, face.point), face.normal, 0)
        if not face.maybe_internal:
            return on_face
        if face.overshoot < least_overshoot - PRUNE_MARGIN and is_exposed(moving, address(alone), face):
            info, least_overshoot = on_face, face.overshoot
        elif index == 0:
            info = on_face
    return info


def probed_contact(
    moving: pointer[PosedShape], body: pointer[Body], kind: cython.int, most_depth: float
) -> ContactInfo:
    """For a kind that is OVERLAPPING or UNSURE. The first pair that the push needs most often settles which."""
    alone = lone_obstacle(address(body))
    probe = declare(Probe)
    penetration = declare(Penetration)
    open_probe(address(probe), moving, address(alone), address(penetration))
    penetrates: cython.bint = probe_deeply(address(probe), Vec(0, 0), 0)
    if kind == UNSURE and penetration.gap > -TOLERANCE - PRUNE_MARGIN:
        kind = kind_against(moving, body)
    if kind == SEPARATED:
        return ContactInfo(SEPARATED, Vec(0, 0), Vec(0, 0), 0)
    if kind == TOUCHING:
        return touching_contact(moving, body)
    point = moving.pose.position
    push = Vec(0, 0)
    if penetrates:
        point = add(point, point_of_pair(address(penetration.pair)))
        if mtv_search(address(probe), most_depth, address(push)) != FOUND:
            short_push(moving, address(alone), INFINITY, address(push))
    way_out = path_of(push)
    return ContactInfo(OVERLAPPING, point, way_out.direction, way_out.length)


def point_of_pair(pair: pointer[PiecePair]) -> Vec:
    """A point in both pieces, of which the first is at (0, 0). Two rectangles have the closed form of two boxes."""
    if is_rect(address(pair.a)) and is_rect(address(pair.b)):
        a_box, b_box = (
            Geometry(BOX, 0, pair.a.box, 0, NULL, NULL, NULL),
            Geometry(BOX, 0, pair.b.box, 0, NULL, NULL, NULL),
        )
        a, b = PosedShape(address(a_box), pair.a.pose), PosedShape(address(b_box), pair.b.pose)
        closed = declare(ClosedContact)
        if closed_contact(address(a), address(b), address(closed)):
            return closed.point
    return common_point(address(pair.a), address(pair.b))


def cast_shape(moving: pointer[PosedShape], body: pointer[Body], path: Path) -> CastHit:
    """A resolved hit from any start. One from an Overlapping start precedes all others."""
    closed = declare(CastHit)
    if cast_disc(moving, body, path, address(closed)):
        return closed
    alone = lone_obstacle(address(body))
    sweep = declare(ShapeCast)
    if not sweep_if_clear(moving, body, path, address(sweep)):
        if overlaps_body(moving, body):
            info = compute_contact(moving, body)
            return CastHit(body, 0, -1, info.point, info.normal, True)
        sweep.hit.body = NULL
        if path.length > 0:
            first_hit(moving, address(alone), path, address(sweep))
    if sweep.hit.body != NULL:
        resolve_normal(moving, address(alone), address(sweep))
        back_up(moving, address(sweep))
    return sweep.hit


def back_up(moving: pointer[PosedShape], sweep: pointer[ShapeCast]) -> None:
    """On a very shallow path, the gap closed over an earlier piece than the one hit. This goes back to there."""
    hit = address(sweep.hit)
    gap = gap_along(address(sweep.pair.a), address(sweep.pair.b), hit.normal)
    rate = dot(hit.normal, sweep.path.direction)
    has_sunk: cython.bint = -2 * TOLERANCE < gap <= -EPSILON  # any deeper, and the normal is not this pair's
    if hit.distance == 0 or rate >= 0 or not has_sunk or (is_convex(moving) and is_convex(address(hit.body.shape))):
        return
    distance = max(hit.distance - gap / rate, 0.0)
    earlier = moving[0]
    earlier.pose.position = mul_add(moving.pose.position, sweep.path.direction, distance)
    # Touching allows a gap of TOLERANCE. If it still touches when lifted by nearly that, the gap has really closed.
    lifted = earlier
    lifted.pose.position = mul_add(earlier.pose.position, hit.normal, TOLERANCE - PRUNE_MARGIN / 2)
    if kind_against(address(earlier), hit.body) == TOUCHING and kind_against(address(lifted), hit.body) != SEPARATED:
        hit.distance = distance
        hit.point = touching_contact(address(earlier), hit.body).point
