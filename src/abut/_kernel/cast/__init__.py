"""Questions about a shape or a ray in motion: the first hit along a path or through a turn.

Imports: base, shape, convex, midphase, overlap.
"""
