"""Spreading a heap of characters, so that one of them need not be crushed.

A character that yields to an intruder walks, and shoves others only as a walker can. That fails when it is wedged
under or between them. Its refuge is where it would have gone if they were not there. If it has one, it slides there
with no regard for floors and walls, and each character in its way slides off and shoves others in turn.

Every slide is swept, so nothing passes through a blocker. Each try ends after MAX_ROUNDS, or MAX_HEAP_SHOVES.
"""

from __future__ import annotations

import cython
from cython import NULL, address, bint, declare, pointer
from cython.cimports.abut._kernel.base.tolerances import EPSILON, MAX_CORRECTION, TOLERANCE
from cython.cimports.abut._kernel.base.vec import (
    Path,
    Vec,
    add,
    dot,
    mul_add,
    negated,
    norm,
    path_of,
    same_direction,
    scaled,
    sub,
)
from cython.cimports.abut._kernel.cast.cast_hit import CastHit
from cython.cimports.abut._kernel.cast.shape_cast import is_free
from cython.cimports.abut._kernel.midphase.support import diagonal, extent
from cython.cimports.abut._kernel.mover.character_state import CharacterState
from cython.cimports.abut._kernel.mover.heaps import MAX_HEAP_SHOVES
from cython.cimports.abut._kernel.mover.intruders import (
    MAX_ROUNDS,
    find_intruder,
    intruder_motion,
    is_crushed,
    resolve_intruders,
    slide_from,
)
from cython.cimports.abut._kernel.mover.mover import (
    SHOVES_CHARACTERS,
    SHOVES_NOTHING,
    Mover,
    Trial,
    append_body,
    bounds_when_seen,
    character_of,
    floor_of,
    is_blocked,
    pass_overlapped,
    select_obstacles,
)
from cython.cimports.abut._kernel.mover.riding import LEAVE_ALL, move_riders, take_carry
from cython.cimports.abut._kernel.mover.shove import shove_for
from cython.cimports.abut._kernel.mover.sightings import moved_by, surroundings
from cython.cimports.abut._kernel.mover.slide import slide
from cython.cimports.abut._kernel.mover.steps import set_footing
from cython.cimports.abut._kernel.mover.trial import close_inner, note_change_to, open_inner, take_back, write_position
from cython.cimports.abut._kernel.overlap.classify import shapes_overlap
from cython.cimports.abut._kernel.shape.body import lone_obstacle
from cython.cimports.abut._kernel.shape.posed_shape import frame_aabb

# World units. A slide that is turned aside gains only a share of its length, so ever shorter ones would never arrive.
LEAST_HEAP_STEP = declare(cython.double, 1e-2)
# World units. Shoves that gain less could use up a try on creeping, and never come to squeezing.
LEAST_SQUEEZING_GAIN = declare(cython.double, 1e-3)
# Of the most that a character may be squeezed out by, the share that is tried first.
LEAST_RISE_SHARE = declare(cython.double, 1.0 / 8)


def spread_heap(mover: pointer[Mover]) -> bool:
    """For a character that `get_clear` has left crushed. Leaves it clear; or gives False, with all as it was."""
    trial, start = mover.trial, mover.shape.pose.position
    if not trial.has_stacks:
        return False
    hit_count, passes_riders = mover.hits.count, mover.passes_riders
    shover, shoves_left = trial.shove, trial.shoves_left
    trial.shove, mover.passes_riders = shove_in_heap, False
    trial.squeezes = trial.is_lifting = False
    refuge = start
    is_clear: bint = find_refuge(mover, address(refuge)) and try_each_way(mover, refuge)
    trial.shove, trial.shoves_left = shover, shoves_left
    mover.hits.count, mover.passes_riders = hit_count, passes_riders
    if is_clear:
        write_position(mover)
        move_riders(mover, start, LEAVE_ALL)
    return is_clear


def try_each_way(mover: pointer[Mover], refuge: Vec) -> bool:
    """Tries the gentlest way first, which is straight for the refuge.

    Flat sides can bar that. It then goes first to the height that the intruder would have carried it to, since a lift
    that carried the whole heap along would have room for it there. Failing that, one has dropped into a gap that was
    open only until the row was pushed up, so others are squeezed out, and at last the character itself.
    """
    trial, start, up = mover.trial, mover.shape.pose.position, mover.footing.up
    if try_spreading(mover, start, refuge):
        return True
    if (intruder := find_intruder(mover)) == NULL:
        return False
    trial.crushed, trial.crushing_motion = mover, intruder_motion(mover, intruder)
    carry = sub(add(mover.seen_from, trial.crushing_motion), start)
    if try_spreading(mover, mul_add(start, up, dot(carry, up)), refuge):
        return True
    trial.squeezes = True
    if try_spreading(mover, start, refuge):
        return True
    rise = most_rise(trial, mover.character)
    return rise > 0 and try_spreading(mover, mul_add(start, up, rise), refuge)


def most_rise(trial: pointer[Trial], character: pointer[CharacterState]) -> float:
    """How far a character may be squeezed out: by half its height, unless it stands on ground that the intruder is
    moving across. That is a true crush."""
    floor, crushed = floor_of(character), trial.crushed
    is_on_ground: bint = floor != NULL and character_of(trial, floor) == NULL
    if is_on_ground and not moved_by(crushed.character, bounds_when_seen(crushed), floor, trial.crushing_motion):
        return 0
    shape, up = address(character.body.shape), character.settings.up
    return (extent(shape, up) + extent(shape, negated(up))) / 2


def try_spreading(mover: pointer[Mover], waypoint: Vec, refuge: Vec) -> bool:
    """Makes for the waypoint, and then for the refuge. If it does not get clear, all is as it was."""
    start, change_count = mover.shape.pose.position, mover.trial.changes.count
    mover.trial.shoves_left = MAX_HEAP_SHOVES
    slide_in_heap(mover, sub(waypoint, start))
    if reach_refuge(mover, nearest_refuge(mover, refuge)):
        return True
    mover.shape.pose.position = start
    take_back(mover.trial, change_count)
    return False


def find_refuge(mover: pointer[Mover], refuge: pointer[Vec]) -> bool:
    """False if the character would be crushed even if it were alone. It stays where it is."""
    position, passed_count, change_count = mover.shape.pose.position, mover.passed.count, mover.trial.changes.count
    pass_characters(mover)
    mover.is_looking = True
    is_found = resolve_intruders(mover)
    refuge[0] = mover.shape.pose.position
    mover.shape.pose.position, mover.passed.count, mover.is_looking = position, passed_count, False
    take_back(mover.trial, change_count)
    return is_found


def nearest_refuge(mover: pointer[Mover], refuge: Vec) -> Vec:
    """Slides a refuge toward the character, so that it stays on the right side of every intruder."""
    passed_count = mover.passed.count
    pass_characters(mover)
    refuge = slide_from(mover, refuge)
    mover.passed.count = passed_count
    return refuge


def pass_characters(mover: pointer[Mover]) -> None:
    """Passes those nearby that could be shoved. One that overlaps the mover is an intruder like any other."""
    select_obstacles(mover, surroundings(frame_aabb(address(mover.shape))))
    for index in range(mover.obstacles.count):
        body = mover.obstacles.bodies[index]
        if character_of(mover.trial, body) == NULL or body.is_static:
            continue
        if not shapes_overlap(address(mover.shape), address(body.shape)):
            append_body(address(mover.passed), body)


def reach_refuge(mover: pointer[Mover], refuge: Vec) -> bool:
    """A character that will not give way turns the slide aside. It then goes on that way, as far as it takes."""
    limit = diagonal(address(mover.shape))
    _round: cython.int
    for _round in range(MAX_ROUNDS):
        before = mover.shape.pose.position
        left = path_of(sub(refuge, before))
        if left.length > EPSILON:
            slide_in_heap(mover, scaled(left.direction, max(left.length, LEAST_HEAP_STEP)))
        refuge = nearest_refuge(mover, refuge)
        gone, left = path_of(sub(mover.shape.pose.position, before)), path_of(sub(refuge, mover.shape.pose.position))
        if left.length <= MAX_CORRECTION and not is_crushed(mover):
            return True
        if gone.length <= EPSILON:
            return False
        rate = dot(gone.direction, left.direction)
        if rate * limit > left.length:
            slide_in_heap(mover, scaled(gone.direction, left.length / rate))
            refuge = nearest_refuge(mover, refuge)
    return False


def slide_in_heap(mover: pointer[Mover], delta: Vec) -> None:
    """Slides past the intruders that it overlaps, and shoves the characters in its way."""
    passed_count = mover.passed.count
    pass_overlapped(mover)
    set_footing(mover, NULL, Vec(0, 0))
    mover.shoves = SHOVES_CHARACTERS
    slide(mover, delta, 1)
    mover.shoves, mover.passed.count = SHOVES_NOTHING, passed_count


def shove_in_heap(mover: pointer[Mover], hit: pointer[CastHit], rest: Vec) -> bool:
    """Takes the character hit along, which keeps the heap's shape. Failing that, it shoves along the normal."""
    write_position(mover)
    along, away = path_of(rest), shove_for(mover, hit, rest)
    if try_heap_shove(mover, hit, along, 0):
        return True
    if not same_direction(along.direction, away.direction) and try_heap_shove(mover, hit, away, 0):
        return True
    return mover.trial.squeezes and not mover.trial.is_lifting and squeeze_out(mover, hit, rest)


def squeeze_out(mover: pointer[Mover], hit: pointer[CastHit], rest: Vec) -> bool:
    """Lifts the character hit before it shoves it, doubling the rise up to `most_rise`.

    None that it shoves in turn is lifted, or a row that is truly crushed would take exponential time.
    """
    trial = mover.trial
    most = most_rise(trial, character_of(trial, hit.body))
    rise: float = LEAST_RISE_SHARE * most
    trial.is_lifting = True
    while 0 < rise <= most and not try_heap_shove(mover, hit, path_of(rest), rise):
        rise *= 2
    trial.is_lifting = False
    return 0 < rise <= most


def try_heap_shove(mover: pointer[Mover], hit: pointer[CastHit], path: Path, rise: float) -> bool:
    """If the character hit neither draws back nor rises clear, all is as it was and this is False."""
    trial, delta = mover.trial, scaled(path.direction, max(path.length, LEAST_HEAP_STEP))
    if path.length <= EPSILON or trial.shoves_left == 0 or (shoved := open_inner(trial, hit.body)) == NULL:
        return False
    trial.shoves_left -= 1
    start, change_count = hit.body.shape.pose.position, trial.changes.count
    has_moved = give_way_in_heap(shoved, delta, rise)
    close_inner(shoved)
    drawn_back = dot(sub(start, hit.body.shape.pose.position), hit.normal)
    least_gain: float = LEAST_SQUEEZING_GAIN if trial.squeezes else TOLERANCE
    gave_way: bint = drawn_back > min(least_gain, abs(dot(delta, hit.normal)) / 2)
    if rise > 0 and not gave_way:  # it may have risen clear instead
        alone = lone_obstacle(address(hit.body))
        gave_way = is_free(address(mover.shape), address(alone), delta, LEAST_HEAP_STEP / 2)
    if has_moved and gave_way and not is_blocked(mover):
        return True
    take_back(trial, change_count)
    return False


def give_way_in_heap(shoved: pointer[Mover], delta: Vec, rise: float) -> bool:
    """It rises, and slides along any intruder of its own. False if it goes deeper even so; the caller takes all back.

    The slide counts toward any carry that its floor still owes it. Its riders stay behind, unless it shoves them.
    """
    start, ground = shoved.shape.pose.position, address(shoved.character.ground)
    refuge, shoved.passes_riders = start, False
    has_intruder = is_crushed(shoved)
    if (has_intruder and not find_refuge(shoved, address(refuge))) or not note_change_to(shoved, False):
        return False
    if has_intruder:
        refuge = nearest_refuge(shoved, refuge)
        outward = path_of(sub(refuge, start)).direction
        delta = sub(delta, scaled(outward, min(dot(delta, outward), 0.0)))
    if rise > 0:
        slide_in_heap(shoved, scaled(shoved.footing.up, rise))
    slide_in_heap(shoved, delta)
    end = shoved.shape.pose.position
    if has_intruder and norm(sub(nearest_refuge(shoved, refuge), end)) > norm(sub(refuge, start)) + TOLERANCE:
        return False
    write_position(shoved)
    ground.shoved = add(ground.shoved, sub(end, start))
    if (floor := floor_of(shoved.character)) != NULL:
        ground.pending_carry = take_carry(shoved, floor)
    move_riders(shoved, start, LEAVE_ALL)
    return True
