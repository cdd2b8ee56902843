"""Making a polygon ready for queries: checking its rings, cutting it into convex parts, and building their tree.

Imports: base, shape.
"""
