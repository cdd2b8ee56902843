# cython: annotation_typing=False
"""The shapes that a few numbers describe.

`__cinit__` sees a call's arguments before the interpreter counts them, so that a common mistake can be told what was
meant. It leaves a subclass alone, since that may take any arguments.
"""

from __future__ import annotations

from cython import NULL, address
from cython.cimports.abut._base.arguments import point_tuple, read_point, read_size
from cython.cimports.abut._kernel.base.vec import Aabb, Vec, aabb_union, path_of, sub
from cython.cimports.abut._kernel.shape.posed_shape import BOX, CONVEX, DISC, Geometry

from abut._stored import FORMAT, ROW_READERS, reduced, restore

TYPE_CHECKING = False
if TYPE_CHECKING:
    from abut._hints import Point, PointLike
    from abut._shapes.shape import Shape
    from abut._stored import Reduced


class Box(Shape):
    """Box(width, height)\n--\n
    The rectangle from (0, 0) to (width, height).

    Args:
        width, height: Its size. Either may be 0.

    Raises ValueError for a size that is not from 0 to 1e9.

    >>> Collider(Box(4, 2), (10, 10)).bounds
    (10.0, 10.0, 14.0, 12.0)
    """

    def __cinit__(self, *arguments: object, **keywords: object) -> None:
        if arguments and type(self) is Box and (len(arguments) > 2 or has_length(arguments[0])):
            from abut._shapes.mistakes import check_box

            check_box(arguments)

    def __init__(self, width: float, height: float) -> None:
        size = Vec(read_size(width, "width"), read_size(height, "height"))
        self._require_unmade()
        self._geometry = Geometry(BOX, 0, Aabb(Vec(0, 0), size), 0, NULL, NULL, NULL)
        self._made = True

    @property
    def width(self) -> float:
        self._require_made()
        return self._geometry.local_aabb.high.x

    @property
    def height(self) -> float:
        self._require_made()
        return self._geometry.local_aabb.high.y

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.width}, {self.height})"

    def __reduce__(self) -> Reduced:
        if type(self) is Box:
            return restore, (FORMAT, "box", self.width, self.height)
        return reduced(self, {"width": self.width, "height": self.height})


class Circle(Shape):
    """Circle(radius)\n--\n
    A disc centred on (0, 0).

    Args:
        radius: With 0 it is a point.

    Raises ValueError for a radius that is not from 0 to 1e9.

    >>> Collider(Circle(2), (10, 10)).bounds
    (8.0, 8.0, 12.0, 12.0)
    """

    def __cinit__(self, *arguments: object, **keywords: object) -> None:
        if arguments and type(self) is Circle and (len(arguments) > 1 or has_length(arguments[0])):
            from abut._shapes.mistakes import check_circle

            check_circle(arguments)

    def __init__(self, radius: float) -> None:
        size = read_size(radius, "radius")
        self._require_unmade()
        self._geometry = Geometry(DISC, 0, Aabb(Vec(0, 0), Vec(0, 0)), size, NULL, NULL, NULL)
        self._made = True

    @property
    def radius(self) -> float:
        self._require_made()
        return self._geometry.radius

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.radius})"

    def __reduce__(self) -> Reduced:
        if type(self) is Circle:
            return restore, (FORMAT, "circle", self.radius)
        return reduced(self, {"radius": self.radius})


class Capsule(Shape):
    """Capsule(start, end, radius)\n--\n
    Everything within a radius of a segment.

    Args:
        start, end: The ends of the segment.
        radius: With 0 it is the segment.

    Raises ValueError for an end that is out of range, or a radius that is not from 0 to 1e9.

    >>> Collider(Capsule((0, 0), (0, 6), 2)).bounds
    (-2.0, -2.0, 2.0, 8.0)
    """

    _ends: Vec

    def __cinit__(self, *arguments: object, **keywords: object) -> None:
        if arguments and type(self) is Capsule and (len(arguments) > 3 or isinstance(arguments[0], (int, float))):
            from abut._shapes.mistakes import check_capsule

            check_capsule(arguments)

    def __init__(self, start: PointLike, end: PointLike, radius: float) -> None:
        first = read_point(start, "start")
        last = read_point(end, "end")
        size = read_size(radius, "radius")
        self._require_unmade()
        self._ends[0], self._ends[1] = first, last
        local_aabb = aabb_union(Aabb(first, first), Aabb(last, last))
        if path_of(sub(last, first)).length == 0:
            self._geometry = Geometry(DISC, 0, local_aabb, size, NULL, NULL, NULL)
        else:
            self._geometry = Geometry(CONVEX, 2, local_aabb, size, address(self._ends[0]), NULL, NULL)
        self._made = True

    @property
    def start(self) -> Point:
        self._require_made()
        return point_tuple(self._ends[0])

    @property
    def end(self) -> Point:
        self._require_made()
        return point_tuple(self._ends[1])

    @property
    def radius(self) -> float:
        self._require_made()
        return self._geometry.radius

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.start}, {self.end}, {self.radius})"

    def __reduce__(self) -> Reduced:
        if type(self) is Capsule:
            return restore, (FORMAT, "capsule", self.start, self.end, self.radius)
        return reduced(self, {"start": self.start, "end": self.end, "radius": self.radius})


ROW_READERS.update(box=Box, circle=Circle, capsule=Capsule)


def has_length(value: object) -> bool:
    return not isinstance(value, (int, float)) and hasattr(value, "__len__")
