"""The contacts of a pile: how a hit becomes a plane, how far that plane stands for its faces, and when it ends."""

from __future__ import annotations

import cython
from cython import address, bint, declare, pointer
from cython.cimports.abut._kernel.base.tolerances import EPSILON, INFINITY, PRUNE_MARGIN, TOLERANCE
from cython.cimports.abut._kernel.base.vec import (
    Vec,
    add,
    cross,
    dot,
    negated,
    perpendicular,
    same_direction,
    scaled,
    sub,
)
from cython.cimports.abut._kernel.cast.shape_cast import ShapeCast, resolve_normal
from cython.cimports.abut._kernel.convex.separation import separation
from cython.cimports.abut._kernel.convex.witness import feature_of
from cython.cimports.abut._kernel.pile.pile import DRIVER, Pile, PileContact, contact_at, member_at
from cython.cimports.abut._kernel.pile.planes import NO_PLANE, next_plane
from cython.cimports.abut._kernel.shape.body import Obstacles
from cython.cimports.abut._kernel.shape.piece import gap_along
from cython.cimports.abut._kernel.shape.posed_shape import PosedShape, is_convex
from cython.cimports.libc.math import sqrt

# The plane of round pieces may stand off their curve by this share of their radii, or of the pile's size if less.
ROUND_ERROR = declare(cython.double, 1.0 / 32)
# Flat faces are taken to be this share of the pile's size long at least, or each pixel of a sprite would cost a round.
LEAST_SLIDE = declare(cython.double, 1.0 / 16)


def near_reach(pile: pointer[Pile]) -> float:
    """A plane stands for its faces only near them, so a farther hit just cuts the round short."""
    return max(pile.size, pile.pace / 1024)


def least_slide(pile: pointer[Pile]) -> float:
    return LEAST_SLIDE * near_reach(pile)


def contact_for(shape: pointer[PosedShape], around: pointer[Obstacles], sweep: pointer[ShapeCast]) -> PileContact:
    """Pieces that start Overlapping get a plane that keeps them from going deeper."""
    contact, hit = declare(PileContact), address(sweep.hit)
    a, b = address(sweep.pair.a), address(sweep.pair.b)
    if hit.overlap_distance <= 0:
        contact.normal = separation(a, b).normal
    else:
        resolve_normal(shape, around, sweep)
        contact.normal = hit.normal
    gap, approach = gap_along(a, b, contact.normal), scaled(sweep.path.direction, hit.distance)
    is_true: bint = abs(gap) <= 2 * TOLERANCE  # Otherwise the normal is a neighbour's, or the pieces overlap.
    contact.body, contact.gap = hit.body, (gap if is_true else 0) - dot(contact.normal, approach)
    contact.is_whole = is_true and is_convex(shape) and is_convex(address(hit.body.shape))
    a.pose.position = Vec(0, 0)
    contact.pair = sweep.pair
    return contact


def measure_faces(pile: pointer[Pile], contact: pointer[PileContact]) -> None:
    a, b, across = address(contact.pair.a), address(contact.pair.b), perpendicular(contact.normal)
    own, others = feature_of(a, negated(contact.normal), across), feature_of(b, contact.normal, across)
    radius = a.radius + b.radius
    curve = sqrt(2 * radius * ROUND_ERROR * min(radius, near_reach(pile)))
    contact.least_slide, contact.most_slide = others.low - own.high - curve, others.high - own.low + curve


def has_contact(pile: pointer[Pile], contact: pointer[PileContact], is_foreseen: bint) -> bool:
    """Whether the pair has such a plane. For a hit past the end of the round, one that is nearly the same will do."""
    group = max(contact.member, contact.other)
    place = pile.system.groups[group].first_plane if group < pile.system.group_count else NO_PLANE
    while place != NO_PLANE:
        if place < pile.known_contacts:
            known = contact_at(pile, place)
            is_same: bint = same_direction(known.normal, contact.normal) and known.gap <= contact.gap + PRUNE_MARGIN
            is_like: bint = is_foreseen and dot(known.normal, contact.normal) > 1 - ROUND_ERROR / 4
            if known.member == contact.member and known.body == contact.body and (is_same or is_like):
                return True
        place = next_plane(address(pile.system.planes[place]), group)
    return False


def relative_travel(pile: pointer[Pile], contact: pointer[PileContact]) -> Vec:
    """Of a contact's member, as its other sees it."""
    travel = scaled(contact.motion, -pile.span)
    if contact.member != DRIVER:
        travel = add(travel, member_at(pile, contact.member).travel)
    return travel if contact.other == DRIVER else sub(travel, member_at(pile, contact.other).travel)


def share_on_faces(pile: pointer[Pile]) -> float:
    """How much of the round passes before a pair that presses together slides off its faces."""
    share: float = 1
    for index in range(pile.known_contacts):
        contact = contact_at(pile, index)
        if contact.member == DRIVER and contact.other == DRIVER:
            continue
        travel = relative_travel(pile, contact)
        slide = cross(contact.normal, travel)
        if contact.gap + dot(contact.normal, travel) > TOLERANCE or is_on_faces(contact, slide, TOLERANCE):
            continue
        if pile.is_on_rails:
            share = min(share, near_reach(pile) / max(abs(slide), TOLERANCE))
        elif (contact.gap > TOLERANCE or abs(slide) <= TOLERANCE) and not passes_faces(contact, slide):
            # The faces would not meet. A sweep found one behind another, before that had its plane.
            contact.gap, share = INFINITY, 0
        elif abs(slide) > TOLERANCE:
            left = contact.most_slide if slide > 0 else -contact.least_slide
            share = min(share, max(left, least_slide(pile)) / abs(slide))
    return share


def is_on_faces(contact: pointer[PileContact], slide: float, margin: float) -> bool:
    return contact.least_slide + margin < slide < contact.most_slide - margin


def passes_faces(contact: pointer[PileContact], slide: float) -> bool:
    """Whether the pair is face to face anywhere on a slide."""
    return contact.least_slide + TOLERANCE < max(slide, 0.0) and min(slide, 0.0) < contact.most_slide - TOLERANCE


def pushes_too_soon(pile: pointer[Pile]) -> bool:
    """Whether a round that is cut short would move a member for a push that is still far off, and may not come.

    It is then solved again, with its new planes or for a shorter span.
    """
    for index in range(pile.known_contacts if pile.share < 1 else 0):
        contact = contact_at(pile, index)
        is_far: bint = (1 - pile.share) * contact.gap > least_slide(pile) / 2
        if is_far and contact.gap + dot(contact.normal, relative_travel(pile, contact)) <= TOLERANCE:
            return True
    return False


def shift_contact(pile: pointer[Pile], contact: pointer[PileContact], step: Vec) -> None:
    """The plane of round pieces turns with them. That of flat ones ends when they have slid off it."""
    a, b = address(contact.pair.a), address(contact.pair.b)
    a.pose.position = add(a.pose.position, step)
    slide = cross(contact.normal, step)
    contact.gap += dot(contact.normal, step)
    contact.least_slide -= slide
    contact.most_slide -= slide
    if abs(slide) <= EPSILON or contact.gap == INFINITY:
        return
    if a.radius + b.radius > TOLERANCE:
        apart = separation(a, b)
        contact.normal, contact.gap = apart.normal, apart.gap if apart.gap >= -2 * TOLERANCE else 0
        measure_faces(pile, contact)
    elif abs(slide) > TOLERANCE and (contact.most_slide if slide > 0 else -contact.least_slide) <= TOLERANCE:
        contact.gap = INFINITY


def drop_parted(pile: pointer[Pile]) -> None:
    reach = 2 * near_reach(pile)
    kept: cython.Py_ssize_t = 0
    for index in range(pile.contacts.count):
        if contact_at(pile, index).gap <= reach:
            if kept < index:
                contact_at(pile, kept)[0] = contact_at(pile, index)[0]
            kept += 1
    pile.contacts.count = pile.known_contacts = kept
