"""A platformer character's rules: riding, being pushed and crushed, steps, and what it stands on.

Imports: base, shape, convex, midphase, overlap, cast, penetration, store, broadphase, mover, pile.
"""
