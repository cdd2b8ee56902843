"""Closed forms for the contact of discs and boxes. They agree with `separation` and `common_point` but for rounding.

Where two ways out are equally short, they decline, so that the general routines alone settle ties.
"""

from __future__ import annotations

import cython
from cython import address, declare, pointer
from cython.cimports.abut._kernel.base.tolerances import EPSILON, PRUNE_MARGIN
from cython.cimports.abut._kernel.base.vec import (
    Vec,
    clamped,
    dot,
    inv_rotate,
    mul_add,
    negated,
    norm,
    perpendicular,
    rotate,
    same_direction,
    scaled,
    sub,
)
from cython.cimports.abut._kernel.convex.closed_contacts import ClosedContact, FourAxes
from cython.cimports.abut._kernel.convex.rounded_rect import (
    RoundedRect,
    into_rect,
    is_disc,
    is_disc_or_box,
    nearest_in_rect,
    out_of_rect,
    rounded_rect,
)
from cython.cimports.abut._kernel.convex.separation import Separation
from cython.cimports.abut._kernel.convex.witness import Feature, inside_cores
from cython.cimports.abut._kernel.shape.piece import PiecePair, whole_piece
from cython.cimports.abut._kernel.shape.posed_shape import PosedShape
from cython.cimports.libc.math import copysign


def closed_contact(a: pointer[PosedShape], b: pointer[PosedShape], contact: pointer[ClosedContact]) -> bool:
    """For a pair that is not Separated. False if it declines."""
    if not (is_disc_or_box(a) and is_disc_or_box(b)):
        return False
    of_a, of_b = rounded_rect(a, a.pose.position), rounded_rect(b, a.pose.position)
    if is_disc(a):
        return disc_contact(address(of_a), address(of_b), contact)
    if is_disc(b):
        if not disc_contact(address(of_b), address(of_a), contact):
            return False
        contact.normal = negated(contact.normal)
        return True
    if not box_contact(address(of_a), address(of_b), contact):
        return False
    if not (box_holds_point(address(of_a), contact.point) and box_holds_point(address(of_b), contact.point)):
        contact.point = point_in_both(a, b, mul_add(contact.point, contact.normal, -contact.gap / 2))
    return True


def disc_contact(disc: pointer[RoundedRect], rect: pointer[RoundedRect], contact: pointer[ClosedContact]) -> bool:
    """The point is the middle of the stretch that both cover on the line through their nearest points."""
    local = into_rect(rect, disc.center)
    nearest = nearest_in_rect(rect, local)
    outward = sub(local, nearest)
    distance = norm(outward)
    if distance <= PRUNE_MARGIN:
        return sunken_disc_contact(disc, rect, local, contact)
    contact.gap = distance - (disc.radius + rect.radius)
    contact.normal = rotate(Vec(outward.x / distance, outward.y / distance), rect.rotation)
    height: float = (max(distance - disc.radius, -rect.radius) + min(distance + disc.radius, rect.radius)) / 2
    contact.point = mul_add(out_of_rect(rect, nearest), contact.normal, height)
    return True


def sunken_disc_contact(
    disc: pointer[RoundedRect], box: pointer[RoundedRect], local: Vec, contact: pointer[ClosedContact]
) -> bool:
    """For a disc whose centre is in a box. It leaves by the nearest side."""
    gaps = Vec(abs(local.x) - box.half.x, abs(local.y) - box.half.y)
    along_x: cython.bint = gaps.x > gaps.y
    core_gap: float = max(gaps.x, gaps.y)
    offset: float = local.x if along_x else local.y
    if core_gap > -PRUNE_MARGIN or abs(gaps.x - gaps.y) < PRUNE_MARGIN or abs(offset) < PRUNE_MARGIN:
        return False
    contact.gap = core_gap - disc.radius
    contact.normal = scaled(box.rotation if along_x else perpendicular(box.rotation), copysign(1, offset))
    shift: float = -(core_gap + disc.radius) / 2
    middle = mul_add(disc.center, contact.normal, shift)
    contact.point = middle if shift <= disc.radius + EPSILON and box_holds_point(box, middle) else disc.center
    return True


def box_contact(a: pointer[RoundedRect], b: pointer[RoundedRect], contact: pointer[ClosedContact]) -> bool:
    """The separating axis test. The point is midway between the facing features, and may be outside a box."""
    offset, turn = sub(a.center, b.center), inv_rotate(b.rotation, a.rotation)
    cosine, sine = abs(turn.x), abs(turn.y)
    found = declare(FourAxes)
    set_box_axis(address(found), 0, b.rotation, offset, b.half.x + cosine * a.half.x + sine * a.half.y)
    set_box_axis(address(found), 1, perpendicular(b.rotation), offset, b.half.y + sine * a.half.x + cosine * a.half.y)
    set_box_axis(address(found), 2, a.rotation, offset, a.half.x + cosine * b.half.x + sine * b.half.y)
    set_box_axis(address(found), 3, perpendicular(a.rotation), offset, a.half.y + sine * b.half.x + cosine * b.half.y)
    best: cython.int = 0
    index: cython.int
    for index in range(1, 4):
        best = index if found.axes[index].gap > found.axes[best].gap else best
    gap, normal = found.axes[best].gap, found.axes[best].normal
    if gap > 0 or found.offsets[best] < PRUNE_MARGIN:
        return False
    for index in range(4):
        if (found.axes[index].gap > gap - PRUNE_MARGIN) & (not same_direction(found.axes[index].normal, normal)):
            return False
    across = perpendicular(normal)
    of_a, of_b = box_feature(a, negated(normal), across), box_feature(b, normal, across)
    middle: float = clamped((max(of_a.low, of_b.low) + min(of_a.high, of_b.high)) / 2, of_b.low, of_b.high)
    contact[0] = ClosedContact(gap, normal, mul_add(scaled(across, middle), normal, of_b.height + gap / 2))
    return True


def set_box_axis(found: pointer[FourAxes], index: cython.int, axis: Vec, offset: Vec, reach: float) -> None:
    along = dot(offset, axis)
    found.axes[index] = Separation(abs(along) - reach, scaled(axis, copysign(1, along)))
    found.offsets[index] = abs(along)


def box_feature(box: pointer[RoundedRect], normal: Vec, across: Vec) -> Feature:
    """`feature_of` a box: its farthest corner along a normal, or the side that faces that way."""
    feature = Feature(dot(box.center, normal), dot(box.center, across), dot(box.center, across))
    extend_feature(address(feature), scaled(box.rotation, box.half.x), normal, across)
    extend_feature(address(feature), scaled(perpendicular(box.rotation), box.half.y), normal, across)
    return feature


def extend_feature(feature: pointer[Feature], half_side: Vec, normal: Vec, across: Vec) -> None:
    rise = dot(half_side, normal)
    run: float = dot(half_side, across) * copysign(1, rise)
    is_level: cython.bint = 2 * abs(rise) <= PRUNE_MARGIN
    feature.height += abs(rise)
    feature.low += -abs(run) if is_level else run
    feature.high += abs(run) if is_level else run


def box_holds_point(box: pointer[RoundedRect], point: Vec) -> bool:
    local = into_rect(box, point)
    return max(abs(local.x) - box.half.x, abs(local.y) - box.half.y) <= EPSILON


def point_in_both(a: pointer[PosedShape], b: pointer[PosedShape], fallback: Vec) -> Vec:
    pair = PiecePair(whole_piece(a), whole_piece(b))
    pair.a.pose.position, pair.b.pose.position = Vec(0, 0), sub(b.pose.position, a.pose.position)
    return inside_cores(address(pair.a), address(pair.b), fallback)
