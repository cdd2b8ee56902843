"""Rings of points: checking them, cutting them into convex parts, and tracing them from pixels.

Imports: _kernel, _base.
"""
