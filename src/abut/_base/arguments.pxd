from libc.stdint cimport uint64_t

from abut._kernel.base.vec cimport Vec

cdef str shown(object value)
cdef double read_number(object value, str name) except? -1
cdef double read_coordinate(object value, str name) except? -1
cdef double read_size(object value, str name) except? -1
cdef double read_reach(object value, str name) except? -1
cdef Vec read_point(object value, str name) except *
cdef Vec read_direction(object value, str name) except *
cdef object read_whole(object value, str name)
cdef uint64_t read_layers(object value, str name) except? 0
cdef bint read_flag(object value, str name) except -1
cdef list read_list(object value, str name, str wanted)
cdef tuple point_tuple(Vec point)

cdef object read_array(object value, str name, Py_ssize_t rows, bint of_points, double limit)
cdef object read_flags(object value, str name, Py_ssize_t rows)
cdef void* data_of(object array) except? NULL

cdef double as_double(object value, object whole, str name, str wanted) except? -1
cdef double converted_to_double(object value, object whole, str name, str wanted) except? -1
cdef object as_array(object value, str name, str kinds, Py_ssize_t rows, bint of_points)
