# cython: annotation_typing=False
"""A method that only some subclasses have."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any


class OptionalMethod:
    """`find(instance or None, class)` gives the method, or None if that class is to lack it.

    It is compiled because CPython may lose an exception that leaves a Python function while memory is short.
    """

    _name: str
    _find: Callable[[Any, type], Any]

    def __init__(self, name: str, find: Callable[[Any, type], Any]) -> None:
        self._name, self._find = name, find

    def __get__(self, value: object, kind: type) -> Any:
        method = self._find(value, kind)
        if method is None:
            raise AttributeError(self._name)
        return method
