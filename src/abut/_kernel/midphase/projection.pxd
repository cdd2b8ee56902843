"""Boxes of two shapes, projected on the four axes that can separate them: a's x and y, then b's x and y.

The coefficients are worked out once for a traversal, so that a pair of nodes costs four subtractions.
"""

from abut._kernel.base.vec cimport Aabb, Vec, add, dot, perpendicular, scaled, sub
from abut._kernel.shape.posed_shape cimport Pose, to_world

cdef struct Axes:
    Vec[4] directions

cdef struct AxisProjector:
    # For each axis: the projection of the local (0, 0), of half a step along the local x and y, and their magnitudes.
    double[4] zero
    double[4] step_x
    double[4] step_y
    double[4] size_x
    double[4] size_y

cdef struct Projection:
    double[4] center
    double[4] half_extent


cdef inline void find_axes(Axes* axes, Pose* a, Pose* b) noexcept nogil:
    axes.directions[0] = a.rotation
    axes.directions[1] = perpendicular(a.rotation)
    axes.directions[2] = b.rotation
    axes.directions[3] = perpendicular(b.rotation)

cdef inline void prepare_projector(AxisProjector* projector, Axes* axes, Pose* pose) noexcept nogil:
    cdef Vec zero = to_world(pose, Vec(0, 0)), step = scaled(pose.scale, 0.5)
    cdef int axis
    for axis in range(4):
        projector.zero[axis] = dot(axes.directions[axis], zero)
        projector.step_x[axis] = dot(axes.directions[axis], pose.rotation) * step.x
        projector.step_y[axis] = dot(axes.directions[axis], perpendicular(pose.rotation)) * step.y
        projector.size_x[axis] = abs(projector.step_x[axis])
        projector.size_y[axis] = abs(projector.step_y[axis])

cdef inline void project(AxisProjector* projector, Aabb box, Projection* projection) noexcept nogil:
    cdef Vec middle = add(box.low, box.high), size = sub(box.high, box.low)
    cdef Projection cast
    cdef int axis
    for axis in range(4):
        cast.center[axis] = projector.zero[axis] + projector.step_x[axis] * middle.x + projector.step_y[axis] * middle.y
        cast.half_extent[axis] = projector.size_x[axis] * size.x + projector.size_y[axis] * size.y
    projection[0] = cast

cdef inline double axis_gap(Projection* a, Projection* b, int axis) noexcept nogil:
    return abs(b.center[axis] - a.center[axis]) - (a.half_extent[axis] + b.half_extent[axis])

cdef inline double widest_gap(Projection* a, Projection* b) noexcept nogil:
    return max(max(axis_gap(a, b, 0), axis_gap(a, b, 1)), max(axis_gap(a, b, 2), axis_gap(a, b, 3)))

cdef inline double squared_corner_gap(Projection* a, Projection* b, int first_axis) noexcept nogil:
    """From the gaps on one shape's two axes. Adding the magnitude drops a negative gap without a branch."""
    cdef Vec gap = Vec(axis_gap(a, b, first_axis), axis_gap(a, b, first_axis + 1))
    gap = Vec(gap.x + abs(gap.x), gap.y + abs(gap.y))
    return dot(gap, gap) * 0.25
