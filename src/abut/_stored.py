"""The form in which objects are pickled and copied.

Every pickle is a call of `restore` with a format number, the name of one of abut's classes, the caller's subclass
of it if there is one, and the arguments of its constructor (or of its `_restore`). A dict of plain state follows.
The classes that a large world has many of are stored as a row of values instead, which is several times as quick.
`restore` is the only private name in a pickle, so it stays where it is, and everything else may move.

What a subclass adds goes under "extras" in the state. If it has a `__getstate__`, that decides what is kept of its
own attributes. Abut's part of the state is always kept.
"""

from __future__ import annotations

import sys
from importlib import import_module
from types import MemberDescriptorType

from abut._base.optional_method import OptionalMethod

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any, TypeAlias

    Reduced: TypeAlias = tuple[Any, ...]
    State: TypeAlias = dict[str, Any]

FORMAT = 3

# The name that a pickle gives each class, and the module that defines it.
HOMES = {
    **dict.fromkeys(["Box", "Circle", "Capsule", "Polygon", "Mask"], "abut"),
    **dict.fromkeys(["Collider", "World", "Batch", "Character", "Contact", "Hit", "Move", "Event"], "abut"),
    **dict.fromkeys(["Pairs", "ContactPairs", "Sweeps", "Moves", "Rays"], "abut"),
    **dict.fromkeys(["FrozenMapping", "Frame", "Atlas", "TiledData", "LdtkData"], "abut.assets._results"),
}

# What makes an object from a row, by the row's name. The module that defines the class enters it.
ROW_READERS: dict[str, Callable[..., object]] = {}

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
    recipe = restore, (FORMAT, base.__name__, type(value), arguments)
    # A subclass with its own `__reduce__` and `__setstate__` handles the state itself, and expects a dict.
    if not has_own(type(value), "__getstate__") or (
        has_own_recipe(type(value)) and overrides(type(value), "__setstate__")
    ):
        return *recipe, {**(state or {}), "extras": extras_of(value)}
    own = value.__getstate__()  # type: ignore[attr-defined, unused-ignore]
    if overrides(type(value), "__setstate__"):
        return *recipe, TwoStates(value, {**(state or {}), "extras": {}}, own)
    if has_own(type(value), "__setstate__"):
        return *recipe, {**(state or {}), "extras": {}, "own": own}
    return *recipe, {**(state or {}), "extras": as_extras(value, own)}


def restore(version: int, base: Any, *values: Any) -> object:
    """`base` names a class, and `values` are its subclass and its arguments; or it names a row, and they are that."""
    if version not in range(1, FORMAT + 1):
        raise ValueError(f"this pickle has format {version!r}, and this release of abut reads formats 1 to {FORMAT}")
    if version >= 3 and base in ROW_READERS:
        return ROW_READERS[base](*values)
    kind, arguments = values
    if base == "TwoStates":
        return TwoStates(**arguments or {}).unpack()
    if version > 1:
        base = class_named(base)
    if issubclass(base, tuple):  # it cannot be filled in after it is made
        return base._rebuilt(**arguments or {})
    value = base.__new__(kind or base)
    if arguments is not None:
        getattr(base, "_restore", base.__init__)(value, **arguments)
    return value


class TwoStates:
    """The state of a subclass that has its own `__getstate__` and `__setstate__`, which may know nothing of abut's.

    Unpickling or deeply copying this gives the object abut's part, and leaves the subclass's for its `__setstate__`.
    """

    def __init__(self, value: Any, builtin: State, own: object) -> None:
        self.value, self.builtin, self.own = value, builtin, own

    def __reduce__(self) -> Reduced:
        return restore, (FORMAT, "TwoStates", None, vars(self))

    def unpack(self) -> object:
        if set_state := getattr(builtin_base(type(self.value)), "__setstate__", None):
            set_state(self.value, self.builtin)
        return {} if self.own is None else self.own


def find_shallow_copy(value: object, kind: type) -> Any:
    """Only classes with `TwoStates` have abut's `__copy__`, since `copy.copy` would hand that over unopened."""
    if not is_own(kind):
        return None
    if mixed_in := behind_builtin(kind, "__copy__"):
        return mixed_in.__get__(value, kind)
    if not (has_own(kind, "__getstate__") and overrides(kind, "__setstate__")) or has_own_recipe(kind):
        return None
    return copy_two_states if value is None else lambda: copy_two_states(value)


def copy_two_states(value: Any) -> object:
    rebuild, arguments, states = value.__reduce__()
    states.value = clone = rebuild(*arguments)
    clone.__setstate__(states.unpack())
    return clone


SHALLOW_COPY = OptionalMethod("__copy__", find_shallow_copy)


def is_own(kind: type) -> bool:
    """Whether the caller wrote this class."""
    return kind is not object and not kind.__module__.startswith("abut.")


def has_own(kind: type, method: str) -> bool:
    """Whether one of the caller's classes defines the method, wherever it stands among the bases."""
    return any(method in vars(base) for base in kind.__mro__ if is_own(base))


def has_own_recipe(kind: type) -> bool:
    return overrides(kind, "__reduce__") or overrides(kind, "__reduce_ex__")


def overrides(kind: type, method: str) -> bool:
    """Whether the method that Python finds first is the caller's."""
    return is_own(next((base for base in kind.__mro__ if method in vars(base)), object))


def behind_builtin(kind: type, method: str) -> Any:
    """The method of a mix-in that is listed after abut's class, and so is hidden by abut's own; or None."""
    later = kind.__mro__[max(place for place, base in enumerate(kind.__mro__[:-1]) if not is_own(base)) :]
    return next((vars(base)[method] for base in later if is_own(base) and method in vars(base)), None)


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


def default_state(value: object) -> Any:
    """What `super().__getstate__()` gives a subclass: a new dict of the attributes that it added, slots included."""
    mixed_in = behind_builtin(type(value), "__getstate__")
    return mixed_in(value) if mixed_in else extras_of(value)


def as_extras(value: object, own: Any) -> State:
    """A subclass's state in one of the forms that pickle sets by itself: None, a dict, or a dict and its slots."""
    parts = own if isinstance(own, tuple) and len(own) == 2 else (own,)
    if not all(part is None or isinstance(part, dict) for part in parts):
        raise TypeError(f"{type(value).__name__}.__getstate__ must give a dict, unless the class has a __setstate__")
    return {name: extra for part in parts for name, extra in (part or {}).items()}


def took_own_state(value: object, state: object, key: str) -> bool:
    """Takes a subclass's own state, which its `__setstate__` may pass up. Abut's has `key` and "extras"."""
    if isinstance(state, dict) and key in state and isinstance(state.get("extras"), dict):
        return False
    if not has_own(type(value), "__getstate__"):
        return False
    set_own_state(value, state)
    return True


def set_own_state(value: object, own: object) -> None:
    if mixed_in := behind_builtin(type(value), "__setstate__"):
        mixed_in(value, own)
    else:
        set_extras(value, as_extras(value, own))


def extras_copier(kind: type) -> Callable[[Any, Any], object]:
    """A function that gives a clone what a subclass added to the original."""
    if has_own(kind, "__getstate__"):
        set_state = kind.__setstate__ if overrides(kind, "__setstate__") else set_own_state  # type: ignore[attr-defined]
        return lambda original, clone: (own := original.__getstate__()) is None or set_state(clone, own)
    if slots_of(kind) or not kind.__dictoffset__:
        return lambda original, clone: set_extras(clone, extras_of(original))
    return lambda original, clone: vars(clone).update(vars(original))


def restore_extras(value: object, state: State) -> None:
    set_extras(value, field(state, "extras", dict, {}))
    if state.get("own") is not None:
        set_own_state(value, state["own"])


def set_extras(value: object, extras: State) -> None:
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
