"""Questions about two shapes that stand still: their kind, their distance and the faces that touch.

Imports: base, bitmap, shape, convex, midphase.
"""
