"""The shift that frees a posed shape from obstacles, all taken as one, and leaves it Touching."""

from __future__ import annotations

from cython import address, declare, pointer
from cython.cimports.abut._kernel.base.tolerances import INFINITY
from cython.cimports.abut._kernel.base.vec import Vec, norm
from cython.cimports.abut._kernel.penetration.find_penetration import Penetration
from cython.cimports.abut._kernel.penetration.mtv_search import FOUND, UNDECIDED, mtv_search
from cython.cimports.abut._kernel.penetration.probe import Probe, open_probe, probe_deeply
from cython.cimports.abut._kernel.penetration.short_push import short_push
from cython.cimports.abut._kernel.shape.body import Obstacles
from cython.cimports.abut._kernel.shape.posed_shape import PosedShape


def depenetrate(moving: pointer[PosedShape], obstacles: pointer[Obstacles], limit: float, push: pointer[Vec]) -> bool:
    """False if no push within `limit` was found."""
    probe = declare(Probe)
    penetration = declare(Penetration)
    open_probe(address(probe), moving, obstacles, address(penetration))
    if not probe_deeply(address(probe), Vec(0, 0), 0):
        push[0] = Vec(0, 0)
        return True
    outcome = mtv_search(address(probe), limit, push)
    if outcome != UNDECIDED:
        return outcome == FOUND
    if short_push(moving, obstacles, limit, push):
        return True
    # A push of any length may shorten to one within the limit, so the last try is the search that a contact makes.
    return limit < INFINITY and short_push(moving, obstacles, INFINITY, push) and norm(push[0]) <= limit
