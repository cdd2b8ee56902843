"""A world's queries, each of which joins the broad phase to the exact tests.

Imports: base, shape, midphase, overlap, cast, penetration, tree, store, broadphase.
"""
