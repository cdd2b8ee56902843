"""Boxes of two figures, projected on the four axes that can separate them: a's x and y, then b's x and y.

The coefficients are worked out once for a descent, so that a pair of nodes costs four subtractions.
"""

from abut._kernel.figure cimport Pose
from abut._kernel.vec cimport Rect, Vec, dot, perpendicular, rect_center, rect_half, sub

cdef struct Axes:
    Vec[4] directions

cdef struct Projector:
    # For each axis: the shadow of the figure's position, and of a unit step along its local x and its local y.
    double[4] position
    double[4] step_x
    double[4] step_y
    Vec origin

cdef struct Shadow:
    double[4] center
    double[4] reach


cdef inline void find_axes(Axes* axes, Pose* a, Pose* b) noexcept nogil:
    axes.directions[0] = a.turn
    axes.directions[1] = perpendicular(a.turn)
    axes.directions[2] = b.turn
    axes.directions[3] = perpendicular(b.turn)

cdef inline void aim_projector(Projector* projector, Axes* axes, Pose* pose) noexcept nogil:
    cdef int axis
    for axis in range(4):
        projector.position[axis] = dot(axes.directions[axis], pose.position)
        projector.step_x[axis] = dot(axes.directions[axis], pose.turn) * pose.scale.x
        projector.step_y[axis] = dot(axes.directions[axis], perpendicular(pose.turn)) * pose.scale.y
    projector.origin = pose.origin

cdef inline void project(Projector* projector, Rect box, Shadow* shadow) noexcept nogil:
    cdef Vec center = sub(rect_center(box), projector.origin), half = rect_half(box)
    cdef Shadow cast
    cdef int axis
    for axis in range(4):
        cast.center[axis] = projector.position[axis] + projector.step_x[axis] * center.x + projector.step_y[axis] * center.y
        cast.reach[axis] = abs(projector.step_x[axis]) * half.x + abs(projector.step_y[axis]) * half.y
    shadow[0] = cast

cdef inline double axis_gap(Shadow* a, Shadow* b, int axis) noexcept nogil:
    return abs(b.center[axis] - a.center[axis]) - (a.reach[axis] + b.reach[axis])

cdef inline double widest_gap(Shadow* a, Shadow* b) noexcept nogil:
    return max(max(axis_gap(a, b, 0), axis_gap(a, b, 1)), max(axis_gap(a, b, 2), axis_gap(a, b, 3)))

cdef inline double squared_corner_gap(Shadow* a, Shadow* b, int first_axis) noexcept nogil:
    """From the gaps on one figure's two axes. Adding the magnitude drops a negative gap without a branch."""
    cdef Vec gap = Vec(axis_gap(a, b, first_axis), axis_gap(a, b, first_axis + 1))
    gap = Vec(gap.x + abs(gap.x), gap.y + abs(gap.y))
    return dot(gap, gap) * 0.25

cdef inline double squared_offset(Shadow* a, Shadow* b) noexcept nogil:
    cdef Vec offset = Vec(b.center[0] - a.center[0], b.center[1] - a.center[1])
    return dot(offset, offset)
