"""A figure is a shape's geometry under a pose."""

from abut._kernel.blocks cimport Grid
from abut._kernel.tolerances cimport TOLERANCE
from abut._kernel.vec cimport Rect, Vec, add, rect_around, rect_center, rect_half, sub, turned, unturned

cdef enum:
    # The forms of a geometry. The first three are convex.
    DISC = 0  # one point and a radius
    BOX = 1  # the core itself
    CONVEX = 2  # two or more points, wound from +x toward +y, and a radius
    CONCAVE = 3  # a tree of branches over convex parts
    PIXELS = 4

cdef struct Branch:
    Rect box
    int second  # the index of the second child, the first being the next branch; 0 in a leaf
    int first_point
    int point_count
    bint bridge  # a leaf that straddles the seam between two parts

cdef struct Geometry:
    int form
    int point_count
    Rect core  # the box round the points, without the radius; a mask's whole frame
    double radius
    Vec* points
    Branch* branches
    Grid* grid

cdef struct Pose:
    Vec position
    Vec turn  # cosine and sine
    Vec scale
    Vec origin

cdef struct Figure:
    Geometry* geometry
    Pose pose


cdef inline Vec stretched(Pose* pose, Vec local) noexcept nogil:
    return Vec(local.x * pose.scale.x, local.y * pose.scale.y)

cdef inline Vec arm_to(Pose* pose, Vec local) noexcept nogil:
    """From the position to a local point, in world axes."""
    return turned(stretched(pose, sub(local, pose.origin)), pose.turn)

cdef inline Vec to_world(Pose* pose, Vec local) noexcept nogil:
    return add(pose.position, arm_to(pose, local))

cdef inline Vec to_local(Pose* pose, Vec point) noexcept nogil:
    cdef Vec arm = unturned(sub(point, pose.position), pose.turn)
    return Vec(pose.origin.x + arm.x / pose.scale.x, pose.origin.y + arm.y / pose.scale.y)

cdef inline Vec half_size(Pose* pose, Rect box) noexcept nogil:
    """Of a local box, in world units along its own axes."""
    cdef Vec half = stretched(pose, rect_half(box))
    return Vec(abs(half.x), abs(half.y))

cdef inline double world_radius(Figure* figure) noexcept nogil:
    return figure.geometry.radius * abs(figure.pose.scale.x)

cdef inline bint is_convex(Figure* figure) noexcept nogil:
    return figure.geometry.form <= CONVEX

cdef inline bint is_boxy(Figure* figure) noexcept nogil:
    """Whether all its pieces are boxes, which a point is too."""
    cdef int form = figure.geometry.form
    return form == PIXELS or (form <= BOX and figure.geometry.radius == 0)

cdef inline Rect loose_bounds(Figure* figure) noexcept nogil:
    """The world box round the core. It does not depend on a mask's pixels."""
    cdef Vec half = half_size(&figure.pose, figure.geometry.core)
    cdef double cosine = abs(figure.pose.turn.x), sine = abs(figure.pose.turn.y), radius = world_radius(figure)
    cdef Vec reach = Vec(cosine * half.x + sine * half.y + radius, sine * half.x + cosine * half.y + radius)
    return rect_around(to_world(&figure.pose, rect_center(figure.geometry.core)), reach)

cdef inline bint is_sharp(Figure* figure) noexcept nogil:
    """Whether it could slip into the seam between two pieces of another shape and sink into neither."""
    cdef int form = figure.geometry.form
    cdef Vec half
    if form == BOX:
        half = half_size(&figure.pose, figure.geometry.core)
        return min(half.x, half.y) < 2 * TOLERANCE
    if form == PIXELS:
        return min(abs(figure.pose.scale.x), abs(figure.pose.scale.y)) < 4 * TOLERANCE
    return world_radius(figure) < 2 * TOLERANCE

cdef inline Figure plain_figure(Geometry* geometry, int form, Rect core, Vec position) noexcept nogil:
    """A point or an upright box. The caller owns `geometry`, which this fills."""
    geometry[0] = Geometry(form, 0, core, 0, NULL, NULL, NULL)
    return Figure(geometry, Pose(position, Vec(1, 0), Vec(1, 1), Vec(0, 0)))

cdef inline Figure point_figure(Geometry* geometry, Vec point) noexcept nogil:
    return plain_figure(geometry, DISC, Rect(Vec(0, 0), Vec(0, 0)), point)

cdef inline Figure seen_from(Figure* figure, Vec viewpoint) noexcept nogil:
    """Queries subtract positions first, so that their precision does not depend on where the pair stands."""
    cdef Figure seen = figure[0]
    seen.pose.position = sub(figure.pose.position, viewpoint)
    return seen
