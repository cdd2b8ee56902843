"""Finding a pair of pieces that is deeper than ALLOWED_PENETRATION, at a single shift of the mover."""

from __future__ import annotations

import cython
from cython import address, declare, pointer
from cython.cimports.abut._kernel.base.vec import Vec
from cython.cimports.abut._kernel.penetration.find_penetration import Penetration
from cython.cimports.abut._kernel.penetration.probe import Probe, open_probe, probe_at
from cython.cimports.abut._kernel.shape.body import Obstacles
from cython.cimports.abut._kernel.shape.posed_shape import PosedShape


def find_penetration(
    moving: pointer[PosedShape],
    shift: Vec,
    obstacles: pointer[Obstacles],
    max_extra_pairs: cython.int,
    penetration: pointer[Penetration],
) -> bool:
    """The deepest of the first `max_extra_pairs` + 1 penetrating pairs, with the mover shifted."""
    probe = declare(Probe)
    open_probe(address(probe), moving, obstacles, penetration)
    return probe_at(address(probe), shift, max_extra_pairs)
