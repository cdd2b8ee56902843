"""One move of a character, in a world that has changed since its last.

1. It rides its floor (`riding`). It may then overlap blockers that have moved.
2. It lets go of one-way floors, if it drops through.
3. It yields to the blockers that have come into it (`intruders`), and spreads the characters round it if it must
   (`heaps`). It is then clear, or else crushed, and stops here.
4. It walks by its own delta (`steps`), and takes its riders along.
5. It notes what it is Touching (`touching`), and where the blockers round it stand (`sightings`).
"""

from __future__ import annotations

import cython
from cython import NULL, address, bint, cast, pointer
from cython.cimports.abut._kernel.base.buffer import Buffer
from cython.cimports.abut._kernel.base.tolerances import (
    EPSILON,
    GROUND_PROBE,
    MIN_FLOOR_COS,
    SEPARATED,
    TOLERANCE,
    TOUCHING,
)
from cython.cimports.abut._kernel.base.vec import Vec, aabb_grown, aabb_swept, add, dot, norm, scaled, sub
from cython.cimports.abut._kernel.broadphase.bvh_query import bodies_in, first_stretch, passes
from cython.cimports.abut._kernel.cast.shape_cast import is_free
from cython.cimports.abut._kernel.mover.character_move import CharacterOutcome
from cython.cimports.abut._kernel.mover.character_state import NO_FLOOR, Sighting, no_ground
from cython.cimports.abut._kernel.mover.heaps import spread_heap
from cython.cimports.abut._kernel.mover.intruders import has_entered, is_crushing
from cython.cimports.abut._kernel.mover.mover import (
    SHOVES_NOTHING,
    Mover,
    append_body,
    cache_candidates,
    floor_of,
    is_blocked,
    is_listed,
    mark_path,
    select_nearby,
    select_obstacles,
)
from cython.cimports.abut._kernel.mover.new_overlaps import has_new_overlap
from cython.cimports.abut._kernel.mover.riding import carry_riders, catch_up, catch_up_others, follow_floor, get_clear
from cython.cimports.abut._kernel.mover.sightings import sight_range, sighting_of, surroundings
from cython.cimports.abut._kernel.mover.slide import hit_at
from cython.cimports.abut._kernel.mover.slip import allow_slip
from cython.cimports.abut._kernel.mover.slopes import CEILING, FLOOR
from cython.cimports.abut._kernel.mover.steps import Landing, ground_at, snap_to_floor, walk
from cython.cimports.abut._kernel.mover.touching import (
    Wall,
    find_touching,
    middle_ceiling,
    middle_floor,
    middle_of_sole,
    ran_into_wall,
)
from cython.cimports.abut._kernel.mover.trial import take_back
from cython.cimports.abut._kernel.overlap.classify import shapes_kind, shapes_overlap
from cython.cimports.abut._kernel.shape.body import Body, lone_obstacle, on_solid_side
from cython.cimports.abut._kernel.shape.posed_shape import PosedShape, frame_aabb


def move_character(mover: pointer[Mover], delta: Vec, drop_through: bint, floors: pointer[Buffer]) -> CharacterOutcome:
    """Lists the character's floors, and leaves in `mover.passed` the one-way floors that it has let go of."""
    character = mover.character
    settings = address(character.settings)
    outcome = CharacterOutcome(False, no_ground(), NULL, Wall(NULL, Vec(0, 0), False, 0), False, NULL, 0)
    mark_path(mover, 0)
    path, shoves = mover.path, mover.shoves
    mover.path, mover.shoves = NULL, SHOVES_NOTHING
    bounds = frame_aabb(address(mover.shape))
    reach = aabb_swept(bounds, delta) if norm(delta) <= first_stretch(bounds) else bounds
    cache_candidates(mover, aabb_grown(reach, sight_range(bounds) + GROUND_PROBE))

    start_move(mover)
    start = mover.shape.pose.position
    follow_floor(mover)
    if drop_through or mover.passed.count > 0:
        update_dropped(mover, drop_through, character.ground.id == NO_FLOOR and dot(delta, settings.up) <= 0)
    outcome.stuck = not (get_clear(mover, start) or spread_heap(mover))
    mover.path = path
    mark_path(mover, 0)
    outcome.first_own_waypoint = 1
    floor = standing_floor(mover)
    if outcome.stuck:
        sort_crush_hits(mover)
        outcome.on_wall, outcome.ceiling = ran_into_wall(mover, address(outcome.wall), delta), middle_ceiling(mover)
        if floor != NULL:
            outcome.ground, outcome.floor = character.ground, floor
            append_body(floors, floor)
        character.in_motion = False
        return outcome

    if mover.trial.has_stacks:
        catch_up_others(mover, aabb_grown(reach, sight_range(bounds)), Vec(0, 0))
    mover.shoves, mover.shoves_upward, mover.stops_at_ceilings = shoves, False, not settings.slide_on_ceiling
    landing = walk_with_riders(mover, floor, delta)
    mover.passes_riders = False
    outcome.wall = find_touching(mover, address(landing), delta, floors)
    outcome.on_wall = ran_into_wall(mover, address(outcome.wall), delta)
    outcome.floor, outcome.ceiling = middle_floor(mover, floors), middle_ceiling(mover)
    outcome.ground = ground_at(mover, address(landing), outcome.floor)
    character.in_motion = False
    return outcome


def walk_with_riders(mover: pointer[Mover], floor: pointer[Body], delta: Vec) -> Landing:
    """A rider that cannot follow holds the character back.

    A body may by then have been shoved to where the character goes back to. It then walks anew, and shoves nothing.
    """
    settings = address(mover.character.settings)
    start, change_count = mover.shape.pose.position, mover.trial.changes.count
    mover.hits.count = 0
    if dot(delta, settings.up) > EPSILON:
        allow_slip(mover, settings.slip)
    landing = walk(mover, floor, delta, settings.snap)
    mover.slip = 0
    if not mover.passes_riders or carry_riders(mover, start):
        return landing
    if mover.path != NULL:
        mover.path.count = min(mover.path.count, 2)
    if mover.shoves != SHOVES_NOTHING and has_new_overlap(mover, start, change_count):
        take_back(mover.trial, change_count)
        mover.shape.pose.position, mover.shoves = start, SHOVES_NOTHING
        return walk_with_riders(mover, floor, delta)
    landing = snap_to_floor(mover, 0, 0)
    mark_path(mover, 1)
    return landing


def start_move(mover: pointer[Mover]) -> None:
    """Lets the stack under the character catch up, which carries it too. It is `in_motion` from then on."""
    if mover.trial.has_stacks and (floor := floor_of(mover.character)) != NULL:
        catch_up(mover.trial, floor)
        mover.shape.pose.position = mover.body.shape.pose.position
    mover.character.in_motion = True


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
        kind = shapes_kind(address(mover.shape), address(dropped[index].shape))
        if kind == TOUCHING or (kind == SEPARATED and falling):
            dropped[kept] = dropped[index]
            kept += 1
    mover.passed.count = kept
    if not drop_through:
        return
    select_nearby(mover, 0)
    down = scaled(mover.footing.up, -GROUND_PROBE)
    for index in range(mover.obstacles.count):
        body = mover.obstacles.bodies[index]
        alone = lone_obstacle(address(body))
        alone.heed_one_way = True
        if not (body.is_one_way and on_solid_side(body, mover.footing.up)):
            continue
        if is_crushing(mover, body) or not is_free(address(mover.shape), address(alone), down, 2 * TOLERANCE):
            append_body(address(mover.passed), body)


def sort_crush_hits(mover: pointer[Mover]) -> None:
    """The hits of a crushed character are what held it back. None of its delta was spent on them."""
    for index in range(mover.hits.count):
        hit = hit_at(mover, index)
        rise = dot(hit.normal, mover.footing.up)
        hit.fraction = 0
        if abs(rise) >= mover.footing.cos_max_slope:
            hit.surface_kind = FLOOR if rise > 0 else CEILING


def select_surroundings(mover: pointer[Mover]) -> cython.Py_ssize_t:
    """Selects the blockers that the character should remember, and counts them."""
    mover.passes_riders, mover.shoves = False, SHOVES_NOTHING
    select_obstacles(mover, surroundings(frame_aabb(address(mover.shape))))
    return mover.obstacles.count


def write_sightings(mover: pointer[Mover], keeps_earlier: bint, sightings: pointer[Sighting]) -> None:
    """Writes one for each selected blocker. Earlier ones are kept until the character has yielded to them."""
    for index in range(mover.obstacles.count):
        body = mover.obstacles.bodies[index]
        earlier = sighting_of(mover.character, body) if keeps_earlier else NULL
        if earlier != NULL:
            sightings[index] = earlier[0]
        else:
            was_clear: bint = body.is_one_way != 0 and not shapes_overlap(address(mover.shape), address(body.shape))
            sightings[index] = Sighting(body.id, body.shape.pose, was_clear)


def fits_in_place(mover: pointer[Mover], resized: pointer[PosedShape]) -> bool:
    """Puts a new shape's sole where the character's is. True if it is clear there, once the character has ridden.

    A one-way blocker counts only if it is underfoot.
    """
    up = mover.footing.up
    shift = sub(middle_of_sole(address(mover.shape), up), middle_of_sole(resized, up))
    resized.pose.position = add(mover.shape.pose.position, shift)
    if floor_of(mover.character) != NULL:
        start_move(mover)
        start = mover.shape.pose.position
        follow_floor(mover)
        if not get_clear(mover, start):
            spread_heap(mover)
        mover.character.in_motion = False
    before = mover.shape
    mover.shape = resized[0]
    mover.shape.pose.position = add(before.pose.position, shift)
    mover.passes_riders = False
    if is_blocked(mover):
        return False
    for index in range(mover.obstacles.count):
        body = mover.obstacles.bodies[index]
        if has_entered(mover, body) and shapes_kind(address(before), address(body.shape)) == TOUCHING:
            alone = lone_obstacle(address(body))
            if not is_free(address(before), address(alone), scaled(up, -GROUND_PROBE), 2 * TOLERANCE):
                return False
    return True
