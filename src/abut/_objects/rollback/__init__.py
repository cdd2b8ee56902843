"""Saved states of a world, which share with each other whatever has not changed.

Imports: _kernel, _base, _shapes, _objects.
"""
