"""A move or a turn that shoves bodies out of its way.

Imports: base, shape, overlap, cast, store, broadphase, mover, pile, character.
"""
