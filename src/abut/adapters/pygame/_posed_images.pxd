from abut._kernel.base.vec cimport Aabb, Vec
from abut._kernel.shape.posed_shape cimport Pose
from abut._shapes.images.planes cimport BytePlane

cdef struct Run:
    # Pixels that are side by side in a row.
    Py_ssize_t start
    Py_ssize_t stop

cdef struct Sampling:
    # The pixel (x, y) of an area shows the image's point `first + x * across + y * down`.
    Vec first
    Vec across
    Vec down

cdef Aabb bounds_of_image(Pose* pose, Vec size) noexcept
cdef Sampling sampling_from(Pose* pose, Vec center) noexcept
cdef void blit_resampled(object surface, object area, object image, Sampling sampling) except *
cdef object blank_like(object image, object size)
cdef BytePlane pixels_in(object surface, object area)
cdef Run run_on_image(Vec size, Vec start, Vec step, Py_ssize_t width) noexcept
cdef bint is_on_image(Vec size, Vec place) noexcept
cdef void resample_run(BytePlane source, unsigned char* row, Run run, Vec start, Vec step) noexcept
cdef void copy_missed(BytePlane pixels, Run* runs, unsigned char* saved, bint is_saving) noexcept
