"""The traversal of two shapes' trees, which finds the pairs of pieces that a query must test.

Imports: base, bitmap, shape, convex.
"""
