"""Questions about a shape or a ray in motion: the first hit along a path or through a turn.

Imports: base, bitmap, shape, convex, midphase, overlap.
"""
