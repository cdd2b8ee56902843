"""Overlapping shapes: the minimum translation that parts them, and their contact.

Imports: base, bitmap, shape, convex, midphase, overlap, cast.
"""
