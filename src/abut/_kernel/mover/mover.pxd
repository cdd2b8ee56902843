from abut._kernel.base.buffer cimport Buffer
from abut._kernel.base.vec cimport Aabb, Path, Vec
from abut._kernel.broadphase.body_store cimport BodyStore
from abut._kernel.broadphase.bvh_query cimport Filter
from abut._kernel.cast.shape_cast cimport ShapeCast
from abut._kernel.mover.slopes cimport CharacterSettings
from abut._kernel.shape.body cimport Body, Obstacles
from abut._kernel.shape.posed_shape cimport PosedShape

cdef struct MoveHit:
    Body* body
    double fraction
    Vec point
    Vec normal
    int surface_kind

cdef struct Mover:
    BodyStore* store
    PosedShape shape  # where the mover has got to; its body is not changed
    Filter filter
    CharacterSettings* settings  # NULL but for a character
    Aabb cached_aabb
    Buffer candidates  # the blockers whose boxes meet `cached_aabb`
    Buffer selected
    Obstacles obstacles  # the blockers that matter to the present leg, kept in `selected`
    Buffer hits

cdef void mover_open(Mover* mover, BodyStore* store, Body* body) noexcept nogil
cdef bint mover_failed(Mover* mover) noexcept nogil
cdef void mover_close(Mover* mover) noexcept nogil
cdef void ignore_bodies(Mover* mover, Buffer* bodies) noexcept nogil
cdef void cache_candidates(Mover* mover, Aabb area) noexcept nogil
cdef void select_obstacles(Mover* mover, Aabb area) noexcept nogil
cdef void select_nearby(Mover* mover, double margin) noexcept nogil
cdef bint cast_ahead(Mover* mover, Path path, ShapeCast* sweep) noexcept nogil
cdef bint overlaps_solid(Mover* mover) noexcept nogil
cdef bint is_blocked(Mover* mover) noexcept nogil
cdef bint push_clear(Mover* mover, double limit, Buffer* also_solid) noexcept nogil
cdef bint commit_position(Mover* mover, Vec position) noexcept nogil
cdef bint commit_hit_position(Mover* mover, ShapeCast* sweep) noexcept nogil
cdef double free_rotation(Mover* mover, double angle, double degrees) noexcept nogil

cdef void correct_penetration(Mover* mover, double limit) noexcept nogil
cdef void use_selected(Mover* mover) noexcept nogil
cdef bint is_listed(Buffer* bodies, Body* body) noexcept nogil
