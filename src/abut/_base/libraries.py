"""NumPy, Pillow, shapely and lxml, which a frozen game may leave out. A call that needs one asks for it here first."""

from __future__ import annotations

import sys

_NAMES = {"numpy": "NumPy", "PIL": "Pillow", "shapely": "shapely", "lxml": "lxml"}


def require(*modules: str) -> None:
    """Imports each of "numpy", "PIL", "shapely" and "lxml" that is given, or raises an error that names it."""
    for module in modules:
        if sys.modules.get(module) is None and not is_available(module):
            name = _NAMES[module]
            raise ModuleNotFoundError(
                f"this part of abut needs {name}, which is missing: pip install {name.lower()}, "
                f"and do not exclude {module} from a frozen game",
                name=module,
            )


def is_available(module: str) -> bool:
    """A library that is there but fails to load raises its own error."""
    try:
        __import__(module)
    except ModuleNotFoundError as error:
        if error.name != module:
            raise
        return False
    return True
