"""Names from the interpreter that Cython's Python syntax cannot reach."""

ctypedef Py_buffer BufferView
