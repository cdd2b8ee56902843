"""Vectors, upright rectangles and straight paths."""

from libc.math cimport sqrt

cdef struct Vec:
    double x
    double y

cdef struct Aabb:
    Vec low
    Vec high

cdef struct Path:
    Vec direction  # unit
    double length


cdef inline Vec add(Vec a, Vec b) noexcept nogil:
    return Vec(a.x + b.x, a.y + b.y)

cdef inline Vec sub(Vec a, Vec b) noexcept nogil:
    return Vec(a.x - b.x, a.y - b.y)

cdef inline Vec scaled(Vec v, double factor) noexcept nogil:
    return Vec(v.x * factor, v.y * factor)

cdef inline Vec negated(Vec v) noexcept nogil:
    return Vec(-v.x, -v.y)

cdef inline Vec without_negative_zero(Vec vector) noexcept nogil:
    return Vec(vector.x + 0.0, vector.y + 0.0)

cdef inline Vec mul_add(Vec start, Vec direction, double distance) noexcept nogil:
    return Vec(start.x + direction.x * distance, start.y + direction.y * distance)

cdef inline double dot(Vec a, Vec b) noexcept nogil:
    return a.x * b.x + a.y * b.y

cdef inline double cross(Vec a, Vec b) noexcept nogil:
    return a.x * b.y - a.y * b.x

cdef inline double norm(Vec v) noexcept nogil:
    return sqrt(dot(v, v))

cdef inline Vec perpendicular(Vec v) noexcept nogil:
    """A quarter turn from +x toward +y."""
    return Vec(-v.y, v.x)

cdef inline Vec rotate(Vec v, Vec rotation) noexcept nogil:
    """`rotation` is the cosine and sine of the angle."""
    return Vec(rotation.x * v.x - rotation.y * v.y, rotation.y * v.x + rotation.x * v.y)

cdef inline Vec inv_rotate(Vec v, Vec rotation) noexcept nogil:
    return Vec(dot(rotation, v), cross(rotation, v))

cdef inline bint same_vector(Vec a, Vec b) noexcept nogil:
    return a.x == b.x and a.y == b.y

cdef inline bint same_direction(Vec a, Vec b) noexcept nogil:
    """Whether two unit vectors differ by rounding alone."""
    return dot(a, b) > 0 and abs(cross(a, b)) < 1e-12

cdef inline Path path_of(Vec delta) noexcept nogil:
    """A delta too short to square gives a path of no length along +x."""
    cdef double length = norm(delta)
    if length > 1e-150:
        return Path(Vec(delta.x / length, delta.y / length), length)
    return Path(Vec(1, 0), 0)

cdef inline double share_of(Path path, double distance) noexcept nogil:
    return distance / path.length if path.length > 0 else 0

cdef inline Vec unit(Vec v) noexcept nogil:
    return path_of(v).direction

cdef inline double clamped(double value, double low, double high) noexcept nogil:
    """NaN gives `low`, so the result is always safe to cast."""
    return (value if value < high else high) if value > low else low

cdef inline double inverse_of(double value) noexcept nogil:
    """A huge number in place of infinity, so that 0 times it is not NaN."""
    return 1 / value if abs(value) > 1e-200 else 1e200

cdef inline Vec aabb_center(Aabb rect) noexcept nogil:
    return scaled(add(rect.low, rect.high), 0.5)

cdef inline Vec aabb_half(Aabb rect) noexcept nogil:
    return scaled(sub(rect.high, rect.low), 0.5)

cdef inline Vec turned_half(Vec half, Vec rotation) noexcept nogil:
    """The half sides of the upright box round a turned one."""
    cdef double cosine = abs(rotation.x), sine = abs(rotation.y)
    return Vec(cosine * half.x + sine * half.y, sine * half.x + cosine * half.y)

cdef inline Aabb aabb_around(Vec center, Vec half) noexcept nogil:
    return Aabb(sub(center, half), add(center, half))

cdef inline Aabb aabb_grown(Aabb rect, double margin) noexcept nogil:
    return Aabb(sub(rect.low, Vec(margin, margin)), add(rect.high, Vec(margin, margin)))

cdef inline Aabb aabb_union(Aabb a, Aabb b) noexcept nogil:
    return Aabb(Vec(min(a.low.x, b.low.x), min(a.low.y, b.low.y)), Vec(max(a.high.x, b.high.x), max(a.high.y, b.high.y)))

cdef inline Aabb aabb_swept(Aabb rect, Vec delta) noexcept nogil:
    return aabb_union(rect, Aabb(add(rect.low, delta), add(rect.high, delta)))

cdef inline bint aabb_contains(Aabb outer, Aabb inner) noexcept nogil:
    return (outer.low.x <= inner.low.x and outer.low.y <= inner.low.y
            and inner.high.x <= outer.high.x and inner.high.y <= outer.high.y)

cdef inline bint aabbs_overlap(Aabb a, Aabb b) noexcept nogil:
    return a.low.x <= b.high.x and b.low.x <= a.high.x and a.low.y <= b.high.y and b.low.y <= a.high.y

cdef inline double manhattan(Vec v) noexcept nogil:
    return abs(v.x) + abs(v.y)

cdef inline double aabb_depth(Aabb a, Aabb b) noexcept nogil:
    return min(min(a.high.x - b.low.x, b.high.x - a.low.x), min(a.high.y - b.low.y, b.high.y - a.low.y))

cdef inline Aabb aabb_moved(Aabb box, Vec shift) noexcept nogil:
    return Aabb(add(box.low, shift), add(box.high, shift))
