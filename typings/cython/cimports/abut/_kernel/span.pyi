# Written by tools/stubs.py from span.pxd.
from dataclasses import dataclass
from cython import Struct
from cython.cimports.abut._kernel.minkowski import Outline
from cython.cimports.abut._kernel.piece import Piece
from cython.cimports.abut._kernel.vec import Vec
@dataclass
class Span(Struct):
    enter: float
    leave: float
    on_side: bool
    normal: Vec
    start: Vec
    end: Vec
from abut._kernel.span import span_within as span_within
from abut._kernel.span import half_chord as half_chord
from abut._kernel.span import clip_by_plane as clip_by_plane
from abut._kernel.span import clip_by_slab as clip_by_slab
from abut._kernel.span import rect_span as rect_span
from abut._kernel.span import shrunk_span as shrunk_span
from abut._kernel.span import extend_by_corner as extend_by_corner
from abut._kernel.span import extend_by_side as extend_by_side
from abut._kernel.span import grown_span as grown_span
