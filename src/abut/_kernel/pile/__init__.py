"""Moving several bodies at once: all that a driver reaches by pushing or carrying, in one flat solve.

Imports: base, shape, convex, midphase, overlap, cast, penetration, store, broadphase, mover.
"""
