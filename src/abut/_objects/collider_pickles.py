# cython: annotation_typing=False
"""A collider's stored form, which takes its family along. What has its default value is left out."""

from __future__ import annotations

from cython import NULL, address, cast, pointer
from cython.cimports.abut._base.arguments import point_tuple, read_flag, read_number
from cython.cimports.abut._kernel.base.vec import Vec
from cython.cimports.abut._kernel.shape.body import (
    NEVER_MOVED,
    SMOOTH,
    SMOOTH_BY_SIZE,
    UNCHANGED,
    Body,
    Flight,
    LastMove,
    Offset,
    has_flown,
    shortened,
    widened,
)
from cython.cimports.abut._kernel.shape.places import NO_PLACE
from cython.cimports.abut._objects.collider_base import stored_origin
from cython.cimports.abut._objects.collider_family import (
    check_attachment,
    children_of,
    collider_of,
    next_rank,
    require_attachment,
    set_parent,
)
from cython.cimports.libc.stdint import int64_t, uint8_t

from abut._stored import FORMAT, SHALLOW_COPY, default_state, field, reduced, restore, restore_extras, took_own_state

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from abut._objects.collider_family import ColliderFamily
    from abut._stored import Reduced, State


class ColliderPickles(ColliderFamily):
    """The part of `Collider` that pickles and copies it."""

    def _is_builtin(self) -> bool:
        """Whether it is a `Collider`, and not of a subclass."""
        return False

    def __reduce__(self) -> Reduced:
        self._require_made()
        body, options, state = address(self._body), stored_options(self), stored_state(self)
        position = body.shape.pose.position
        if not self._is_builtin():
            return reduced(
                self, {"shape": self._shape, "position": point_tuple(position), "angle": body.angle, **options}, state
            )
        data = self._data
        if type(data) is int or type(data) is str:  # It cannot refer back to the collider, so it needs no state.
            options["data"], data = data, None
        row = FORMAT, "collider", self._shape, position.x, position.y, body.angle, options or None
        return (restore, row) if data is None and len(state) == 1 else (restore, row, state)

    __copy__ = SHALLOW_COPY
    __getstate__ = default_state

    def __setstate__(self, state: State) -> None:
        is_plain = type(state) is dict and "extras" not in state and self._is_builtin()
        if not is_plain and took_own_state(self, state, "data"):
            return
        data = state.get("data") if is_plain else field(state, "data", object)
        if "flight" in state:
            take_flight(self, state["flight"])
        if "last_move" in state:
            take_last_move(self, tuple(state["last_move"]))
        if "one_way_floor" in state:
            floor: int64_t = field(state, "one_way_floor", int) + 1
            self._body_for_write().one_way_floor = floor
        if not is_plain:
            restore_extras(self, state)
        if "descendants" in state:
            attach_stored(self, list(field(state, "descendants", list)))
        self._take_data(data)


def stored_options(collider: ColliderFamily) -> State:
    """The constructor's keywords, but for the angle and the data."""
    body = address(collider._body)
    pose = address(body.shape.pose)
    options: State = {}
    if pose.scale.x != 1 or pose.scale.y != 1:
        options["scale"] = point_tuple(pose.scale)
    if body.origin_place != NO_PLACE or pose.origin.x != 0 or pose.origin.y != 0:
        options["origin"] = stored_origin(body)
    if body.layer != 1:
        options["layer"] = body.layer
    if ~body.collides_with != 0:
        options["collides_with"] = body.collides_with
    if body.is_one_way:
        options["one_way"] = point_tuple(body.one_way)
    if body.blocks:
        options["blocks"] = True
    if body.is_static:
        options["static"] = True
    if not body.enabled:
        options["enabled"] = False
    if body.smooth != SMOOTH_BY_SIZE:
        options["smooth"] = body.smooth == SMOOTH
    return options


def stored_state(collider: ColliderFamily) -> State:
    body = address(collider._body)
    state: State = {"data": collider._data}
    if has_flown(address(body.flight)):
        end, velocity, pull = widened(body.flight.end), widened(body.flight.velocity), widened(body.flight.pull)
        state["flight"] = point_tuple(end), point_tuple(velocity), point_tuple(pull)
    if body.since_move != NEVER_MOVED:
        state["last_move"] = stored_last_move(body)
    if body.one_way_floor != 0:
        state["one_way_floor"] = body.one_way_floor - 1
    if body.attached and body.link.parent == NULL:
        state["descendants"] = stored_descendants(collider)
    elif body.attached:  # The root's state attaches the whole family, so the others need only take it along.
        state["root"] = collider_of(body.link.root)
    return state


def take_flight(collider: ColliderFamily, points: Any) -> None:
    end, velocity, pull = points
    flight = Flight(shortened(stored_pair(end)), shortened(stored_pair(velocity)), shortened(stored_pair(pull)))
    collider._body_for_write().flight = flight


def stored_last_move(body: pointer[Body]) -> tuple[Any, ...]:
    """As much as the body has needed to remember: nothing, where the move left it, or that and a point inside it."""
    if body.since_move == UNCHANGED:
        return ()
    points = point_tuple(body.last_move.position), point_tuple(body.last_move.inner_point)
    return points[: body.since_move - UNCHANGED]


def take_last_move(collider: ColliderFamily, points: tuple[Any, ...]) -> None:
    if len(points) > 2:
        raise ValueError(f"a stored last move has at most two points, not {len(points)}")
    last = LastMove(Vec(0, 0), Vec(0, 0))
    if len(points) > 0:
        last.position = stored_pair(points[0])
    if len(points) > 1:
        last.inner_point = stored_pair(points[1])
    body = collider._body_for_write()
    body.since_move, body.last_move = cast(uint8_t, UNCHANGED + len(points)), last


def stored_descendants(root: ColliderFamily) -> list[Any]:
    """(child, parent, position, angle, scale, solid) for each: parents first, and children in their order."""
    rows: list[Any] = []
    family = [root]
    for parent in family:  # it grows as the children are found
        for child in children_of(parent):
            link = cast(ColliderFamily, child)._body.link
            offset, solid = link.offset, link.solid != 0
            rows.append((child, parent, point_tuple(offset.position), offset.angle, point_tuple(offset.scale), solid))
            family.append(child)
    return rows


def attach_stored(root: ColliderFamily, rows: list[Any]) -> None:
    """Attaches them where they stand. A shallow copy names the original's descendants, which stay with it."""
    for row in rows:
        child, parent, position, angle, scale = row[:5]
        is_solid = len(row) > 5 and read_flag(row[5], "a stored solid")  # The rows of format 2 are shorter.
        root._against(child, "a stored child")
        root._against(parent, "a stored parent")
        offset = Offset(stored_pair(position), stored_pair(scale), read_number(angle, "a stored angle"))
        require_attachment(child)
        require_attachment(parent)
        if cast(ColliderFamily, child)._attachment.parent is None:
            check_attachment(child, parent)
            set_parent(child, parent, offset, next_rank(), is_solid)


def stored_pair(value: Any) -> Vec:
    """Any finite pair: an offset under a tiny parent may pass the limit on coordinates."""
    x, y = value
    return Vec(read_number(x, "a stored point"), read_number(y, "a stored point"))
