"""A world's bodies, and the bounding volume hierarchies that find those near a place.

Imports: base, bitmap, shape, convex.
"""
