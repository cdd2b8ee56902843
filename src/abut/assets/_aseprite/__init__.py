"""Reads and draws the files of the Aseprite editor."""
