"""Every shape as a tree with up to eight children to a node. A fan is the children of one node, projected."""

from abut._kernel.base.tolerances cimport INFINITY
from abut._kernel.base.vec cimport Aabb, Vec, aabb_around, aabb_center, clamped, norm, sub
from abut._kernel.bitmap.cover cimport is_stored
from abut._kernel.bitmap.cover_layout cimport (
    LANES, TILE_STEP, CoverGroup, CoverTile, all_tiles, child_tiles, first_child, is_leaf, is_one_tile, lanes_in,
    leaf_rect, ledger_of, tile_leaf, tile_node, tiles_holding
)
from abut._kernel.bitmap.cover_tree cimport build_in_room
from abut._kernel.bitmap.layout cimport Bitmap, PixelRect, rect_aabb, rect_moved
from abut._kernel.midphase.cover_side cimport CoverSide, longer_side
from abut._kernel.midphase.lanes cimport LaneProjector, LaneSpans, project_group_reach, project_rects, project_tile_reach
from abut._kernel.shape.posed_shape cimport (
    CONCAVE, CONVEX, PIXELS, Geometry, PartNode, PosedShape, is_convex, stretched, to_local, to_world, world_radius
)

cdef enum:
    # What a fan's lanes are.
    WHOLE_SHAPE = 0  # the one lane above the root
    GROUP_CHILDREN = 1
    TILE_ITEMS = 2
    RECTANGLES = 3
    PART_NODES = 4  # of a concave polygon

cdef enum:
    LEAVES_ACROSS = 8  # a leaf counts as this much smaller than its tile

cdef struct Fan:
    LaneSpans spans
    CoverSide* side
    int holds
    # A bit for each lane.
    int used
    int pieces  # those that have no children
    int doubled  # those that count as twice `span`
    double span  # world units: roughly the size of a lane
    void* source  # the group or the tile
    int depth  # of the group
    int item  # of the tile
    int[LANES] parts


cdef inline bint is_piece(Fan* fan, int lane) noexcept nogil:
    return (fan.pieces >> lane) & 1

cdef inline double lane_span(Fan* fan, int lane) noexcept nogil:
    return fan.span * <int>(1 + ((fan.doubled >> lane) & 1))

cdef inline double span_of(CoverSide* side, Vec size) noexcept nogil:
    return longer_side(stretched(&side.shape.pose, size))

cdef inline double group_span(CoverSide* side, CoverGroup* group) noexcept nogil:
    return span_of(side, Vec(<int>TILE_STEP << group.column_shift, <int>TILE_STEP << group.row_shift))

cdef inline void open_whole(Fan* fan, CoverSide* side) noexcept nogil:
    fan.side = side
    fan.holds = WHOLE_SHAPE
    fan.source = NULL
    fan.used, fan.doubled = 1, 0
    fan.pieces = is_convex(side.shape)
    fan.span = max(longer_side(side.size), side.tile_span)

cdef inline void open_tile_item(Fan* fan, CoverTile* tile, int item) noexcept nogil:
    """An inner node counts as twice the size of a leaf, so that two tiles come to their leaves together."""
    fan.holds = RECTANGLES if is_leaf(tile, item) else TILE_ITEMS
    fan.source, fan.item = tile, item
    fan.used = <int>((1 << lanes_in(tile, item)) - 1)
    fan.pieces = fan.used if is_leaf(tile, item) else 0
    fan.doubled = <int>((1 << min(max(tile.inner_count - first_child(item), 0), <int>LANES)) - 1)
    fan.span = fan.side.tile_span / LEAVES_ACROSS

cdef inline void open_tiles(Fan* fan, void* source, PixelRect tiles, int depth) noexcept nogil:
    """Opens the group or the tile that spans `tiles`. If it is not stored, `source` is NULL."""
    if source == NULL:
        source = build_in_room(fan.side.shape.geometry.bitmap, tiles, &fan.side.room, depth)
    if is_one_tile(tiles):
        open_tile_item(fan, <CoverTile*>source, 0)
        return
    cdef CoverGroup* group = <CoverGroup*>source
    fan.holds = GROUP_CHILDREN
    fan.source, fan.depth = source, depth
    fan.used, fan.pieces = group.used, 0
    fan.span = group_span(fan.side, group)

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
    fan.span = fan.side.tile_span / LEAVES_ACROSS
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
    fan.doubled = 0
    if parent.holds == TILE_ITEMS:
        open_tile_item(fan, <CoverTile*>parent.source, first_child(parent.item) + lane)
    elif parent.holds == GROUP_CHILDREN:
        open_tiles(fan, group.children[lane], child_tiles(group, lane), parent.depth + 1)
    elif parent.holds == PART_NODES:
        open_part_node(fan, parent.parts[lane])
    elif parent.side.shape.geometry.shape_type == CONCAVE:
        open_part_node(fan, 0)
    else:
        open_tiles(fan, ledger_of(bitmap).root if is_stored(bitmap) else NULL, all_tiles(bitmap), 0)

cdef inline PixelRect tiles_near(PosedShape* mask, CoverSide* other, double reach) noexcept nogil:
    """At least the tiles within `reach` of the other shape, and at least one."""
    cdef Bitmap* bitmap = mask.geometry.bitmap
    cdef Vec center = to_local(&mask.pose, to_world(&other.shape.pose, aabb_center(other.shape.geometry.local_aabb)))
    reach += norm(other.size) / 2 + world_radius(other.shape)
    cdef Aabb near = aabb_around(center, Vec(reach / abs(mask.pose.scale.x) + 1, reach / abs(mask.pose.scale.y) + 1))
    return tiles_holding(bitmap, PixelRect(
        <int>clamped(near.low.x, 0, bitmap.width - 1), <int>clamped(near.low.y, 0, bitmap.height - 1),
        <int>clamped(near.high.x + 1, 1, bitmap.width), <int>clamped(near.high.y + 1, 1, bitmap.height)))

cdef inline int skip_to_tiles(Fan* fan, PixelRect tiles, double least_span) noexcept nogil:
    """Takes a whole mask's fan down its stored groups, while one lane that spans more than so much has all the tiles.

    Gives that lane, or -1 if it is empty. The fan is fit only to have that lane opened.
    """
    cdef CoverGroup* group = <CoverGroup*>ledger_of(fan.side.shape.geometry.bitmap).root
    cdef PixelRect inside
    cdef int lane = 0, column, row
    fan.depth = -1
    while group_span(fan.side, group) > least_span:
        inside = rect_moved(tiles, -group.tiles.left, -group.tiles.top)
        column, row = inside.left >> group.column_shift, inside.top >> group.row_shift
        if column != (inside.right - 1) >> group.column_shift or row != (inside.bottom - 1) >> group.row_shift:
            break
        lane = row * group.across + column
        if not (group.used >> lane) & 1:
            return -1
        fan.holds, fan.source = GROUP_CHILDREN, group
        fan.depth += 1
        if is_one_tile(child_tiles(group, lane)):
            break
        group = <CoverGroup*>group.children[lane]
    return lane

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
    if fan.holds == RECTANGLES:
        project_rects(&side.projector, first_axis, side.axis_count, tile_leaf(tile, fan.item).sides, tile.left, tile.top,
                      &fan.spans)
    elif fan.holds == TILE_ITEMS:
        project_tile_reach(&side.projector, first_axis, side.axis_count, tile_node(tile, fan.item).reach,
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
    if fan.holds == RECTANGLES:
        fan.side.piece.box = rect_aabb(leaf_rect(<CoverTile*>fan.source, fan.item, lane))
    elif fan.holds == PART_NODES:
        node = geometry.part_nodes + fan.parts[lane]
        fan.side.piece.points, fan.side.piece.count = geometry.points + node.first_point, node.point_count
        fan.side.piece.box = node.box
