"""Exact questions about two convex pieces: their gap, their time of impact, and where they meet.

Imports: base, shape.
"""
