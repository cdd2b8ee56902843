"""Geometry under a pose, the convex pieces that it is made of, and the body that a collider holds.

Imports: base, bitmap.
"""
