# Written by tools/stubs.py from ray.pxd.
from dataclasses import dataclass
from cython import Struct
from cython.cimports.abut._kernel.body import Body
from cython.cimports.abut._kernel.descent import Descent
from cython.cimports.abut._kernel.nodes import Node
from cython.cimports.abut._kernel.piece import PiecePair
from cython.cimports.abut._kernel.span import Span
from cython.cimports.abut._kernel.strike import Strike
from cython.cimports.abut._kernel.vec import Path, Vec
@dataclass
class Ray(Struct):
    path: Path
    body: Body
    strike: Strike
from abut._kernel.ray import cast_ray as cast_ray
from abut._kernel.ray import settle_ray as settle_ray
from abut._kernel.ray import ray_bound as ray_bound
from abut._kernel.ray import note_ray as note_ray
from abut._kernel.ray import leads_away as leads_away
from abut._kernel.ray import leaves as leaves
from abut._kernel.ray import land_on_side as land_on_side
from abut._kernel.ray import land_on_corner as land_on_corner
