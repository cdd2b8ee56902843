"""The signed gap between two convex pieces, by the separating axis theorem."""

from __future__ import annotations

import cython
from cython import address, declare, pointer
from cython.cimports.abut._kernel.base.tolerances import EPSILON, INFINITY, TOLERANCE
from cython.cimports.abut._kernel.base.vec import Vec, cross, dot, norm, sub
from cython.cimports.abut._kernel.convex.closed_forms import point_rect_gap, rect_axis_gap
from cython.cimports.abut._kernel.convex.minkowski import MinkowskiWalk, edge_separation, next_edge, start_walk
from cython.cimports.abut._kernel.convex.separation import Nearest, Separation
from cython.cimports.abut._kernel.shape.piece import Piece, corner, is_rect
from cython.cimports.libc.math import sqrt


def nearest_on_edge(walk: pointer[MinkowskiWalk]) -> Nearest:
    if dot(walk.start, walk.direction) > 0:
        return Nearest(dot(walk.start, walk.start), walk.start, True)
    if dot(walk.end, walk.direction) < 0:
        return Nearest(dot(walk.end, walk.end), walk.end, True)
    height = edge_separation(walk)
    return Nearest(height * height, walk.start, False)


def separation_within(a: pointer[Piece], b: pointer[Piece], cutoff: float) -> Separation:
    """Stops at the first axis whose gap passes `cutoff`, and gives that lower bound."""
    radius = a.radius + b.radius
    walk = declare(MinkowskiWalk)
    start_walk(address(walk), a, b)
    nearest = Nearest(INFINITY, walk.end, True)
    widest = Separation(-INFINITY, Vec(1, 0))
    while next_edge(address(walk)):
        height = edge_separation(address(walk))
        if height > widest.gap:
            widest = Separation(height, walk.normal)
            if height - radius > cutoff:
                return Separation(height - radius, walk.normal)
        candidate = nearest_on_edge(address(walk))
        if candidate.squared < nearest.squared:
            nearest = candidate
    distance = norm(nearest.corner) if nearest.at_corner else sqrt(nearest.squared)
    # No side has (0, 0) outside it. If that is a real depth, the outline is exactly as near as the nearest side's line.
    # But an outline with no width has a tiny depth, by rounding, all along its line, even far past its ends. There the
    # outline is much farther than the line, and the factor of 2 tells the two cases apart with room to spare.
    if -INFINITY < widest.gap < 0 and distance <= -2 * widest.gap:
        return Separation(widest.gap - radius, widest.normal)
    # The direction from a very near corner is inexact. If it is a side's normal but for rounding, that normal is used.
    is_square_on: cython.bint = widest.gap > 0 and abs(cross(nearest.corner, widest.normal)) <= EPSILON
    if nearest.at_corner and distance > EPSILON and not is_square_on:
        return Separation(distance - radius, Vec(-nearest.corner.x / distance, -nearest.corner.y / distance))
    return Separation(distance - radius, widest.normal)


def separation(a: pointer[Piece], b: pointer[Piece]) -> Separation:
    return separation_within(a, b, INFINITY)


def piece_gap(a: pointer[Piece], b: pointer[Piece], cutoff: float) -> float:
    """The gap, or a lower bound that is past `cutoff`. A Touching gap may be given a little short."""
    if a.count == 1 and b.count == 1:
        return norm(sub(corner(a, 0), corner(b, 0))) - (a.radius + b.radius)
    if a.count == 1 and is_rect(b):
        return point_rect_gap(corner(a, 0), address(b.pose), b.box) - a.radius
    if b.count == 1 and is_rect(a):
        return point_rect_gap(corner(b, 0), address(a.pose), a.box) - b.radius
    if is_rect(a) and is_rect(b):
        gap = rect_axis_gap(address(a.pose), a.box, address(b.pose), b.box)
        if gap <= TOLERANCE / 2 or gap > cutoff:
            return gap
    return separation_within(a, b, cutoff).gap
