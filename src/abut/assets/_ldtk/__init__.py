"""Reads the projects of the LDtk editor."""
