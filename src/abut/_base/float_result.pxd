"""A float that a kernel job asks for before it changes anything, since making one can fail."""

cdef extern from "Python.h":
    void* PyFloat_FromDouble(double value)
    void PyErr_Clear()
    void Py_DECREF(object value)


cdef inline void* new_float(double value) noexcept with gil:
    """A new reference, or NULL. Making a float runs no caller's code."""
    cdef void* made = PyFloat_FromDouble(value)
    if made == NULL:
        PyErr_Clear()
    return made

cdef inline object take_float(void* made):
    """Takes over the reference that `new_float` gave."""
    result = <object>made
    Py_DECREF(result)
    return result
