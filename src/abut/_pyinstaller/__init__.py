"""Tells PyInstaller, through an entry point, where abut's hook is."""

from pathlib import Path


def hook_folders() -> list[str]:
    return [str(Path(__file__).parent)]
