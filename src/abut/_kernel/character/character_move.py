"""One move of a character, in a world that has changed since its last.

1. It catches up (`riding`): its floor carries it, and the blockers that have come into it push it.
2. It lets go of one-way floors, if it drops through.
3. It leaves the blockers that have appeared in it (`crushing`), or that a new shape reaches into (`reshaping`). It is
   then clear, or else crushed, and stops here.
4. It walks by its own delta (`steps`), and takes its riders along.
5. It notes what it is Touching (`touching`), and where the blockers round it stand (`sightings`).
"""

from __future__ import annotations

import cython
from cython import NULL, address, bint, cast, pointer
from cython.cimports.abut._kernel.base.buffer import Buffer
from cython.cimports.abut._kernel.base.tolerances import EPSILON, GROUND_PROBE, MIN_FLOOR_COS, SEPARATED, TOUCHING
from cython.cimports.abut._kernel.base.vec import Vec, aabb_grown, dot, norm, same_vector, scaled
from cython.cimports.abut._kernel.broadphase.bvh_query import append_body, bodies_in, first_stretch, passes
from cython.cimports.abut._kernel.character.character_move import CharacterOutcome
from cython.cimports.abut._kernel.character.crushing import get_clear, is_crushing, record_backstop
from cython.cimports.abut._kernel.character.ground_trace import trace_ground
from cython.cimports.abut._kernel.character.reshaping import take_new_shape
from cython.cimports.abut._kernel.character.riding import carry_riders, catch_up_around
from cython.cimports.abut._kernel.character.steps import Landing, ground_at, walk
from cython.cimports.abut._kernel.character.touching import (
    Wall,
    find_touching,
    middle_ceiling,
    nearest_middle,
    ran_into_wall,
    rests_on,
)
from cython.cimports.abut._kernel.mover.character_state import NO_FLOOR, no_ground
from cython.cimports.abut._kernel.mover.mover import (
    Mover,
    cache_candidates,
    floor_of,
    is_blocked,
    is_listed,
    mark_path,
    select_nearby,
)
from cython.cimports.abut._kernel.mover.slip import allow_slip
from cython.cimports.abut._kernel.mover.slopes import LEDGE
from cython.cimports.abut._kernel.mover.trial import take_back
from cython.cimports.abut._kernel.overlap.classify import kind_against
from cython.cimports.abut._kernel.shape.body import RESHAPED, Body, lone_obstacle, on_solid_side
from cython.cimports.abut._kernel.shape.compound import has_parts
from cython.cimports.abut._kernel.shape.posed_shape import frame_aabb
from cython.cimports.abut._kernel.store.body_store import is_member


def move_character(mover: pointer[Mover], delta: Vec, drop_through: bint, floors: pointer[Buffer]) -> CharacterOutcome:
    """Lists the character's floors, and leaves in `mover.passed` the one-way floors that it has let go of."""
    character = mover.character
    settings = address(character.settings)
    outcome = CharacterOutcome(False, no_ground(), NULL, Wall(NULL, Vec(0, 0), False, 0), False, NULL, 0, Vec(0, 0))
    path, push = mover.path, mover.push
    mover.path, mover.push = NULL, NULL
    bounds = frame_aabb(address(mover.shape))
    reach = aabb_grown(bounds, min(norm(delta), first_stretch(bounds)) + settings.step_height + 2 * GROUND_PROBE)
    cache_candidates(mover, reach)
    has_room = catch_up_around(mover, reach)
    if drop_through or mover.passed.count > 0:
        update_dropped(mover, drop_through, character.ground.id == NO_FLOOR and dot(delta, settings.up) <= 0)
        has_room = has_room or catch_up_around(mover, reach)
    mover.path = path
    mark_ride(mover)
    mover.path = NULL
    if has_room and mover.body.since_move == RESHAPED:
        outcome.stuck = not take_new_shape(mover, standing_floor(mover), dot(delta, settings.up) > EPSILON)
    else:
        outcome.stuck = not get_clear(mover, has_room)
    outcome.carried = character.ride.carried
    mover.path, outcome.first_own_waypoint = path, 0 if path == NULL else path.count
    mark_path(mover, 0)
    floor = standing_floor(mover)
    if outcome.stuck:
        record_backstop(mover)
        outcome.on_wall, outcome.ceiling = ran_into_wall(mover, address(outcome.wall), delta), middle_ceiling(mover)
        if floor != NULL and kind_against(address(mover.shape), floor) != SEPARATED:
            outcome.ground, outcome.floor = character.ground, floor
            append_body(floors, floor)
        return outcome

    mover.push, mover.stops_at_ceilings = push, not settings.slide_on_ceiling
    landing = walk_with_riders(mover, floor, delta)
    outcome.wall = find_touching(mover, address(landing), delta, floors)
    outcome.on_wall = ran_into_wall(mover, address(outcome.wall), delta)
    outcome.floor, outcome.ceiling = nearest_middle(mover, floors, settings.up), middle_ceiling(mover)
    outcome.ground = ground_at(mover, address(landing), outcome.floor)
    return outcome


def mark_ride(mover: pointer[Mover]) -> None:
    """The path starts with all the way that the character has been carried and pushed, in whoever's move."""
    ride, position = address(mover.character.ride), mover.shape.pose.position
    index: cython.int
    for index in range(ride.corner_count if mover.path != NULL else 0):
        mover.shape.pose.position = ride.corners[index]
        mark_path(mover, 0)
    mover.shape.pose.position = position
    mark_path(mover, 0)


def walk_with_riders(mover: pointer[Mover], floor: pointer[Body], delta: Vec) -> Landing:
    """It walks as if its riders were not there, and they follow.

    If one cannot, they all go as far as that one can, and the character walks the rest with its riders as blockers.
    """
    trial, start, kept = mover.trial, mover.shape.pose.position, mover.trial.changes.count
    waypoint_count: cython.Py_ssize_t = 0 if mover.path == NULL else mover.path.count
    is_carrier: bint = trial.character_count > 1 and is_member(mover.store, mover.body)
    is_carrier = is_carrier and (mover.body.blocks != 0 or has_parts(mover.body))
    landing = walk_past_riders(mover, floor, delta, is_carrier)
    if not is_carrier:
        return landing
    has_pushed: bint = trial.changes.count > kept
    share = carry_riders(mover, start)
    is_clear: bint = (same_vector(mover.shape.pose.position, start) and not has_pushed) or not is_blocked(mover)
    if share == 1 and is_clear:
        return landing
    if has_pushed or not is_clear:
        take_back(trial, kept)
        mover.shape.pose.position, share = start, 0
    if mover.path != NULL:
        mover.path.count = waypoint_count
    mark_path(mover, share)
    mover.push, start = NULL, mover.shape.pose.position
    landing = walk_past_riders(mover, floor, scaled(delta, 1 - share), False)
    end, kept = mover.shape.pose.position, trial.changes.count
    if carry_riders(mover, start) < 1 or is_blocked(mover):
        take_back(trial, kept)
        mover.shape.pose.position = end
    return landing


def walk_past_riders(mover: pointer[Mover], floor: pointer[Body], delta: Vec, passes_riders: bint) -> Landing:
    settings = address(mover.character.settings)
    mover.hits.count, mover.passes_riders = 0, passes_riders
    if dot(delta, settings.up) > EPSILON:
        allow_slip(mover, settings.slip)
    first_waypoint: cython.Py_ssize_t = 0 if mover.path == NULL else mover.path.count - 1
    landing = walk(mover, floor, delta, settings.snap)
    if mover.path != NULL and floor != NULL and landing.surface_kind <= LEDGE:
        trace_ground(mover, floor, first_waypoint)
    mover.slip, mover.passes_riders = 0, False
    return landing


def standing_floor(mover: pointer[Mover]) -> pointer[Body]:
    """The character's floor; or NULL if it has none, lets go of it, or has had its `up` turned away from it."""
    floor = floor_of(mover.character)
    if floor == NULL or dot(mover.character.ground.normal, mover.footing.up) < MIN_FLOOR_COS:
        return cast(pointer[Body], NULL)
    if is_listed(address(mover.passed), floor) or not passes(address(mover.filter), floor):
        return cast(pointer[Body], NULL)
    return floor


def update_dropped(mover: pointer[Mover], drop_through: bint, falling: bint) -> None:
    """A floor that it has let go of is passed while the character is Touching it, or is falling after it."""
    dropped = bodies_in(address(mover.passed))
    kept: cython.Py_ssize_t = 0
    for index in range(mover.passed.count):
        kind = kind_against(address(mover.shape), dropped[index])
        if kind == TOUCHING or (kind == SEPARATED and falling):
            dropped[kept] = dropped[index]
            kept += 1
    mover.passed.count = kept
    if not drop_through:
        return
    select_nearby(mover, 0)
    for index in range(mover.obstacles.count):
        body = mover.obstacles.bodies[index]
        alone = lone_obstacle(address(body))
        alone.heed_one_way = True
        if not (body.is_one_way and on_solid_side(body, mover.footing.up)):
            continue
        if is_crushing(mover, body) or rests_on(address(mover.shape), address(alone), mover.footing.up):
            append_body(address(mover.passed), body)
