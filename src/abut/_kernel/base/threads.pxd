"""Sharing a job between threads."""

from libc.stdint cimport int64_t

cdef extern from "abut/_kernel/base/threads.h" nogil:
    enum:
        MAX_THREADS

    ctypedef void (*PartTask)(void* context, int part, int parts) noexcept nogil
    void run_parts(PartTask task, void* context, int parts)

cdef enum:
    # A thread takes about 50 microseconds to start, so it is given at least this many items.
    BODIES_PER_THREAD = 4000
    RAYS_PER_THREAD = 500
    SWEEPS_PER_THREAD = 500
    CONTACTS_PER_THREAD = 1000
    # A smaller job keeps the GIL, since getting it back can take longer than the job.
    BODIES_WORTH_RELEASE = 200
    RAYS_WORTH_RELEASE = 32
    SWEEPS_WORTH_RELEASE = 32


cdef inline int parts_for(Py_ssize_t items, int least_per_part, int threads) noexcept nogil:
    return <int>max(1, min(items // least_per_part, min(threads, <int>MAX_THREADS)))

cdef inline Py_ssize_t part_start(Py_ssize_t items, int part, int parts) noexcept nogil:
    """Part `part` takes the items from its start up to the start of the next."""
    return <Py_ssize_t>(<int64_t>items * part // parts)
