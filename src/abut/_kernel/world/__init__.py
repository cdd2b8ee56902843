"""A world's queries, each of which joins the broad phase to the exact tests.

Imports: base, shape, overlap, cast, penetration, tree, store, broadphase.
"""
