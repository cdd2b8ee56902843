from abut._kernel.base.vec cimport Vec
from abut._kernel.bitmap.layout cimport PixelRect
from abut._kernel.shape.posed_shape cimport PosedShape

cdef enum:
    # In pixels. A side this long is level to within a degree, whatever lies beyond it, even if the pixels are oblong.
    LONGEST_RUN = 96
    # How far the outline is followed each way, in pixels along it.
    SLOPE_REACH = 36
    # Blockers past this many are left out of the outline.
    MAX_ADJOINING = 48
    # How the outline turns at the end of a run.
    CONVEX_TURN = 1
    CONCAVE_TURN = -1
    NO_TURN = 0

ctypedef PosedShape* ShapePointer

cdef struct Slope:
    # What a surface is to a mover.
    Vec normal
    bint is_drawn  # the normal is that of the slope that pixels draw, and not that of the pixel met
    Vec crest  # if it is drawn: the outer corner of the stair that was met
    double doubt  # the normal may be out by this many radians
    int beyond_crest  # how many runs past the crest lie on the same line

cdef struct PixelGround:
    # A mask, and the blockers that may adjoin it.
    PosedShape* mask
    int count
    ShapePointer[MAX_ADJOINING] others
    PixelRect[MAX_ADJOINING] bounds  # of the others, in the mask's pixels

cdef struct PixelSide:
    # One side of a solid pixel that has a clear one beyond it, and a way to go along it.
    int x
    int y
    int out_x
    int out_y
    int along_x
    int along_y

cdef struct Tracer:
    PixelSide side  # where the next run starts
    int turn  # at the end of the last

cdef struct Gradients:
    # The lines that pass near some middles. A gradient is (x - y) / (x + y), which no staircase makes infinite.
    double low
    double high

cdef struct RunChain:
    # The runs on one hand of the run that was met, as far as they lie on one line. Points are measured from that
    # run's middle: x along it, and y along the next. So both hands of a straight staircase have the same gradient.
    int count
    Vec[SLOPE_REACH + 1] middles  # the first is that of the run that was met
    Gradients gradients
    bint is_bent  # the next run is off the line
    bint is_whole  # it has gone all the way to SLOPE_REACH
