"""The shape classes.

Imports: _kernel, _base, _stored.
"""
