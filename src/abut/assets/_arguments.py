"""Checks of the arguments that the loaders share."""

from __future__ import annotations

import os
import reprlib
from collections.abc import Collection, Iterable
from pathlib import Path
from typing import Any


def checked_path(path: str | os.PathLike[str]) -> Path:
    if not isinstance(path, (str, os.PathLike)):
        raise TypeError(f"path must be a string or a path, not {reprlib.repr(path)}")
    return Path(os.fsdecode(path))


def check_choice(argument: str, value: object, choices: Collection[str]) -> None:
    if not isinstance(value, str) or value not in choices:
        raise ValueError(f"{argument} must be one of {', '.join(map(repr, choices))}, not {reprlib.repr(value)}")


def checked_names(argument: str, value: object) -> set[str] | None:
    """One name or several. `None` stays, and stands for the default choice."""
    if value is None:
        return None
    names: list[Any] = list(value) if isinstance(value, Iterable) and not isinstance(value, str) else [value]
    if not all(isinstance(name, str) for name in names):
        raise TypeError(f"{argument} must be names of {argument}, not {reprlib.repr(value)}")
    return set(names)


def check_known(argument: str, names: set[str] | None, known: Iterable[str], file: Path) -> None:
    listed = list(dict.fromkeys(known))
    if names and (unknown := sorted(names.difference(listed))):
        raise ValueError(f"{argument} names {unknown[0]!r}, but the {argument} of {file} are {listed}")
