"""A motion: a shift and a turn about the mover's position, both at steady rates, as time runs from 0 to 1."""

from libc.math cimport fmod, sqrt

from abut._kernel.base.sine cimport RADIANS_PER_DEGREE
from abut._kernel.base.tolerances cimport INFINITY
from abut._kernel.base.trig cimport rotation_of
from abut._kernel.base.vec cimport Aabb, Vec, aabb_center, add, mul_add, norm, perpendicular, scaled, sub
from abut._kernel.shape.posed_shape cimport Pose, PosedShape, half_size, stretched

cdef struct Motion:
    Vec delta
    double start_angle  # in degrees, as is `turn`
    double turn
    double spin  # the turn in radians
    double shift_speed  # the length of `delta`
    double top_speed  # no point of the mover's core goes faster

cdef struct Moment:
    double time
    Vec position  # measured from the mover's start
    Vec rotation


cdef inline double box_reach(Pose* pose, Aabb box) noexcept nogil:
    """How far the farthest corner of a local box is from the pose's position."""
    cdef Vec center = stretched(pose, sub(aabb_center(box), pose.origin)), half = half_size(pose, box)
    return norm(Vec(abs(center.x) + half.x, abs(center.y) + half.y))

cdef inline double core_reach(PosedShape* shape) noexcept nogil:
    """It is 0 for a circle about its centre, which no turn changes."""
    return box_reach(&shape.pose, shape.geometry.local_aabb)

cdef inline Motion motion_of(PosedShape* moving, Vec delta, double start_angle, double turn) noexcept nogil:
    """With no turn it does no more work than it must, since every straight sweep asks for one."""
    cdef double spin = turn * RADIANS_PER_DEGREE, shift_speed = norm(delta)
    if turn == 0:
        return Motion(delta, start_angle, 0, 0, shift_speed, shift_speed)
    return Motion(delta, fmod(start_angle, 360), turn, spin, shift_speed, shift_speed + abs(spin) * core_reach(moving))

cdef inline Moment moment_at(Motion* motion, double time) noexcept nogil:
    return Moment(time, scaled(motion.delta, time), rotation_of(motion.start_angle + motion.turn * time))

cdef inline void pose_at(Pose* pose, Moment moment) noexcept nogil:
    """For a pose that is measured from the mover's start, as those of a traversal are."""
    pose.position = moment.position
    pose.rotation = moment.rotation

cdef inline PosedShape shape_at(PosedShape* moving, Moment moment) noexcept nogil:
    """Where the mover then stands in the world."""
    cdef PosedShape posed = moving[0]
    posed.pose.position = add(moving.pose.position, moment.position)
    posed.pose.rotation = moment.rotation
    return posed

cdef inline Vec velocity_at(Motion* motion, Vec arm) noexcept nogil:
    """Of the point that is `arm` from the mover's position."""
    return mul_add(motion.delta, perpendicular(arm), motion.spin)

cdef inline double time_to_fall(double height, double rate, double acceleration) noexcept nogil:
    """The first time at which height + rate t - acceleration t^2 / 2 drops below 0. The height is not negative."""
    cdef double root = sqrt(rate * rate + 2 * acceleration * height)
    if rate < 0:
        return 2 * height / (root - rate)
    return (root + rate) / acceleration if acceleration > 0 else INFINITY

cdef inline double still_axis_acceleration(Motion* motion, double reach) noexcept nogil:
    """A bound for the mover's points within `reach` of its position."""
    return motion.spin * motion.spin * reach

cdef inline double turning_axis_acceleration(Motion* motion, double reach) noexcept nogil:
    """A bound for still points now within `reach`, as the mover sees them. It holds for `radian_time`.

    It is the centrifugal part, what that can grow by in that time, and the Coriolis part.
    """
    return abs(motion.spin) * (abs(motion.spin) * reach + 3 * motion.shift_speed)

cdef inline double radian_time(Motion* motion) noexcept nogil:
    return 1 / abs(motion.spin) if motion.spin != 0 else INFINITY

cdef inline double time_to_cover(double distance, double speed) noexcept nogil:
    """0 for a negative distance, and infinity at no speed."""
    if distance < 0:
        return 0
    return distance / speed if speed > 0 else INFINITY
