"""Numbers in, numbers out: the compiled geometry, which holds no Python objects."""
