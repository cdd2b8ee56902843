"""A float that is made before a call changes anything and filled in afterwards, since making one can fail."""

cdef extern from "Python.h":
    ctypedef struct PyFloatObject:
        double ob_fval

    object PyFloat_FromDouble(double value)


cdef inline object blank_float():
    return PyFloat_FromDouble(0)

cdef inline object fill_float(object blank, double value):
    """Nothing else may hold `blank` yet."""
    (<PyFloatObject*>blank).ob_fval = value
    return blank
