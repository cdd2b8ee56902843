"""The surfaces that a posed shape is Touching.

A face is a side of a Minkowski outline that the mover lies on. Where a corner meets a corner there are two,
and the pair alone cannot tell which is surface and which a seam: both are possibly internal.
"""

from __future__ import annotations

import cython
from cython import NULL, address, cast, declare, pointer
from cython.cimports.abut._kernel.base.tolerances import PRUNE_MARGIN, TOLERANCE
from cython.cimports.abut._kernel.base.vec import Vec, dot, same_direction, scaled, sub, unit
from cython.cimports.abut._kernel.convex.minkowski import MinkowskiWalk, edge_separation, next_edge, start_walk
from cython.cimports.abut._kernel.convex.rect_distance import find_lone_side
from cython.cimports.abut._kernel.convex.separation import piece_gap, separation
from cython.cimports.abut._kernel.convex.witness import common_point
from cython.cimports.abut._kernel.midphase.cover_traversal import traverse_overlaps
from cython.cimports.abut._kernel.midphase.lower_bounds import gap_bound
from cython.cimports.abut._kernel.midphase.traversal import Traversal, start_overlap_traversal
from cython.cimports.abut._kernel.overlap.contact_faces import MAX_FACES, ContactFace, ContactFaces
from cython.cimports.abut._kernel.shape.body import Body, Obstacles
from cython.cimports.abut._kernel.shape.compound import advance_part, parts_meeting
from cython.cimports.abut._kernel.shape.piece import PiecePair, is_rect
from cython.cimports.abut._kernel.shape.posed_shape import PosedShape, is_compound

# Two corners that a round mover is Touching are this nearly opposite if it just fits, for radii down to 0.04.
SLOT_COSINE = declare(cython.double, 1e-4 - 1)


def pair_faces(pair: pointer[PiecePair], faces: pointer[ContactFaces]) -> None:
    """The faces of two Touching pieces, without their points."""
    faces.count = 0
    radius = pair.a.radius + pair.b.radius
    if radius > TOLERANCE or pair.a.count + pair.b.count == 2:
        add_side(faces, separation(address(pair.a), address(pair.b)).normal, Vec(0, 0), 0)
        return
    normal = declare(Vec)
    if is_rect(address(pair.a)) and is_rect(address(pair.b)) and find_lone_side(pair, address(normal)):
        add_side(faces, normal, Vec(0, 0), 0)
        return
    walk = declare(MinkowskiWalk)
    start_walk(address(walk), address(pair.a), address(pair.b))
    while next_edge(address(walk)):
        if edge_separation(address(walk)) - radius >= -TOLERANCE - PRUNE_MARGIN:
            behind = dot(walk.start, walk.direction)
            ahead = dot(walk.end, walk.direction)
            tangent = scaled(walk.direction, ahead if ahead > -behind else behind)
            add_side(faces, walk.normal, tangent, max(behind, -ahead, 0.0))
    for index in range(faces.count):
        faces.items[index].maybe_internal = faces.count > 1


def add_side(faces: pointer[ContactFaces], normal: Vec, tangent: Vec, overshoot: float) -> None:
    """Parallel sides of the two pieces are one face, which runs toward the farther end."""
    for index in range(faces.count):
        known = address(faces.items[index])
        if same_direction(known.normal, normal):
            if dot(tangent, tangent) > dot(known.tangent, known.tangent):
                known.tangent = tangent
            known.overshoot = min(known.overshoot, overshoot)
            return
    if faces.count < MAX_FACES:
        faces.items[faces.count] = ContactFace(normal, Vec(0, 0), False, tangent, overshoot)
        faces.count += 1


def touching_faces(moving: pointer[PosedShape], obstacles: pointer[Obstacles], faces: pointer[ContactFaces]) -> None:
    faces.count = 0
    for index in range(obstacles.count):
        add_touching_faces(moving, obstacles.bodies[index], faces)


def add_touching_faces(moving: pointer[PosedShape], body: pointer[Body], faces: pointer[ContactFaces]) -> None:
    if is_compound(moving):
        walk = parts_meeting(moving, body)
        while advance_part(address(walk)):
            add_touching_faces(address(walk.shape), body, faces)
        return
    traversal = declare(Traversal)
    start_overlap_traversal(address(traversal), moving, address(body.shape), gap_bound, visit_faces, faces, TOLERANCE)
    traverse_overlaps(address(traversal))


def visit_faces(traversal: pointer[Traversal], pair: pointer[PiecePair]) -> bool:
    if abs(piece_gap(address(pair.a), address(pair.b), TOLERANCE + PRUNE_MARGIN)) > TOLERANCE + PRUNE_MARGIN:
        return False
    found = declare(ContactFaces)
    pair_faces(pair, address(found))
    for index in range(found.count):
        place = place_for(cast(pointer[ContactFaces], traversal.query), address(found.items[index]))
        if place != NULL:
            place[0] = found.items[index]
            place.point = common_point(address(pair.a), address(pair.b))
    return False


def add_slot_sides(faces: pointer[ContactFaces]) -> None:
    """At the mouth of a slot that a round mover just fits, each corner's face is a hair askew. Their mean is true."""
    count = faces.count
    second: cython.int
    for first in range(count):
        for second in range(first + 1, count):
            a, b = faces.items[first].normal, faces.items[second].normal
            if dot(a, b) < SLOT_COSINE and faces.count < MAX_FACES:
                faces.items[faces.count] = ContactFace(unit(sub(a, b)), faces.items[first].point, False, Vec(0, 0), 0)
                faces.count += 1


def place_for(faces: pointer[ContactFaces], face: pointer[ContactFace]) -> pointer[ContactFace]:
    """Where to write a face, or NULL if it adds nothing. A certain face replaces a possibly internal one."""
    for index in range(faces.count):
        known = address(faces.items[index])
        if same_direction(known.normal, face.normal):
            if known.maybe_internal and not face.maybe_internal:
                return known
            if not known.maybe_internal or dot(known.tangent, face.tangent) > 0:
                return cast(pointer[ContactFace], NULL)
    if faces.count == MAX_FACES:
        return cast(pointer[ContactFace], NULL)
    faces.count += 1
    return address(faces.items[faces.count - 1])
