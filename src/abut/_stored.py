"""The form in which objects are pickled and copied.

Every pickle is a call of `restore` with a format number and the arguments of the class's constructor (or of its
`_restore`), followed by a dict of plain state.
Old pickles name this function and the classes by their modules, so those names stay.
"""

from __future__ import annotations

import copyreg

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, TypeAlias

    Reduced: TypeAlias = tuple[Any, ...]
    State: TypeAlias = dict[str, Any]

FORMAT = 1


def reduced(value: object, base: type, arguments: State | None, state: State | None = None) -> Reduced:
    """What `__reduce__` returns. Whatever may refer back to `value` goes in `state`, never in `arguments`."""
    state = state or {}
    if type(value) is not base:
        state["extras"] = extras_of(value)
    return restore, (FORMAT, base, type(value), arguments), state or None


def restore(version: int, base: Any, kind: type, arguments: State | None) -> object:
    if version != FORMAT:
        raise ValueError(f"this pickle has format {version!r}, and this release of abut reads format {FORMAT}")
    value = base.__new__(kind)
    if arguments is not None:
        getattr(base, "_restore", base.__init__)(value, **arguments)
    return value


def extras_of(value: object) -> State:
    """The attributes that a subclass added."""
    slots = copyreg._slotnames(type(value))  # type: ignore[attr-defined]
    return {**getattr(value, "__dict__", {}), **{name: getattr(value, name) for name in slots if hasattr(value, name)}}


def restore_extras(value: object, state: State) -> None:
    for name, extra in field(state, "extras", dict, {}).items():
        if hasattr(value, "__dict__") and name not in copyreg._slotnames(type(value)):  # type: ignore[attr-defined]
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
