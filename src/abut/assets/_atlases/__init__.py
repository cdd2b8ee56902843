"""Reads texture atlases: Aseprite and TexturePacker JSON, Starling and Kenney XML, and Aseprite's own files."""
