"""abut reads XML with lxml, whose sources name Cython as abut's do. A frozen game needs none of it."""

excludedimports = ["cython", "Cython"]
