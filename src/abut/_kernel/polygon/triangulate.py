"""Checking a polygon and cutting it into triangles, in one sweep from left to right that takes n log n.

A treap holds the sides that the sweep line crosses, from least y to greatest. Floors and ceilings alternate in it, and
between a floor and the next ceiling is an open face, which is all triangles up to a chain that bends away from the
line. Each vertex is joined to as much of the chains beside it as it can see (Hertel and Mehlhorn, 1983).

Sides are tested for a crossing when they become neighbours, which finds the leftmost crossing before the line passes
it (Shamos and Hoey). A hole that is outside, or in another, breaks the alternation. Rings may touch at a point, but a
cycle of touches would cut the solid in two. Every test is exact, so the order in the treap is never contradicted.
"""

from __future__ import annotations

import cython
from cython import address, bint, cast, declare, pointer, sizeof
from cython.cimports.abut._kernel.base.arena import Arena, arena_take
from cython.cimports.abut._kernel.base.disjoint_sets import join_sets
from cython.cimports.abut._kernel.base.vec import Vec, same_vector
from cython.cimports.abut._kernel.polygon.mesh import HalfEdge, Mesh, add_edge, cut_off, link, origin_of, twin_of
from cython.cimports.abut._kernel.polygon.predicates import is_left_of, orientation
from cython.cimports.abut._kernel.polygon.rings import (
    CROSSING,
    NO_MEMORY,
    NONE,
    PINCHED,
    SOUND,
    Rings,
    Verdict,
    sorted_corners,
)
from cython.cimports.abut._kernel.polygon.sorting import Keyed, same_keys
from cython.cimports.abut._kernel.polygon.triangulate import Halves, Side, Sweep, scrambled
from cython.cimports.libc.stdint import uint64_t


def triangulate(rings: pointer[Rings], arena: pointer[Arena], mesh: pointer[Mesh]) -> Verdict:
    """The rings are tidy. Every triangle has some area, and the triangles meet side to side."""
    count = rings.starts[rings.count]
    # A side gives a pair of half-edges, and one more for a ring that touches it. Each of those is cut off by at most
    # one ear, and a vertex that splits a face, as at most half do, adds three pairs. Later cuts fit in what is left.
    mesh.edge_capacity = 2 * (4 * count + 6 * rings.count)
    mesh.edges = cast(pointer[HalfEdge], arena_take(arena, mesh.edge_capacity, sizeof(HalfEdge)))
    mesh.vertices = cast(pointer[Vec], arena_take(arena, count, sizeof(Vec)))
    mesh.vertex_count = mesh.edge_count = 0
    sweep = declare(Sweep)
    sweep.mesh, sweep.root, sweep.fault = mesh, NONE, SOUND
    sweep.sides = cast(pointer[Side], arena_take(arena, count, sizeof(Side)))
    sweep.ring_sets = cast(cython.p_int, arena_take(arena, rings.count, sizeof(cython.int)))
    sweep.leaving = cast(cython.p_int, arena_take(arena, count, sizeof(cython.int)))
    order = sorted_corners(rings, arena)
    if arena.failed:
        return Verdict(NO_MEMORY, 0, Vec(0, 0))
    for number in range(rings.count):
        list_sides(rings, number, sweep.sides)
        sweep.ring_sets[number] = number
    draw_priorities(sweep.sides, count)
    start: cython.int = 0
    while start < count and sweep.fault == SOUND:
        stop: cython.int = start + 1
        while stop < count and same_keys(address(order[start]), address(order[stop])):
            stop += 1
        visit_vertex(address(sweep), address(order[start]), stop - start)
        start = stop
    return Verdict(sweep.fault, 0, sweep.point)


def list_sides(rings: pointer[Rings], number: cython.int, sides: pointer[Side]) -> None:
    """A ring's winding is that of its leftmost corner."""
    first: cython.int = rings.starts[number]
    last: cython.int = rings.starts[number + 1] - 1
    corners = rings.corners
    leftmost: cython.int = first
    index: cython.int
    for index in range(first, last + 1):
        sides[index].previous = index - 1
        if is_left_of(corners[index].point, corners[leftmost].point):
            leftmost = index
    sides[first].previous = last
    after = corners[leftmost + 1 if leftmost < last else first].point
    winding = orientation(corners[sides[leftmost].previous].point, corners[leftmost].point, after)
    solid_is_left: bint = (winding > 0) == (number == 0)
    for index in range(first, last + 1):
        side = address(sides[index])
        start, end = corners[index].point, corners[index + 1 if index < last else first].point
        is_rightward = is_left_of(start, end)
        side.left, side.right = start if is_rightward else end, end if is_rightward else start
        side.ring, side.is_floor = number, is_rightward == solid_is_left


def draw_priorities(sides: pointer[Side], count: cython.int) -> None:
    """Each is a hash of the whole polygon, so that no order of sides makes the treap deep. No result depends on it."""
    state: uint64_t = 1
    for index in range(count):
        state = scrambled(scrambled(state, sides[index].left.x), sides[index].left.y)
    for index in range(count):
        state = sides[index].priority = scrambled(state, index)


def visit_vertex(sweep: pointer[Sweep], corners: pointer[Keyed], count: cython.int) -> None:
    """Moves the line past a point, at which there are `count` corners."""
    sides, mesh = sweep.sides, sweep.mesh
    sweep.vertex, sweep.point = mesh.vertex_count, Vec(corners[0].major, corners[0].minor)
    mesh.vertices[sweep.vertex] = sweep.point
    mesh.vertex_count += 1
    sweep.ring = sweep.lower_edge = sweep.upper_edge = NONE
    sweep.leaving_count = 0
    for place in range(count):
        side = corners[place].index
        note_ring(sweep, sides[side].ring)
        if sweep.fault != SOUND:
            return
        _: cython.int
        for _ in range(2):  # the side that leads from the corner, and the one that leads to it
            if same_vector(sides[side].left, sweep.point):
                sweep.leaving[sweep.leaving_count] = side
                sweep.leaving_count += 1
            side = sides[side].previous
    lower = split_treap(sides, sweep.root, sweep.point, 1)
    upper = split_treap(sides, lower.above, sweep.point, 0)
    below, above = outermost(sides, lower.below, 1), outermost(sides, upper.above, 0)
    end_sides(sweep, upper.below)
    if below != NONE and sides[below].is_floor:
        if upper.below == NONE:
            split_face(sweep, address(sides[below]))
        sides[below].newest = sweep.lower_edge
    if sweep.fault == SOUND:
        started = start_sides(sweep, below, above)
        sweep.root = join_treaps(sides, join_treaps(sides, lower.below, started), upper.above)


def note_ring(sweep: pointer[Sweep], ring: cython.int) -> None:
    """Of a ring that passes through the present vertex."""
    if sweep.ring == NONE:
        sweep.ring = ring
    elif not join_sets(sweep.ring_sets, sweep.ring, ring):
        sweep.fault = PINCHED


def end_sides(sweep: pointer[Sweep], node: cython.int) -> None:
    """Ends the sides under a node, from the lowest up. One that passes through the vertex will start again."""
    if node == NONE:
        return
    side = address(sweep.sides[node])
    end_sides(sweep, side.children[0])
    if not same_vector(side.right, sweep.point):
        note_ring(sweep, side.ring)
        sweep.leaving[sweep.leaving_count] = node
        sweep.leaving_count += 1
    if side.is_floor:
        sweep.upper_edge = cut_ears_before(sweep, side.edge)
    elif sweep.upper_edge == NONE:
        sweep.mesh.edges[side.edge].origin = sweep.vertex
        sweep.lower_edge = cut_ears_after(sweep, side.edge)
    else:
        # The floor's ears have taken the whole face, and the last of them has this ceiling for its third side.
        edges, last = sweep.mesh.edges, twin_of(sweep.upper_edge)
        edges[side.edge].origin = sweep.vertex
        link(sweep.mesh, edges[last].previous, side.edge)
        link(sweep.mesh, side.edge, edges[last].next)
        edges[last].next = sweep.upper_edge = NONE
    end_sides(sweep, side.children[1])


def split_face(sweep: pointer[Sweep], floor: pointer[Side]) -> None:
    """The vertex is within an open face, and can see the rightmost vertex of its chain."""
    mesh = sweep.mesh
    diagonal = add_edge(mesh, mesh.edges[floor.newest].origin, sweep.vertex)
    link(mesh, mesh.edges[floor.newest].previous, diagonal)
    link(mesh, twin_of(diagonal), floor.newest)
    sweep.upper_edge = cut_ears_before(sweep, diagonal)
    sweep.lower_edge = cut_ears_after(sweep, twin_of(diagonal))


def cut_ears_after(sweep: pointer[Sweep], edge: cython.int) -> cython.int:
    """Follows a chain down from a half-edge that leaves the vertex. Gives the one that leaves it afterwards."""
    mesh = sweep.mesh
    while (far := mesh.edges[mesh.edges[edge].next].next) != NONE:
        near = mesh.edges[edge].next
        if orientation(sweep.point, origin_of(mesh, near), origin_of(mesh, far)) <= 0:
            break
        edge = cut_off(mesh, edge, near, mesh.edges[far].origin)
    return edge


def cut_ears_before(sweep: pointer[Sweep], edge: cython.int) -> cython.int:
    """Follows a chain up from a half-edge that arrives at the vertex. Gives the one that arrives afterwards."""
    mesh = sweep.mesh
    while mesh.edges[mesh.edges[edge].previous].origin != NONE:
        before = mesh.edges[edge].previous
        if orientation(origin_of(mesh, before), origin_of(mesh, edge), sweep.point) <= 0:
            break
        edge = cut_off(mesh, before, edge, sweep.vertex)
    return edge


def start_sides(sweep: pointer[Sweep], below: cython.int, above: cython.int) -> cython.int:
    """Gives a treap of the sides that leave the vertex, which lie between two others."""
    root: cython.int = NONE
    for place in range(sweep.leaving_count):
        root = insert_by_slope(sweep, root, sweep.leaving[place])
    check_neighbours(sweep, open_sides(sweep, root, below), above)
    if sweep.fault == SOUND and sweep.upper_edge != NONE:
        link(sweep.mesh, sweep.upper_edge, sweep.lower_edge)
    return root


def insert_by_slope(sweep: pointer[Sweep], root: cython.int, side: cython.int) -> cython.int:
    """Sides that leave one point are in the order of any other points on them."""
    sides = sweep.sides
    sides[side].children[0] = sides[side].children[1] = NONE
    halves = split_treap(sides, root, sides[side].right, 1)
    return join_treaps(sides, join_treaps(sides, halves.below, side), halves.above)


def open_sides(sweep: pointer[Sweep], node: cython.int, lower: cython.int) -> cython.int:
    """Gives each side under a node its half-edge, from the lowest up. Gives the highest, or else `lower`."""
    if node == NONE:
        return lower
    side = address(sweep.sides[node])
    lower = open_sides(sweep, side.children[0], lower)
    check_neighbours(sweep, lower, node)
    if sweep.fault != SOUND:
        return lower
    if side.is_floor:
        side.edge = side.newest = sweep.lower_edge = add_edge(sweep.mesh, sweep.vertex, NONE)
    else:
        side.edge = add_edge(sweep.mesh, NONE, sweep.vertex)  # its origin is known when the line gets there
        link(sweep.mesh, side.edge, sweep.lower_edge)
    return open_sides(sweep, side.children[1], node)


def check_neighbours(sweep: pointer[Sweep], lower: cython.int, upper: cython.int) -> None:
    """Either may be NONE. A side that merely ends on another is no fault: the line will stop there."""
    sides = sweep.sides
    if (lower != NONE and sides[lower].is_floor) != (upper != NONE and not sides[upper].is_floor):
        sweep.fault = CROSSING
    elif lower != NONE and upper != NONE:
        a, b = address(sides[lower]), address(sides[upper])
        b_left, b_right = orientation(a.left, a.right, b.left), orientation(a.left, a.right, b.right)
        if (b_left == 0 and b_right == 0) or (
            b_left * b_right < 0 and orientation(b.left, b.right, a.left) * orientation(b.left, b.right, a.right) < 0
        ):
            sweep.fault = CROSSING


def split_treap(sides: pointer[Side], node: cython.int, point: Vec, least: cython.int) -> Halves:
    """Below go the sides to which the point's orientation is at least `least`: 1 if it is above, and 0 if it is on."""
    if node == NONE:
        return Halves(NONE, NONE)
    side = address(sides[node])
    if orientation(side.left, side.right, point) >= least:
        halves = split_treap(sides, side.children[1], point, least)
        side.children[1] = halves.below
        return Halves(node, halves.above)
    halves = split_treap(sides, side.children[0], point, least)
    side.children[0] = halves.above
    return Halves(halves.below, node)


def join_treaps(sides: pointer[Side], below: cython.int, above: cython.int) -> cython.int:
    if below == NONE or above == NONE:
        return max(below, above)
    if sides[below].priority > sides[above].priority:
        sides[below].children[1] = join_treaps(sides, sides[below].children[1], above)
        return below
    sides[above].children[0] = join_treaps(sides, below, sides[above].children[0])
    return above


def outermost(sides: pointer[Side], node: cython.int, toward: cython.int) -> cython.int:
    """The lowest side under a node for 0, and the highest for 1."""
    while node != NONE and sides[node].children[toward] != NONE:
        node = sides[node].children[toward]
    return node
