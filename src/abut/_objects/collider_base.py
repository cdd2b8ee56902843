# cython: annotation_typing=False
"""A collider's attributes: a kernel body behind checked properties."""

from __future__ import annotations

import cython
from cython import NULL, address, cast, pointer
from cython.cimports.abut._base.arguments import (
    point_tuple,
    read_coordinate,
    read_direction,
    read_flag,
    read_layers,
    read_number,
    read_point,
    shown,
)
from cython.cimports.abut._kernel.base.trig import rotation_of
from cython.cimports.abut._kernel.base.vec import Vec
from cython.cimports.abut._kernel.midphase.support import tight_aabb
from cython.cimports.abut._kernel.shape.body import SMOOTH, SMOOTH_BY_SIZE, STEPPED, Body
from cython.cimports.abut._kernel.shape.places import NO_PLACE, origin_on
from cython.cimports.abut._kernel.store.attachment import followers_are_busy, pose_changed
from cython.cimports.abut._kernel.store.body_store import BodyStore, mark_dirty, note_change
from cython.cimports.abut._kernel.store.fetching import fetch_geometry, fetch_leaf
from cython.cimports.abut._kernel.store.last_move import note_part_changing, note_placing, note_reshaping
from cython.cimports.abut._objects.placing import before_placing
from cython.cimports.libc.stdint import uint8_t

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from abut._hints import AnyShape, Origin, Point, PointLike, Scale
    from abut._objects.world import World
    from abut._shapes.shape import Shape

# By the numbers that `shape/places` gives them, from 1.
PLACES = "center", "topleft", "midtop", "topright", "midleft", "midright", "bottomleft", "midbottom", "bottomright"


@cython.trashcan(True)
@cython.cclass
class ColliderBase:
    """The base of `Collider`. Every setter reads its value, then asks for the body, then cannot fail."""

    _body: Body
    _store: pointer[BodyStore]  # of its world, or NULL
    _shape: Shape
    _world: World | None
    _data: Any
    _character: cython.p_void
    _marked: bool  # scratch, for finding repeats in a list

    def _require_made(self) -> None:
        if self._body.shape.geometry == NULL:
            raise ValueError(f"this {type(self).__name__} was never initialised")

    def _against(self, other: object, name: str) -> pointer[Body]:
        """The other's body, for a query on both."""
        if self._body.shape.geometry == NULL:
            self._require_made()
        if not isinstance(other, ColliderBase):
            raise not_a_collider(other, f"{name} must be a Collider")
        if cast(ColliderBase, other)._body.shape.geometry == NULL:
            cast(ColliderBase, other)._require_made()
        return address(cast(ColliderBase, other)._body)

    def _body_for_write(self) -> pointer[Body]:
        """The body, for a change. Its world is told."""
        if self._store != NULL:
            if self._store.busy:
                raise_busy()
            mark_dirty(self._store, address(self._body))
        else:
            self._require_made()
        return address(self._body)

    @cython.final
    def _body_for_pose(self) -> pointer[Body]:
        """The body, for a change that its descendants follow. The caller ends with `pose_changed`."""
        if self._store != NULL:
            if self._store.busy:
                raise_busy()
            if not self._body.dirty:  # the next query will work out its box
                fetch_geometry(address(self._body))
                fetch_leaf(self._store, address(self._body))
        elif self._body.shape.geometry == NULL:
            self._require_made()
        if self._body.attached and followers_are_busy(address(self._body)):
            raise_busy()
        return address(self._body)

    @cython.final
    def _body_for_placing(self) -> pointer[Body]:
        body = self._body_for_pose()
        note_placing(body)
        body.placements += 1
        return body

    @cython.final
    def _body_for_reshaping(self, differs: bool) -> pointer[Body]:
        """For a shape, scale, angle or origin. Assigning the one that it has changes nothing."""
        body = self._body_for_pose()
        if differs:
            note_reshaping(body)
        return body

    def _take_shape(self, shape: Shape) -> None:
        posed = address(self._body.shape)
        posed.geometry = address(shape._geometry)
        posed.pose.origin = origin_on(posed.geometry, self._body.origin_place, posed.pose.origin)
        self._shape = shape

    def _take_data(self, data: Any) -> None:
        """No query reads it, so it may change while its world is busy. The journal is then the other thread's."""
        if self._store != NULL and self._store.busy:
            self._store.journal.incomplete = True
        elif self._store != NULL:
            note_change(self._store, address(self._body))
        self._data = data

    @property
    def shape(self) -> AnyShape:
        self._require_made()
        shape: Any = self._shape
        return shape  # type: ignore[no-any-return]

    @shape.setter
    def shape(self, value: Shape) -> None:
        shape = read_shape(value)
        check_roundness(shape, self._body.shape.pose.scale)
        body = self._body_for_reshaping(shape is not self._shape)
        earlier = self._shape
        self._take_shape(shape)
        pose_changed(self._store, body)
        del earlier  # last, since letting go of it may run a caller's code

    @property
    def position(self) -> Point:
        """Where the origin stands in the world."""
        return point_tuple(self._body.shape.pose.position)

    @position.setter
    def position(self, value: PointLike) -> None:
        position = read_point(value, "position")
        before_placing(self._character, position)
        self._body_for_placing().shape.pose.position = position
        pose_changed(self._store, address(self._body))

    @property
    def x(self) -> float:
        return self._body.shape.pose.position.x + 0.0

    @x.setter
    def x(self, value: float) -> None:
        x = read_coordinate(value, "x")
        before_placing(self._character, Vec(x, self._body.shape.pose.position.y))
        self._body_for_placing().shape.pose.position.x = x
        pose_changed(self._store, address(self._body))

    @property
    def y(self) -> float:
        return self._body.shape.pose.position.y + 0.0

    @y.setter
    def y(self, value: float) -> None:
        y = read_coordinate(value, "y")
        before_placing(self._character, Vec(self._body.shape.pose.position.x, y))
        self._body_for_placing().shape.pose.position.y = y
        pose_changed(self._store, address(self._body))

    @property
    def angle(self) -> float:
        """Degrees. Positive turns +x toward +y."""
        return self._body.angle

    @angle.setter
    def angle(self, value: float) -> None:
        angle = read_number(value, "angle")
        rotation = rotation_of(angle)  # first, so that the processor works on it during the rest
        self._body_for_reshaping(angle != self._body.angle).angle = angle
        self._body.shape.pose.rotation = rotation
        pose_changed(self._store, address(self._body))

    @property
    def scale(self) -> Point:
        """Assign a number or a pair. Negative mirrors."""
        return point_tuple(self._body.shape.pose.scale)

    @scale.setter
    def scale(self, value: Scale) -> None:
        scale = read_scale(value)
        self._require_made()
        check_roundness(self._shape, scale)
        earlier = self._body.shape.pose.scale
        self._body_for_reshaping(scale.x != earlier.x or scale.y != earlier.y).shape.pose.scale = scale
        pose_changed(self._store, address(self._body))

    @property
    def origin(self) -> Point:
        """The point of the shape that it turns and scales about.

        Assign the name of a place on a `pygame.Rect`, such as "center" or "midbottom", to follow that place on the
        shape's frame or bounds.
        """
        return point_tuple(self._body.shape.pose.origin)

    @origin.setter
    def origin(self, value: Origin) -> None:
        place = read_place(value)
        fixed = read_point(value, "origin") if place == NO_PLACE else Vec(0, 0)
        self._require_made()
        origin, earlier = origin_on(self._body.shape.geometry, place, fixed), self._body.shape.pose.origin
        body = self._body_for_reshaping(origin.x != earlier.x or origin.y != earlier.y)
        body.shape.pose.origin, body.origin_place = origin, place
        pose_changed(self._store, body)

    @property
    def layer(self) -> int:
        """The 64-bit set of layers that it is on."""
        return self._body.layer

    @layer.setter
    def layer(self, value: int) -> None:
        layers = read_layers(value, "layer")
        self._body_for_write().layer = layers

    @property
    def collides_with(self) -> int:
        """The 64-bit set of layers that it meets."""
        return self._body.collides_with

    @collides_with.setter
    def collides_with(self, value: int) -> None:
        layers = read_layers(value, "collides_with")
        self._body_for_write().collides_with = layers

    @property
    def blocks(self) -> bool:
        """Whether it stops `World.move` and `World.rotate`."""
        return self._body.blocks != 0

    @blocks.setter
    def blocks(self, value: bool) -> None:
        flag = cast(uint8_t, read_flag(value, "blocks"))
        self._body_for_write().blocks = flag

    @property
    def one_way(self) -> Point | None:
        """The direction, in world axes, that a blocker's only solid side faces."""
        return point_tuple(self._body.one_way) if self._body.is_one_way else None

    @one_way.setter
    def one_way(self, value: PointLike | None) -> None:
        direction = Vec(0, 0) if value is None else read_direction(value, "one_way")
        self._body_for_write().one_way = direction
        self._body.is_one_way = cast(uint8_t, value is not None)

    @property
    def static(self) -> bool:
        """Two static colliders are left out of `pairs` and `events`."""
        return self._body.is_static != 0

    @static.setter
    def static(self, value: bool) -> None:
        flag = cast(uint8_t, read_flag(value, "static"))
        self._body_for_write().is_static = flag

    @property
    def enabled(self) -> bool:
        """Every world query skips a collider that is not."""
        return self._body.enabled != 0

    @enabled.setter
    def enabled(self, value: bool) -> None:
        flag = cast(uint8_t, read_flag(value, "enabled"))
        note_part_changing(self._body_for_write())
        self._body.enabled = flag

    @property
    def smooth(self) -> bool | None:
        """Whether its mask acts on a mover as the slope that it draws. None: on one at least 8 of its pixels long."""
        return None if self._body.smooth == SMOOTH_BY_SIZE else self._body.smooth == SMOOTH

    @smooth.setter
    def smooth(self, value: bool | None) -> None:
        choice = read_smooth(value)
        self._body_for_write().smooth = choice

    @property
    def data(self) -> Any:
        """The caller's own object."""
        return self._data

    @data.setter
    def data(self, value: Any) -> None:
        self._take_data(value)

    @property
    def bounds(self) -> tuple[float, float, float, float]:
        """The tight (min_x, min_y, max_x, max_y). An empty mask's is the point at its position."""
        self._require_made()
        bounds = tight_aabb(address(self._body.shape))
        return bounds.low.x + 0.0, bounds.low.y + 0.0, bounds.high.x + 0.0, bounds.high.y + 0.0

    @property
    def world(self) -> World | None:
        return self._world

    @property
    def id(self) -> int | None:
        """Its number in its world, or None outside one."""
        return None if self._store == NULL else self._body.id


def read_shape(value: object) -> Shape:
    if not isinstance(value, Shape):
        from abut._shapes.mistakes import advice_on_shape

        wanted = "a Box, Circle, Capsule, Polygon or Mask"
        raise TypeError(f"shape must be {wanted}, not {shown(value)}{advice_on_shape(value, ColliderBase)}")
    shape = cast(Shape, value)
    shape._require_made()
    return shape


def read_scale(value: object) -> Vec:
    if type(value) is float or type(value) is int or is_scalar(value):
        factor = read_coordinate(value, "scale")
        scale = Vec(factor, factor)
    else:
        scale = read_point(value, "scale")
    if scale.x == 0 or scale.y == 0:
        raise ValueError(f"scale must not be zero: {shown(value)}")
    return scale


def is_scalar(value: object) -> bool:
    """NumPy arrays of any shape have `__float__`."""
    return hasattr(value, "__float__") and getattr(value, "ndim", 0) == 0


def read_place(origin: object) -> int:
    if not isinstance(origin, str):
        return NO_PLACE
    for index in range(len(PLACES)):  # Unlike `PLACES.index`, this needs no memory.
        if origin == cast(tuple, PLACES)[index]:
            return cast(uint8_t, index + 1)
    raise ValueError(f"origin must be a point or one of {PLACES}, not {shown(origin)}")


def stored_origin(body: pointer[Body]) -> Point | str:
    """What to assign to `origin` to make it as it is."""
    return point_tuple(body.shape.pose.origin) if body.origin_place == NO_PLACE else PLACES[body.origin_place - 1]


def not_a_collider(value: object, demand: str) -> TypeError:
    from abut._shapes.mistakes import advice_on_collider

    return TypeError(f"{demand}, not {shown(value)}{advice_on_collider(value, ColliderBase)}")


def read_smooth(value: object) -> int:
    if value is None:
        return SMOOTH_BY_SIZE
    return cast(uint8_t, SMOOTH if read_flag(value, "smooth") else STEPPED)


def check_roundness(shape: Shape, scale: Vec) -> None:
    if shape._geometry.radius > 0 and abs(scale.x) != abs(scale.y):
        name = type(shape).__name__
        raise ValueError(f"scale must have equal magnitudes for a {name} with a radius, not {point_tuple(scale)}")


def raise_busy() -> None:
    raise RuntimeError("the world is in use by another thread")
