"""One of the two shapes of a cover traversal, and how its own coordinates fall on the traversal's axes.

Projections are in single precision, and each is widened by a margin that is more than all its rounding errors.
"""

from abut._kernel.base.tolerances cimport PRUNE_MARGIN
from abut._kernel.base.vec cimport Vec, add, manhattan, scaled, sub
from abut._kernel.bitmap.cover cimport is_stored
from abut._kernel.bitmap.cover_budget cimport measured_limit
from abut._kernel.bitmap.cover_layout cimport TILE_SIDE, CoverRoom
from abut._kernel.midphase.lanes cimport LaneFrame, LaneProjector
from abut._kernel.shape.piece cimport Piece
from abut._kernel.shape.posed_shape cimport PIXELS, PosedShape, offset_to, stretched

cdef enum:
    LEAVES_ACROSS = 8  # a leaf counts as this much smaller than its tile
    AXES = 5
    FIFTH_AXIS = 4  # the one that follows the query, rather than the sides of the shapes

cdef struct CoverSide:
    PosedShape* shape
    Piece* piece  # where its piece of the pair being visited goes
    double sign  # -1 mirrors it, so that the sum of its span and the other shape's is their Minkowski difference
    # Its coordinates are measured from the low corner of its local box. These are in world units.
    Vec corner_offset  # from its position
    Vec size  # along its own axes
    double slack  # added all round it
    float leaf_size  # in a tile of its own, or else of the other shape
    int axis_count
    bint is_lasting  # its nodes stay where they are, as those that are built in its room do not
    LaneFrame frame
    LaneProjector projector
    CoverRoom room


cdef inline double float_error(double magnitude) noexcept nogil:
    """Thirty-two roundings in single precision. A score takes about half as many."""
    return magnitude * (1.0 / 524288)

cdef inline double longer_side(Vec size) noexcept nogil:
    return max(abs(size.x), abs(size.y))

cdef inline void open_side(CoverSide* side, PosedShape* shape, PosedShape* other, double sign) noexcept nogil:
    side.shape = shape
    side.sign = sign
    side.is_lasting = shape.geometry.shape_type != PIXELS or is_stored(shape.geometry.bitmap)
    if not side.is_lasting:
        side.room.limit = measured_limit(shape.geometry.bitmap)
    side.corner_offset = offset_to(&shape.pose, shape.geometry.local_aabb.low)
    side.size = stretched(&shape.pose, sub(shape.geometry.local_aabb.high, shape.geometry.local_aabb.low))
    # A far origin makes even the doubles coarse.
    side.slack = PRUNE_MARGIN + float_error(manhattan(side.size) + float_error(manhattan(side.corner_offset)))
    cdef PosedShape* mask = shape if shape.geometry.shape_type == PIXELS else other
    side.leaf_size = <float>(longer_side(mask.pose.scale) * <int>(TILE_SIDE // LEAVES_ACROSS))

cdef inline void frame_side(CoverSide* side, Vec viewpoint) noexcept nogil:
    cdef Vec rotation = side.shape.pose.rotation, scale = scaled(side.shape.pose.scale, side.sign)
    cdef Vec zero = scaled(sub(add(side.shape.pose.position, side.corner_offset), viewpoint), side.sign)
    cdef LaneFrame* frame = &side.frame
    frame.across_x, frame.across_y = <float>(rotation.x * scale.x), <float>(rotation.y * scale.x)
    frame.down_x, frame.down_y = <float>(-rotation.y * scale.y), <float>(rotation.x * scale.y)
    frame.zero_x, frame.zero_y = <float>zero.x, <float>zero.y
    frame.margin = <float>(side.slack + float_error(manhattan(zero)))
