cdef enum:
    STENCIL_REACH = 32  # pixels, each way. The rest of a larger piece is not needed to block it
    STENCIL_COLUMNS = 65
    STENCIL_CORNERS = 16  # of the polygon that stands for a piece
    MOST_DENSE_GROWTH = 32  # blocks, each way. It bounds the work that is wasted if the push turns out to be short
    LEAST_DENSE_MASK = 16384  # pixels. A smaller mask is soon crossed by its own pieces
    LONGEST_SPECK = 16  # pixels. A longer piece of a mask makes a good outline itself

cdef struct StencilColumn:
    int x
    int top
    int bottom  # the last row, which is before the top if the column has none

cdef struct Stencil:
    # The points of a piece that are a whole number of a mask's pixels from its centre, along both axes.
    int count
    int area  # the number of points
    StencilColumn[STENCIL_COLUMNS] columns
