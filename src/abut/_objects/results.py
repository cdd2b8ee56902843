# cython: annotation_typing=False
"""What queries give back: immutable values, read by attribute."""

from __future__ import annotations

from cython import NULL, address, cast, pointer
from cython.cimports.abut._base.arguments import point_tuple, read_number, read_point
from cython.cimports.abut._kernel.base.tolerances import SEPARATED
from cython.cimports.abut._kernel.base.vec import Path, Vec, share_of
from cython.cimports.abut._kernel.cast.cast_hit import CastHit
from cython.cimports.abut._kernel.cast.hit_pixel import pixel_behind
from cython.cimports.abut._kernel.shape.body import Body

from abut._base.constants import CollisionKind
from abut._stored import reduced

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any

    from abut._hints import Point
    from abut._objects.collider import Collider
    from abut._stored import Reduced, State

# Indexing a tuple is twenty times faster than calling the enum.
KINDS = tuple(CollisionKind)


class Result:
    def __init__(self) -> None:
        raise TypeError(f"a {type(self).__name__} is made by a query, not by a call")

    def _fields(self) -> State:
        return {}

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Result):
            return NotImplemented
        return self._fields() == other._fields()

    def __hash__(self) -> int:
        return hash(tuple(self._fields().values()))

    def __repr__(self) -> str:
        return f"{type(self).__name__}({', '.join([f'{name}={value!r}' for name, value in self._fields().items()])})"

    def __reduce__(self) -> Reduced:
        return reduced(self, self._fields())


class Contact(Result):
    """How two colliders meet. Moving the first by `normal * depth` leaves it Touching the second."""

    _kind: int
    _point: Vec
    _normal: Vec
    _depth: float

    @property
    def kind(self) -> CollisionKind:
        return KINDS[self._kind]

    @property
    def point(self) -> Point:
        """Within `TOLERANCE` of both."""
        return point_tuple(self._point)

    @property
    def normal(self) -> Point:
        return point_tuple(self._normal)

    @property
    def depth(self) -> float:
        """0 when Touching."""
        return self._depth

    def _fields(self) -> State:
        return {"kind": self.kind, "point": self.point, "normal": self.normal, "depth": self.depth}

    def _restore(self, kind: int, point: Point, normal: Point, depth: float) -> None:
        self._kind, self._depth = read_kind(kind), read_number(depth, "depth")
        self._point, self._normal = Vec(point[0], point[1]), Vec(normal[0], normal[1])


class Hit(Result):
    """Where a ray, sweep or move met a collider."""

    _collider: Collider
    _fraction: float
    _point: Vec
    _normal: Vec
    _column: int
    _row: int

    @property
    def collider(self) -> Collider:
        return self._collider

    @property
    def fraction(self) -> float:
        """The share of the way that lay before it, from 0 to 1."""
        return self._fraction

    @property
    def point(self) -> Point:
        """On the collider's surface."""
        return point_tuple(self._point)

    @property
    def normal(self) -> Point:
        """Of unit length, out of the collider."""
        return point_tuple(self._normal)

    @property
    def pixel(self) -> tuple[int, int] | None:
        """The `(x, y)` of the solid pixel that was hit, or None if the collider is no mask."""
        return None if self._column < 0 else (self._column, self._row)

    def _fields(self) -> State:
        """The pixel is shown only if there is one."""
        fields = {"collider": self.collider, "fraction": self.fraction, "point": self.point, "normal": self.normal}
        return fields if self._column < 0 else fields | {"pixel": self.pixel}

    def _restore(
        self, collider: Collider, fraction: float, point: Point, normal: Point, pixel: tuple[int, int] | None = None
    ) -> None:
        self._collider, self._fraction = collider, read_number(fraction, "fraction")
        self._point, self._normal = Vec(point[0], point[1]), Vec(normal[0], normal[1])
        place = read_point(pixel or (-1, -1), "pixel")
        self._column, self._row = int(place.x), int(place.y)


class Move(Result):
    """How a move went."""

    _position: Vec
    _hits: tuple[Hit, ...]
    _remainder: Vec
    _velocity: Vec
    _stuck: bool
    _stuck_in: tuple[Collider, ...]
    _pushed: tuple[Collider, ...]
    _crossed: tuple[Hit, ...]

    @property
    def position(self) -> Point:
        return point_tuple(self._position)

    @property
    def hits(self) -> tuple[Hit, ...]:
        """In time order. Each `fraction` is the share of the delta spent by then."""
        return self._hits or ()

    @property
    def remainder(self) -> Point:
        """What `slide=False` left unspent."""
        return point_tuple(self._remainder)

    @property
    def velocity(self) -> Point:
        """The delta as the hits have left it, for the next frame: each took or bounced its part into the surface."""
        return point_tuple(self._velocity)

    @property
    def stuck(self) -> bool:
        """It started inside blockers, and could not be pushed out."""
        return self._stuck

    @property
    def stuck_in(self) -> tuple[Collider, ...]:
        """The blockers that hold it when it is `stuck`, in order of id."""
        return self._stuck_in or ()

    @property
    def pushed(self) -> tuple[Collider, ...]:
        """The colliders that `push` moved, in order of id."""
        return self._pushed or ()

    @property
    def crossed(self) -> tuple[Hit, ...]:
        """One hit for each collider on the layers `sense` that it overlapped on its way, in time order."""
        return self._crossed or ()

    def _fields(self) -> State:
        """The lists that most moves leave empty are shown only if they are not."""
        fields = {"position": self.position, "hits": self.hits, "remainder": self.remainder, "stuck": self.stuck}
        fields["velocity"] = self.velocity
        lists = {"stuck_in": self.stuck_in, "pushed": self.pushed, "crossed": self.crossed}
        return fields | {name: items for name, items in lists.items() if items}

    def _restore(
        self,
        position: Point,
        hits: Iterable[Hit],
        remainder: Point,
        stuck: bool,
        stuck_in: Iterable[Collider] = (),
        pushed: Iterable[Collider] = (),
        crossed: Iterable[Hit] = (),
        velocity: Point = (0, 0),
    ) -> None:
        """Formats 1 and 2 hold no velocity."""
        self._velocity = Vec(velocity[0], velocity[1])
        self._hits, self._stuck = tuple(hits), stuck
        self._stuck_in, self._pushed, self._crossed = tuple(stuck_in), tuple(pushed), tuple(crossed)
        self._position, self._remainder = Vec(position[0], position[1]), Vec(remainder[0], remainder[1])


class Event(Result):
    """A pair whose kind has changed since the last call of `World.events`."""

    _a: Collider
    _b: Collider
    _before: int
    _after: int

    @property
    def a(self) -> Collider:
        return self._a

    @property
    def b(self) -> Collider:
        return self._b

    @property
    def before(self) -> CollisionKind:
        return KINDS[self._before]

    @property
    def after(self) -> CollisionKind:
        return KINDS[self._after]

    @property
    def began(self) -> bool:
        """They were Separated."""
        return self._before == SEPARATED

    @property
    def ended(self) -> bool:
        """They are Separated now."""
        return self._after == SEPARATED

    def _fields(self) -> State:
        return {"a": self.a, "b": self.b, "before": self.before, "after": self.after}

    def _restore(self, a: Collider, b: Collider, before: int, after: int) -> None:
        self._a, self._b, self._before, self._after = a, b, read_kind(before), read_kind(after)


def new_hit(body: pointer[Body], position: Vec, fraction: float, point: Vec, normal: Vec) -> Hit:
    """`position` is where the body stood when it was hit."""
    collider: Any = cast(object, body.owner)  # held first, since making the hit may run a finalizer
    shape = body.shape
    shape.pose.position = position
    pixel = pixel_behind(address(shape), point, normal)
    hit = cast(Hit, Hit.__new__(Hit))
    hit._column, hit._row = pixel.column, pixel.row
    hit._collider, hit._fraction, hit._point, hit._normal = collider, fraction, point, normal
    return hit


def hit_of(cast_hit: pointer[CastHit], path: Path) -> Hit | None:
    if cast_hit.body == NULL:
        return None
    body = cast_hit.body
    return new_hit(body, body.shape.pose.position, share_of(path, cast_hit.distance), cast_hit.point, cast_hit.normal)


def read_kind(value: Any) -> int:
    return CollisionKind(value).value
