from abut._kernel.base.buffer cimport Buffer
from abut._kernel.base.vec cimport Vec, add, cross, dot, perpendicular, sub, unit

cdef enum:
    FULL_TURN = 4  # in the units of `turn_of`
    # In place of the number of a wall.
    UNWALLED = 0  # sight reaches its radius
    SHUT = -1  # nothing is seen: it is outside the cone, or behind a surface that the eye is on
    FIRST_GUIDES = 128
    FIRST_SPANS = 256

cdef struct Bearing:
    Vec toward  # of any length. Where it came from a corner, it is that corner
    double turn

cdef struct SeenWall:
    int number
    Vec first  # the end with the lower bearing
    Vec last
    Vec nearness  # its dot product with a point is 1 on the wall's line, and more behind it

cdef struct Span:
    # The directions from its start to that of the next, and what is seen in them.
    Bearing start
    SeenWall wall
    int previous
    int next

cdef struct Horizon:
    Buffer spans  # a linked list from the first item on, which ends with one that starts at FULL_TURN
    Buffer guides  # for each of some equal shares of the turn, a span near it
    int wall_count
    double radius
    double tolerance
    bint too_fine  # a curve would need more corners than a polygon may have

cdef struct Arc:
    # Unit vectors. It goes from +x toward +y.
    Vec first
    Vec last

cdef struct Silhouette:
    # A parallelogram that does not hold the eye.
    Vec first  # the corners with the lowest and the highest bearing
    Vec last
    Vec center
    Vec half_across
    Vec half_down
    double squared_gap


cdef inline Span* spans_of(Horizon* horizon) noexcept nogil:
    return <Span*>horizon.spans.items

cdef inline bint horizon_failed(Horizon* horizon) noexcept nogil:
    return horizon.spans.failed or horizon.guides.failed

cdef inline double turn_of(Vec toward) noexcept nogil:
    """It grows with the angle from +x toward +y, by 1 for each quarter turn, and at 1/2 to 1 for each radian."""
    cdef double share = toward.y / (abs(toward.x) + abs(toward.y))
    cdef double turn = 2 - share if toward.x < 0 else FULL_TURN + share if share < 0 else share
    return turn if turn < FULL_TURN else 0

cdef inline Bearing bearing_of(Vec toward) noexcept nogil:
    return Bearing(toward, turn_of(toward))

cdef inline Vec middle_of_arc(Arc arc) noexcept nogil:
    if dot(arc.first, arc.last) > 0 and cross(arc.first, arc.last) >= 0:
        return unit(add(arc.first, arc.last))
    return unit(perpendicular(sub(arc.first, arc.last)))

cdef inline bint is_one_chord(Horizon* horizon, Arc arc, double radius) noexcept nogil:
    """Whether an arc of up to half a turn is within the tolerance of its chord. If none could be, that is noted."""
    cdef Vec chord = sub(arc.last, arc.first)
    cdef double share = min(horizon.tolerance / radius, 1.0)
    if share < 5e-12:  # a million chords to the circle
        horizon.too_fine = True
    return horizon.too_fine or dot(chord, chord) <= 4 * share * (2 - share)
