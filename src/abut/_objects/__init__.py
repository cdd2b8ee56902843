"""The objects that a game holds: colliders, worlds, batches, characters and results.

Imports: _kernel, _base, _stored, _shapes.
"""
