"""For how long two nodes, of which `a` is in motion, surely keep a gap. These bounds prune a turning cast."""

from __future__ import annotations

from cython import address, bint, declare, pointer
from cython.cimports.abut._kernel.base.tolerances import INFINITY
from cython.cimports.abut._kernel.base.vec import Vec, aabb_center, add, inv_rotate, norm, rotate, sub
from cython.cimports.abut._kernel.cast.advancement import farthest_reach, nearest_reach
from cython.cimports.abut._kernel.cast.motion import (
    Moment,
    Motion,
    radian_time,
    still_axis_acceleration,
    time_to_cover,
    time_to_fall,
    turning_axis_acceleration,
    velocity_at,
)
from cython.cimports.abut._kernel.cast.turning_bounds import NodeBox
from cython.cimports.abut._kernel.convex.closed_forms import point_rect_gap
from cython.cimports.abut._kernel.midphase.nodes import Children, Node, node_piece, split_node
from cython.cimports.abut._kernel.midphase.traversal import Traversal
from cython.cimports.abut._kernel.shape.piece import is_rect
from cython.cimports.abut._kernel.shape.posed_shape import PosedShape, half_size, stretched


def turning_node_box(shape: pointer[PosedShape], node: pointer[Node]) -> NodeBox:
    pose = address(shape.pose)
    return NodeBox(node, stretched(pose, sub(aabb_center(node.box), pose.origin)), half_size(pose, node.box))


def boxes_step(
    a: pointer[NodeBox],
    b: pointer[NodeBox],
    obstacle: pointer[PosedShape],
    motion: pointer[Motion],
    moment: pointer[Moment],
    least_gap: float,
) -> float:
    """A time for which one of the four axes of the boxes keeps `least_gap` between them. It is 0 if none does now."""
    b_rotation = obstacle.pose.rotation
    a_arm = rotate(a.center, moment.rotation)
    b_arm = sub(add(obstacle.pose.position, rotate(b.center, b_rotation)), moment.position)
    between = inv_rotate(b_rotation, moment.rotation)
    cosine, sine, spin = abs(between.x), abs(between.y), abs(motion.spin)

    # The axes of `b` stand still, and see the corners of `a` move.
    offset = inv_rotate(sub(a_arm, b_arm), b_rotation)
    rate = inv_rotate(velocity_at(motion, a_arm), b_rotation)
    seen = Vec(cosine * a.half.x + sine * a.half.y, sine * a.half.x + cosine * a.half.y)
    reach = norm(Vec(abs(a.center.x) + a.half.x, abs(a.center.y) + a.half.y))
    acceleration = still_axis_acceleration(motion, reach)
    still = max(
        slab_step(offset.x, b.half.x + seen.x + least_gap, rate.x, spin * seen.y, acceleration),
        slab_step(offset.y, b.half.y + seen.y + least_gap, rate.y, spin * seen.x, acceleration),
    )

    # The axes of `a` move, and see the corners of `b` go the other way.
    offset = inv_rotate(sub(a_arm, b_arm), moment.rotation)
    rate = inv_rotate(velocity_at(motion, b_arm), moment.rotation)
    seen = Vec(cosine * b.half.x + sine * b.half.y, sine * b.half.x + cosine * b.half.y)
    acceleration = turning_axis_acceleration(motion, norm(b_arm) + b.half.x + b.half.y)
    turning = max(
        slab_step(offset.x, a.half.x + seen.x + least_gap, rate.x, spin * seen.y, acceleration),
        slab_step(offset.y, a.half.y + seen.y + least_gap, rate.y, spin * seen.x, acceleration),
    )
    return max(still, min(turning, radian_time(motion)))


def slab_step(offset: float, extent: float, rate: float, spread: float, acceleration: float) -> float:
    """A time for which an offset stays outside ±extent. A corner's rate is within `spread` of the centre's."""
    if abs(offset) <= extent:
        return 0
    return time_to_fall(abs(offset) - extent, (rate if offset > 0 else -rate) - spread, acceleration)


def node_ring_step(
    traversal: pointer[Traversal], a: pointer[Node], b: pointer[Node], motion: pointer[Motion], least_gap: float
) -> float:
    """A time for which the pieces under two nodes keep to different rings round the mover's position.

    It is dearer than `boxes_step`, but frees a wheel in a snug socket, where every tooth passes close to every other.
    The traversal's `a` must be posed at the present time.
    """
    mover, obstacle = address(traversal.a), address(traversal.b)
    center = mover.pose.position
    outer_edge = radius_under(mover, a, center, traversal.bridges_in_a, 1, -INFINITY)
    room = -radius_under(obstacle, b, center, traversal.bridges_in_b, -1, -INFINITY) - outer_edge
    if room < least_gap:
        inner_edge = -radius_under(mover, a, center, traversal.bridges_in_a, -1, -INFINITY)
        room = inner_edge - radius_under(obstacle, b, center, traversal.bridges_in_b, 1, -INFINITY)
    return time_to_cover(room - least_gap, motion.shift_speed)


def radius_under(
    shape: pointer[PosedShape], node: pointer[Node], center: Vec, bridges: bint, sign: float, best: float
) -> float:
    """The greatest distance from `center` to a piece under the node; or with a `sign` of -1, minus the least.

    It is branch and bound, and never gives less than `best`.
    """
    piece = node_piece(shape, node)
    if sign > 0:
        reach = farthest_reach(address(piece), center)
    elif is_rect(address(piece)):
        reach = -point_rect_gap(center, address(piece.pose), piece.box)
    else:
        reach = -nearest_reach(address(piece), center)
    if node.leaf or reach <= best:
        return max(reach, best)
    children = declare(Children)
    split_node(shape.geometry, node, bridges, address(children))
    for index in range(children.count):
        best = radius_under(shape, address(children.nodes[index]), center, bridges, sign, best)
    return best
