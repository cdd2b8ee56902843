"""A character whose shape has changed: it takes a new frame, turns about, or is resized.

The shortest way out of a slope leads partly downhill. So a character on a floor is pushed out as any body is, and then
walks back to where it stood. Only a wall stops that walk, and otherwise the two add up to a lift along `up`.
"""

from __future__ import annotations

import cython
from cython import NULL, address, bint, declare, pointer
from cython.cimports.abut._kernel.base.buffer import Buffer, buffer_close, buffer_open
from cython.cimports.abut._kernel.base.tolerances import CORNER_INSET, TOLERANCE, TOUCHING
from cython.cimports.abut._kernel.base.vec import Path, Vec, add, cross, dot, mul_add, negated, scaled, sub
from cython.cimports.abut._kernel.broadphase.bvh_query import append_body, bodies_in, listed_obstacles, sort_bodies
from cython.cimports.abut._kernel.cast.shape_cast import ShapeCast, resolve_normal
from cython.cimports.abut._kernel.character.crushing import get_clear, list_entered
from cython.cimports.abut._kernel.character.riding import catch_up_around
from cython.cimports.abut._kernel.character.steps import Landing, cast_down, land_within, walk
from cython.cimports.abut._kernel.character.touching import middle_of_sole, rests_on
from cython.cimports.abut._kernel.midphase.support import diagonal, extent_against
from cython.cimports.abut._kernel.mover.character_state import is_settled
from cython.cimports.abut._kernel.mover.footing import set_footing
from cython.cimports.abut._kernel.mover.mover import (
    Mover,
    commit_position,
    floor_of,
    is_blocked,
    is_listed,
    select_nearby,
)
from cython.cimports.abut._kernel.mover.push_out import (
    PushRules,
    adjoins,
    has_entered,
    may_have_crossed,
    push_out,
    push_rules,
)
from cython.cimports.abut._kernel.mover.slopes import FLOOR, is_low_step, probe_ground, surface_kind_of
from cython.cimports.abut._kernel.overlap.classify import kind_against
from cython.cimports.abut._kernel.overlap.drawn_slope import is_smooth_to, pixel_depth
from cython.cimports.abut._kernel.overlap.inner_point import central_point
from cython.cimports.abut._kernel.penetration.depenetrate import depenetrate
from cython.cimports.abut._kernel.penetration.half_plane import HalfPlane
from cython.cimports.abut._kernel.pile.sightings import sighting_of
from cython.cimports.abut._kernel.shape.body import Body, lone_obstacle, on_solid_side
from cython.cimports.abut._kernel.shape.compound import Compound, compound_shape, first_enabled_part, has_parts
from cython.cimports.abut._kernel.shape.posed_shape import PosedShape, frame_aabb


def take_new_shape(mover: pointer[Mover], floor: pointer[Body], is_rising: bint) -> bool:
    """For a character that has caught up, and stands on `floor` or NULL. False if its side has no room for it."""
    start, one_ways = mover.shape.pose.position, declare(Buffer)
    is_inside: bint = is_blocked(mover)
    rules = push_rules(mover, is_inside)
    buffer_open(address(one_ways))
    if is_settled(mover.character):  # Whatever has moved it since has carried the point along.
        rules.keeps_side = rules.heeds_one_way = True
        rules.inner_point = add(rules.inner_point, sub(start, mover.body.last_move.position))
        rules.also_solid = address(one_ways)
        list_one_way_ground(mover, floor, address(one_ways))
    is_out: bint = True
    if is_inside or one_ways.count > 0 or (rules.keeps_side and may_have_crossed(mover, rules.inner_point)):
        is_out = push_out(mover, address(rules)) if floor == NULL else leave_along_up(mover, floor, address(rules))
    buffer_close(address(one_ways))
    if is_out and floor != NULL and not is_rising:
        sink_to_floor(mover, floor)
    mover.settings = NULL
    return is_out or not (is_inside or one_ways.count > 0)


def list_one_way_ground(mover: pointer[Mover], floor: pointer[Body], bodies: pointer[Buffer]) -> None:
    """Lists the one-way blockers that a new shape must be lifted out of, if it has sunk into any.

    On a floor they are that floor and all that are joined to it. A frame does not hang from any other that it enters.
    """
    if floor == NULL:
        list_entered(mover, bodies)
        return
    select_nearby(mover, 0)
    if floor.is_one_way:
        append_body(bodies, floor)
    list_adjoining(mover, floor, bodies)
    index: cython.Py_ssize_t = floor.is_one_way
    while index < bodies.count:
        list_adjoining(mover, bodies_in(bodies)[index], bodies)
        index += 1
    mover.selected.failed |= bodies.failed
    sort_bodies(bodies_in(bodies), bodies.count)
    if not has_sunk_into(mover, bodies):
        bodies.count = 0


def list_adjoining(mover: pointer[Mover], ground: pointer[Body], bodies: pointer[Buffer]) -> None:
    """Adds the selected one-way floors that meet some ground, and that the character was clear of."""
    for index in range(mover.obstacles.count):
        body = mover.obstacles.bodies[index]
        if is_listed(bodies, body) or not adjoins(body, ground) or not on_solid_side(body, mover.footing.up):
            continue
        sighting = sighting_of(mover.character, body)
        if sighting != NULL and sighting.was_clear:
            append_body(bodies, body)


def has_sunk_into(mover: pointer[Mover], bodies: pointer[Buffer]) -> bool:
    """Whether the shortest way out of some one-way floors, taken as one, is up."""
    ground, lift = listed_obstacles(bodies), Vec(0, 0)
    has_way: bint = depenetrate(address(mover.shape), address(ground), diagonal(address(mover.shape)), address(lift))
    return has_way and dot(lift, mover.footing.up) > TOLERANCE


def leave_along_up(mover: pointer[Mover], floor: pointer[Body], rules: pointer[PushRules]) -> bool:
    """The shortest way out may be onto the top of a low wall. The way that stays low is taken then, if there is one."""
    start, up = mover.shape.pose.position, mover.footing.up
    sunk = dot(mover.character.ground.point, up) + extent_against(address(mover.shape), floor, negated(up))
    if not push_and_walk_back(mover, floor, rules):
        return False
    if dot(sub(mover.shape.pose.position, start), up) > TOLERANCE and not is_held_by_ground(mover, floor):
        on_wall, mover.shape.pose.position = mover.shape.pose.position, start
        rules.allowed = HalfPlane(negated(up), -max(sunk, 0.0))
        if not push_and_walk_back(mover, floor, rules):
            mover.shape.pose.position = on_wall
    return True


def push_and_walk_back(mover: pointer[Mover], floor: pointer[Body], rules: pointer[PushRules]) -> bool:
    start, up, side = mover.shape.pose.position, mover.footing.up, mover.character.settings.side
    if not push_out(mover, rules):
        return False
    if abs(aside := dot(sub(mover.shape.pose.position, start), side)) > TOLERANCE:
        walk(mover, floor, scaled(side, -aside), 0)
    gone = sub(mover.shape.pose.position, start)
    if 0 < abs(dot(gone, side)) <= TOLERANCE:  # Rounding would add up over the frames.
        select_nearby(mover, 0)
        commit_position(mover, mul_add(start, up, dot(gone, up)))
    return True


def is_held_by_ground(mover: pointer[Mover], floor: pointer[Body]) -> bool:
    """Whether what a lifted character rests on is reached from where it stood by a slope or a step, and not a wall."""
    settings = mover.settings = address(mover.character.settings)
    stood, sweep = mover.character.ground.point, declare(ShapeCast)
    set_footing(mover, floor, Vec(0, 0))
    if not cast_down(mover, 0, address(sweep)):
        return True
    resolve_normal(address(mover.shape), address(mover.obstacles), address(sweep))
    hit, highest = address(sweep.hit), dot(stood, settings.up) + settings.step_height + TOLERANCE
    if is_low_step(mover, address(mover.shape), hit, highest):
        return True
    across = dot(sub(hit.point, stood), settings.side)
    level = mul_add(mul_add(hit.point, settings.side, -across), settings.up, -CORNER_INSET)
    toward = Path(scaled(settings.side, 1 if across > 0 else -1), abs(across) + CORNER_INSET)
    flank = probe_ground(mover, hit.body, level, toward)
    if flank.body == NULL or flank.distance == 0:
        return True
    flank.point = mul_add(level, toward.direction, flank.distance)
    return surface_kind_of(mover, address(mover.shape), address(flank)) == FLOOR


def sink_to_floor(mover: pointer[Mover], floor: pointer[Body]) -> None:
    """A shape that no longer reaches the ground comes down onto it, but no lower than the plane that it stood on."""
    ground, up, landing = address(mover.character.ground), mover.footing.up, declare(Landing)
    height = -extent_against(address(mover.shape), floor, negated(ground.normal)) - dot(ground.point, ground.normal)
    if is_smooth_to(floor, address(mover.shape)):  # On a tread, the point is the middle of the sole, above the slope.
        height += 2 * pixel_depth(floor, ground.normal)
        height += abs(cross(ground.normal, up)) * diagonal(address(mover.shape)) / 2
    if height > TOLERANCE:
        mover.settings = address(mover.character.settings)
        set_footing(mover, floor, Vec(0, 0))
        land_within(mover, height / dot(ground.normal, up), address(landing))


def fits_in_place(mover: pointer[Mover], resized: pointer[PosedShape]) -> bool:
    """Puts a new shape's sole where the character's is, and lifts it as far as its floor needs.

    True if it is clear there, once the character has ridden. A one-way blocker counts only if it is underfoot.
    """
    up, floor, storage = mover.footing.up, floor_of(mover.character), declare(Compound)
    whole = compound_shape(mover.body, resized, address(storage)) if has_parts(mover.body) else resized[0]
    shift = sub(middle_of_sole(address(mover.shape), up), middle_of_sole(address(whole), up))
    resized.pose.position = add(mover.shape.pose.position, shift)
    if floor != NULL:
        get_clear(mover, catch_up_around(mover, frame_aabb(address(mover.shape))))
    before = mover.shape
    mover.shape = whole
    start = mover.shape.pose.position = add(before.pose.position, shift)
    fits: bint = not is_blocked(mover) if floor == NULL else lift_to_fit(mover, floor)
    fits = fits and not has_sunk_underfoot(mover, address(before))
    resized.pose.position = add(resized.pose.position, sub(mover.shape.pose.position, start))
    mover.shape = before
    return fits


def lift_to_fit(mover: pointer[Mover], floor: pointer[Body]) -> bool:
    """False unless the mover is clear, or the ground alone lifts it clear."""
    start, one_ways = mover.shape.pose.position, declare(Buffer)
    buffer_open(address(one_ways))
    list_one_way_ground(mover, floor, address(one_ways))
    inner_point = central_point(address(first_enabled_part(mover.body).shape))
    rules = PushRules(True, inner_point, address(one_ways), True, HalfPlane(Vec(0, 0), 0))
    fits: bint = one_ways.count == 0 and not is_blocked(mover)
    if not fits and push_and_walk_back(mover, floor, address(rules)):
        gone = sub(mover.shape.pose.position, start)
        is_lift: bint = dot(gone, mover.footing.up) > 0 and abs(dot(gone, mover.character.settings.side)) <= TOLERANCE
        fits = is_lift and is_held_by_ground(mover, floor)
    buffer_close(address(one_ways))
    return fits


def has_sunk_underfoot(mover: pointer[Mover], before: pointer[PosedShape]) -> bool:
    """Whether the mover has entered a one-way blocker that held up its earlier shape."""
    select_nearby(mover, 0)
    for index in range(mover.obstacles.count):
        body = mover.obstacles.bodies[index]
        if has_entered(mover, body) and kind_against(before, body) == TOUCHING:
            alone = lone_obstacle(address(body))
            if rests_on(before, address(alone), mover.footing.up):
                return True
    return False
