from libc.stdint cimport int64_t, uint8_t, uint64_t

from abut._kernel.base.vec cimport Vec
from abut._kernel.shape.body cimport Offset
from abut._kernel.shape.posed_shape cimport Pose
from abut._objects.collider cimport Collider
from abut._objects.rollback.trie cimport Node
from abut._shapes.polygon cimport Polygon
from abut._shapes.shape cimport Shape

cdef enum:
    PAGE_BITS = 4
    PAGE_SIZE = 16
    # The objects that a page holds for each id.
    COLLIDER = 0
    SHAPE = 1
    DATA = 2
    TIE = 3
    OBJECTS_EACH = 4

cdef struct Record:
    # A collider's attributes that are not objects. It has no padding, so its bytes can be compared.
    Pose pose
    double angle
    Vec one_way
    uint64_t layer
    uint64_t collides_with
    uint8_t enabled
    uint8_t is_static
    uint8_t blocks
    uint8_t is_one_way
    bint centered

cdef class Tie:
    cdef Collider parent
    cdef int64_t parent_id
    cdef int64_t rank
    cdef Offset offset

cdef class Page(Node):
    cdef int64_t first_id
    cdef int count
    cdef bint owns_objects
    cdef list objects
    cdef Record records[PAGE_SIZE]

cdef class Relative:
    cdef Collider collider
    cdef Shape shape
    cdef object data
    cdef Tie tie
    cdef bint in_no_world
    cdef Record record


cdef inline int row_of(int64_t id) noexcept:
    return <int>(id & (PAGE_SIZE - 1))

cdef void read_record(Collider collider, Record* record) noexcept
cdef bint has_record(Collider collider, Record* record) noexcept
cdef void write_record(Collider collider, Record* record, Shape shape) noexcept
cdef void write_pose(Collider collider, Record* record) noexcept
cdef Tie tie_of(Collider child, void* store)
cdef bint has_tie(Collider child, Tie tie) noexcept
cdef int64_t id_in(Collider collider, void* store) noexcept
cdef Relative relative_of(Collider collider, void* store)
cdef Page editable_page(Page earlier, int64_t id, int64_t edition)
cdef object held(Page page, int64_t id, int what)
cdef void hold(Page page, int64_t id, Collider collider, Tie tie) except *
cdef uint64_t with_record(uint64_t digest, Record* record) noexcept
cdef uint64_t with_tie(uint64_t digest, Tie tie) noexcept
cdef uint64_t with_shape(uint64_t digest, Shape shape) noexcept
cdef uint64_t polygon_digest(Polygon polygon) noexcept
cdef uint64_t with_ring(uint64_t digest, tuple ring) noexcept
