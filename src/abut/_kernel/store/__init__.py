"""A world's bodies, in order of id, their attachments, and where their last moves left them.

Imports: base, bitmap, shape, overlap, tree.
"""
