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
    shown,
)
from cython.cimports.abut._kernel.base.buffer import Buffer, Int64s, buffer_close, buffer_open
from cython.cimports.abut._kernel.base.tolerances import EPSILON, MIN_FLOOR_COS
from cython.cimports.abut._kernel.base.trig import rotation_of
from cython.cimports.abut._kernel.base.vec import Vec, norm, perpendicular, sub, unit
from cython.cimports.abut._kernel.character.character_move import CharacterOutcome, move_character
from cython.cimports.abut._kernel.character.reshaping import fits_in_place
from cython.cimports.abut._kernel.mover.character_state import (
    CharacterState,
    Sighting,
    is_settled,
    no_ground,
    start_ride,
)
from cython.cimports.abut._kernel.mover.footing import take_character
from cython.cimports.abut._kernel.mover.mover import mover_failed
from cython.cimports.abut._kernel.mover.velocity import character_velocity
from cython.cimports.abut._kernel.pile.sightings import seen_from, step_limit
from cython.cimports.abut._kernel.shape.body import note_moved
from cython.cimports.abut._kernel.shape.places import origin_on
from cython.cimports.abut._kernel.shape.posed_shape import PosedShape
from cython.cimports.abut._kernel.store.attachment import pose_changed
from cython.cimports.abut._kernel.store.last_move import note_part_changing, note_reshaping
from cython.cimports.abut._objects.character_memory import (
    NO_MEMORY,
    Memory,
    SavedCharacter,
    copy_for_resize,
    copy_memory,
    memory_state,
    record_ids,
    record_sightings,
    ride_state,
    stored_ground,
    stored_memory,
    stored_ride,
)
from cython.cimports.abut._objects.collider import read_collider
from cython.cimports.abut._objects.collider_base import check_roundness, read_shape
from cython.cimports.abut._objects.filters import read_ignored, read_layer_option
from cython.cimports.abut._objects.move_results import (
    MoveCall,
    check_position,
    close_call,
    colliders_in,
    commit_move,
    describe_move,
    end_trial,
    hold_bodies,
    open_call,
)
from cython.cimports.cpython.bytes import PyBytes_AS_STRING
from cython.cimports.libc.stdint import int64_t, uint32_t

from abut._stored import field, reduced, restore_extras, took_own_state

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any

    from abut._hints import Point, PointLike
    from abut._objects.character_base import CharacterBase
    from abut._objects.collider import Collider
    from abut._objects.results import Move
    from abut._objects.world import World
    from abut._shapes.shape import Shape
    from abut._stored import Reduced, State


@cython.no_gc_clear
@cython.cclass
class Character(CharacterBase):
    """Character(world, collider, *, up=(0, -1), max_slope=45, step_height=0, snap=0, slip=0, \
slide_on_ceiling=True)\n--\n
    Moves a collider as a platformer's hero moves. In each frame, move your platforms and then your characters.

    Args:
        world: The world whose blockers it moves among.
        collider: Its body, with any solid children.
        up: The direction away from floors. This and the rest can be assigned between moves.
        max_slope: The steepest floor, in degrees. A steeper slope is a wall.
        step_height: The highest step that it climbs.
        snap: How far the ground may fall away in one move, for it to stay on the ground.
        slip: The longest side-step that takes it round the corner of a ceiling as it rises.
        slide_on_ceiling: Whether a sloping ceiling turns a rise aside, rather than stop it.

    Raises TypeError if `world` or `collider` is of another type, and ValueError for an `up` of no length, a `max_slope`
    that is not from 0 to 90, or a negative length.

    >>> world = World([Collider(Box(99, 9), (0, 20), blocks=True)])
    >>> hero = Character(world, Collider(Box(8, 12)))
    >>> hero.move((3, 16)).position, hero.on_floor
    ((3.0, 8.0), True)
    """

    _world: World
    _up: Vec  # as it was given
    _max_slope: float
    _state: CharacterState  # its arrays lie in `_memory`
    _memory: Memory

    def __cinit__(self) -> None:
        self._memory = NO_MEMORY

    def __init__(
        self,
        world: World,
        collider: Collider,
        *,
        up: PointLike = (0, -1),
        max_slope: float = 45,
        step_height: float = 0,
        snap: float = 0,
        slip: float = 0,
        slide_on_ceiling: bool = True,
    ) -> None:
        self._set_up(world, collider, (up, max_slope, step_height, snap, slip, slide_on_ceiling))
        self._look_from(self._collider._body.shape.pose.position)
        self._set_in_charge(True)

    def __dealloc__(self) -> None:
        """The garbage collector never clears a character's fields, so its collider is still there to be told."""
        if self._collider is not None:
            self._set_in_charge(False)

    def _set_up(self, world: Any, collider: Any, settings: tuple[Any, ...]) -> None:
        if not isinstance(world, World):
            raise TypeError(f"world must be a World, not {shown(world)}")
        moved = read_collider(collider, "collider")
        up, max_slope, step_height, snap, slip, slide_on_ceiling = settings
        direction, degrees = read_direction(up, "up"), read_max_slope(max_slope)
        step, reach, side_step = read_size(step_height, "step_height"), read_size(snap, "snap"), read_size(slip, "slip")
        slides = read_flag(slide_on_ceiling, "slide_on_ceiling")
        if self._world is None:
            cast(World, world)._register(self)
        if self._world is not None:
            raise TypeError(f"a {type(self).__name__} cannot be initialised twice")
        self._world, self._collider = world, moved
        state = address(self._state)
        state.store, state.body, state.ground = address(self._world._store), address(moved._body), no_ground()
        state.owner, state.on_placing = cast(cython.p_void, self), look_if_far
        state.settings.step_height, state.settings.snap = step, reach
        state.settings.slip, state.settings.slide_on_ceiling = side_step, slides
        self._set_up_direction(direction)
        self._set_max_slope(degrees)
        self._remember(NO_MEMORY, False)

    def _look_from(self, position: Vec) -> None:
        """Sights the blockers round a new place, so that one that moves before the next move pushes the way it came."""
        memory = cast(Memory, Memory.__new__(Memory))
        if self._world._store.busy:
            return
        call = declare(MoveCall)
        self._open_call(address(call), None, 0, 0)
        call.mover.shape.pose.position = position
        try:
            copy_memory(memory, self._memory, record_sightings(address(call.mover), True), position)
        finally:
            close_call(address(call))
        if mover_failed(address(call.mover)):
            raise MemoryError
        self._remember(memory, is_settled(address(self._state)))

    def _set_up_direction(self, up: Vec) -> None:
        self._up, self._state.settings.up, self._state.settings.side = up, unit(up), perpendicular(unit(up))

    def _set_max_slope(self, max_slope: float) -> None:
        """The allowance admits a slope of exactly `max_slope`. The least value keeps a sheer wall a wall."""
        self._max_slope = max_slope
        self._state.settings.cos_max_slope = max(rotation_of(max_slope).x - EPSILON, MIN_FLOOR_COS)

    def _require_made(self) -> None:
        if self._world is None:
            raise ValueError(f"this {type(self).__name__} was never initialised")

    def _remember(self, memory: Memory, settled: bool) -> None:
        """Letting go of the old memory may run a caller's code, so this comes last in a change."""
        state = address(self._state)
        state.sightings = cast(pointer[Sighting], PyBytes_AS_STRING(memory.sightings))
        state.sighting_count = len(memory.sightings) // cast(cython.Py_ssize_t, sizeof(Sighting))
        state.dropped = cast(Int64s, PyBytes_AS_STRING(memory.dropped))
        state.dropped_count = len(memory.dropped) // cast(cython.Py_ssize_t, sizeof(int64_t))
        state.seen_from = memory.seen_from
        state.placements = state.body.placements - cast(uint32_t, not settled)
        self._memory = memory

    def _is_in_charge(self) -> bool:
        """Of the characters that share a collider, others carry and shove the one that was made or moved last."""
        return self._collider._character == cast(cython.p_void, address(self._state))  # type: ignore[no-any-return]

    def _set_in_charge(self, in_charge: bool) -> None:
        if in_charge or self._is_in_charge():
            self._collider._character = cast(cython.p_void, address(self._state)) if in_charge else NULL

    def _open_call(self, call: pointer[MoveCall], ignored: list[Collider] | None, push: int, sense: int) -> None:
        open_call(call, self._world, self._collider, ignored, push, sense)
        take_character(address(call.mover), address(self._state))

    def move(
        self,
        delta: PointLike,
        *,
        drop_through: bool = False,
        ignore: Collider | Iterable[Collider] = (),
        push: int = 0,
        sense: int = 0,
    ) -> Move:
        """Rides its floor, yields to blockers that have moved into it, and then moves. Gives a `Move`.

        If it is crushed, it stays where it is, and the move is `stuck`.

        Args:
            delta: How far to go, with your game's gravity in it.
            drop_through: Whether it lets go of the one-way floors underfoot.
            ignore, sense: As in `World.move`.
            push: The layers whose colliders it shoves sideways, if they are walls to it and are not static.

        Raises ValueError for a move that would end out of range, and TypeError if `push` or `sense` is True.
        """
        self._require_made()
        step, dropping = read_point(delta, "delta"), read_flag(drop_through, "drop_through")
        ignored = read_ignored(ignore)
        pushed_layers, sensed_layers = read_layer_option(push, "push"), read_layer_option(sense, "sense")
        held: list[Any] = []
        memory = cast(Memory, Memory.__new__(Memory))
        call, floors = declare(MoveCall), declare(Buffer)
        mover, seen_before = address(call.mover), seen_from(address(self._state))
        self._open_call(address(call), ignored, pushed_layers, sensed_layers)
        buffer_open(address(floors))
        try:
            self._set_in_charge(True)
            outcome = move_character(mover, step, dropping, address(floors))
            memory.sightings, memory.dropped = record_sightings(mover, outcome.stuck), record_ids(address(mover.passed))
            memory.seen_from = seen_before if outcome.stuck else mover.shape.pose.position
            memory.carried = outcome.carried
            end_trial(address(call), outcome.stuck, outcome.first_own_waypoint, held)
            hold_bodies(address(floors), held)
            describe_touching(memory, address(outcome), address(floors))
            move = describe_move(
                address(call), Vec(0, 0), character_velocity(mover, step, outcome.floor != NULL), outcome.stuck
            )
            commit_move(address(call), self._collider)
        finally:
            close_call(address(call))
            buffer_close(address(floors))
        if not outcome.stuck:
            note_moved(address(self._collider._body))
        self._state.ground = outcome.ground
        start_ride(address(self._state.ride), outcome.stuck)
        self._remember(memory, True)
        return move

    def resize(self, shape: Shape) -> bool:
        """Takes another shape, as for a crouch. Gives False, and changes nothing, if there is no room.

        Args:
            shape: It is put with the middle of its sole where the old one's was, and lifted as far as its floor needs.

        Raises TypeError for what is no shape, and ValueError for one with a radius if the scale is uneven.

        >>> hero = Character(World(), Collider(Box(8, 12)))
        >>> hero.resize(Box(8, 6)), hero.collider.bounds
        (True, (0.0, 6.0, 8.0, 12.0))
        """
        self._require_made()
        taken, collider = read_shape(shape), self._collider
        memory = cast(Memory, Memory.__new__(Memory))
        check_roundness(taken, collider._body.shape.pose.scale)
        resized = PosedShape(address(taken._geometry), collider._body.shape.pose)
        resized.pose.origin = origin_on(resized.geometry, collider._body.origin_place, resized.pose.origin)
        call = declare(MoveCall)
        self._open_call(address(call), None, 0, 0)
        fits = fits_in_place(address(call.mover), address(resized))
        close_call(address(call))
        if mover_failed(address(call.mover)) or call.trial.failed:
            raise MemoryError
        if not fits:
            return False
        check_position(resized.pose.position, "shape")
        copy_for_resize(memory, self._memory, sub(resized.pose.position, collider._body.shape.pose.position))
        body, earlier = collider._body_for_pose(), collider._shape
        note_part_changing(body)
        collider._take_shape(taken)
        body.shape.pose.position = resized.pose.position
        pose_changed(collider._store, body)
        note_moved(body)
        note_reshaping(body)  # so that its next move brings a narrower shape down onto a slope
        self._remember(memory, is_settled(address(self._state)))
        del earlier  # last, since letting go of it may run a caller's code
        return True

    @property
    def world(self) -> World:
        self._require_made()
        return self._world

    @property
    def collider(self) -> Collider:
        self._require_made()
        return self._collider

    @property
    def up(self) -> Point:
        """The direction away from floors."""
        return point_tuple(self._up)

    @up.setter
    def up(self, value: PointLike) -> None:
        self._set_up_direction(read_direction(value, "up"))

    @property
    def max_slope(self) -> float:
        """The steepest floor, in degrees."""
        return self._max_slope

    @max_slope.setter
    def max_slope(self, value: float) -> None:
        self._set_max_slope(read_max_slope(value))

    @property
    def step_height(self) -> float:
        """The highest step that it climbs."""
        return self._state.settings.step_height

    @step_height.setter
    def step_height(self, value: float) -> None:
        self._state.settings.step_height = read_size(value, "step_height")

    @property
    def snap(self) -> float:
        """The farthest that the ground may fall away in one move, for it to stay on the ground."""
        return self._state.settings.snap

    @snap.setter
    def snap(self, value: float) -> None:
        self._state.settings.snap = read_size(value, "snap")

    @property
    def slip(self) -> float:
        """The longest side-step that takes it round the corner of a ceiling as it rises."""
        return self._state.settings.slip

    @slip.setter
    def slip(self, value: float) -> None:
        self._state.settings.slip = read_size(value, "slip")

    @property
    def slide_on_ceiling(self) -> bool:
        """Whether a sloping ceiling turns a rise aside, rather than stop it."""
        return self._state.settings.slide_on_ceiling

    @slide_on_ceiling.setter
    def slide_on_ceiling(self, value: bool) -> None:
        self._state.settings.slide_on_ceiling = read_flag(value, "slide_on_ceiling")

    @property
    def on_floor(self) -> bool:
        """Whether the last move left it standing."""
        return self._memory.floor is not None

    @property
    def on_wall(self) -> bool:
        """Whether the last move ran into a wall, or a slope too steep to stand on."""
        return self._memory.on_wall

    @property
    def on_ceiling(self) -> bool:
        """Whether the last move ran into a ceiling."""
        return self._memory.on_ceiling

    @property
    def floor(self) -> Collider | None:
        """Of its `floors`, the one nearest the middle of its sole."""
        return self._memory.floor

    @property
    def floors(self) -> tuple[Collider, ...]:
        """All that the last move left it standing on, in order of id."""
        return self._memory.floors

    @property
    def floor_normal(self) -> Point | None:
        return None if self._memory.floor is None else point_tuple(self._memory.floor_normal)

    @property
    def carried(self) -> Point:
        """How far its floor carried it between its last two moves. Add it to the speed of a jump to keep it."""
        return point_tuple(self._memory.carried)

    @property
    def wall(self) -> Collider | None:
        """The wall that the last move left it Touching. Of two, it is the one that it moved toward."""
        return self._memory.wall

    @property
    def wall_normal(self) -> Point | None:
        return None if self._memory.wall is None else point_tuple(self._memory.wall_normal)

    @property
    def ceiling(self) -> Collider | None:
        """The ceiling that the last move ran into. Of several, it is the one nearest the middle of its head."""
        return self._memory.ceiling

    def __repr__(self) -> str:
        self._require_made()
        return (
            f"<{type(self).__name__} at {self._collider.position}, {'on a floor' if self.on_floor else 'in the air'}>"
        )

    def _saved_state(self) -> object:
        saved = cast(SavedCharacter, SavedCharacter.__new__(SavedCharacter))
        if self._world is not None:
            saved.memory, saved.settings, saved.ground = self._memory, self._state.settings, self._state.ground
            saved.up, saved.max_slope, saved.ride = self._up, self._max_slope, self._state.ride
            saved.settled, saved.in_charge = is_settled(address(self._state)), self._is_in_charge()
        return saved

    def _load_state(self, saved: object) -> None:
        if self._world is None:
            return
        earlier = cast(SavedCharacter, saved)
        if saved is None or earlier.memory is None:
            self._state.ground = no_ground()
            start_ride(address(self._state.ride), False)
            self._set_in_charge(False)
            self._remember(NO_MEMORY, False)
            return
        self._state.settings, self._state.ground, self._state.ride = earlier.settings, earlier.ground, earlier.ride
        self._up, self._max_slope = earlier.up, earlier.max_slope
        self._set_in_charge(earlier.in_charge)
        self._remember(earlier.memory, earlier.settled)

    def __reduce__(self) -> Reduced:
        self._require_made()
        memory, ground, settings = self._memory, self._state.ground, self._state.settings
        state = {
            "world": self._world,
            "collider": self._collider,
            "up": point_tuple(self._up),
            "max_slope": self._max_slope,
            "step_height": settings.step_height,
            "snap": settings.snap,
            "slip": settings.slip,
            "slide_on_ceiling": settings.slide_on_ceiling,
            "attached": is_settled(address(self._state)),
            "in_charge": self._is_in_charge(),
        }
        return reduced(self, None, state | memory_state(memory, address(ground)) | ride_state(self._state.ride))

    def __setstate__(self, state: State) -> None:
        if took_own_state(self, state, "world"):
            return
        memory = stored_memory(state)
        ground, ride = stored_ground(state, memory.floor), stored_ride(state)
        attached, in_charge = field(state, "attached", bool), field(state, "in_charge", bool, True)
        settings = [field(state, name, object) for name in ("up", "max_slope", "step_height", "snap")]
        settings += [field(state, "slip", object, 0), field(state, "slide_on_ceiling", bool, True)]
        self._set_up(field(state, "world", object), field(state, "collider", object), tuple(settings))
        if "seen_from" not in state:
            memory.seen_from = self._collider._body.shape.pose.position
        self._state.ground, self._state.ride = ground, ride
        self._set_in_charge(in_charge)
        self._remember(memory, attached)
        restore_extras(self, state)


def look_if_far(owner: cython.p_void, position: Vec) -> int:
    """Within a quarter of its range, the sightings that a character has will do."""
    character = cast(Character, owner)
    body = character._collider._body_for_pose()
    if norm(sub(position, character._state.seen_from)) > step_limit(address(character._state), address(body.shape)) / 4:
        character._look_from(position)
    return 0


def read_max_slope(value: object) -> float:
    degrees = read_number(value, "max_slope")
    if not 0 <= degrees <= 90:
        raise ValueError(f"max_slope must be from 0 to 90, not {shown(value)}")
    return degrees


def describe_touching(memory: Memory, outcome: pointer[CharacterOutcome], floors: pointer[Buffer]) -> None:
    """The floors must be held. The wall and the ceiling are held here before any object is made."""
    if outcome.wall.body != NULL:
        memory.wall, memory.wall_normal = cast(Collider, outcome.wall.body.owner), outcome.wall.normal
    if outcome.ceiling != NULL:
        memory.ceiling = cast(Collider, outcome.ceiling.owner)
    if outcome.floor != NULL:
        memory.floor, memory.floor_normal = cast(Collider, outcome.floor.owner), outcome.ground.normal
    memory.floors = colliders_in(floors)
    memory.on_wall, memory.on_ceiling = outcome.on_wall, outcome.ceiling is not NULL
