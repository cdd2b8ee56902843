"""The form in which objects are pickled and copied.

Every pickle is a call of `restore` with a format number, the name of one of abut's classes, the caller's subclass
of it if there is one, and the arguments of its constructor (or of its `_restore`). A dict of plain state follows.
`restore` is the only private name in a pickle, so it stays where it is, and everything else may move.
"""

from __future__ import annotations

import sys
from importlib import import_module
from types import MemberDescriptorType

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, TypeAlias

    Reduced: TypeAlias = tuple[Any, ...]
    State: TypeAlias = dict[str, Any]

FORMAT = 2

# The name that a pickle gives each class, and the module that defines it.
HOMES = {
    **dict.fromkeys(["Box", "Circle", "Capsule", "Polygon", "Mask"], "abut"),
    **dict.fromkeys(["Collider", "World", "Batch", "Character", "Contact", "Hit", "Move", "Event"], "abut"),
    "Pairs": "abut._objects.pairs",
    "Sweeps": "abut._objects.array_results",
    **dict.fromkeys(["FrozenMapping", "Frame", "Atlas", "TiledData", "LdtkData"], "abut.assets._results"),
}

# Format 1 held the classes themselves, which pickle finds by the modules that they were in at the time.
FORMAT_1_MODULES = {
    "abut._batch": "abut",
    "abut._character": "abut",
    "abut._collider": "abut",
    "abut._pairs": "abut._objects.pairs",
    "abut._results": "abut",
    "abut._world": "abut",
}


def alias_format_1_modules() -> None:
    for old, new in FORMAT_1_MODULES.items():
        sys.modules[old] = sys.modules[new]


def builtin_base(kind: type) -> type:
    """The class of abut's own that `kind` is, or derives from."""
    for base in kind.__mro__:
        if base.__name__ in HOMES and base.__module__.startswith("abut."):
            return base
    raise TypeError(f"a {kind.__name__} cannot be pickled")


def reduced(value: object, arguments: State | None, state: State | None = None) -> Reduced:
    """What `__reduce__` returns. Whatever may refer back to `value` goes in `state`, never in `arguments`."""
    base = builtin_base(type(value))
    if type(value) is base:
        return restore, (FORMAT, base.__name__, None, arguments), state or None
    return restore, (FORMAT, base.__name__, type(value), arguments), {**(state or {}), "extras": extras_of(value)}


def restore(version: int, base: Any, kind: type | None, arguments: State | None) -> object:
    if version not in (1, FORMAT):
        raise ValueError(f"this pickle has format {version!r}, and this release of abut reads formats 1 to {FORMAT}")
    if version > 1:
        base = class_named(base)
    value = base.__new__(kind or base)
    if arguments is not None:
        getattr(base, "_restore", base.__init__)(value, **arguments)
    return value


def class_named(name: str) -> Any:
    if name not in HOMES:
        raise ValueError(f"this pickle holds a {name!r}, which this release of abut does not have")
    return getattr(sys.modules.get(HOMES[name]) or import_module(HOMES[name]), name)


def slots_of(kind: type) -> list[str]:
    """The slots that a class and its bases declare, with private names as Python mangles them."""
    declaring = [vars(base) for base in kind.__mro__ if "__slots__" in vars(base)]
    return [name for members in declaring for name in members if isinstance(members[name], MemberDescriptorType)]


def extras_of(value: object) -> State:
    """The attributes that a subclass added."""
    slots = {name: getattr(value, name) for name in slots_of(type(value)) if hasattr(value, name)}
    return {**getattr(value, "__dict__", {}), **slots}


def restore_extras(value: object, state: State) -> None:
    extras = field(state, "extras", dict, {})
    slots = slots_of(type(value)) if extras else []
    for name, extra in extras.items():
        if hasattr(value, "__dict__") and name not in slots:
            vars(value)[name] = extra
        else:
            setattr(value, name, extra)


def field(state: object, name: str, kind: type, default: object = None) -> Any:
    """One entry of a stored state, which may have been damaged."""
    if not isinstance(state, dict):
        raise TypeError(f"state must be a dict, not {type(state).__name__}")
    value = state.get(name, default)
    if not isinstance(value, kind):
        raise ValueError(f"state[{name!r}] must be of type {kind.__name__}, not {type(value).__name__}")
    return value
