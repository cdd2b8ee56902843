cdef class ArrayResult:
    cdef Py_ssize_t _count
    cdef dict _columns

    cdef dict _layout(self)
    cdef void _allocate(self, Py_ssize_t count) except *
    cdef void* _column(self, str name) except NULL
    cdef object _array(self, str name)

cdef class Sweeps(ArrayResult):
    cdef dict _layout(self)

cdef bytes new_column(Py_ssize_t rows, Py_ssize_t row_size)
cdef bytes stored_column(object state, str name, object rows, Py_ssize_t row_size)
cdef object read_only_array(bytes column, Py_ssize_t rows, str code, Py_ssize_t width)
cdef Py_ssize_t row_size_of(str code, Py_ssize_t width) noexcept
