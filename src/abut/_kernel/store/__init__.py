"""A world's bodies, in order of id, and their attachments.

Imports: base, bitmap, shape, tree.
"""
