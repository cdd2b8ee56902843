"""One mover among a world's blockers: which of them are in its way, and how it gets to a place clear of them."""

from __future__ import annotations

import cython
from cython import NULL, address, bint, cast, declare, pointer, sizeof
from cython.cimports.abut._kernel.base.buffer import Buffer, buffer_close, buffer_open, buffer_reserve
from cython.cimports.abut._kernel.base.tolerances import (
    EPSILON,
    INFINITY,
    MAX_CORRECTION,
    POINT_CLEARANCE,
    PRUNE_MARGIN,
    TOLERANCE,
)
from cython.cimports.abut._kernel.base.vec import (
    Aabb,
    Path,
    Vec,
    aabb_contains,
    aabb_depth,
    aabb_grown,
    aabb_swept,
    add,
    clamped,
    mul_add,
    norm,
    path_of,
    scaled,
    sub,
)
from cython.cimports.abut._kernel.broadphase.bvh_query import (
    Filter,
    append_body,
    bodies_in,
    first_stretch,
    listed_obstacles,
    next_stretch,
    passes,
    path_search,
    query_aabb,
)
from cython.cimports.abut._kernel.cast.cast_hit import no_hit
from cython.cimports.abut._kernel.cast.point_on_segments import is_point, is_segment
from cython.cimports.abut._kernel.cast.shape_cast import ShapeCast, first_hit, is_free
from cython.cimports.abut._kernel.cast.tile_seams import fits_in_seams
from cython.cimports.abut._kernel.mover.character_state import NO_FLOOR, CharacterState, is_settled
from cython.cimports.abut._kernel.mover.mover import Mover, Trial, blockers_of, character_of, is_listed
from cython.cimports.abut._kernel.overlap.classify import overlaps_body
from cython.cimports.abut._kernel.overlap.near_pixels import may_hold_pixels
from cython.cimports.abut._kernel.penetration.depenetrate import depenetrate
from cython.cimports.abut._kernel.penetration.find_penetration import Penetration, find_penetration
from cython.cimports.abut._kernel.shape.body import Body
from cython.cimports.abut._kernel.shape.compound import body_root, whole_shape
from cython.cimports.abut._kernel.shape.piece import gap_along
from cython.cimports.abut._kernel.shape.posed_shape import PIXELS, frame_aabb
from cython.cimports.abut._kernel.store.body_store import BodyStore, is_member, store_find, tree_of
from cython.cimports.abut._kernel.tree.wide_node import lane_aabb

# World units. How far ahead a point that slides looks for segments, which bounds the work of a hit.
SEGMENT_REACH = declare(cython.double, 64)


def mover_open(mover: pointer[Mover], store: pointer[BodyStore], body: pointer[Body]) -> None:
    """A mover that slides, and that moves no other body. The store's index must be prepared."""
    mover.store, mover.body, mover.filter = store, body, blockers_of(body)
    mover.shape = whole_shape(body, address(mover.compound))
    mover.keep_sliding, mover.slip, mover.path = True, 0, NULL
    mover.bounce.share = 0
    mover.trial, mover.push, mover.character, mover.settings = NULL, NULL, NULL, NULL
    mover.is_looking = mover.stops_at_ceilings = mover.passes_riders = False
    mover.cached_aabb = Aabb(Vec(INFINITY, INFINITY), Vec(-INFINITY, -INFINITY))
    mover.cached_revision, mover.cached_all_layers = 0, False
    buffer_open(address(mover.candidates))
    buffer_open(address(mover.selected))
    buffer_open(address(mover.passed))
    buffer_open(address(mover.hits))


def mover_failed(mover: pointer[Mover]) -> bool:
    """Whether memory ran out on the way, so that its outcome must be thrown away."""
    return mover.candidates.failed or mover.selected.failed or mover.passed.failed or mover.hits.failed


def mover_close(mover: pointer[Mover]) -> None:
    buffer_close(address(mover.candidates))
    buffer_close(address(mover.selected))
    buffer_close(address(mover.passed))
    buffer_close(address(mover.hits))


def search_filter(mover: pointer[Mover]) -> Filter:
    """What to ask the index for. A mover that shoves meets more than its blockers, and `is_obstacle` sorts them."""
    filter = mover.filter
    if mover.push != NULL:
        filter.any_layer, filter.mutual, filter.blockers_only = True, False, False
    return filter


def cache_candidates(mover: pointer[Mover], area: Aabb) -> None:
    """Asks the index once for an area, so that the legs within it need not."""
    revision: cython.Py_ssize_t = 0 if mover.trial == NULL else mover.trial.revision
    all_layers: bint = mover.push is not NULL
    is_current: bint = revision == mover.cached_revision and all_layers == mover.cached_all_layers
    if not (is_current and aabb_contains(mover.cached_aabb, area)):
        mover.cached_aabb, mover.cached_revision, mover.cached_all_layers = area, revision, all_layers
        filter = search_filter(mover)
        query_aabb(mover.store, area, address(filter), address(mover.candidates))


def select_obstacles(mover: pointer[Mover], area: Aabb) -> None:
    area = aabb_grown(area, 2 * MAX_CORRECTION)
    cache_candidates(mover, area)
    mover.selected.count = 0
    if buffer_reserve(address(mover.selected), mover.candidates.count, sizeof(cython.p_void)):
        candidates, selected = bodies_in(address(mover.candidates)), bodies_in(address(mover.selected))
        store = mover.store
        count: cython.Py_ssize_t = 0
        for index in range(mover.candidates.count):
            # Which candidates meet the area is hard to predict, so this has no branch.
            body = selected[count] = candidates[index]
            box = lane_aabb(tree_of(store, body.tree).levels[0], body.lane)
            ahead, behind = sub(box.low, area.high), sub(area.low, box.high)
            count += max(max(ahead.x, ahead.y), max(behind.x, behind.y)) <= 0
        mover.selected.count = count
    use_selected(mover)


def select_nearby(mover: pointer[Mover], margin: float) -> None:
    select_obstacles(mover, aabb_grown(frame_aabb(address(mover.shape)), margin))


def find_obstacles(mover: pointer[Mover], area: Aabb, found: pointer[Buffer]) -> None:
    """Lists the obstacles in an area, and leaves the selection as it is."""
    filter = search_filter(mover)
    query_aabb(mover.store, area, address(filter), found)
    keep_obstacles(mover, found)
    mover.selected.failed = mover.selected.failed or found.failed


def use_selected(mover: pointer[Mover]) -> None:
    keep_obstacles(mover, address(mover.selected))
    mover.obstacles = listed_obstacles(address(mover.selected))
    mover.obstacles.heed_one_way = mover.obstacles.stop_points = True
    mover.obstacles.dropped, mover.obstacles.dropped_count = bodies_in(address(mover.passed)), mover.passed.count
    if mover.character != NULL:
        mover.obstacles.footing = address(mover.footing)


def keep_obstacles(mover: pointer[Mover], bodies: pointer[Buffer]) -> None:
    """Thins out a list from the index. Most moves are stopped by all that it finds, and skip this."""
    if mover.passed.count == 0 and mover.push == NULL and not mover.passes_riders:
        return
    kept: cython.Py_ssize_t = 0
    for index in range(bodies.count):
        body = bodies_in(bodies)[index]
        if is_obstacle(mover, body):
            bodies_in(bodies)[kept] = body
            kept += 1
    bodies.count = kept


def is_obstacle(mover: pointer[Mover], body: pointer[Body]) -> bool:
    if is_listed(address(mover.passed), body) or (mover.passes_riders and rides_on(mover.trial, body, mover.body)):
        return False
    if mover.push == NULL or passes(address(mover.filter), body):
        return True
    return is_pushable_in(mover.trial, body) and not overlaps_body(address(mover.shape), body)


def is_pushable_in(trial: pointer[Trial], body: pointer[Body]) -> bool:
    """Whatever pushes a part pushes its body."""
    root = body_root(body)
    return not root.is_static and is_member(trial.store, root) and passes(address(trial.pushable), body)


def floor_of(character: pointer[CharacterState]) -> pointer[Body]:
    """NULL if the character is in the air or has been placed, or if its floor no longer blocks it."""
    if character.ground.id != NO_FLOOR and is_settled(character):
        floor, filter = store_find(character.store, character.ground.id), blockers_of(character.body)
        if floor != NULL and floor.enabled and passes(address(filter), floor):
            return floor
    return cast(pointer[Body], NULL)


def carrier_of(trial: pointer[Trial], character: pointer[CharacterState]) -> pointer[CharacterState]:
    """The character that one stands on, or NULL. It takes NULL too."""
    floor = floor_of(character) if character != NULL else NULL
    return character_of(trial, body_root(floor)) if floor != NULL else cast(pointer[CharacterState], NULL)


def rides_on(trial: pointer[Trial], body: pointer[Body], carrier: pointer[Body]) -> bool:
    """Whether a body is a character that stands on the carrier, or on a stack of characters that does."""
    character, levels = character_of(trial, body_root(body)), trial.character_count
    while character != NULL and levels > 0:  # Floors may form a ring.
        character, levels = carrier_of(trial, character), levels - 1
        if character != NULL and character.body == carrier:
            return True
    return False


def may_sink(mover: pointer[Mover], area: Aabb) -> bool:
    """Whether an area reaches into the box of a selected obstacle, or a mask's pixels. This spares most exact tests."""
    for index in range(mover.obstacles.count):
        shape = address(mover.obstacles.bodies[index].shape)
        if aabb_depth(area, frame_aabb(shape)) > EPSILON and (
            shape.geometry.shape_type != PIXELS or may_hold_pixels(shape, aabb_grown(area, -EPSILON))
        ):
            return True
    return False


def cast_ahead(mover: pointer[Mover], path: Path, sweep: pointer[ShapeCast]) -> bool:
    """Selects the obstacles on a path, and finds the first. Only a short path is served by the cached candidates."""
    bounds = frame_aabb(address(mover.shape))
    sweep.path, sweep.hit = path, no_hit()
    if path.length <= first_stretch(bounds):
        swept = aabb_swept(bounds, scaled(path.direction, path.length))
        select_obstacles(mover, swept)
        may_hit: bint = may_sink(mover, swept) or (
            mover.obstacles.count > 0 and fits_in_seams(address(mover.shape), path.direction)
        )
        return may_hit and first_hit(address(mover.shape), address(mover.obstacles), path, sweep)
    filter = search_filter(mover)
    search = path_search(mover.store, address(filter), bounds, 2 * MAX_CORRECTION, path)
    while next_stretch(address(search), sweep.hit.distance, address(mover.selected)):
        use_selected(mover)
        first_hit(address(mover.shape), address(mover.obstacles), path, sweep)
    return sweep.hit.distance < INFINITY


def overlaps_solid(mover: pointer[Mover]) -> bool:
    """Among the selected obstacles. One-way blockers are not solid."""
    for index in range(mover.obstacles.count):
        body = mover.obstacles.bodies[index]
        if not body.is_one_way and overlaps_body(address(mover.shape), body):
            return True
    return False


def is_blocked(mover: pointer[Mover]) -> bool:
    bounds = frame_aabb(address(mover.shape))
    select_obstacles(mover, bounds)
    return may_sink(mover, bounds) and overlaps_solid(mover)


def pass_overlapped(mover: pointer[Mover]) -> None:
    """Passes all that the mover overlaps, since a slide must start clear of its obstacles."""
    select_nearby(mover, 0)
    for index in range(mover.obstacles.count):
        body = mover.obstacles.bodies[index]
        if overlaps_body(address(mover.shape), body):
            append_body(address(mover.passed), body)


def commit_position(mover: pointer[Mover], position: Vec) -> bool:
    """Goes to a place among the selected obstacles, and lifts out the depth that a long slide has crept in by.

    The rounded position is what is checked. If it is Overlapping after all, the mover stays, and this is False.
    """
    before = mover.shape.pose.position
    mover.shape.pose.position = position
    if not may_sink(mover, frame_aabb(address(mover.shape))):
        return True
    penetration = declare(Penetration)
    if not find_penetration(address(mover.shape), Vec(0, 0), address(mover.obstacles), 0, address(penetration)):
        return True
    # A lift that would undo the move, as in a very narrow wedge, is made only if it must be.
    correct_penetration(mover, clamped(norm(sub(position, before)) / 2, 4 * TOLERANCE, MAX_CORRECTION))
    if overlaps_solid(mover):
        correct_penetration(mover, MAX_CORRECTION)
        if overlaps_solid(mover):
            mover.shape.pose.position = before
            return False
    return True


def correct_penetration(mover: pointer[Mover], limit: float) -> None:
    lift = Vec(0, 0)
    if depenetrate(address(mover.shape), address(mover.obstacles), limit, address(lift)):
        mover.shape.pose.position = add(mover.shape.pose.position, lift)


def commit_hit_position(mover: pointer[Mover], sweep: pointer[ShapeCast]) -> bool:
    """For a resolved hit. Against an upright side it rounds so that whole numbers stay whole.

    A point keeps its clearance from any blocker, if it may slide from that onto a segment.
    """
    hit, position = address(sweep.hit), mul_add(mover.shape.pose.position, sweep.path.direction, sweep.hit.distance)
    if is_point(address(mover.shape)) and has_segment_near(mover, position, sweep.path.length - hit.distance):
        mover.shape.pose.position = position
        lift = scaled(hit.normal, clamped(POINT_CLEARANCE - gap_at(position, sweep), 0, 2 * TOLERANCE))
        is_room: bint = is_free(address(mover.shape), address(mover.obstacles), lift, INFINITY)
        return commit_position(mover, add(position, lift) if is_room else position)
    if hit.distance == 0:
        return True
    if (hit.normal.x == 0 or hit.normal.y == 0) and abs(gap := gap_at(position, sweep)) < PRUNE_MARGIN:
        position = mul_add(position, hit.normal, -gap)
    return commit_position(mover, position)


def has_segment_near(mover: pointer[Mover], position: Vec, reach: float) -> bool:
    found = declare(Buffer)
    buffer_open(address(found))
    find_obstacles(mover, aabb_grown(Aabb(position, position), min(reach, SEGMENT_REACH) + TOLERANCE), address(found))
    index: cython.Py_ssize_t = 0
    while index < found.count and not is_segment(address(bodies_in(address(found))[index].shape)):
        index += 1
    buffer_close(address(found))
    return index < found.count


def gap_at(position: Vec, sweep: pointer[ShapeCast]) -> float:
    """Between the pieces of a resolved hit, along its normal, with the mover at a position."""
    sweep.pair.a.pose.position = Vec(0, 0)
    sweep.pair.b.pose.position = sub(sweep.hit.body.shape.pose.position, position)
    return gap_along(address(sweep.pair.a), address(sweep.pair.b), sweep.hit.normal)


def go_straight(mover: pointer[Mover], delta: Vec) -> float:
    """Moves up to the first blocker, and gives the distance gone."""
    path = path_of(delta)
    if path.length == 0:
        return 0
    sweep = declare(ShapeCast)
    distance = sweep.hit.distance if cast_ahead(mover, path, address(sweep)) else path.length
    return distance if commit_position(mover, mul_add(mover.shape.pose.position, path.direction, distance)) else 0
