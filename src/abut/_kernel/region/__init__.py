"""The region that a shape covers: its outline, its islands, edits to it, and the area that it shares with another.

Imports: base, bitmap, shape, midphase, overlap, polygon.
"""
