"""Every shape as a tree with up to eight children to a node. A fan is the children of one node, projected."""

from libc.stdint cimport uint8_t
from libc.string cimport memset

from abut._kernel.base.tolerances cimport INFINITY
from abut._kernel.base.vec cimport Aabb, Vec, aabb_around, aabb_center, clamped, norm, sub
from abut._kernel.bitmap.cover_layout cimport (
    LANES, NOISE, TILE_STEP, CoverGroup, CoverTile, child_tiles, first_child, is_leaf, is_one_tile, lanes_in,
    leaf_rect, ledger_of, tile_leaf, tile_node, tiles_holding,
)
from abut._kernel.bitmap.cover_tree cimport build_in_room
from abut._kernel.bitmap.layout cimport Bitmap, PixelRect, rect_aabb, rect_moved
from abut._kernel.midphase.cover_side cimport LEAVES_ACROSS, CoverSide, longer_side
from abut._kernel.midphase.lanes cimport LaneProjector, LaneSpans, project_rects, project_tile_reach
from abut._kernel.shape.posed_shape cimport (
    Geometry, PartNode, PosedShape, is_convex, stretched, to_local, to_world, world_radius,
)

cdef enum:
    # What a fan's lanes are.
    WHOLE_SHAPE = 0  # the one lane above the root
    GROUP_CHILDREN = 1
    TILE_ITEMS = 2
    RECTANGLES = 3
    PART_NODES = 4  # of a concave polygon

cdef enum:
    UNPROJECTED = -1

cdef struct Fan:
    LaneSpans spans
    float[LANES] sizes  # world units, and rough; 0 for a piece, which has no children
    uint8_t[LANES] opened  # for each lane, the number of the kept fan that has its children, or 0
    CoverSide* side
    int holds
    int used  # a bit for each lane; none in a tile of noise
    int fifth_axis_turns  # when it was last projected, or UNPROJECTED
    void* source  # the group or the tile
    int depth  # of the group
    int item  # of the tile
    int[LANES] parts


cdef inline void set_sizes(Fan* fan, float size) noexcept nogil:
    cdef int lane
    for lane in range(LANES):
        fan.sizes[lane] = size

cdef inline double size_of(CoverSide* side, Vec local_size) noexcept nogil:
    return longer_side(stretched(&side.shape.pose, local_size))

cdef inline float group_size(CoverSide* side, CoverGroup* group) noexcept nogil:
    """Of each of its children."""
    return <float>size_of(side, Vec(<int>TILE_STEP << group.column_shift, <int>TILE_STEP << group.row_shift))

cdef inline void start_fan(Fan* fan, CoverSide* side) noexcept nogil:
    fan.side = side
    fan.fifth_axis_turns = UNPROJECTED
    memset(fan.opened, 0, sizeof(fan.opened))

cdef inline void open_whole(Fan* fan, CoverSide* side) noexcept nogil:
    start_fan(fan, side)
    fan.holds = WHOLE_SHAPE
    fan.source = NULL
    fan.used = 1
    fan.sizes[0] = <float>(0 if is_convex(side.shape) else max(longer_side(side.size), <double>side.leaf_size * LEAVES_ACROSS))

cdef inline void open_tile_item(Fan* fan, CoverTile* tile, int item) noexcept nogil:
    """An inner node counts as twice the size of a leaf, so that two tiles come to their leaves together."""
    cdef int lane, inner_children
    fan.used = <int>(0 if tile.inner_count == NOISE else (1 << lanes_in(tile, item)) - 1)
    if is_leaf(tile, item):
        fan.holds = RECTANGLES
        set_sizes(fan, 0)
    else:
        fan.holds = TILE_ITEMS
        inner_children = tile.inner_count - first_child(item)
        for lane in range(LANES):
            fan.sizes[lane] = fan.side.leaf_size * <float>(1 + (lane < inner_children))
    fan.source, fan.item = tile, item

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
    fan.used = group.used
    set_sizes(fan, group_size(fan.side, group))

cdef inline void open_part_node(Fan* fan, int parent) noexcept nogil:
    """Takes three levels of the polygon's binary tree at once. Bridges are left out, since a cover is never sharp."""
    cdef PartNode* nodes = fan.side.shape.geometry.part_nodes
    cdef PartNode* node
    cdef int count = 1, lane, level
    fan.parts[0] = parent
    for level in range(3):
        for lane in range(count):
            if nodes[fan.parts[lane]].second:
                fan.parts[count] = nodes[fan.parts[lane]].second
                fan.parts[lane] += 1
                count += 1
    fan.holds = PART_NODES
    fan.used = 0
    cdef double least_size = fan.side.leaf_size
    for lane in range(count):
        node = nodes + fan.parts[lane]
        fan.used |= (not node.bridge) << lane
        fan.sizes[lane] = <float>(max(least_size, size_of(fan.side, sub(node.box.high, node.box.low))) if node.second else 0)

cdef inline void open_fan(Fan* fan, Fan* parent, int lane) noexcept nogil:
    """The children of a lane that is not a piece. They are yet to be projected."""
    start_fan(fan, parent.side)
    if parent.holds == TILE_ITEMS:
        open_tile_item(fan, <CoverTile*>parent.source, first_child(parent.item) + lane)
    else:
        open_other_fan(fan, parent, lane)

cdef inline PixelRect tiles_near(PosedShape* mask, CoverSide* other, double reach) noexcept nogil:
    """At least the tiles within `reach` of the other shape, and at least one."""
    cdef Bitmap* bitmap = mask.geometry.bitmap
    cdef Vec center = to_local(&mask.pose, to_world(&other.shape.pose, aabb_center(other.shape.geometry.local_aabb)))
    reach += norm(other.size) / 2 + world_radius(other.shape)
    cdef Aabb near = aabb_around(center, Vec(reach / abs(mask.pose.scale.x) + 1, reach / abs(mask.pose.scale.y) + 1))
    return tiles_holding(bitmap, PixelRect(
        <int>clamped(near.low.x, 0, bitmap.width - 1), <int>clamped(near.low.y, 0, bitmap.height - 1),
        <int>clamped(near.high.x + 1, 1, bitmap.width), <int>clamped(near.high.y + 1, 1, bitmap.height)))

cdef inline int skip_to_tiles(Fan* fan, PixelRect tiles, float least_size) noexcept nogil:
    """Takes a whole mask's fan down its stored groups, while one lane of more than some size has all the tiles.

    Gives that lane, or -1 if it is empty. The fan is fit only to have that lane opened, or to be taken down again.
    """
    cdef CoverGroup* group = <CoverGroup*>ledger_of(fan.side.shape.geometry.bitmap).root
    cdef void* source_before = fan.source
    cdef PixelRect inside
    cdef int lane = 0, column, row
    fan.holds, fan.source, fan.depth = WHOLE_SHAPE, NULL, -1
    while lane >= 0 and group_size(fan.side, group) > least_size:
        inside = rect_moved(tiles, -group.tiles.left, -group.tiles.top)
        column, row = inside.left >> group.column_shift, inside.top >> group.row_shift
        if column != (inside.right - 1) >> group.column_shift or row != (inside.bottom - 1) >> group.row_shift:
            break
        lane = row * group.across + column
        fan.holds, fan.source = GROUP_CHILDREN, group
        fan.depth += 1
        if not (group.used >> lane) & 1:
            lane = -1
        elif is_one_tile(child_tiles(group, lane)):
            break
        else:
            group = <CoverGroup*>group.children[lane]
    if fan.source != source_before:
        start_fan(fan, fan.side)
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
    """On all the axes, or on the fifth alone."""
    cdef CoverSide* side = fan.side
    cdef CoverTile* tile = <CoverTile*>fan.source
    if fan.holds == RECTANGLES:
        project_rects(&side.projector, first_axis, side.axis_count, tile_leaf(tile, fan.item).sides, tile.left, tile.top,
                      &fan.spans)
    elif fan.holds == TILE_ITEMS:
        project_tile_reach(&side.projector, first_axis, side.axis_count, tile_node(tile, fan.item).reach,
                           tile.left, tile.top, &fan.spans)
    else:
        project_other_fan(fan, first_axis)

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
