"""Exact 2D collision for games."""
