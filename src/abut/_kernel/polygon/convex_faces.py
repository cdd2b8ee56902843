"""From any triangles to few, plump, convex faces."""

from __future__ import annotations

import cython
from cython import address, cast, pointer, sizeof
from cython.cimports.abut._kernel.base.arena import Arena, arena_take, arena_take_zeros
from cython.cimports.abut._kernel.base.vec import dot, norm, same_vector, sub
from cython.cimports.abut._kernel.polygon.convex_faces import FLIPS_PER_VERTEX, SPARE_FLIPS, FlipQueue
from cython.cimports.abut._kernel.polygon.mesh import Mesh, is_seam, link, origin_of, twin_of
from cython.cimports.abut._kernel.polygon.predicates import ROUNDING, bend_at, is_surely_in_circle
from cython.cimports.abut._kernel.polygon.rings import NONE
from cython.cimports.abut._kernel.polygon.sorting import Keyed, sort_keyed, take_keyed


def make_delaunay(mesh: pointer[Mesh], arena: pointer[Arena]) -> bool:
    """Flips seams toward the constrained Delaunay triangulation (Lawson). False if memory ran out.

    Some outlines would need n² flips, so their number is capped. The triangles tile the polygon after every flip.
    """
    capacity: cython.int = mesh.edge_count >> 1
    pairs = cast(cython.p_int, arena_take(arena, capacity, sizeof(cython.int)))
    queue = FlipQueue(pairs, cast(cython.p_int, arena_take_zeros(arena, capacity, sizeof(cython.int))), capacity, 0, 0)
    if arena.failed:
        return False
    edge: cython.int
    for edge in range(0, mesh.edge_count, 2):
        queue_edge(address(queue), mesh, edge)
    flips_left: cython.int = FLIPS_PER_VERTEX * mesh.vertex_count + SPARE_FLIPS
    while queue.count and flips_left:
        edge = 2 * queue.pairs[queue.first]
        queue.is_queued[edge >> 1] = False
        queue.first += 1
        queue.first %= capacity
        queue.count -= 1
        if flip_if_better(mesh, edge):
            flips_left -= 1
            queue_edge(address(queue), mesh, mesh.edges[edge].next)
            queue_edge(address(queue), mesh, mesh.edges[edge].previous)
            queue_edge(address(queue), mesh, mesh.edges[twin_of(edge)].next)
            queue_edge(address(queue), mesh, mesh.edges[twin_of(edge)].previous)
    return True


def queue_edge(queue: pointer[FlipQueue], mesh: pointer[Mesh], edge: cython.int) -> None:
    if is_seam(mesh, edge) and not queue.is_queued[edge >> 1]:
        queue.is_queued[edge >> 1] = True
        queue.pairs[(queue.first + queue.count) % queue.capacity] = edge >> 1
        queue.count += 1


def flip_if_better(mesh: pointer[Mesh], edge: cython.int) -> bool:
    """A far corner in the other triangle's circle means that the two make a convex figure, so the flip is sound."""
    twin = twin_of(edge)
    own, other = mesh.edges[edge], mesh.edges[twin]
    apex, far = origin_of(mesh, own.previous), origin_of(mesh, other.previous)
    if not is_surely_in_circle(origin_of(mesh, edge), origin_of(mesh, twin), apex, far):
        return False
    mesh.edges[edge].origin = mesh.edges[other.previous].origin
    mesh.edges[twin].origin = mesh.edges[own.previous].origin
    link(mesh, edge, own.previous)
    link(mesh, own.previous, other.next)
    link(mesh, other.next, edge)
    link(mesh, twin, other.previous)
    link(mesh, other.previous, own.next)
    link(mesh, own.next, twin)
    return True


def merge_faces(mesh: pointer[Mesh], arena: pointer[Arena]) -> bool:
    """Dissolves, longest first, each seam that convexity does not need (Hertel and Mehlhorn).

    False if memory ran out.
    """
    seams = take_keyed(arena, mesh.edge_count >> 1)
    if arena.failed:
        return False
    count: cython.int = 0
    edge: cython.int
    for edge in range(0, mesh.edge_count, 2):
        if is_seam(mesh, edge):
            start, end = mesh.edges[edge].origin, mesh.edges[twin_of(edge)].origin
            span = sub(mesh.vertices[end], mesh.vertices[start])
            place = cast(cython.double, min(start, end)) * mesh.vertex_count + max(start, end)
            seams[count] = Keyed(-dot(span, span), place, edge)
            count += 1
    seams = sort_keyed(seams, count)
    for index in range(count):
        edge = seams[index].index
        twin = twin_of(edge)
        if stays_convex(mesh, edge) and stays_convex(mesh, twin):
            link(mesh, mesh.edges[edge].previous, mesh.edges[twin].next)
            link(mesh, mesh.edges[twin].previous, mesh.edges[edge].next)
            mesh.edges[edge].next = mesh.edges[twin].next = NONE
    return True


def stays_convex(mesh: pointer[Mesh], edge: cython.int) -> bool:
    """Whether the corner at a seam's origin would be convex without it, or straight but for rounding.

    It may not be straight between two other seams. The outline would then touch the middle of a side that is a seam,
    and a hit there would pass for one on the surface.
    """
    edge_in, edge_out = mesh.edges[edge].previous, mesh.edges[twin_of(edge)].next
    before, corner = origin_of(mesh, edge_in), origin_of(mesh, edge)
    after = origin_of(mesh, mesh.edges[edge_out].next)
    bend = bend_at(before, corner, after)
    if bend != 0 or same_vector(before, after):
        return bend > 0
    if is_seam(mesh, edge_in) and is_seam(mesh, edge_out):
        return False
    # At the tip of a slit, the outline does not bend to either side, but it turns back.
    arriving, leaving = sub(corner, before), sub(after, corner)
    return dot(arriving, leaving) >= -ROUNDING * (norm(before) + norm(after)) * (norm(arriving) + norm(leaving))
