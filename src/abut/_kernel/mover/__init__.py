"""Moving a body among a world's blockers: sliding, and a character's slopes, steps and platforms.

Imports: base, shape, convex, midphase, overlap, cast, penetration, tree, store, broadphase, world.
"""
