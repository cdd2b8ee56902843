"""How a posed shape meets one body: where it stands, or on its way along a path."""

from __future__ import annotations

import cython
from cython import address, declare, pointer
from cython.cimports.abut._kernel.base.tolerances import EPSILON, INFINITY, OVERLAPPING, SEPARATED, TOUCHING
from cython.cimports.abut._kernel.base.vec import Path, Vec, add, dot, mul_add, path_of
from cython.cimports.abut._kernel.cast.cast_hit import CastHit
from cython.cimports.abut._kernel.cast.disc_cast import cast_disc
from cython.cimports.abut._kernel.cast.shape_cast import ShapeCast, first_hit, is_exposed, resolve_normal
from cython.cimports.abut._kernel.convex.closed_contacts import ClosedContact, closed_contact
from cython.cimports.abut._kernel.convex.separation import separation
from cython.cimports.abut._kernel.convex.witness import common_point
from cython.cimports.abut._kernel.overlap.classify import shapes_kind, shapes_overlap
from cython.cimports.abut._kernel.overlap.contact_faces import ContactFaces, touching_faces
from cython.cimports.abut._kernel.penetration.contact import ContactInfo
from cython.cimports.abut._kernel.penetration.find_penetration import Penetration
from cython.cimports.abut._kernel.penetration.mtv_search import UNDECIDED, mtv_search
from cython.cimports.abut._kernel.penetration.probe import Probe, open_probe, probe_deeply
from cython.cimports.abut._kernel.penetration.short_push import short_push
from cython.cimports.abut._kernel.shape.body import Body, lone_obstacle
from cython.cimports.abut._kernel.shape.piece import PiecePair, gap_along, whole_piece
from cython.cimports.abut._kernel.shape.posed_shape import PosedShape, is_convex, relative_to


def compute_contact(moving: pointer[PosedShape], body: pointer[Body]) -> ContactInfo:
    kind = shapes_kind(moving, address(body.shape))
    if kind == SEPARATED:
        return ContactInfo(SEPARATED, Vec(0, 0), Vec(0, 0), 0)
    if is_convex(moving) and is_convex(address(body.shape)):
        return convex_contact(moving, address(body.shape), kind)
    return touching_contact(moving, body) if kind == TOUCHING else overlapping_contact(moving, body)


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
    """Takes a face that is certain if there is one, else one that proves to be surface."""
    alone = lone_obstacle(address(body))
    faces = declare(ContactFaces)
    touching_faces(moving, address(alone), address(faces))
    info = ContactInfo(TOUCHING, moving.pose.position, Vec(1, 0), 0)
    best_rank: cython.int = -1
    for index in range(faces.count):
        face = address(faces.items[index])
        rank: cython.int = (
            2 if not face.maybe_internal else 1 if best_rank < 1 and is_exposed(moving, address(alone), face) else 0
        )
        if rank > best_rank:
            info = ContactInfo(TOUCHING, add(moving.pose.position, face.point), face.normal, 0)
            best_rank = rank
    return info


def overlapping_contact(moving: pointer[PosedShape], body: pointer[Body]) -> ContactInfo:
    alone = lone_obstacle(address(body))
    probe = declare(Probe)
    penetration = declare(Penetration)
    open_probe(address(probe), moving, address(alone), address(penetration))
    point = moving.pose.position
    push = Vec(0, 0)
    if probe_deeply(address(probe), Vec(0, 0)):
        point = add(point, common_point(address(penetration.pair.a), address(penetration.pair.b)))
        if mtv_search(address(probe), INFINITY, address(push)) == UNDECIDED:
            short_push(moving, address(alone), INFINITY, address(push))
    way_out = path_of(push)
    return ContactInfo(OVERLAPPING, point, way_out.direction, way_out.length)


def cast_shape(moving: pointer[PosedShape], body: pointer[Body], path: Path) -> CastHit:
    """A resolved hit from any start. One from an Overlapping start precedes all others."""
    closed = declare(CastHit)
    if cast_disc(moving, body, path, address(closed)):
        return closed
    if shapes_overlap(moving, address(body.shape)):
        info = compute_contact(moving, body)
        return CastHit(body, 0, -1, info.point, info.normal, True)
    alone = lone_obstacle(address(body))
    sweep = declare(ShapeCast)
    sweep.hit.body = cython.NULL
    if path.length > 0 and first_hit(moving, address(alone), path, address(sweep)):
        resolve_normal(moving, address(alone), address(sweep))
        back_up(moving, address(sweep))
    return sweep.hit


def back_up(moving: pointer[PosedShape], sweep: pointer[ShapeCast]) -> None:
    """On a very shallow path, the gap closed over an earlier piece than the one hit. This goes back to there."""
    hit = address(sweep.hit)
    gap = gap_along(address(sweep.pair.a), address(sweep.pair.b), hit.normal)
    rate = dot(hit.normal, sweep.path.direction)
    if hit.distance == 0 or rate >= 0 or gap > -EPSILON or (is_convex(moving) and is_convex(address(hit.body.shape))):
        return
    distance = max(hit.distance - gap / rate, 0.0)
    earlier = moving[0]
    earlier.pose.position = mul_add(moving.pose.position, sweep.path.direction, distance)
    if shapes_kind(address(earlier), address(hit.body.shape)) == TOUCHING:
        hit.distance = distance
        hit.point = touching_contact(address(earlier), hit.body).point
