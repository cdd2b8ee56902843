"""Vectors, tolerances, trigonometry, growing arrays, vector instructions and threads.

Imports: nothing.
"""
