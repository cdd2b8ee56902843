# cython: annotation_typing=False
"""What a character remembers of its last move, and the plain values that a pickle holds of it."""

from __future__ import annotations

import cython
from cython import NULL, address, cast, declare, pointer, sizeof
from cython.cimports.abut._base.arguments import point_tuple, read_flag, read_number, read_point, read_whole, shown
from cython.cimports.abut._kernel.base.buffer import Buffer, Int64s
from cython.cimports.abut._kernel.base.tolerances import EPSILON
from cython.cimports.abut._kernel.base.vec import Vec, add, norm, sub
from cython.cimports.abut._kernel.broadphase.bvh_query import bodies_in
from cython.cimports.abut._kernel.mover.character_state import (
    MAX_RIDE_CORNERS,
    NO_FLOOR,
    CharacterSettings,
    Ground,
    Ride,
    Sighting,
    no_ground,
    start_ride,
)
from cython.cimports.abut._kernel.mover.mover import Mover
from cython.cimports.abut._kernel.pile.drive import shared_part
from cython.cimports.abut._kernel.pile.sightings import select_surroundings, write_sightings
from cython.cimports.abut._kernel.shape.posed_shape import Pose, offset_to, to_world
from cython.cimports.abut._objects.collider import Collider, read_collider
from cython.cimports.cpython.bytes import PyBytes_AS_STRING, PyBytes_FromStringAndSize
from cython.cimports.libc.stdint import int64_t

from abut._stored import field

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from abut._stored import State


class Memory:
    """The outcome of one move. It never changes once a character has it, so saved states share it."""

    sightings: bytes  # an array of `Sighting`
    dropped: bytes  # an array of ids
    seen_from: Vec
    carried: Vec
    floor: Collider | None
    floor_normal: Vec
    floors: tuple[Collider, ...]
    wall: Collider | None
    wall_normal: Vec
    ceiling: Collider | None
    on_wall: bool
    on_ceiling: bool


class SavedCharacter:
    """All of a character, for a saved state of its world."""

    memory: Memory
    settings: CharacterSettings
    up: Vec
    max_slope: float
    ground: Ground
    ride: Ride
    settled: bool
    in_charge: bool


NO_MEMORY = cast(Memory, Memory.__new__(Memory))
NO_MEMORY.sightings, NO_MEMORY.dropped, NO_MEMORY.floors = b"", b"", ()


def record_sightings(mover: pointer[Mover], keeps_earlier: bool) -> bytes:
    """Making bytes never starts the garbage collector, so this may be called during a trial."""
    count = select_surroundings(mover)
    sightings = PyBytes_FromStringAndSize(NULL, count * cast(cython.Py_ssize_t, sizeof(Sighting)))
    write_sightings(mover, keeps_earlier, cast(pointer[Sighting], PyBytes_AS_STRING(sightings)))
    return sightings


def record_ids(bodies: pointer[Buffer]) -> bytes:
    ids = PyBytes_FromStringAndSize(NULL, bodies.count * cast(cython.Py_ssize_t, sizeof(int64_t)))
    for index in range(bodies.count):
        cast(Int64s, PyBytes_AS_STRING(ids))[index] = bodies_in(bodies)[index].id
    return ids


def copy_memory(copy: Memory, memory: Memory, sightings: bytes, seen_from: Vec) -> None:
    """Copies all but what the character saw, and from where."""
    copy.sightings, copy.seen_from, copy.dropped = sightings, seen_from, memory.dropped
    copy.floor, copy.floor_normal, copy.floors = memory.floor, memory.floor_normal, memory.floors
    copy.wall, copy.wall_normal = memory.wall, memory.wall_normal
    copy.carried = memory.carried
    copy.on_wall, copy.on_ceiling, copy.ceiling = memory.on_wall, memory.on_ceiling, memory.ceiling


def copy_for_resize(resized: Memory, memory: Memory, shift: Vec) -> None:
    """The character may have grown into a one-way blocker, which must not then count as having come into it."""
    copy_memory(resized, memory, PyBytes_FromStringAndSize(NULL, len(memory.sightings)), add(memory.seen_from, shift))
    sightings = cast(pointer[Sighting], PyBytes_AS_STRING(resized.sightings))
    for index in range(len(memory.sightings) // cast(cython.Py_ssize_t, sizeof(Sighting))):
        sightings[index] = cast(pointer[Sighting], PyBytes_AS_STRING(memory.sightings))[index]
        sightings[index].was_clear = False


def memory_state(memory: Memory, ground: pointer[Ground]) -> State:
    sightings = []
    for index in range(len(memory.sightings) // cast(cython.Py_ssize_t, sizeof(Sighting))):
        sighting = address(cast(pointer[Sighting], PyBytes_AS_STRING(memory.sightings))[index])
        sightings.append((sighting.id, pose_tuple(address(sighting.pose)), sighting.was_clear != 0))
    return {
        "on_wall": memory.on_wall,
        "on_ceiling": memory.on_ceiling,
        "floor": memory.floor,
        "floor_normal": point_tuple(memory.floor_normal),
        "floors": list(memory.floors),
        "wall": memory.wall,
        "wall_normal": point_tuple(memory.wall_normal),
        "ceiling": memory.ceiling,
        "dropped": memoryview(memory.dropped).cast("q").tolist(),
        "sightings": sorted(sightings),
        "seen_from": point_tuple(memory.seen_from),
        "floor_id": ground.id,
        "ground_normal": point_tuple(ground.normal),
        "floor_pose": pose_tuple(address(ground.pose)),
        "floor_point": point_tuple(ground.point),
        "carried": point_tuple(memory.carried),
    }


def ride_state(ride: Ride) -> State:
    corners = []
    for index in range(ride.corner_count):
        corners.append(point_tuple(ride.corners[index]))
    return {"carried_since": point_tuple(ride.carried), "crushed": ride.is_crushed, "way_since": corners}


def stored_ride(state: Any) -> Ride:
    ride, corners = declare(Ride), list(field(state, "way_since", list, []))
    if len(corners) > MAX_RIDE_CORNERS:
        raise ValueError(f"state['way_since'] must hold at most {MAX_RIDE_CORNERS} points, not {len(corners)}")
    start_ride(address(ride), field(state, "crushed", bool, False))
    ride.carried, ride.corner_count = stored_vector(state, "carried_since", (0, 0)), cast(cython.int, len(corners))
    for index in range(ride.corner_count):
        ride.corners[index] = read_point(corners[index], "way_since")
    return ride


def stored_memory(state: Any) -> Memory:
    """Format 1 has no wall, one floor, and in place of sightings the ids of the one-way blockers that were clear."""
    memory = cast(Memory, Memory.__new__(Memory))
    memory.on_wall, memory.on_ceiling = field(state, "on_wall", bool), field(state, "on_ceiling", bool)
    memory.floor = optional_collider(field(state, "floor", object), "floor")
    memory.floor_normal = stored_vector(state, "floor_normal", None)
    floors = field(state, "floors", list, [] if memory.floor is None else [memory.floor])
    memory.floors = tuple([read_collider(floor, "each of floors") for floor in floors])
    memory.wall = optional_collider(field(state, "wall", object), "wall")
    memory.wall_normal = stored_vector(state, "wall_normal", (0, 0))
    memory.ceiling = optional_collider(field(state, "ceiling", object), "ceiling")
    memory.seen_from = stored_vector(state, "seen_from", (0, 0))
    memory.carried = stored_vector(state, "carried", (0, 0))
    dropped = [read_id(id) for id in field(state, "dropped", list)]
    memory.dropped = PyBytes_FromStringAndSize(NULL, len(dropped) * cast(cython.Py_ssize_t, sizeof(int64_t)))
    for index in range(len(dropped)):
        cast(Int64s, PyBytes_AS_STRING(memory.dropped))[index] = dropped[index]
    memory.sightings = stored_sightings(state)
    return memory


def stored_sightings(state: Any) -> bytes:
    if "sightings" in state:
        rows = list(field(state, "sightings", list))
    else:
        rows = [(id, ((0, 0), (1, 0), (0, 0), (0, 0)), True) for id in field(state, "cleared", list)]
    sightings = PyBytes_FromStringAndSize(NULL, len(rows) * cast(cython.Py_ssize_t, sizeof(Sighting)))
    for index in range(len(rows)):
        id, pose, was_clear = rows[index]
        sighting = Sighting(read_id(id), stored_pose(pose, "sightings"), read_flag(was_clear, "sightings"))
        cast(pointer[Sighting], PyBytes_AS_STRING(sightings))[index] = sighting
    return sightings


def stored_ground(state: Any, floor: Any) -> Ground:
    """Formats 1 and 2 hold a ride that is still owed, or was taken early. The floor is put back by as much.

    Format 1 has the point stood on in the floor's own coordinates, and what that has moved by since is owed too.
    """
    ground = no_ground()
    ground.id = read_id(field(state, "floor_id", int))
    ground.normal = stored_vector(state, "ground_normal", field(state, "floor_normal", tuple))
    owed = stored_vector(state, "owed", (0, 0))
    if "floor_pose" in state:
        ground.pose = stored_pose(state["floor_pose"], "floor_pose")
        ground.point = stored_vector(state, "floor_point", None)
    else:
        anchor = stored_vector(state, "anchor", None)
        position, offset = stored_vector(state, "floor_position", None), stored_vector(state, "anchor_from_floor", None)
        if floor is not None:
            ground.pose = cast(Collider, floor)._body.shape.pose
            ground.point = to_world(address(ground.pose), anchor)
            owed = add(
                owed, add(sub(ground.pose.position, position), sub(offset_to(address(ground.pose), anchor), offset))
            )
    if floor is not None:
        ride = add(owed, sub(cast(Collider, floor)._body.shape.pose.position, ground.pose.position))
        shoved = stored_vector(state, "shoved", (0, 0))
        owed = sub(owed, Vec(shared_part(ride.x, shoved.x), shared_part(ride.y, shoved.y)))
    ground.pose.position, ground.point = sub(ground.pose.position, owed), sub(ground.point, owed)
    return ground


def pose_tuple(pose: pointer[Pose]) -> tuple[Any, ...]:
    return point_tuple(pose.position), point_tuple(pose.rotation), point_tuple(pose.scale), point_tuple(pose.origin)


def stored_pose(value: Any, name: str) -> Pose:
    position, rotation, scale, origin = value
    pose = Pose(
        read_point(position, name), read_point(rotation, name), read_point(scale, name), read_point(origin, name)
    )
    if abs(norm(pose.rotation) - 1) > EPSILON or (pose.scale.x == 0) != (pose.scale.y == 0):
        raise ValueError(f"state[{name!r}] must hold a pose, not {shown(value)}")
    return pose


def optional_collider(value: object, name: str) -> Any:
    return None if value is None else read_collider(value, name)


def read_id(value: object) -> int:
    number = read_whole(value, "a stored id")
    if not NO_FLOOR <= number < 2**62:
        raise ValueError(f"a stored id cannot be {shown(value)}")
    return number


def stored_vector(state: Any, name: str, default: object) -> Vec:
    x, y = field(state, name, tuple, default)
    return Vec(read_number(x, name), read_number(y, name))
