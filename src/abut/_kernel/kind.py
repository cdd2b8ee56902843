"""Separated, Touching or Overlapping. Every call that tells the kind of a pair ends here."""

from __future__ import annotations

import cython
from cython import address, cast, declare, pointer
from cython.cimports.abut._kernel.aligned import share_a_pixel
from cython.cimports.abut._kernel.bounds import gap_bound
from cython.cimports.abut._kernel.closed_forms import disc_box_gap, disc_gap
from cython.cimports.abut._kernel.descent import Descent, bridge_seams, descend, is_bridged, start_meeting
from cython.cimports.abut._kernel.figure import BOX, DISC, PIXELS, Figure, Geometry, is_convex, point_figure
from cython.cimports.abut._kernel.glance import UNSURE, Look, Looks, can_glance, glance, glance_at_all
from cython.cimports.abut._kernel.kind import KindQuery
from cython.cimports.abut._kernel.piece import PiecePair, whole_piece
from cython.cimports.abut._kernel.separation import piece_gap
from cython.cimports.abut._kernel.tolerances import OVERLAPPING, SEPARATED, TOLERANCE, TOUCHING, kind_of_gap
from cython.cimports.abut._kernel.vec import Vec, sub


def figure_kind(a: pointer[Figure], b: pointer[Figure]) -> cython.int:
    return classify(a, b, SEPARATED, OVERLAPPING)


def figures_intersect(a: pointer[Figure], b: pointer[Figure]) -> bool:
    return classify(a, b, SEPARATED, TOUCHING) >= TOUCHING


def figures_overlap(a: pointer[Figure], b: pointer[Figure]) -> bool:
    return classify(a, b, TOUCHING, OVERLAPPING) == OVERLAPPING


def point_kind(figure: pointer[Figure], point: Vec) -> cython.int:
    geometry = declare(Geometry)
    probe = point_figure(address(geometry), point)
    return figure_kind(address(probe), figure)


def find_kinds(pairs: pointer[Look], count: cython.int) -> None:
    """`figure_kind` of up to MAX_LOOKS pairs."""
    turned_masks = declare(Looks)
    turned_masks.count = 0
    for index in range(count):
        pair = address(pairs[index])
        if can_glance(pair.a, pair.b) and (pair.a.pose.turn.y != 0 or pair.b.pose.turn.y != 0):
            turned_masks.items[turned_masks.count] = pair
            turned_masks.count += 1
        else:
            pair.kind = figure_kind(pair.a, pair.b)
    glance_at_all(address(turned_masks))
    for index in range(turned_masks.count):
        pair = turned_masks.items[index]
        pair.kind = classify_pieces(pair.a, pair.b, SEPARATED, OVERLAPPING)


def classify(a: pointer[Figure], b: pointer[Figure], least: cython.int, wanted: cython.int) -> cython.int:
    """The kind, except that kinds up to `least` may be confused, and so may those from `wanted` on."""
    if a.geometry.form == DISC and b.geometry.form == DISC:
        return kind_of_gap(disc_gap(a, b))
    return classify_shapes(a, b, least, wanted)


def classify_shapes(a: pointer[Figure], b: pointer[Figure], least: cython.int, wanted: cython.int) -> cython.int:
    if a.geometry.form == PIXELS and b.geometry.form == PIXELS:
        shared = aligned_overlap(a, b)
        if shared == 1:
            return OVERLAPPING
        if shared == 0:
            if least == TOUCHING:
                return TOUCHING
            wanted = TOUCHING
        if can_glance(a, b) and (kind := glance(a, b)) != UNSURE:
            return kind
    return classify_pieces(a, b, least, wanted)


def classify_pieces(a: pointer[Figure], b: pointer[Figure], least: cython.int, wanted: cython.int) -> cython.int:
    if comes_first(b, a):
        a, b = b, a
    if is_convex(a) and is_convex(b):
        return convex_kind(a, b)
    return descended_kind(a, b, least, wanted)


def comes_first(a: pointer[Figure], b: pointer[Figure]) -> bool:
    """A pair is always tested in one order, so that rounding cannot give it two kinds."""
    if a.geometry.form != b.geometry.form:
        return a.geometry.form < b.geometry.form
    if a.pose.position.x != b.pose.position.x:
        return a.pose.position.x < b.pose.position.x
    if a.pose.position.y != b.pose.position.y:
        return a.pose.position.y < b.pose.position.y
    a_core = a.geometry.core
    b_core = b.geometry.core
    return a_core.high.x < b_core.high.x if a_core.high.x != b_core.high.x else a_core.high.y < b_core.high.y


def convex_kind(a: pointer[Figure], b: pointer[Figure]) -> cython.int:
    if a.geometry.form == DISC and b.geometry.form == BOX:
        return kind_of_gap(disc_box_gap(a, b))
    pair = PiecePair(whole_piece(a), whole_piece(b))
    pair.b.pose.position = sub(b.pose.position, a.pose.position)
    pair.a.pose.position = Vec(0, 0)
    return kind_of_gap(piece_gap(address(pair.a), address(pair.b), TOLERANCE))


def aligned_overlap(a: pointer[Figure], b: pointer[Figure]) -> cython.int:
    """Whether two unturned, unscaled masks a whole number of pixels apart share a pixel; -1 for other poses."""
    if not (a.pose.turn.x == 1 and a.pose.turn.y == 0 and a.pose.scale.x == 1 and a.pose.scale.y == 1):
        return -1
    if not (b.pose.turn.x == 1 and b.pose.turn.y == 0 and b.pose.scale.x == 1 and b.pose.scale.y == 1):
        return -1
    offset = sub(sub(b.pose.position, a.pose.position), sub(b.pose.origin, a.pose.origin))
    if not (abs(offset.x) < 1e6 and abs(offset.y) < 1e6):
        return 0
    x = cast(cython.int, offset.x)
    y = cast(cython.int, offset.y)
    return share_a_pixel(a.geometry.grid, b.geometry.grid, x, y) if x == offset.x and y == offset.y else -1


def descended_kind(a: pointer[Figure], b: pointer[Figure], least: cython.int, wanted: cython.int) -> cython.int:
    query = KindQuery(SEPARATED, wanted)
    descent = declare(Descent)
    start_meeting(address(descent), a, b, gap_bound, note_kind, address(query), TOLERANCE)
    needs_bridges = bridge_seams(address(descent))
    descent.bridges_in_a = descent.bridges_in_b = False
    if least == TOUCHING and not needs_bridges:
        descent.limit = -TOLERANCE
    if not descend(address(descent)) and query.kind == TOUCHING and needs_bridges:
        bridge_seams(address(descent))
        descent.limit = TOLERANCE
        descend(address(descent))
    return query.kind


def note_kind(descent: pointer[Descent], pair: pointer[PiecePair]) -> bool:
    query = cast(pointer[KindQuery], descent.query)
    query.kind = max(query.kind, kind_of_gap(piece_gap(address(pair.a), address(pair.b), TOLERANCE)))
    if query.kind == TOUCHING and not is_bridged(descent):
        descent.limit = -TOLERANCE
    return query.kind >= query.wanted
