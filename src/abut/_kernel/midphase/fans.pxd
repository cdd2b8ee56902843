"""Every shape as a tree with up to eight children to a node. A fan is the children of one node, projected."""

from abut._kernel.base.tolerances cimport INFINITY
from abut._kernel.base.vec cimport Aabb, Vec, sub
from abut._kernel.bitmap.cover cimport is_stored
from abut._kernel.bitmap.cover_layout cimport (
    LANES, TILE_STEP, CoverGroup, CoverTile, all_tiles, child_tiles, children_of, is_one_tile, leaf_rect, ledger_of,
    tile_leaf, tile_node
)
from abut._kernel.bitmap.cover_tree cimport build_in_room
from abut._kernel.bitmap.layout cimport Bitmap, PixelRect, rect_aabb
from abut._kernel.midphase.cover_side cimport CoverSide, longer_side
from abut._kernel.midphase.lanes cimport LaneProjector, LaneSpans, project_group_reach, project_rects, project_tile_reach
from abut._kernel.shape.posed_shape cimport CONCAVE, CONVEX, PIXELS, Geometry, PartNode, is_convex, stretched

cdef enum:
    # What a fan's lanes are.
    WHOLE_SHAPE = 0  # the one lane above the root
    GROUP_CHILDREN = 1
    TILE_CHILDREN = 2
    PART_NODES = 3  # of a concave polygon

cdef struct Fan:
    LaneSpans spans
    CoverSide* side
    int holds
    # A bit for each lane.
    int used
    int pieces  # those that have no children
    double span  # world units: roughly the size of a lane
    void* source  # the group or the tile
    int level  # in a tile; or a group's depth
    int index
    int[LANES] parts


cdef inline bint is_piece(Fan* fan, int lane) noexcept nogil:
    return (fan.pieces >> lane) & 1

cdef inline double span_of(CoverSide* side, Vec size) noexcept nogil:
    return longer_side(stretched(&side.shape.pose, size))

cdef inline void open_whole(Fan* fan, CoverSide* side) noexcept nogil:
    fan.side = side
    fan.holds = WHOLE_SHAPE
    fan.source = NULL
    fan.used = 1
    fan.pieces = is_convex(side.shape)
    fan.span = max(longer_side(side.size), side.tile_span)

cdef inline void open_tile_node(Fan* fan, CoverTile* tile, int level, int index) noexcept nogil:
    fan.holds = TILE_CHILDREN
    fan.source, fan.level, fan.index = tile, level, index
    fan.used = <int>((1 << children_of(tile, level, index)) - 1)
    fan.pieces = fan.used if level == 0 else 0
    fan.span = fan.side.tile_span * (1 << level) / 16  # the levels of two tiles then go down in step

cdef inline void open_tiles(Fan* fan, void* source, PixelRect tiles, int depth) noexcept nogil:
    """Opens the group or the tile that spans `tiles`. If it is not stored, `source` is NULL."""
    if source == NULL:
        source = build_in_room(fan.side.shape.geometry.bitmap, tiles, &fan.side.room, depth)
    if is_one_tile(tiles):
        open_tile_node(fan, <CoverTile*>source, (<CoverTile*>source).root_level, 0)
        return
    cdef CoverGroup* group = <CoverGroup*>source
    fan.holds = GROUP_CHILDREN
    fan.source, fan.level = source, depth
    fan.used, fan.pieces = group.used, 0
    fan.span = span_of(fan.side, Vec(<int>TILE_STEP << group.column_shift, <int>TILE_STEP << group.row_shift))

cdef inline void open_part_node(Fan* fan, int parent) noexcept nogil:
    """Takes three levels of the polygon's binary tree at once. Bridges are left out, since a cover is never sharp."""
    cdef PartNode* nodes = fan.side.shape.geometry.part_nodes
    cdef int count = 1, lane, index
    fan.parts[0] = parent
    for index in range(3):
        for lane in range(count):
            if nodes[fan.parts[lane]].second:
                fan.parts[count] = nodes[fan.parts[lane]].second
                fan.parts[lane] += 1
                count += 1
    fan.holds = PART_NODES
    fan.used = fan.pieces = 0
    fan.span = fan.side.tile_span / 8
    for lane in range(count):
        index = fan.parts[lane]
        fan.used |= (not nodes[index].bridge) << lane
        fan.pieces |= (nodes[index].second == 0) << lane
        fan.span = max(fan.span, span_of(fan.side, sub(nodes[index].box.high, nodes[index].box.low)))

cdef inline void open_fan(Fan* fan, Fan* parent, int lane) noexcept nogil:
    """The children of a lane that is not a piece. They are yet to be projected."""
    cdef Bitmap* bitmap = parent.side.shape.geometry.bitmap
    cdef CoverGroup* group = <CoverGroup*>parent.source
    fan.side = parent.side
    if parent.holds == TILE_CHILDREN:
        open_tile_node(fan, <CoverTile*>parent.source, parent.level - 1, parent.index * LANES + lane)
    elif parent.holds == GROUP_CHILDREN:
        open_tiles(fan, group.children[lane], child_tiles(group, lane), parent.level + 1)
    elif parent.holds == PART_NODES:
        open_part_node(fan, parent.parts[lane])
    elif parent.side.shape.geometry.shape_type == CONCAVE:
        open_part_node(fan, 0)
    else:
        open_tiles(fan, ledger_of(bitmap).root if is_stored(bitmap) else NULL, all_tiles(bitmap), 0)

cdef inline void project_box(Fan* fan, int lane, int first_axis, Aabb box) noexcept nogil:
    cdef Vec corner = fan.side.shape.geometry.local_aabb.low, low = sub(box.low, corner), high = sub(box.high, corner)
    cdef LaneProjector* on = &fan.side.projector
    cdef double left, right, top, bottom
    cdef int axis
    for axis in range(first_axis, fan.side.axis_count):
        left, right = low.x * on.step_x[axis], high.x * on.step_x[axis]
        top, bottom = low.y * on.step_y[axis], high.y * on.step_y[axis]
        fan.spans.low[axis * LANES + lane] = <float>(min(left, right) + min(top, bottom) + on.low_zero[axis])
        fan.spans.high[axis * LANES + lane] = <float>(max(left, right) + max(top, bottom) + on.high_zero[axis])

cdef inline void project_points(Fan* fan, int lane, int first_axis, Vec* points, int count) noexcept nogil:
    cdef Vec corner = fan.side.shape.geometry.local_aabb.low
    cdef LaneProjector* on = &fan.side.projector
    cdef double low, high, along
    cdef int axis, point
    for axis in range(first_axis, fan.side.axis_count):
        low, high = INFINITY, -INFINITY
        for point in range(count):
            along = (points[point].x - corner.x) * on.step_x[axis] + (points[point].y - corner.y) * on.step_y[axis]
            low, high = min(low, along), max(high, along)
        fan.spans.low[axis * LANES + lane] = <float>(low + on.low_zero[axis])
        fan.spans.high[axis * LANES + lane] = <float>(high + on.high_zero[axis])

cdef inline void project_parts(Fan* fan, int first_axis) noexcept nogil:
    cdef Geometry* geometry = fan.side.shape.geometry
    cdef PartNode* node
    cdef int lane
    for lane in range(LANES):
        # Vectors read every lane, so an unused one gets the root's box.
        node = geometry.part_nodes + (fan.parts[lane] if (fan.used >> lane) & 1 else 0)
        if node.second:
            project_box(fan, lane, first_axis, node.box)
        else:
            project_points(fan, lane, first_axis, geometry.points + node.first_point, node.point_count)

cdef inline void project_fan(Fan* fan, int first_axis) noexcept nogil:
    """On the axes from `first_axis` on."""
    cdef CoverSide* side = fan.side
    cdef Geometry* geometry = side.shape.geometry
    cdef CoverTile* tile = <CoverTile*>fan.source
    if fan.holds == TILE_CHILDREN and fan.level == 0:
        project_rects(&side.projector, first_axis, side.axis_count, tile_leaf(tile, fan.index).sides, tile.left, tile.top,
                      &fan.spans)
    elif fan.holds == TILE_CHILDREN:
        project_tile_reach(&side.projector, first_axis, side.axis_count, tile_node(tile, fan.level, fan.index).reach,
                           tile.left, tile.top, &fan.spans)
    elif fan.holds == GROUP_CHILDREN:
        project_group_reach(&side.projector, first_axis, side.axis_count, (<CoverGroup*>fan.source).reach, &fan.spans)
    elif fan.holds == PART_NODES:
        project_parts(fan, first_axis)
    elif geometry.shape_type == CONVEX:
        project_points(fan, 0, first_axis, geometry.points, geometry.point_count)
    else:
        project_box(fan, 0, first_axis,
                    rect_aabb(geometry.bitmap.content) if geometry.shape_type == PIXELS else geometry.local_aabb)

cdef inline void set_piece(Fan* fan, int lane) noexcept nogil:
    """Makes the side's piece that of a lane. A convex shape's never changes."""
    cdef Geometry* geometry = fan.side.shape.geometry
    cdef PartNode* node
    if fan.holds == TILE_CHILDREN:
        fan.side.piece.box = rect_aabb(leaf_rect(<CoverTile*>fan.source, fan.index, lane))
    elif fan.holds == PART_NODES:
        node = geometry.part_nodes + fan.parts[lane]
        fan.side.piece.points, fan.side.piece.count = geometry.points + node.first_point, node.point_count
        fan.side.piece.box = node.box
