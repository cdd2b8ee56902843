from libc.stdint cimport int64_t, uint8_t, uint64_t
from libc.string cimport memcmp

from abut._kernel.base.vec cimport Vec
from abut._kernel.shape.body cimport PLACED, Body, Flight, LastMove, Offset
from abut._objects.collider cimport Collider
from abut._objects.rollback.trie cimport Node
from abut._shapes.polygon cimport Polygon
from abut._shapes.shape cimport Shape

cdef enum:
    PAGE_BITS = 4
    PAGE_SIZE = 16

cdef struct Placement:
    # The attributes of a collider that may change in every frame.
    Vec position
    Vec rotation
    double angle

cdef struct Traits:
    # All its other attributes. The objects are borrowed from whatever holds this struct.
    void* shape
    void* data
    void* tie  # NULL if it has no parent
    Vec scale
    Vec origin
    Vec one_way
    Flight flight
    LastMove last_move
    int64_t one_way_floor
    uint64_t layer
    uint64_t collides_with
    uint8_t enabled
    uint8_t is_static
    uint8_t blocks
    uint8_t is_one_way
    uint8_t smooth
    uint8_t since_move
    uint8_t origin_place

cdef class Tie:
    cdef Collider parent
    cdef int64_t parent_id
    cdef int64_t rank
    cdef bint solid
    cdef Offset offset

cdef class Roster:
    cdef int64_t edition
    cdef int count
    cdef list owned
    cdef void* colliders[PAGE_SIZE]
    cdef Traits traits[PAGE_SIZE]
    cdef uint64_t digests[PAGE_SIZE]

cdef class Page(Node):
    cdef int64_t first_id
    cdef Roster roster
    cdef Placement placements[PAGE_SIZE]

cdef class Relative:
    cdef Collider collider
    cdef tuple owned
    cdef bint in_no_world
    cdef Traits traits
    cdef Placement placement

cdef tuple read_traits(Collider collider, void* store, Traits* traits)
cdef void write_traits(Collider collider, Traits* traits) noexcept
cdef bint has_tie(Collider child, void* tie) noexcept
cdef int64_t id_in(Collider collider, void* store) noexcept
cdef Relative relative_of(Collider collider, void* store)
cdef Page editable_page(Page earlier, int64_t id, int64_t edition)
cdef void enrol(Page page, int64_t id, Collider member) except *
cdef uint64_t with_traits(uint64_t digest, Traits* traits) noexcept
cdef uint64_t with_tie(uint64_t digest, void* tie) noexcept
cdef uint64_t with_shape(uint64_t digest, Shape shape) noexcept
cdef uint64_t polygon_digest(Polygon polygon) noexcept
cdef uint64_t with_ring(uint64_t digest, tuple ring) noexcept


cdef inline int row_of(int64_t id) noexcept:
    return <int>(id & (PAGE_SIZE - 1))

cdef inline void* collider_at(Page page, int64_t id) noexcept:
    return NULL if page is None else page.roster.colliders[row_of(id)]

cdef inline bint same_bits(Vec* a, Vec* b) noexcept:
    return memcmp(a, b, sizeof(Vec)) == 0

cdef inline bint has_placement(Body* body, Placement* placement) noexcept:
    return (same_bits(&body.shape.pose.position, &placement.position)
            and memcmp(&body.angle, &placement.angle, sizeof(double)) == 0)

cdef inline Placement placement_of(Body* body) noexcept:
    return Placement(body.shape.pose.position, body.shape.pose.rotation, body.angle)

cdef inline void write_placement(Body* body, Placement* placement) noexcept:
    """Its children do not follow, since they have placements of their own."""
    if not same_bits(&body.shape.pose.position, &placement.position):
        body.placements += 1
    body.shape.pose.position = placement.position
    body.shape.pose.rotation = placement.rotation
    body.angle = placement.angle

cdef inline bint has_last_move(Body* body, Traits* traits) noexcept:
    if traits.since_move != body.since_move or traits.one_way_floor != body.one_way_floor:
        return False
    return body.since_move < PLACED or memcmp(&traits.last_move, &body.last_move, sizeof(LastMove)) == 0

cdef inline bint has_traits(Body* body, Traits* traits) noexcept:
    """It does not look at the tie."""
    return (traits.shape == <void*>(<Collider>body.owner)._shape
            and traits.data == <void*>(<Collider>body.owner)._data
            and traits.origin_place == body.origin_place
            and same_bits(&traits.scale, &body.shape.pose.scale)
            and same_bits(&traits.origin, &body.shape.pose.origin)
            and same_bits(&traits.one_way, &body.one_way)
            and traits.layer == body.layer and traits.collides_with == body.collides_with
            and traits.enabled == body.enabled and traits.is_static == body.is_static
            and traits.blocks == body.blocks and traits.is_one_way == body.is_one_way
            and memcmp(&traits.flight, &body.flight, sizeof(Flight)) == 0
            and traits.smooth == body.smooth and has_last_move(body, traits))
