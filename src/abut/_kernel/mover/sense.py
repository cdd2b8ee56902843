"""The bodies that a finished move overlapped on its way."""

from __future__ import annotations

import cython
from cython import NULL, address, cast, declare, pointer, sizeof
from cython.cimports.abut._kernel.base.buffer import Buffer, buffer_append, buffer_close, buffer_open
from cython.cimports.abut._kernel.base.vec import path_of, share_of, sub
from cython.cimports.abut._kernel.broadphase.bvh_query import (
    Filter,
    append_body,
    asking_shape,
    bodies_in,
    passes,
    sort_bodies,
)
from cython.cimports.abut._kernel.mover.mover import MoveHit, Mover, Waypoint
from cython.cimports.abut._kernel.mover.trial import change_at
from cython.cimports.abut._kernel.shape.compound import Compound
from cython.cimports.abut._kernel.world.hit_order import hits_in
from cython.cimports.abut._kernel.world.sweep_queries import sweep_hits
from cython.cimports.libc.stdint import uint64_t


def find_crossed(
    mover: pointer[Mover], layers: uint64_t, first_own: cython.Py_ssize_t, crossed: pointer[Buffer]
) -> None:
    """Sweeps each leg of the mover's path, and lists a `MoveHit` for the first overlap with each body on the layers.

    The legs before waypoint `first_own` are a character's answer to blockers that have moved, so those do not count
    there. Nor do the bodies that the move displaced, which are no longer where it met them.
    """
    known, hits = declare(Buffer), declare(Buffer)
    buffer_open(address(known))
    buffer_open(address(hits))
    for index in range(mover.filter.ignored_count):
        append_body(address(known), mover.filter.ignored[index])
    for index in range(mover.trial.changes.count):
        append_body(address(known), change_at(mover.trial, index).body)
    filter = Filter(mover.body, layers, False, False, False, NULL, 0)
    compound = declare(Compound)
    waypoints, shape = cast(pointer[Waypoint], mover.path.items), asking_shape(address(filter), address(compound))
    fraction = 0.0
    for index in range(mover.path.count):
        if filter.ignored_count < known.count:
            sort_bodies(bodies_in(address(known)), known.count)
            filter.ignored, filter.ignored_count = bodies_in(address(known)), known.count
        end = waypoints[min(index + 1, mover.path.count - 1)]
        shape.pose.position = waypoints[index].position
        leg = path_of(sub(end.position, shape.pose.position))
        start_fraction, fraction = fraction, max(fraction, end.fraction)
        sweep_hits(mover.store, address(shape), leg, address(filter), False, False, address(hits))
        for place in range(hits.count):
            hit = address(hits_in(address(hits))[place])
            if index >= first_own or not passes(address(mover.filter), hit.body):
                when = min(start_fraction + (fraction - start_fraction) * share_of(leg, hit.distance), fraction)
                if crossed.count > 0:
                    when = max(when, cast(pointer[MoveHit], crossed.items)[crossed.count - 1].fraction)
                crossing = MoveHit(
                    hit.body, when, hit.point, hit.normal, 0, hit.normal, hit.point, hit.body.shape.pose.position
                )
                buffer_append(crossed, address(crossing), sizeof(MoveHit))
                append_body(address(known), hit.body)
    crossed.failed = crossed.failed or known.failed or hits.failed or mover.path.failed
    buffer_close(address(known))
    buffer_close(address(hits))
