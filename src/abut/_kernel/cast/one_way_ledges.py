"""A sweep against a one-way mask or polygon that the mover is passing through, of which another ledge may stop it.

A piece belongs to the ledge that is being passed if the mover, as it meets the piece, overlaps one that adjoins it.
Every other piece is judged as a one-way blocker of its own.
"""

from __future__ import annotations

from cython import NULL, address, bint, cast, declare, pointer
from cython.cimports.abut._kernel.base.tolerances import PRUNE_MARGIN, TOLERANCE
from cython.cimports.abut._kernel.base.vec import mul_add, sub
from cython.cimports.abut._kernel.cast.one_way import one_way_stops
from cython.cimports.abut._kernel.cast.one_way_ledges import LedgeSweep
from cython.cimports.abut._kernel.cast.shape_cast import ShapeCast, resolve_normal, sweep_bound, visit_sweep
from cython.cimports.abut._kernel.convex.separation import piece_gap
from cython.cimports.abut._kernel.midphase.cover_choice import covers_serve
from cython.cimports.abut._kernel.midphase.cover_traversal import traverse_overlaps, walk_covers
from cython.cimports.abut._kernel.midphase.lanes import BY_TRAVEL
from cython.cimports.abut._kernel.midphase.lower_bounds import gap_bound
from cython.cimports.abut._kernel.midphase.traversal import (
    Traversal,
    bridge_seams,
    start_overlap_traversal,
    start_traversal,
    traverse,
)
from cython.cimports.abut._kernel.overlap.classify import overlaps_body
from cython.cimports.abut._kernel.shape.body import Body, Obstacles, lone_obstacle
from cython.cimports.abut._kernel.shape.compound import advance_part, parts_meeting
from cython.cimports.abut._kernel.shape.piece import Piece, PiecePair, is_rect
from cython.cimports.abut._kernel.shape.posed_shape import BOX, CONVEX, Geometry, PosedShape, is_compound


def sweep_ledges(
    moving: pointer[PosedShape], obstacles: pointer[Obstacles], body: pointer[Body], sweep: pointer[ShapeCast]
) -> None:
    ledges = LedgeSweep(sweep[0], moving, obstacles)
    ledges.sweep.swept = body
    if is_compound(moving):
        walk = parts_meeting(moving, body)
        while advance_part(address(walk)):
            visit_ledges(address(walk.shape), address(ledges))
    else:
        visit_ledges(moving, address(ledges))
    sweep[0] = ledges.sweep


def visit_ledges(moving: pointer[PosedShape], ledges: pointer[LedgeSweep]) -> None:
    sweep, body = address(ledges.sweep), ledges.sweep.swept
    limit = min(sweep.path.length, sweep.hit.distance + PRUNE_MARGIN)
    traversal = declare(Traversal)
    start_traversal(address(traversal), moving, address(body.shape), sweep_bound, visit_ledge, ledges, limit)
    traversal.direction = sweep.path.direction
    if covers_serve(moving, address(body.shape)):
        walk_covers(address(traversal), BY_TRAVEL)
    else:
        bridge_seams(address(traversal))
        traverse(address(traversal))


def visit_ledge(traversal: pointer[Traversal], pair: pointer[PiecePair]) -> bool:
    """Lets `visit_sweep` take the pair, and takes that back unless the piece stops the mover."""
    ledges = cast(pointer[LedgeSweep], traversal.query)
    before, limit = ledges.sweep, traversal.limit
    visit_sweep(traversal, pair)
    hit = address(ledges.sweep.hit)
    is_new: bint = hit.distance != before.hit.distance or hit.overlap_distance != before.hit.overlap_distance
    if is_new and not ledge_stops(ledges):
        ledges.sweep, traversal.limit = before, limit
    return False


def ledge_stops(ledges: pointer[LedgeSweep]) -> bool:
    """The body tells the mover's seams from its surface. One that the mover is inside cannot, so the piece does."""
    resolved = ledges.sweep
    arrived, hit, piece = ledges.moving[0], address(resolved.hit), address(resolved.pair.b)
    arrived.pose.position = mul_add(arrived.pose.position, resolved.path.direction, hit.distance)
    geometry, ledge = declare(Geometry), hit.body[0]
    if overlaps_body(address(arrived), hit.body):
        geometry = piece_geometry(piece)
        ledge.shape.geometry = address(geometry)
    neighbour: pointer[Body] = address(ledge)
    neighbours = lone_obstacle(address(neighbour))
    resolve_normal(ledges.moving, address(neighbours), address(resolved))
    if not one_way_stops(address(arrived), ledges.obstacles, hit.body, piece, hit.point, hit.normal):
        return False
    return not is_being_passed(address(arrived), hit.body, piece[0])


def piece_geometry(piece: pointer[Piece]) -> Geometry:
    """Of one piece of a mask or a polygon, under the whole shape's pose."""
    return Geometry(BOX if is_rect(piece) else CONVEX, piece.count, piece.box, 0, piece.points, NULL, NULL)


def is_being_passed(moving: pointer[PosedShape], body: pointer[Body], piece: Piece) -> bool:
    if is_compound(moving):
        walk = parts_meeting(moving, body)
        while advance_part(address(walk)):
            if is_being_passed(address(walk.shape), body, piece):
                return True
        return False
    shape = address(body.shape)
    piece.pose.position = sub(shape.pose.position, moving.pose.position)
    traversal = declare(Traversal)
    start_overlap_traversal(address(traversal), moving, shape, gap_bound, visit_passed, address(piece), 0)
    return traverse_overlaps(address(traversal))


def visit_passed(traversal: pointer[Traversal], pair: pointer[PiecePair]) -> bool:
    if piece_gap(address(pair.a), address(pair.b), 0) >= -TOLERANCE:
        return False
    return piece_gap(cast(pointer[Piece], traversal.query), address(pair.b), TOLERANCE) <= TOLERANCE
