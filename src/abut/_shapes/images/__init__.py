"""Pixels from arrays, text, image files and the images of game libraries.

Imports: _kernel, _base.
"""
