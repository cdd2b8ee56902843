"""How a mask's pixels are stored, summarised and edited.

Imports: base.
"""
