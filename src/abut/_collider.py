# cython: annotation_typing=False
"""Colliders, and what can be asked of one or two of them."""

from __future__ import annotations

import cython
from cython import NULL, address, cast, declare, pointer, sizeof
from cython.cimports.abut._arguments import (
    point_tuple,
    read_direction,
    read_flag,
    read_layers,
    read_number,
    read_point,
    read_size,
    shown,
)
from cython.cimports.abut._kernel.body import Body
from cython.cimports.abut._kernel.contact import find_meeting, sweep_against
from cython.cimports.abut._kernel.distance import figure_distance
from cython.cimports.abut._kernel.figure import Pose, to_local, to_world
from cython.cimports.abut._kernel.kind import figure_kind, figures_intersect, figures_overlap, point_kind
from cython.cimports.abut._kernel.ray import cast_ray, settle_ray
from cython.cimports.abut._kernel.slope import average_normal
from cython.cimports.abut._kernel.tolerances import INFINITY, SEPARATED
from cython.cimports.abut._kernel.trig import turn_of
from cython.cimports.abut._kernel.vec import Vec, path_of, sub
from cython.cimports.abut._posed import check_roundness, is_center, read_scale, read_shape
from cython.cimports.abut._results import KINDS, hit_of
from cython.cimports.abut._shapes.mask import Mask
from cython.cimports.libc.string import memset

from abut._kinds import ALL_LAYERS
from abut._stored import extras_of, field, reduced, restore_extras

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from abut._hints import AnyShape, Origin, Point, PointLike, Scale
    from abut._kinds import CollisionKind
    from abut._posed import Posed
    from abut._results import Contact, Hit
    from abut._stored import Reduced, State


class Collider(Posed):
    """Collider(shape, position=(0, 0), *, angle=0, scale=1, origin=(0, 0), layer=1, \
collides_with=18446744073709551615, blocks=False, one_way=None, static=False, enabled=True, data=None)\n--\n
    A shape with a pose: world = position + turn(angle, scale * (local - origin)).

    Each argument is an attribute that can be assigned at any time. The methods are pure geometry, in world
    coordinates, and ignore layers and flags.
    """

    def __init__(
        self,
        shape: AnyShape,
        position: PointLike = (0, 0),
        *,
        angle: float = 0,
        scale: Scale = 1,
        origin: Origin = (0, 0),
        layer: int = 1,
        collides_with: int = ALL_LAYERS,
        blocks: bool = False,
        one_way: PointLike | None = None,
        static: bool = False,
        enabled: bool = True,
        data: Any = None,
    ) -> None:
        held = read_shape(shape)
        centered = is_center(origin)
        body = declare(Body)
        memset(address(body), 0, sizeof(Body))
        body.angle = read_number(angle, "angle")
        body.figure.pose = Pose(
            read_point(position, "position"),
            turn_of(body.angle),
            read_scale(scale),
            Vec(0, 0) if centered else read_point(origin, "origin"),
        )
        check_roundness(held, body.figure.pose.scale)
        body.layer = read_layers(layer, "layer")
        body.collides_with = read_layers(collides_with, "collides_with")
        body.blocks = read_flag(blocks, "blocks")
        body.is_static = read_flag(static, "static")
        body.enabled = read_flag(enabled, "enabled")
        if one_way is not None:
            body.one_way = read_direction(one_way, "one_way")
            body.is_one_way = True
        if self._body.figure.geometry != NULL:
            raise TypeError(f"a {type(self).__name__} cannot be initialised twice")
        body.owner = cast(cython.p_void, self)
        self._body = body
        self._centered = centered
        self._take_shape(held)
        self._data = data

    def _against(self, other: object, name: str) -> pointer[Body]:
        """The other's body, for a query on both."""
        if self._body.figure.geometry == NULL:
            self._require_made()
        if type(other) is Collider and cast(Collider, other)._body.figure.geometry != NULL:
            return address(cast(Collider, other)._body)
        return address(read_collider(other, name)._body)

    # The three commonest calls are plain C methods, which are quicker to call, and give their signatures by hand.
    with cython.binding(False):

        def collision_kind(self, other: Collider) -> CollisionKind:
            """collision_kind($self, other)\n--\n\nSeparated, Touching or Overlapping."""
            return KINDS[figure_kind(address(self._body.figure), address(self._against(other, "other").figure))]

        def intersects(self, other: Collider) -> bool:
            """intersects($self, other)\n--\n\nWhether they are Touching or Overlapping."""
            return figures_intersect(address(self._body.figure), address(self._against(other, "other").figure))

        def overlaps(self, other: Collider) -> bool:
            """overlaps($self, other)\n--\n\nWhether they are Overlapping."""
            return figures_overlap(address(self._body.figure), address(self._against(other, "other").figure))

    def contains(self, point: PointLike) -> bool:
        """True inside and on the edge."""
        self._require_made()
        return point_kind(address(self._body.figure), read_point(point, "point")) != SEPARATED

    def distance(self, other: Collider) -> float:
        """The gap: 0 unless they are Separated, and infinity for an empty mask."""
        return figure_distance(address(self._body.figure), address(self._against(other, "other").figure), INFINITY)

    def contact(self, other: Collider) -> Contact | None:
        """Where they meet, and the push that takes this one out; None if they are Separated."""
        meeting = find_meeting(address(self._body.figure), self._against(other, "other"))
        if meeting.kind == SEPARATED:
            return None
        contact = cast(Contact, Contact.__new__(Contact))
        contact._kind, contact._depth = meeting.kind, meeting.depth
        contact._point, contact._normal = meeting.point, meeting.normal
        return contact

    def raycast(self, start: PointLike, end: PointLike) -> Hit | None:
        """Where a ray first meets or grazes it. A ray that starts inside hits at 0."""
        self._require_made()
        origin = read_point(start, "start")
        path = path_of(sub(read_point(end, "end"), origin))
        strike = cast_ray(address(self._body), origin, path, path.length)
        if strike.body != NULL:
            settle_ray(address(strike), origin, path)
        return hit_of(address(strike), path)

    def sweep(self, delta: PointLike, other: Collider) -> Hit | None:
        """Where the gap closes, if moving this one by `delta` would make them Overlapping. Moves nothing."""
        path = path_of(read_point(delta, "delta"))
        strike = sweep_against(address(self._body.figure), self._against(other, "other"), path)
        return hit_of(address(strike), path)

    def surface_normal(self, point: PointLike, radius: float) -> Point | None:
        """The outward direction averaged over a radius; None if no surface is that near, or it faces all ways."""
        self._require_made()
        center = read_point(point, "point")
        normal = Vec(0, 0)
        if average_normal(address(self._body.figure), center, read_size(radius, "radius"), address(normal)):
            return point_tuple(normal)
        return None

    def to_world(self, point: PointLike) -> Point:
        """From the shape's own coordinates."""
        self._require_made()
        return point_tuple(to_world(address(self._body.figure.pose), read_point(point, "point")))

    def to_local(self, point: PointLike) -> Point:
        """To the shape's own coordinates."""
        self._require_made()
        return point_tuple(to_local(address(self._body.figure.pose), read_point(point, "point")))

    def erase(self, brush: Collider) -> tuple[int, int, int, int] | None:
        """Clears its mask's pixels whose centres `brush` contains. Gives the changed (x, y, width, height), or None."""
        return self._stamp(brush, False)

    def fill(self, brush: Collider) -> tuple[int, int, int, int] | None:
        """Sets its mask's pixels whose centres `brush` contains. Gives the changed (x, y, width, height), or None."""
        return self._stamp(brush, True)

    def _stamp(self, brush: object, solid: bool) -> tuple[int, int, int, int] | None:
        brush_body = self._against(brush, "brush")
        if not isinstance(self._shape, Mask):
            raise TypeError(f"shape must be a Mask to be erased or filled, not {shown(self._shape)}")
        mask = cast(Mask, self._shape)
        return mask._stamp(address(self._body.figure), address(brush_body.figure), solid)

    def _twin(self) -> Collider:
        """A copy outside any world, which shares the shape and the data."""
        twin = cast(Collider, Collider.__new__(type(self)))
        if type(self) is not Collider:
            restore_extras(twin, {"extras": extras_of(self)})
        twin._body = self._body
        twin._body.owner = cast(cython.p_void, twin)
        twin._shape, twin._centered, twin._data = self._shape, self._centered, self._data
        return twin

    def __repr__(self) -> str:
        details = [repr(self.shape), repr(self.position)]
        details += [f"angle={self.angle}"] if self.angle else []
        details += [f"scale={self.scale}"] if self.scale != (1, 1) else []
        details += [f"origin={self.origin}"] if self.origin != (0, 0) else []
        details += [f"id={self.id}"] if self.id is not None else []
        return f"{type(self).__name__}({', '.join(details)})"

    def __reduce__(self) -> Reduced:
        arguments = {
            "shape": self.shape,
            "position": point_tuple(self._body.figure.pose.position),
            "angle": self._body.angle,
            "scale": point_tuple(self._body.figure.pose.scale),
            "origin": "center" if self._centered else point_tuple(self._body.figure.pose.origin),
            "layer": self._body.layer,
            "collides_with": self._body.collides_with,
            "blocks": self._body.blocks != 0,
            "one_way": point_tuple(self._body.one_way) if self._body.is_one_way else None,
            "static": self._body.is_static != 0,
            "enabled": self._body.enabled != 0,
        }
        return reduced(self, Collider, arguments, {"data": self._data})

    def __setstate__(self, state: State) -> None:
        data = field(state, "data", object)
        restore_extras(self, state)
        self._data = data


def read_collider(value: object, name: str) -> Collider:
    if not isinstance(value, Collider):
        raise TypeError(f"{name} must be a Collider, not {shown(value)}")
    collider = cast(Collider, value)
    if collider._body.figure.geometry == NULL:
        collider._require_made()
    return collider
