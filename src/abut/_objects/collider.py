# cython: annotation_typing=False
"""Colliders, and what can be asked of one or two of them."""

from __future__ import annotations

import cython
from cython import NULL, address, cast, declare, sizeof
from cython.cimports.abut._base.arguments import (
    point_tuple,
    read_coordinate,
    read_direction,
    read_flag,
    read_layers,
    read_number,
    read_point,
    read_size,
)
from cython.cimports.abut._kernel.base.tolerances import INFINITY, SEPARATED
from cython.cimports.abut._kernel.base.trig import rotation_of
from cython.cimports.abut._kernel.base.vec import Vec, path_of, sub
from cython.cimports.abut._kernel.cast.motion import motion_of
from cython.cimports.abut._kernel.cast.ray_cast import cast_ray, resolve_ray_normal
from cython.cimports.abut._kernel.overlap.classify import point_kind, shapes_intersect, shapes_kind, shapes_overlap
from cython.cimports.abut._kernel.overlap.distance import shapes_distance
from cython.cimports.abut._kernel.overlap.surface_normal import average_normal
from cython.cimports.abut._kernel.penetration.contact import cast_shape, compute_contact
from cython.cimports.abut._kernel.shape.body import Body
from cython.cimports.abut._kernel.shape.places import NO_PLACE
from cython.cimports.abut._kernel.shape.posed_shape import Pose, to_local, to_world
from cython.cimports.abut._kernel.world.turning_sweeps import cast_turning_shape, is_turning, path_of_motion
from cython.cimports.abut._objects.collider_base import (
    check_roundness,
    not_a_collider,
    read_place,
    read_scale,
    read_shape,
    read_smooth,
    shape_against,
)
from cython.cimports.abut._objects.results import KINDS, hit_of
from cython.cimports.libc.string import memset

from abut._base.constants import ALL_LAYERS
from abut._stored import ROW_READERS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from abut._base.constants import CollisionKind
    from abut._hints import Origin, Point, PointLike, Scale
    from abut._objects.collider_regions import ColliderRegions
    from abut._objects.results import Contact, Hit
    from abut._shapes.shape import Shape


class Collider(ColliderRegions):
    """Collider(shape, position=(0, 0), *, angle=0, scale=1, origin=(0, 0), layer=1, \
collides_with=18446744073709551615, blocks=False, one_way=None, static=False, enabled=True, smooth=None, \
data=None)\n--\n
    A shape with a pose: world = position + turn(angle, scale * (local - origin)).

    Each argument is an attribute that can be assigned at any time. The methods are pure geometry, in world coordinates,
    and ignore layers and flags.

    Args:
        shape: A `Box`, `Circle`, `Capsule`, `Polygon` or `Mask`. Colliders may share one.
        position: Where its origin stands in the world.
        angle: Degrees. Positive turns +x toward +y.
        scale: A number or a pair. Negative mirrors.
        origin: The point of the shape that it turns and scales about, or the name of a place on a `pygame.Rect`, such
            as "center" or "midbottom".
        layer, collides_with: The 64-bit sets of layers that it is on, and that it meets.
        blocks: Whether it stops a move.
        one_way: The direction that a blocker's only solid side faces.
        static: Two static colliders are left out of `pairs` and `events`, and nothing pushes one.
        enabled: A world's queries skip a collider that is not.
        smooth: Whether its mask acts on a mover as the slope that it draws. With None, it does on one that is at least
            8 of its pixels long.
        data: Any object of yours.

    Raises TypeError if `shape` is none of those, and ValueError for a number that is out of range, a scale of 0, an
    uneven scale on a shape with a radius, an unknown place, or a `one_way` of no length.

    >>> Collider(Box(4, 2), (10, 10), angle=90, origin="center").bounds
    (9.0, 8.0, 11.0, 12.0)
    """

    def __init__(
        self,
        shape: Shape,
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
        smooth: bool | None = None,
        data: Any = None,
    ) -> None:
        held = read_shape(shape)
        body = declare(Body)
        memset(address(body), 0, sizeof(Body))
        body.origin_place = read_place(origin)
        body.angle = read_number(angle, "angle")
        body.shape.pose = Pose(
            read_point(position, "position"),
            rotation_of(body.angle),
            read_scale(scale),
            read_point(origin, "origin") if body.origin_place == NO_PLACE else Vec(0, 0),
        )
        check_roundness(held, body.shape.pose.scale)
        body.layer = read_layers(layer, "layer")
        body.collides_with = read_layers(collides_with, "collides_with")
        body.blocks = read_flag(blocks, "blocks") != 0
        body.is_static = read_flag(static, "static") != 0
        body.enabled = read_flag(enabled, "enabled") != 0
        body.smooth = read_smooth(smooth)
        if one_way is not None:
            body.one_way = read_direction(one_way, "one_way")
            body.is_one_way = True
        if self._body.shape.geometry != NULL:
            raise TypeError(f"a {type(self).__name__} cannot be initialised twice")
        body.owner = cast(cython.p_void, self)
        self._body = body
        self._take_shape(held)
        self._data = data

    # The three commonest calls are plain C methods, which are quicker to call, and give their signatures by hand.
    # The interpreter takes its shortcut only for a method of the exact class, so they stay in this one.
    with cython.binding(False):

        def collision_kind(self, other: Collider) -> CollisionKind:
            """collision_kind($self, other)\n--\n
            Whether they are Separated, Touching or Overlapping.

            Args:
                other: Any collider.

            Raises TypeError for anything else.

            >>> Collider(Box(4, 4)).collision_kind(Collider(Circle(1), (5, 2)))
            <CollisionKind.TOUCHING: 1>
            """
            return KINDS[shapes_kind(address(self._body.shape), shape_against(self, other))]

        def intersects(self, other: Collider) -> bool:
            """intersects($self, other)\n--\n
            Whether they are Touching or Overlapping.

            Args:
                other: Any collider.

            Raises TypeError for anything else.
            """
            return shapes_intersect(address(self._body.shape), shape_against(self, other))

        def overlaps(self, other: Collider) -> bool:
            """overlaps($self, other)\n--\n
            Whether they are Overlapping. Two that only touch are not.

            Args:
                other: Any collider.

            Raises TypeError for anything else.
            """
            return shapes_overlap(address(self._body.shape), shape_against(self, other))

    def contains(self, point: PointLike) -> bool:
        """Whether a point is inside it or on its edge.

        Args:
            point: In world coordinates.

        Raises ValueError if it is out of range.
        """
        self._require_made()
        return point_kind(address(self._body.shape), read_point(point, "point")) != SEPARATED

    def distance(self, other: Collider) -> float:
        """The gap between them: 0 unless they are Separated, and infinity for an empty mask.

        Args:
            other: Any collider.

        Raises TypeError for anything else.
        """
        return shapes_distance(address(self._body.shape), address(self._against(other, "other").shape), INFINITY)

    def contact(self, other: Collider) -> Contact | None:
        """Where they meet, and the push that takes this one out, as a `Contact`. None if they are Separated.

        Args:
            other: Any collider.

        Raises TypeError for anything else.

        >>> contact = Collider(Box(4, 4)).contact(Collider(Box(4, 4), (3, 0)))
        >>> contact.normal, contact.depth
        ((-1.0, 0.0), 1.0)
        """
        info = compute_contact(address(self._body.shape), self._against(other, "other"))
        if info.kind == SEPARATED:
            return None
        contact = cast(Contact, Contact.__new__(Contact))
        contact._kind, contact._depth = info.kind, info.depth
        contact._point, contact._normal = info.point, info.normal
        return contact

    def raycast(self, start: PointLike, end: PointLike) -> Hit | None:
        """The `Hit` where a ray first meets or grazes it, or None. A ray that starts inside hits at fraction 0.

        Args:
            start, end: The ends of the ray.

        Raises ValueError for a point that is out of range.

        >>> Collider(Mask.from_text("..##")).raycast((0, 0.5), (8, 0.5)).pixel
        (2, 0)
        """
        self._require_made()
        origin = read_point(start, "start")
        path = path_of(sub(read_point(end, "end"), origin))
        cast_hit = cast_ray(address(self._body), origin, path, path.length)
        if cast_hit.body != NULL:
            resolve_ray_normal(address(cast_hit), origin, path)
        return hit_of(address(cast_hit), path)

    def sweep(self, delta: PointLike, other: Collider, *, turn: float = 0) -> Hit | None:
        """The `Hit` where the gap closes, if a motion would make them Overlapping, or None. It moves nothing.

        Args:
            delta, turn: How far it goes, and the degrees that it turns about its origin, both at steady rates.
            other: The collider that stands still.

        Raises TypeError if `other` is no collider, and ValueError for a delta or a turn that is out of range.
        """
        shift = read_point(delta, "delta")
        degrees = read_coordinate(turn, "turn")
        obstacle = self._against(other, "other")
        shape = address(self._body.shape)
        motion = motion_of(shape, shift, self._body.angle, degrees)
        path = path_of_motion(address(motion))
        if is_turning(address(motion)):
            cast_hit = cast_turning_shape(shape, obstacle, NULL, address(motion))
        else:
            cast_hit = cast_shape(shape, obstacle, path)
        return hit_of(address(cast_hit), path)

    def surface_normal(self, point: PointLike, radius: float) -> Point | None:
        """The outward direction of its surface near a point. None if no surface is near, or it faces all ways alike.

        Args:
            point: In world coordinates.
            radius: How much surface to average over. Nearer surface counts more.

        Raises ValueError for a point that is out of range, or a negative radius.
        """
        self._require_made()
        center = read_point(point, "point")
        normal = Vec(0, 0)
        if average_normal(address(self._body.shape), center, read_size(radius, "radius"), address(normal)):
            return point_tuple(normal)
        return None

    def to_world(self, point: PointLike) -> Point:
        """Converts a point to world coordinates.

        Args:
            point: In the shape's own coordinates, such as a mask's pixels.

        Raises ValueError if it is out of range.
        """
        self._require_made()
        return point_tuple(to_world(address(self._body.shape.pose), read_point(point, "point")))

    def to_local(self, point: PointLike) -> Point:
        """Converts a point to the shape's own coordinates, such as a mask's pixels.

        Args:
            point: In world coordinates.

        Raises ValueError if it is out of range.
        """
        self._require_made()
        return point_tuple(to_local(address(self._body.shape.pose), read_point(point, "point")))

    def _is_builtin(self) -> bool:
        return type(self) is Collider

    def __repr__(self) -> str:
        details = [repr(self.shape), repr(self.position)]
        details += [f"angle={self.angle}"] if self.angle else []
        details += [f"scale={self.scale}"] if self.scale != (1, 1) else []
        details += [f"origin={self.origin}"] if self.origin != (0, 0) else []
        details += [f"id={self.id}"] if self.id is not None else []
        return f"{type(self).__name__}({', '.join(details)})"


def collider_from_row(shape: Shape, x: float, y: float, angle: float, options: dict[str, Any] | None) -> Collider:
    if options is None:
        return Collider(shape, (x, y), angle=angle)
    return Collider(shape, (x, y), angle=angle, **options)


ROW_READERS["collider"] = collider_from_row


def read_collider(value: object, name: str) -> Collider:
    if not isinstance(value, Collider):
        raise not_a_collider(value, f"{name} must be a Collider")
    collider = cast(Collider, value)
    if collider._body.shape.geometry == NULL:
        collider._require_made()
    return collider
