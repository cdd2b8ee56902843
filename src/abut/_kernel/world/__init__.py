"""A world's queries, each of which joins the broad phase to the exact tests.

Imports: base, shape, convex, midphase, overlap, cast, penetration, broadphase.
"""
