"""Separated, Touching or Overlapping. Every call that tells the kind of a pair ends here."""

from __future__ import annotations

import cython
from cython import NULL, address, cast, declare, pointer
from cython.cimports.abut._kernel.base.tolerances import OVERLAPPING, SEPARATED, TOLERANCE, TOUCHING, kind_of_gap
from cython.cimports.abut._kernel.base.vec import Vec, sub
from cython.cimports.abut._kernel.bitmap.aligned_overlap import share_a_pixel
from cython.cimports.abut._kernel.bitmap.cover import is_stored, put_off_cover
from cython.cimports.abut._kernel.convex.closed_forms import disc_box_gap, disc_gap
from cython.cimports.abut._kernel.convex.separation import piece_gap
from cython.cimports.abut._kernel.midphase.cover_choice import covers_serve
from cython.cimports.abut._kernel.midphase.cover_traversal import CoverTraversal, noise_is_left, open_covers, run_covers
from cython.cimports.abut._kernel.midphase.lanes import ANY_OVERLAP, BY_OVERLAP
from cython.cimports.abut._kernel.midphase.lower_bounds import gap_bound
from cython.cimports.abut._kernel.midphase.traversal import (
    Traversal,
    bridge_seams,
    is_bridged,
    start_overlap_traversal,
    traverse,
)
from cython.cimports.abut._kernel.overlap.classify import KindQuery
from cython.cimports.abut._kernel.overlap.disc_on_mask import disc_kind
from cython.cimports.abut._kernel.overlap.early_out import (
    UNSURE,
    PairTest,
    PairTests,
    early_out,
    early_out_all,
    has_early_out,
)
from cython.cimports.abut._kernel.overlap.pixel_scan import noise_kind
from cython.cimports.abut._kernel.overlap.sure_kind import sure_kind
from cython.cimports.abut._kernel.shape.body import Body
from cython.cimports.abut._kernel.shape.compound import advance_part, parts_meeting
from cython.cimports.abut._kernel.shape.piece import PiecePair, whole_piece
from cython.cimports.abut._kernel.shape.posed_shape import (
    BOX,
    DISC,
    PIXELS,
    Geometry,
    PosedShape,
    is_compound,
    is_convex,
    is_mask,
    point_shape,
)


def shapes_kind(a: pointer[PosedShape], b: pointer[PosedShape]) -> cython.int:
    return classify(a, b, SEPARATED, OVERLAPPING)


def shapes_intersect(a: pointer[PosedShape], b: pointer[PosedShape]) -> bool:
    return classify(a, b, SEPARATED, TOUCHING) >= TOUCHING


def shapes_overlap(a: pointer[PosedShape], b: pointer[PosedShape]) -> bool:
    return classify(a, b, TOUCHING, OVERLAPPING) == OVERLAPPING


def kind_against(moving: pointer[PosedShape], body: pointer[Body]) -> cython.int:
    """As `shapes_kind`, but of a compound only the parts count whose layers meet the body's."""
    if is_compound(moving):
        return classify_parts(moving, address(body.shape), body, SEPARATED, OVERLAPPING)
    return shapes_kind(moving, address(body.shape))


def overlaps_body(moving: pointer[PosedShape], body: pointer[Body]) -> bool:
    """As `shapes_overlap`, but of a compound only the parts count whose layers meet the body's."""
    if is_compound(moving):
        return classify_parts(moving, address(body.shape), body, TOUCHING, OVERLAPPING) == OVERLAPPING
    return shapes_overlap(moving, address(body.shape))


def point_kind(shape: pointer[PosedShape], point: Vec) -> cython.int:
    geometry = declare(Geometry)
    probe = point_shape(address(geometry), point)
    return shapes_kind(address(probe), shape)


def find_kinds(pairs: pointer[PairTest], count: cython.int) -> None:
    """`shapes_kind` of up to MAX_PAIR_TESTS pairs."""
    rotated_masks = declare(PairTests)
    rotated_masks.count = 0
    for index in range(count):
        pair = address(pairs[index])
        if has_early_out(pair.a, pair.b) and (pair.a.pose.rotation.y != 0 or pair.b.pose.rotation.y != 0):
            rotated_masks.items[rotated_masks.count] = pair
            rotated_masks.count += 1
        else:
            pair.kind = shapes_kind(pair.a, pair.b)
    early_out_all(address(rotated_masks))
    for index in range(rotated_masks.count):
        pair = rotated_masks.items[index]
        pair.kind = classify_pieces(pair.a, pair.b, SEPARATED, OVERLAPPING)


def classify(a: pointer[PosedShape], b: pointer[PosedShape], min_kind: cython.int, max_kind: cython.int) -> cython.int:
    """The kind, if it lies between `min_kind` and `max_kind`. A caller that narrows them saves work.

    For a kind at or below `min_kind`, the result is some kind at or below it; and likewise at or above `max_kind`.
    """
    if a.geometry.shape_type == DISC and b.geometry.shape_type == DISC:
        return kind_of_gap(disc_gap(a, b))
    return classify_shapes(a, b, min_kind, max_kind)


def classify_shapes(
    a: pointer[PosedShape], b: pointer[PosedShape], min_kind: cython.int, max_kind: cython.int
) -> cython.int:
    if a.geometry.shape_type == PIXELS and b.geometry.shape_type == PIXELS:
        shared = aligned_overlap(a, b)
        if shared == 1:
            return OVERLAPPING
        if shared == 0:
            if min_kind == TOUCHING:
                return TOUCHING
            max_kind = TOUCHING
        if has_early_out(a, b) and (kind := early_out(a, b)) != UNSURE:
            return kind
    elif is_compound(a):
        return classify_parts(a, b, cast(pointer[Body], NULL), min_kind, max_kind)
    return classify_pieces(a, b, min_kind, max_kind)


def classify_parts(
    whole: pointer[PosedShape], b: pointer[PosedShape], body: pointer[Body], min_kind: cython.int, max_kind: cython.int
) -> cython.int:
    """`body` is the one whose layers choose the parts, or NULL."""
    kind: cython.int = SEPARATED
    walk = parts_meeting(whole, body)
    while kind < max_kind and advance_part(address(walk)):
        kind = max(kind, classify(address(walk.shape), b, min_kind, max_kind))
    return kind


def classify_pieces(
    a: pointer[PosedShape], b: pointer[PosedShape], min_kind: cython.int, max_kind: cython.int
) -> cython.int:
    if comes_first(b, a):
        a, b = b, a
    if is_convex(a) and is_convex(b):
        return convex_kind(a, b)
    if covers_serve(a, b) and (kind := mask_kind(a, b, min_kind, max_kind)) != UNSURE:
        return kind
    return traversed_kind(a, b, min_kind, max_kind)


def mask_kind(a: pointer[PosedShape], b: pointer[PosedShape], min_kind: cython.int, max_kind: cython.int) -> cython.int:
    """By the covers, unless the pyramid is likely to be quicker, and is sure. UNSURE leaves noise to the traversal."""
    if a.geometry.shape_type == DISC and (kind := disc_kind(a, b)) != UNSURE:
        return kind
    tries_pyramid: cython.bint = is_plain(a) or is_plain(b) or goes_without_cover(a) | goes_without_cover(b)
    if tries_pyramid and (kind := sure_kind(a, b, 0)) != UNSURE:
        return kind
    query = KindQuery(SEPARATED, max_kind)
    traversal = declare(Traversal)
    limit = -TOLERANCE if min_kind == TOUCHING else TOLERANCE
    start_overlap_traversal(address(traversal), a, b, gap_bound, visit_kind, address(query), limit)
    covers = declare(CoverTraversal)
    open_covers(address(covers), address(traversal), BY_OVERLAP)
    if has_early_out(a, b):  # a pair that the quick tests leave meets little, or not at all
        covers.scoring = ANY_OVERLAP
    if run_covers(address(covers)) or not noise_is_left(address(covers)):
        return query.kind
    return noise_kind(a, b) if is_mask(a) and is_mask(b) else UNSURE


def is_plain(shape: pointer[PosedShape]) -> bool:
    """Against a disc or a box, the pyramid's large solid nodes tell the kind sooner than a cover does."""
    return shape.geometry.shape_type == DISC or shape.geometry.shape_type == BOX


def goes_without_cover(shape: pointer[PosedShape]) -> bool:
    return is_mask(shape) and not is_stored(shape.geometry.bitmap) and put_off_cover(shape.geometry.bitmap)


def comes_first(a: pointer[PosedShape], b: pointer[PosedShape]) -> bool:
    """A pair is always tested in one order, so that rounding cannot give it two kinds. Any fixed order serves."""
    if a.geometry.shape_type != b.geometry.shape_type:
        return a.geometry.shape_type < b.geometry.shape_type
    if a.pose.position.x != b.pose.position.x:
        return a.pose.position.x < b.pose.position.x
    if a.pose.position.y != b.pose.position.y:
        return a.pose.position.y < b.pose.position.y
    a_aabb = a.geometry.local_aabb
    b_aabb = b.geometry.local_aabb
    return a_aabb.high.x < b_aabb.high.x if a_aabb.high.x != b_aabb.high.x else a_aabb.high.y < b_aabb.high.y


def convex_kind(a: pointer[PosedShape], b: pointer[PosedShape]) -> cython.int:
    if a.geometry.shape_type == DISC and b.geometry.shape_type == BOX:
        return kind_of_gap(disc_box_gap(a, b))
    if a.geometry.shape_type == BOX and b.geometry.shape_type == DISC:
        return kind_of_gap(disc_box_gap(b, a))
    pair = PiecePair(whole_piece(a), whole_piece(b))
    pair.b.pose.position = sub(b.pose.position, a.pose.position)
    pair.a.pose.position = Vec(0, 0)
    return kind_of_gap(piece_gap(address(pair.a), address(pair.b), TOLERANCE))


def aligned_overlap(a: pointer[PosedShape], b: pointer[PosedShape]) -> cython.int:
    """Whether two unturned, unscaled masks a whole number of pixels apart share a pixel; -1 for other poses."""
    if not (a.pose.rotation.x == 1 and a.pose.rotation.y == 0 and a.pose.scale.x == 1 and a.pose.scale.y == 1):
        return -1
    if not (b.pose.rotation.x == 1 and b.pose.rotation.y == 0 and b.pose.scale.x == 1 and b.pose.scale.y == 1):
        return -1
    offset = sub(sub(b.pose.position, a.pose.position), sub(b.pose.origin, a.pose.origin))
    if not (abs(offset.x) < 1e6 and abs(offset.y) < 1e6):
        return 0
    x = cast(cython.int, offset.x)
    y = cast(cython.int, offset.y)
    return share_a_pixel(a.geometry.bitmap, b.geometry.bitmap, x, y) if x == offset.x and y == offset.y else -1


def traversed_kind(
    a: pointer[PosedShape], b: pointer[PosedShape], min_kind: cython.int, max_kind: cython.int
) -> cython.int:
    query = KindQuery(SEPARATED, max_kind)
    traversal = declare(Traversal)
    start_overlap_traversal(address(traversal), a, b, gap_bound, visit_kind, address(query), TOLERANCE)
    needs_bridges = bridge_seams(address(traversal))
    traversal.bridges_in_a = traversal.bridges_in_b = False
    if min_kind == TOUCHING and not needs_bridges:
        traversal.limit = -TOLERANCE
    if not traverse(address(traversal)) and query.kind == TOUCHING and needs_bridges:
        bridge_seams(address(traversal))
        traversal.limit = TOLERANCE
        traverse(address(traversal))
    return query.kind


def visit_kind(traversal: pointer[Traversal], pair: pointer[PiecePair]) -> bool:
    query = cast(pointer[KindQuery], traversal.query)
    query.kind = max(query.kind, kind_of_gap(piece_gap(address(pair.a), address(pair.b), TOLERANCE)))
    if query.kind == TOUCHING and not is_bridged(traversal):
        traversal.limit = -TOLERANCE
    return query.kind >= query.max_kind
