"""A polygon as queries see it: a balanced tree of boxes over convex parts, and bridges over their seams."""

from __future__ import annotations

import cython
from cython import NULL, address, bint, cast, declare, pointer, sizeof
from cython.cimports.abut._kernel.base.arena import Arena, arena_close, arena_open, arena_take
from cython.cimports.abut._kernel.base.buffer import buffer_append, buffer_close, buffer_open
from cython.cimports.abut._kernel.base.tolerances import TOLERANCE
from cython.cimports.abut._kernel.base.vec import (
    Aabb,
    Vec,
    aabb_center,
    aabb_contains,
    aabb_grown,
    aabb_union,
    dot,
    mul_add,
    sub,
)
from cython.cimports.abut._kernel.polygon.convex_faces import make_delaunay, merge_faces
from cython.cimports.abut._kernel.polygon.mesh import Mesh, cut_off, is_seam, origin_of, twin_of
from cython.cimports.abut._kernel.polygon.partition import (
    CAP_CORNERS,
    FLAT_FACE,
    MAX_CORNERS,
    Flank,
    Pieces,
    SmallRing,
    TreeBuilder,
)
from cython.cimports.abut._kernel.polygon.predicates import SMALLEST_COORDINATE
from cython.cimports.abut._kernel.polygon.rings import (
    NO_MEMORY,
    NONE,
    SOUND,
    Corner,
    Rings,
    Verdict,
    drop_dents,
    ring_aabb,
    tidy_rings,
    wind_if_convex,
)
from cython.cimports.abut._kernel.polygon.sorting import Keyed, sort_keyed, take_keyed
from cython.cimports.abut._kernel.polygon.triangulate import triangulate
from cython.cimports.abut._kernel.shape.posed_shape import CONCAVE, CONVEX, Geometry, PartNode
from cython.cimports.cpython.mem import PyMem_RawMalloc
from cython.cimports.libc.string import memcpy, memset


def partition_polygon(
    rings: pointer[Rings], arena: pointer[Arena], geometry: pointer[Geometry], node_count: cython.p_int
) -> Verdict:
    """If the polygon is sound, fills in the geometry. Its points start one block, which the caller must free."""
    pieces = declare(Pieces)
    buffer_open(address(pieces.points))
    buffer_open(address(pieces.leaves))
    cutting = declare(Arena)  # given back before the tree is built, which lowers the peak for a large polygon
    arena_open(address(cutting))
    verdict = find_pieces(rings, address(cutting), address(pieces))
    arena_close(address(cutting))
    if verdict.fault == SOUND:
        if cutting.failed or pieces.points.failed or pieces.leaves.failed:
            verdict.fault = NO_MEMORY
        elif lay_out(address(pieces), arena, geometry):
            node_count[0] = 2 * cast(cython.int, pieces.leaves.count) - 1
        else:
            verdict.fault = NO_MEMORY
    buffer_close(address(pieces.points))
    buffer_close(address(pieces.leaves))
    return verdict


def find_pieces(rings: pointer[Rings], arena: pointer[Arena], pieces: pointer[Pieces]) -> Verdict:
    """The verdict may be sound although the arena or a buffer has failed."""
    verdict = tidy_rings(rings, arena)
    if verdict.fault == SOUND and rings.count == 1 and wind_if_convex(rings.corners, rings.starts[1]):
        add_piece(pieces, rings.corners, rings.starts[1], False)
        return verdict
    if verdict.fault == SOUND and flush_tiny(rings):
        verdict = tidy_rings(rings, arena)
    mesh = declare(Mesh)
    if verdict.fault == SOUND:
        verdict = triangulate(rings, arena, address(mesh))
    if verdict.fault != SOUND or not (make_delaunay(address(mesh), arena) and merge_faces(address(mesh), arena)):
        return verdict
    ring = cast(pointer[Corner], arena_take(arena, mesh.edge_count, sizeof(Corner)))
    flanks = cast(pointer[Flank], arena_take(arena, mesh.edge_capacity, sizeof(Flank)))
    if arena.failed:
        return verdict
    memset(flanks, NONE, mesh.edge_capacity * sizeof(Flank))
    add_parts(address(mesh), ring, flanks, pieces)
    edge: cython.int
    for edge in range(0, mesh.edge_count, 2):
        if pieces.points.failed or pieces.leaves.failed:
            break
        if not is_seam(address(mesh), edge):
            add_side_if_lost(address(mesh), edge, flanks, pieces)
            add_side_if_lost(address(mesh), twin_of(edge), flanks, pieces)
        elif FLAT_FACE not in (flanks[edge].part, flanks[edge + 1].part):
            add_bridge(address(mesh), edge, flanks, pieces)
    return verdict


def flush_tiny(rings: pointer[Rings]) -> bool:
    """Takes coordinates that are too small for the exact tests to be 0. True if there were any."""
    flushed: bint = False
    for index in range(rings.starts[rings.count]):
        point = address(rings.corners[index].point)
        if 0 < abs(point.x) < SMALLEST_COORDINATE:
            point.x, flushed = 0, True
        if 0 < abs(point.y) < SMALLEST_COORDINATE:
            point.y, flushed = 0, True
    return flushed


def add_piece(pieces: pointer[Pieces], ring: pointer[Corner], count: cython.int, is_bridge: bint) -> None:
    leaf = PartNode(ring_aabb(ring, count), 0, cast(cython.int, pieces.points.count), count, is_bridge)
    buffer_append(address(pieces.leaves), address(leaf), sizeof(PartNode))
    for index in range(count):
        buffer_append(address(pieces.points), address(ring[index].point), sizeof(Vec))


# Parts.


def add_parts(mesh: pointer[Mesh], ring: pointer[Corner], flanks: pointer[Flank], pieces: pointer[Pieces]) -> None:
    """Makes a part of each face. A large one is cut instead, and its smaller faces are met at their new half-edges."""
    edge: cython.int = 0
    while edge < mesh.edge_count:
        if mesh.edges[edge].next != NONE and flanks[edge].part == NONE:
            count = face_corners(mesh, edge, ring)
            if count > MAX_CORNERS:
                cut_caps(mesh, ring, count)
            elif count < 3:
                mark_flanks(mesh, edge, ring, count, FLAT_FACE, flanks)
            else:
                mark_flanks(mesh, ring[0].source, ring, count, cast(cython.int, pieces.leaves.count), flanks)
                add_piece(pieces, ring, count, False)
        edge += 1


def face_corners(mesh: pointer[Mesh], first: cython.int, ring: pointer[Corner]) -> cython.int:
    """Lists the true corners of a half-edge's face, and gives their number."""
    count: cython.int = 0
    edge = first
    while count == 0 or edge != first:
        ring[count] = Corner(origin_of(mesh, edge), edge, False)
        count += 1
        edge = mesh.edges[edge].next
    return drop_dents(ring, count)


def cut_caps(mesh: pointer[Mesh], ring: pointer[Corner], count: cython.int) -> None:
    caps: cython.int = count // CAP_CORNERS
    first = ring[0].source
    cap: cython.int
    for cap in range(caps):
        # The corners that are left over go one each to the first caps.
        start: cython.int = cap * (count // caps) + min(cap, count % caps)
        stop: cython.int = start + count // caps + (cap < count % caps)
        after = ring[stop].source if stop < count else first
        chord = cut_off(mesh, ring[start].source, mesh.edges[after].previous, mesh.edges[after].origin)
        if cap == 0:
            first = chord


def mark_flanks(
    mesh: pointer[Mesh],
    first: cython.int,
    ring: pointer[Corner],
    count: cython.int,
    part: cython.int,
    flanks: pointer[Flank],
) -> None:
    corner: cython.int = 0
    edge = first
    while flanks[edge].part == NONE:
        if edge == ring[corner].source:
            corner = (corner + 1) % count
        flanks[edge] = Flank(part, corner)
        edge = mesh.edges[edge].next


def add_side_if_lost(mesh: pointer[Mesh], edge: cython.int, flanks: pointer[Flank], pieces: pointer[Pieces]) -> None:
    """Where the polygon is no thicker than rounding, as in a spike, no part covers it. Its sides become segments."""
    if mesh.edges[edge].next == NONE:
        return
    start, end = origin_of(mesh, edge), origin_of(mesh, mesh.edges[edge].next)
    if flanks[edge].part != FLAT_FACE:
        reach = aabb_grown(cast(pointer[PartNode], pieces.leaves.items)[flanks[edge].part].box, TOLERANCE)
        if aabb_contains(reach, aabb_union(Aabb(start, start), Aabb(end, end))):
            return
    segment = declare(SmallRing)
    segment.corners[0], segment.corners[1] = Corner(start, NONE, False), Corner(end, NONE, False)
    add_piece(pieces, address(segment.corners[0]), 2, False)


# Bridges.


def add_bridge(mesh: pointer[Mesh], seam: cython.int, flanks: pointer[Flank], pieces: pointer[Pieces]) -> None:
    """The two parts that flank a seam, cut square at its ends, so that together they are convex."""
    start, end = origin_of(mesh, seam), origin_of(mesh, twin_of(seam))
    ring = declare(SmallRing)
    shorter = declare(SmallRing)
    ring.count = 0
    append_flank(address(ring), start, flanks[twin_of(seam)], pieces)
    append_flank(address(ring), end, flanks[seam], pieces)
    cut_square(address(ring), address(shorter), start, end)
    cut_square(address(shorter), address(ring), end, start)
    count = drop_dents(address(ring.corners[0]), ring.count)  # rounding leaves slight ones along the cuts
    if count > 2:
        add_piece(pieces, address(ring.corners[0]), count, True)


def append_flank(ring: pointer[SmallRing], start: Vec, flank: Flank, pieces: pointer[Pieces]) -> None:
    part = cast(pointer[PartNode], pieces.leaves.items)[flank.part]
    points = address(cast(pointer[Vec], pieces.points.items)[part.first_point])
    ring.corners[ring.count] = Corner(start, NONE, False)
    for index in range(part.point_count):
        ring.corners[ring.count + 1 + index] = Corner(points[(flank.corner + index) % part.point_count], NONE, False)
    ring.count += 1 + part.point_count


def cut_square(ring: pointer[SmallRing], kept: pointer[SmallRing], start: Vec, end: Vec) -> None:
    """Keeps the part of a ring that is not behind `start`, looking toward `end`."""
    along = sub(end, start)
    last = ring.corners[ring.count - 1].point
    kept.count = 0
    for index in range(ring.count):
        point = ring.corners[index].point
        place, last_place = dot(sub(point, start), along), dot(sub(last, start), along)
        if min(place, last_place) < 0 < max(place, last_place):
            crossing = mul_add(last, sub(point, last), last_place / (last_place - place))
            kept.corners[kept.count] = Corner(crossing, NONE, False)
            kept.count += 1
        if place >= 0:
            kept.corners[kept.count] = ring.corners[index]
            kept.count += 1
        last = point


# The tree.


def lay_out(pieces: pointer[Pieces], arena: pointer[Arena], geometry: pointer[Geometry]) -> bool:
    """One block holds the points, and then the nodes in depth-first order. False if memory ran out."""
    count = cast(cython.int, pieces.leaves.count)
    leaves = cast(pointer[PartNode], pieces.leaves.items)
    by_x, by_y = take_keyed(arena, count), take_keyed(arena, count)
    spare = cast(pointer[Keyed], arena_take(arena, count, sizeof(Keyed)))
    is_first = cast(cython.p_int, arena_take(arena, count, sizeof(cython.int)))
    if arena.failed:
        return False
    point_bytes: cython.size_t = pieces.points.count * sizeof(Vec)
    points = cast(pointer[Vec], PyMem_RawMalloc(point_bytes + (2 * count - 1) * sizeof(PartNode)))
    if points == NULL:
        return False
    memcpy(points, pieces.points.items, point_bytes)
    for index in range(count):
        center = aabb_center(leaves[index].box)
        by_x[index], by_y[index] = Keyed(center.x, center.y, index), Keyed(center.y, center.x, index)
    nodes = cast(pointer[PartNode], address(points[pieces.points.count]))
    builder = TreeBuilder(leaves, nodes, 0, sort_keyed(by_x, count), sort_keyed(by_y, count), spare, is_first)
    grow_tree(address(builder), 0, count)
    geometry.shape_type = CONVEX if count == 1 else CONCAVE
    geometry.point_count, geometry.local_aabb = nodes[0].point_count, nodes[0].box
    geometry.points, geometry.part_nodes = points, nodes
    return True


def grow_tree(builder: pointer[TreeBuilder], start: cython.int, stop: cython.int) -> None:
    """Splits at the median of the centres, along the axis on which they spread most, so the tree is balanced."""
    node = address(builder.nodes[builder.node_count])
    builder.node_count += 1
    if stop - start == 1:
        node[0] = builder.leaves[builder.by_x[start].index]
        return
    halved, other = builder.by_x, builder.by_y
    if other[stop - 1].major - other[start].major > halved[stop - 1].major - halved[start].major:
        halved, other = other, halved
    middle: cython.int = (start + stop) >> 1
    for place in range(start, stop):
        builder.is_first[halved[place].index] = place < middle
        builder.spare[place] = other[place]
    first_place: cython.int = start
    second_place: cython.int = middle
    for place in range(start, stop):
        is_first = builder.is_first[builder.spare[place].index]
        other[first_place if is_first else second_place] = builder.spare[place]
        first_place += is_first
        second_place += 1 - is_first
    grow_tree(builder, start, middle)
    second_index = builder.node_count
    grow_tree(builder, middle, stop)
    first, second = node[1], builder.nodes[second_index]
    node[0] = PartNode(aabb_union(first.box, second.box), second_index, 0, 0, first.bridge and second.bridge)
