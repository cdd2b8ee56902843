"""What can be seen from a point: the nearest wall in each direction, and the outline that those walls make.

Imports: base, shape, convex, midphase, overlap, polygon, tree, store, broadphase.
"""
