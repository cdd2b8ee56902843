"""Bouncing off surfaces, and coming to rest on them.

A game adds gravity once a frame, so a hit early in a frame is at a higher speed than the true one, and the rebound can
win back all that the bounce lost. A ball would then hop for ever. No fixed threshold of speed stops that, since it
depends on the game's gravity. So a bouncing body remembers the velocity that it was left with, and sees the pull in its
next delta. Under a steady pull, a slow bounce is worked out from the true speed at the hit, and one that would not last
a frame is none. A ball that then rolls has no bounces left to lose speed by, and would swing in a bowl for ever, so it
loses speed as it rolls uphill.
"""

from __future__ import annotations

import cython
from cython import address, pointer
from cython.cimports.abut._kernel.base.tolerances import EPSILON, GROUND_PROBE
from cython.cimports.abut._kernel.base.vec import Vec, clamped, dot, mul_add, negated, perpendicular, sub
from cython.cimports.abut._kernel.mover.bounce import MAX_RATTLES, Bounce
from cython.cimports.abut._kernel.shape.body import Body, Flight, shortened, widened


def bounce_of(body: pointer[Body], delta: Vec, share: float) -> Bounce:
    bounce = Bounce(share, delta, Vec(0, 0), Vec(0, 0), 0, Vec(0, 0), False, 0, False)
    if needs_flight(share) and is_in_flight(body):
        bounce.pull, bounce.earlier_pull = sub(delta, widened(body.flight.velocity)), widened(body.flight.pull)
    return bounce


def needs_flight(share: float) -> bool:
    """A body that loses no speed, or all of it, need remember nothing."""
    return 0 < share < 1


def flight_after(bounce: pointer[Bounce], end: Vec, velocity: Vec) -> Flight:
    return Flight(shortened(end), shortened(velocity), shortened(bounce.pull))


def is_in_flight(body: pointer[Body]) -> bool:
    """Whether it is where its last bouncing move left it."""
    here, end = shortened(body.shape.pose.position), address(body.flight.end)
    return here.x == end.x and here.y == end.y


def rebounds(bounce: pointer[Bounce], normal: Vec, leg_length: float, fraction: float) -> bool:
    """Turns the velocity at a hit. False if the mover does not leave the surface, and so must slide along it."""
    speed = -dot(bounce.velocity, normal)
    if speed <= 0:
        return False
    bounce.rattles = bounce.rattles + 1 if leg_length < GROUND_PROBE else 0
    is_in_slot: cython.bint = bounce.rattles > 0 and dot(normal, bounce.last_normal) < EPSILON - 1
    back = 0.0 if is_in_slot or bounce.rattles > MAX_RATTLES else rebound_speed(bounce, normal, speed, fraction)
    bounce.velocity, bounce.last_normal = mul_add(bounce.velocity, normal, speed + back), normal
    if back == 0:
        roll(bounce, perpendicular(normal), fraction)
    return back > 0


def roll(bounce: pointer[Bounce], tangent: Vec, fraction: float) -> None:
    """A steady pull against the way that it rolls counts for more, by the share that a bounce loses.

    The first surface has taken a whole move's pull. A later one makes up the difference for the time that is left, or
    each swing in a bowl would gain what its losses take.
    """
    speed = dot(bounce.velocity, tangent)
    forward = tangent if speed > 0 else negated(tangent)
    pull = steady_pull(bounce, forward)
    drag: float = pull + (1 - bounce.share) * max(pull, 0.0)
    loss: float = (1 - fraction) * (drag - bounce.drag) if bounce.has_rolled else drag - pull
    bounce.velocity = mul_add(bounce.velocity, forward, -clamped(loss, 0, abs(speed)))
    bounce.drag, bounce.has_rolled = max(drag, bounce.drag) if bounce.has_rolled else drag, True


def steady_pull(bounce: pointer[Bounce], against: Vec) -> float:
    return -max(dot(bounce.pull, against), dot(bounce.earlier_pull, against))


def rebound_speed(bounce: pointer[Bounce], normal: Vec, speed: float, fraction: float) -> float:
    """A frame's velocity is the true one at the middle of the frame. At the hit, they differ by the pull until then."""
    back, pull = bounce.share * speed, steady_pull(bounce, normal)
    if speed - back >= 2 * pull:  # it loses more than the frames could give back
        return back
    back += (1 + bounce.share) * pull * min(fraction - 0.5, 0.0)
    return back if back > pull else 0
