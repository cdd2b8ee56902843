"""A posed shape is a shape's geometry under a pose. four_frames.h relies on these numbers, and on these layouts."""

from abut._kernel.base.tolerances cimport TOLERANCE
from abut._kernel.base.vec cimport (
    Aabb, Vec, aabb_around, aabb_center, aabb_half, add, inv_rotate, rotate, same_vector, sub,
)
from abut._kernel.bitmap.layout cimport Bitmap

cdef enum:
    # The types of a geometry.
    DISC = 0  # one point and a radius
    BOX = 1  # its local box itself
    CONVEX = 2  # two or more points, wound from +x toward +y, and a radius
    CONCAVE = 3  # a tree of nodes over convex parts
    PIXELS = 4
    COMPOUND = 5  # the parts of a body, which only the first shape of a query may be; see `compound`

cdef struct PartNode:
    Aabb box
    int second  # the index of the second child, the first being the next node; 0 in a leaf
    int first_point
    int point_count
    bint bridge  # a leaf that straddles the seam between two parts

cdef struct Geometry:
    int shape_type
    int point_count
    Aabb local_aabb  # the box round the points, without the radius; a mask's whole frame
    double radius
    Vec* points
    PartNode* part_nodes
    Bitmap* bitmap

cdef struct Pose:
    Vec position
    Vec rotation  # cosine and sine
    Vec scale
    Vec origin

cdef struct PosedShape:
    Geometry* geometry
    Pose pose


cdef inline Vec stretched(Pose* pose, Vec local) noexcept nogil:
    return Vec(local.x * pose.scale.x, local.y * pose.scale.y)

cdef inline Vec offset_to(Pose* pose, Vec local) noexcept nogil:
    """From the position to a local point, in world axes."""
    return rotate(stretched(pose, sub(local, pose.origin)), pose.rotation)

cdef inline Vec to_world(Pose* pose, Vec local) noexcept nogil:
    return add(pose.position, offset_to(pose, local))

cdef inline Vec to_local(Pose* pose, Vec point) noexcept nogil:
    cdef Vec offset = inv_rotate(sub(point, pose.position), pose.rotation)
    return Vec(pose.origin.x + offset.x / pose.scale.x, pose.origin.y + offset.y / pose.scale.y)

cdef inline Vec half_size(Pose* pose, Aabb box) noexcept nogil:
    """Of a local box, in world units along its own axes."""
    cdef Vec half = stretched(pose, aabb_half(box))
    return Vec(abs(half.x), abs(half.y))

cdef inline double world_radius(PosedShape* shape) noexcept nogil:
    return shape.geometry.radius * abs(shape.pose.scale.x)

cdef inline bint is_convex(PosedShape* shape) noexcept nogil:
    return shape.geometry.shape_type < CONCAVE

cdef inline bint is_compound(PosedShape* shape) noexcept nogil:
    return shape.geometry.shape_type == COMPOUND

cdef inline bint may_have_islands(PosedShape* shape) noexcept nogil:
    return shape.geometry.shape_type >= PIXELS

cdef inline bint has_outline(PosedShape* shape) noexcept nogil:
    """Whether its pieces are lists of points, which their boxes may fit badly."""
    return shape.geometry.shape_type == CONVEX or shape.geometry.shape_type == CONCAVE

cdef inline bint is_boxy(PosedShape* shape) noexcept nogil:
    """Whether all its pieces are boxes, which a point is too."""
    cdef int shape_type = shape.geometry.shape_type
    return shape_type == PIXELS or shape_type == BOX or (shape_type == DISC and shape.geometry.radius == 0)

cdef inline Aabb frame_aabb(PosedShape* shape) noexcept nogil:
    """The world box round the local one. It does not depend on a mask's pixels."""
    cdef Vec half = half_size(&shape.pose, shape.geometry.local_aabb)
    cdef double cosine = abs(shape.pose.rotation.x), sine = abs(shape.pose.rotation.y), radius = world_radius(shape)
    cdef Vec reach = Vec(cosine * half.x + sine * half.y + radius, sine * half.x + cosine * half.y + radius)
    return aabb_around(to_world(&shape.pose, aabb_center(shape.geometry.local_aabb)), reach)

cdef inline bint is_sharp(PosedShape* shape) noexcept nogil:
    """Whether it could slip into the seam between two pieces of another shape and sink into neither."""
    cdef int shape_type = shape.geometry.shape_type
    cdef Vec half
    if shape_type == BOX:
        half = half_size(&shape.pose, shape.geometry.local_aabb)
        return min(half.x, half.y) < 2 * TOLERANCE
    if shape_type == PIXELS:
        return min(abs(shape.pose.scale.x), abs(shape.pose.scale.y)) < 4 * TOLERANCE
    return world_radius(shape) < 2 * TOLERANCE

cdef inline PosedShape plain_shape(Geometry* geometry, int shape_type, Aabb local_aabb, Vec position) noexcept nogil:
    """A point or an upright box. The caller owns `geometry`, which this fills."""
    geometry[0] = Geometry(shape_type, 0, local_aabb, 0, NULL, NULL, NULL)
    return PosedShape(geometry, Pose(position, Vec(1, 0), Vec(1, 1), Vec(0, 0)))

cdef inline PosedShape point_shape(Geometry* geometry, Vec point) noexcept nogil:
    return plain_shape(geometry, DISC, Aabb(Vec(0, 0), Vec(0, 0)), point)

cdef inline PosedShape relative_to(PosedShape* shape, Vec viewpoint) noexcept nogil:
    """Queries subtract positions first, so that their precision does not depend on where the pair stands."""
    cdef PosedShape seen = shape[0]
    seen.pose.position = sub(shape.pose.position, viewpoint)
    return seen

cdef inline bint is_mask(PosedShape* shape) noexcept nogil:
    return shape.geometry.shape_type == PIXELS

cdef inline bint same_but_for_position(Pose* a, Pose* b) noexcept nogil:
    return same_vector(a.rotation, b.rotation) and same_vector(a.scale, b.scale) and same_vector(a.origin, b.origin)

cdef inline bint same_pose(Pose* a, Pose* b) noexcept nogil:
    return same_vector(a.position, b.position) and same_but_for_position(a, b)
