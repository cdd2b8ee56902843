# cython: annotation_typing=False
"""A platformer body."""

from __future__ import annotations

import cython
from cython import NULL, address, cast, declare, pointer, sizeof
from cython.cimports.abut._base.arguments import (
    point_tuple,
    read_direction,
    read_flag,
    read_number,
    read_point,
    read_size,
    read_whole,
    shown,
)
from cython.cimports.abut._kernel.base.buffer import Buffer, buffer_append, buffer_close, buffer_open
from cython.cimports.abut._kernel.base.tolerances import EPSILON, MIN_FLOOR_COS
from cython.cimports.abut._kernel.base.trig import rotation_of
from cython.cimports.abut._kernel.base.vec import Vec, perpendicular, unit
from cython.cimports.abut._kernel.broadphase.body_store import store_find
from cython.cimports.abut._kernel.broadphase.bvh_query import bodies_in, passes
from cython.cimports.abut._kernel.mover.character_move import CharacterMove, Ground, move_character
from cython.cimports.abut._kernel.mover.mover import Mover, mover_close, mover_open
from cython.cimports.abut._kernel.mover.slopes import CEILING, WALL, CharacterSettings
from cython.cimports.abut._kernel.mover.steps import met_surface_kind
from cython.cimports.abut._kernel.shape.body import Body
from cython.cimports.abut._objects.collider import read_collider
from cython.cimports.abut._objects.move_results import describe_move, finish_move

from abut._stored import field, reduced, restore_extras

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from abut._hints import Point, PointLike
    from abut._objects.collider import Collider
    from abut._objects.results import Move
    from abut._objects.world import World
    from abut._stored import Reduced, State


class Character:
    """Character(world, collider, *, up=(0, -1), max_slope=45, step_height=0, snap=0)\n--\n
    Moves a collider as a platformer's hero moves. It stands still on slopes up to `max_slope` degrees, climbs
    steps up to `step_height`, keeps to ground that falls away by up to `snap`, and rides its floor.
    """

    _world: World
    _collider: Collider
    _up: Vec
    _max_slope: float
    _settings: CharacterSettings
    _ground: Ground
    _floor: Collider | None
    _on_wall: bool
    _on_ceiling: bool
    _placements: int  # the collider's count at the last move
    # The ids of the one-way blockers that the kernel's `CharacterMove` tracks.
    _dropped: list[int]
    _one_ways_clear_of: list[int]

    def __init__(
        self,
        world: World,
        collider: Collider,
        *,
        up: PointLike = (0, -1),
        max_slope: float = 45,
        step_height: float = 0,
        snap: float = 0,
    ) -> None:
        self._set_up(world, collider, up, max_slope, step_height, snap)

    def _set_up(self, world: Any, collider: Any, up: Any, max_slope: Any, step_height: Any, snap: Any) -> None:
        if not isinstance(world, World):
            raise TypeError(f"world must be a World, not {shown(world)}")
        moved = read_collider(collider, "collider")
        direction = read_direction(up, "up")
        slope = read_number(max_slope, "max_slope")
        if not 0 <= slope <= 90:
            raise ValueError(f"max_slope must be from 0 to 90, not {shown(max_slope)}")
        # The allowance admits a slope of exactly `max_slope`; the least value keeps a sheer wall from being a floor.
        cos_max_slope = max(rotation_of(slope).x - EPSILON, MIN_FLOOR_COS)
        step, reach = read_size(step_height, "step_height"), read_size(snap, "snap")
        dropped: list[int] = []
        one_ways_clear_of: list[int] = []
        if self._world is not None:
            raise TypeError(f"a {type(self).__name__} cannot be initialised twice")
        self._settings = CharacterSettings(
            unit(direction), perpendicular(unit(direction)), cos_max_slope, step, reach, 0
        )
        self._world, self._collider, self._up, self._max_slope = world, moved, direction, slope
        self._dropped, self._one_ways_clear_of = dropped, one_ways_clear_of
        self._ground.id = -1
        self._placements = moved._body.placements - 1  # it has just been placed

    def _require_made(self) -> None:
        if self._world is None:
            raise ValueError(f"this {type(self).__name__} was never initialised")

    def move(self, delta: PointLike, *, drop_through: bool = False) -> Move:
        """Rides the floor's change of pose, then moves by `delta`. `drop_through` lets go of one-way floors."""
        self._require_made()
        step = read_point(delta, "delta")
        dropping = read_flag(drop_through, "drop_through")
        hits: list[Any] = []
        dropped: list[int] = []
        one_ways_clear_of: list[int] = []
        state = declare(CharacterMove)
        mover = address(state.mover)
        mover_open(mover, self._world._prepared(), address(self._collider._body))
        buffer_open(address(state.dropped))
        buffer_open(address(state.one_ways_clear_of))
        try:
            move_character(address(state), self._recall(address(state)), step, dropping)
            list_ids(address(state.dropped), dropped)
            list_ids(address(state.one_ways_clear_of), one_ways_clear_of)
            below = store_find(mover.store, state.ground.id)
            floor = None if below == NULL else cast(Collider, below.owner)
            move = describe_move(mover, hits, Vec(0, 0), state.stuck)
            finish_move(mover, self._collider)
            self._on_wall, self._on_ceiling = (
                met_surface_kind(mover, WALL, WALL),
                met_surface_kind(mover, CEILING, CEILING),
            )
        finally:
            mover_close(mover)
            buffer_close(address(state.dropped))
            buffer_close(address(state.one_ways_clear_of))
        self._ground, self._placements = state.ground, self._collider._body.placements
        self._dropped, self._one_ways_clear_of, self._floor = dropped, one_ways_clear_of, floor
        return move

    def _is_attached(self) -> bool:
        return self._placements == self._collider._body.placements

    def _recall(self, state: pointer[CharacterMove]) -> pointer[Body]:
        """Fills in what the last move left, and gives the floor if it still holds the character."""
        state.settings, state.ground = self._settings, self._ground
        state.settled = self._is_attached()
        if not state.settled:
            return cast(pointer[Body], NULL)
        find_blockers(address(state.mover), self._dropped, address(state.dropped))
        find_blockers(address(state.mover), self._one_ways_clear_of, address(state.one_ways_clear_of))
        return find_blocker(address(state.mover), self._ground.id)

    @property
    def on_floor(self) -> bool:
        """Whether the last move left it standing."""
        return self._floor is not None

    @property
    def on_wall(self) -> bool:
        """Whether the last move ran into a wall, or a slope too steep to stand on."""
        return self._on_wall

    @property
    def on_ceiling(self) -> bool:
        """Whether the last move ran into a ceiling."""
        return self._on_ceiling

    @property
    def floor(self) -> Collider | None:
        return self._floor

    @property
    def floor_normal(self) -> Point | None:
        return None if self._floor is None else point_tuple(self._ground.normal)

    def __repr__(self) -> str:
        self._require_made()
        return (
            f"<{type(self).__name__} at {self._collider.position}, {'on a floor' if self.on_floor else 'in the air'}>"
        )

    def __reduce__(self) -> Reduced:
        self._require_made()
        state = {
            "world": self._world,
            "collider": self._collider,
            "up": point_tuple(self._up),
            "max_slope": self._max_slope,
            "step_height": self._settings.step_height,
            "snap": self._settings.snap,
            "attached": self._is_attached(),
            "on_wall": self._on_wall,
            "on_ceiling": self._on_ceiling,
            "floor": self._floor,
            "floor_id": self._ground.id,
            "floor_normal": point_tuple(self._ground.normal),
            "floor_position": point_tuple(self._ground.position),
            "anchor": point_tuple(self._ground.anchor),
            "anchor_from_floor": point_tuple(self._ground.offset),
            "owed": point_tuple(self._ground.pending_carry),
            "dropped": list(self._dropped),
            "cleared": list(self._one_ways_clear_of),
        }
        return reduced(self, None, state)

    def __setstate__(self, state: State) -> None:
        floor = field(state, "floor", object)
        floor = None if floor is None else read_collider(floor, "floor")
        ground = Ground(
            read_id(field(state, "floor_id", int)),
            stored_vector(state, "anchor"),
            stored_vector(state, "floor_position"),
            stored_vector(state, "anchor_from_floor"),
            stored_vector(state, "owed"),
            stored_vector(state, "floor_normal"),
        )
        dropped = [read_id(id) for id in field(state, "dropped", list)]
        one_ways_clear_of = [read_id(id) for id in field(state, "cleared", list)]
        attached, on_wall, on_ceiling = [field(state, name, bool) for name in ("attached", "on_wall", "on_ceiling")]
        world, collider, up, max_slope, step_height, snap = [
            field(state, name, object) for name in ("world", "collider", "up", "max_slope", "step_height", "snap")
        ]
        self._set_up(world, collider, up, max_slope, step_height, snap)
        self._ground, self._floor, self._dropped, self._one_ways_clear_of = ground, floor, dropped, one_ways_clear_of
        self._on_wall, self._on_ceiling = on_wall, on_ceiling
        self._placements = self._collider._body.placements - (0 if attached else 1)
        restore_extras(self, state)


def find_blocker(mover: pointer[Mover], id: int) -> pointer[Body]:
    """NULL if it has left the world, or no longer blocks the mover."""
    body = store_find(mover.store, id)
    return body if body != NULL and body.enabled and passes(address(mover.filter), body) else cast(pointer[Body], NULL)


def find_blockers(mover: pointer[Mover], ids: list[int], bodies: pointer[Buffer]) -> None:
    for id in ids:
        body = find_blocker(mover, id)
        if body != NULL:
            buffer_append(bodies, address(body), sizeof(cython.p_void))


def list_ids(bodies: pointer[Buffer], ids: list[int]) -> None:
    if bodies.failed:
        raise MemoryError
    for index in range(bodies.count):
        ids.append(bodies_in(bodies)[index].id)


def read_id(value: object) -> int:
    number = read_whole(value, "a stored id")
    if not -1 <= number < 2**62:
        raise ValueError(f"a stored id cannot be {shown(value)}")
    return number


def stored_vector(state: State, name: str) -> Vec:
    x, y = field(state, name, tuple)
    return Vec(read_number(x, name), read_number(y, name))
