"""What keeps a crowd's members apart: a plane for each near pair, solved by projected successive over-relaxation.

A plane is found once in a round. Normals that followed the members within it would make a pressed crowd buckle and
boil. Pairs that are near but apart have planes too, so that no member is pushed deep into one that it did not overlap.
A push moves only the members' particles: the caller sweeps the members after them.
"""

from __future__ import annotations

import cython
from cython import NULL, address, bint, cast, declare, pointer, sizeof
from cython.cimports.abut._kernel.base.buffer import buffer_append, buffer_close, buffer_open, buffer_reserve
from cython.cimports.abut._kernel.base.threads import part_start, parts_for, run_parts
from cython.cimports.abut._kernel.base.tolerances import EPSILON, OVERLAPPING, SEPARATED, TOLERANCE
from cython.cimports.abut._kernel.base.trig import rotation_of
from cython.cimports.abut._kernel.base.vec import dot, mul_add, norm, scaled, sub
from cython.cimports.abut._kernel.crowd.compound_pairs import pair_has_parts, wholes_overlap
from cython.cimports.abut._kernel.crowd.constraints import (
    MOST_PACKED_PARTNERS,
    OVERLAP_TESTS_PER_THREAD,
    PLANES_PER_THREAD,
    Constraints,
    Plane,
)
from cython.cimports.abut._kernel.crowd.depths import pair_depth, push_out_of
from cython.cimports.abut._kernel.crowd.mask_pairs import MEETINGS_AT_ONCE, Meeting, meet_quickly
from cython.cimports.abut._kernel.crowd.members import MemberPair, Members, center_of, shape_of
from cython.cimports.abut._kernel.crowd.neighbours import Neighbours, pairs_in
from cython.cimports.abut._kernel.overlap.classify import shapes_overlap
from cython.cimports.abut._kernel.overlap.early_out import UNSURE, kdop_normal
from cython.cimports.libc.stdint import int16_t

# Degrees. Its multiples are spread as evenly as directions can be.
GOLDEN_ANGLE = declare(cython.double, 137.50776405003785)
# Inside a crowd, pushing too far carries pressure outward sooner. More than this makes the crowd shake.
OVERSHOOT = declare(cython.double, 1.4)
# The rest are shares of the smaller member's radius. Two centres this near are on one spot.
ONE_SPOT = declare(cython.double, 1e-2)
# A pair in a heap is spread by at least this.
LEAST_SPREAD = declare(cython.double, 0.1)
# Two masks whose k-DOPs are deeper than this may be interlocked, unless they share their middle.
MOST_KDOP_DEPTH = declare(cython.double, 1)
# Two whose k-DOPs are farther apart than this are not near, whatever their boxes are.
MOST_KDOP_GAP = declare(cython.double, 0.3)


def constraints_open(constraints: pointer[Constraints], grid: pointer[Neighbours], threads: cython.int) -> None:
    constraints.grid, constraints.threads = grid, threads
    buffer_open(address(constraints.meetings))
    buffer_open(address(constraints.planes))
    buffer_open(address(constraints.unmeasured))


def constraints_close(constraints: pointer[Constraints]) -> None:
    buffer_close(address(constraints.meetings))
    buffer_close(address(constraints.planes))
    buffer_close(address(constraints.unmeasured))


def find_constraints(constraints: pointer[Constraints]) -> bool:
    """For the grid's pairs, where the members stand. It also starts to spread any heap. False if memory ran out."""
    round_pairs, shaped_pairs = address(constraints.grid.round_pairs), address(constraints.grid.shaped_pairs)
    if not buffer_reserve(address(constraints.meetings), shaped_pairs.count, sizeof(Meeting)):
        return False
    if shaped_pairs.count > 0:
        parts = parts_for(shaped_pairs.count, OVERLAP_TESTS_PER_THREAD, constraints.threads)
        run_parts(test_quickly, constraints, parts)
        count_partners(constraints)
        run_parts(settle_meetings, constraints, parts)
    count_partners(constraints)
    scatter_coincident(constraints.grid.members)
    constraints.planes.count = constraints.unmeasured.count = 0
    # Growing it step by step would touch twice as many fresh pages, in every frame.
    likely = min(round_pairs.count + shaped_pairs.count, MOST_PACKED_PARTNERS * constraints.grid.members.count)
    buffer_reserve(address(constraints.planes), likely, sizeof(Plane))
    for index in range(round_pairs.count):
        constrain_circles(constraints, pairs_in(round_pairs)[index])
    for index in range(shaped_pairs.count):
        constrain_shapes(constraints, pairs_in(shaped_pairs)[index], meetings_in(constraints)[index])
    if constraints.planes.failed or constraints.unmeasured.failed:
        return False
    parts = parts_for(constraints.unmeasured.count, PLANES_PER_THREAD, constraints.threads)
    run_parts(measure_part, constraints, parts)
    return not constraints.grid.members.failed


def meetings_in(constraints: pointer[Constraints]) -> pointer[Meeting]:
    return cast(pointer[Meeting], constraints.meetings.items)


def test_quickly(context: cython.p_void, part: cython.int, parts: cython.int) -> None:
    constraints = cast(pointer[Constraints], context)
    members, pairs = constraints.grid.members, address(constraints.grid.shaped_pairs)
    first, stop = part_start(pairs.count, part, parts), part_start(pairs.count, part + 1, parts)
    while first < stop:
        count: cython.Py_ssize_t = min(stop - first, MEETINGS_AT_ONCE)
        meet_quickly(members, address(pairs_in(pairs)[first]), count, address(meetings_in(constraints)[first]))
        first += count


def settle_meetings(context: cython.p_void, part: cython.int, parts: cython.int) -> None:
    """Of the pairs that the quick tests left unsure. One that is to part by its k-DOPs counts as Overlapping."""
    constraints = cast(pointer[Constraints], context)
    members, pairs = constraints.grid.members, address(constraints.grid.shaped_pairs)
    for index in range(part_start(pairs.count, part, parts), part_start(pairs.count, part + 1, parts)):
        pair, meeting = pairs_in(pairs)[index], address(meetings_in(constraints)[index])
        if meeting.kind != UNSURE:
            continue
        a, b = address(members.particles[pair.a]), address(members.particles[pair.b])
        if min(a.partners, b.partners) > 0 and meeting.depth < MOST_KDOP_DEPTH * min(a.radius, b.radius):
            meeting.kind = OVERLAPPING
        else:
            meeting.kind = cast(int16_t, OVERLAPPING if members_overlap(members, pair) else SEPARATED)


def members_overlap(members: pointer[Members], pair: MemberPair) -> bool:
    if pair_has_parts(members, pair):
        return wholes_overlap(members, pair)
    a, b = shape_of(address(members.items[pair.a])), shape_of(address(members.items[pair.b]))
    return shapes_overlap(address(a), address(b))


def count_partners(constraints: pointer[Constraints]) -> None:
    grid, members = constraints.grid, constraints.grid.members
    for member in range(members.count):
        members.particles[member].partners, members.particles[member].is_coincident = 0, False
    for index in range(grid.round_pairs.count):
        pair = pairs_in(address(grid.round_pairs))[index]
        a, b = address(members.particles[pair.a]), address(members.particles[pair.b])
        offset, least = sub(a.center, b.center), max(a.radius + b.radius - TOLERANCE, 0.0)
        count_pair(members, pair, dot(offset, offset) < least * least)
    for index in range(grid.shaped_pairs.count):
        pair = pairs_in(address(grid.shaped_pairs))[index]
        count_pair(members, pair, meetings_in(constraints)[index].kind == OVERLAPPING)
    constraints.any_overlap = False
    for member in range(members.count):
        constraints.any_overlap |= members.particles[member].partners > 0


def count_pair(members: pointer[Members], pair: MemberPair, overlaps: cython.int) -> None:
    a, b = address(members.particles[pair.a]), address(members.particles[pair.b])
    a.partners += overlaps
    b.partners += overlaps
    offset, near = sub(a.center, b.center), ONE_SPOT * min(a.radius, b.radius)
    if dot(offset, offset) <= near * near and overlaps:
        a.is_coincident = b.is_coincident = True


def scatter_coincident(members: pointer[Members]) -> None:
    """Nudges members on one spot each its own way, unless they are a lone pair. Otherwise they would part in a row."""
    for index in range(members.count):
        particle = address(members.particles[index])
        if particle.is_coincident and particle.partners > 1 and particle.mobility > 0:
            particle.center = mul_add(particle.center, rotation_of(GOLDEN_ANGLE * index), ONE_SPOT * particle.radius)


def constrain_circles(constraints: pointer[Constraints], pair: MemberPair) -> None:
    """A heap has too many pairs to keep, so each of those is pushed once, at once."""
    members = constraints.grid.members
    a, b = address(members.particles[pair.a]), address(members.particles[pair.b])
    plane = plane_between_centers(members, pair)
    plane.distance = a.radius + b.radius
    if min(a.partners, b.partners) > MOST_PACKED_PARTNERS:
        enforce_plane(members, address(plane))
    else:
        buffer_append(address(constraints.planes), address(plane), sizeof(Plane))


def constrain_shapes(constraints: pointer[Constraints], pair: MemberPair, meeting: Meeting) -> None:
    """Shapes that overlap await their contact. Two that are apart, and are both being pushed, may come no nearer.

    Masks part by their k-DOPs instead, unless they are a lone pair or may be interlocked. In a heap all part from
    centre to centre, since there contacts are dear, and all lie along a few axes.
    """
    members = constraints.grid.members
    a, b = address(members.particles[pair.a]), address(members.particles[pair.b])
    partners, radius = min(a.partners, b.partners), min(a.radius, b.radius)
    overlaps: bint = meeting.kind == OVERLAPPING
    if partners == 0 or (partners > MOST_PACKED_PARTNERS and not overlaps) or meeting.depth < -MOST_KDOP_GAP * radius:
        return
    plane = plane_between_centers(members, pair)
    if partners > MOST_PACKED_PARTNERS:
        plane.distance = max(a.radius + b.radius, plane.distance + LEAST_SPREAD * radius)
        enforce_plane(members, address(plane))
        return
    kdops_serve: bint = meeting.shares_middle != 0 or meeting.depth < MOST_KDOP_DEPTH * radius
    if overlaps and kdops_serve and max(a.partners, b.partners) > 1:
        plane.normal = kdop_normal(address(members.items[pair.a].body.shape.pose), meeting.side)
        plane.distance = dot(sub(a.center, b.center), plane.normal) + meeting.depth
    elif overlaps:
        place = cast(cython.int, constraints.planes.count)
        buffer_append(address(constraints.unmeasured), address(place), sizeof(cython.int))
    buffer_append(address(constraints.planes), address(plane), sizeof(Plane))


def plane_between_centers(members: pointer[Members], pair: MemberPair) -> Plane:
    """It holds the two particles as far apart as they are now."""
    a, b = address(members.particles[pair.a]), address(members.particles[pair.b])
    offset = sub(a.center, b.center)
    distance = norm(offset)
    normal = scaled(offset, 1 / distance) if distance > EPSILON else rotation_of(GOLDEN_ANGLE * (pair.a + pair.b))
    overshoot = OVERSHOOT if min(a.partners, b.partners) > 1 else 1.0
    return Plane(pair, normal, distance, a.mobility / (a.mobility + b.mobility), overshoot, 0)


def measure_part(context: cython.p_void, part: cython.int, parts: cython.int) -> None:
    constraints = cast(pointer[Constraints], context)
    members, count = constraints.grid.members, constraints.unmeasured.count
    for index in range(part_start(count, part, parts), part_start(count, part + 1, parts)):
        place = cast(cython.p_int, constraints.unmeasured.items)[index]
        plane = address(cast(pointer[Plane], constraints.planes.items)[place])
        push = push_out_of(members, plane.pair)
        offset = sub(center_of(address(members.items[plane.pair.a])), center_of(address(members.items[plane.pair.b])))
        plane.normal, plane.distance = push.direction, dot(offset, push.direction) + push.length


def relax(constraints: pointer[Constraints]) -> None:
    """One iteration."""
    for index in range(constraints.planes.count):
        enforce_plane(constraints.grid.members, address(cast(pointer[Plane], constraints.planes.items)[index]))


def depth_at_worst_plane(constraints: pointer[Constraints]) -> float:
    """Of the pair that is farthest short of its plane, or 0. The greatest depth is no less, and seldom much more."""
    members, worst, most = constraints.grid.members, cast(pointer[Plane], NULL), 0.0
    for index in range(constraints.planes.count):
        plane = address(cast(pointer[Plane], constraints.planes.items)[index])
        if (shortfall := shortfall_of(members, plane)) > most:
            worst, most = plane, shortfall
    return 0 if worst == NULL else pair_depth(members, worst.pair)


def shortfall_of(members: pointer[Members], plane: pointer[Plane]) -> float:
    offset = sub(members.particles[plane.pair.a].center, members.particles[plane.pair.b].center)
    return plane.distance - dot(offset, plane.normal)


def enforce_plane(members: pointer[Members], plane: pointer[Plane]) -> None:
    """Pushes a pair out to its plane, or takes back some of its earlier pushes. It leaves a Touching pair alone."""
    a, b = address(members.particles[plane.pair.a]), address(members.particles[plane.pair.b])
    depth = shortfall_of(members, plane)
    push = max(depth * plane.overshoot, -plane.pushed) if abs(depth) > TOLERANCE else 0.0
    plane.pushed += push
    a.center = mul_add(a.center, plane.normal, push * plane.a_share)
    b.center = mul_add(b.center, plane.normal, push * (plane.a_share - 1))
