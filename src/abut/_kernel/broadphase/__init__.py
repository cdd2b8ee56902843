"""Keeping a store's trees true as its bodies change, and finding in them the bodies near a place.

Imports: base, shape, convex, tree, store.
"""
