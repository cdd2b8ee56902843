"""Many bodies at once: moving each among the blockers, pushing them apart, and testing many places for one.

Imports: base, bitmap, shape, midphase, overlap, penetration, store, broadphase, world, mover.
"""
