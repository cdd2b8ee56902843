"""Bounding volume hierarchies: 8-wide trees of boxes, how they are built, and how they are walked.

Imports: base, shape.
"""
