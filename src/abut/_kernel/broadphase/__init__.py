"""Keeping a store's trees true as its bodies change, and finding in them the bodies near a place.

Imports: base, bitmap, shape, convex, tree, store.
"""
