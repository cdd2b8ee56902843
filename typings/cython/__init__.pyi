# The part of Cython's Python syntax that abut uses, as mypy should see it.
import builtins
from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import Annotated, Any, Protocol, TypeAlias, TypeVar, overload

from typing_extensions import Self

_T = TypeVar("_T")
_S = TypeVar("_S", bound=Struct)

int: TypeAlias = builtins.int
char: TypeAlias = builtins.int
uchar: TypeAlias = builtins.int
uint: TypeAlias = builtins.int
size_t: TypeAlias = builtins.int
Py_ssize_t: TypeAlias = builtins.int
bint: TypeAlias = bool
float: TypeAlias = builtins.float
double: TypeAlias = builtins.float

class Struct:
    """A struct, a pointer to it and an array of it have the same fields in Cython, so they are one type here."""

    def __getitem__(self, index: builtins.int) -> Self: ...
    def __setitem__(self, index: builtins.int, value: Self) -> None: ...

class Array(Protocol[_T]):
    """A pointer to numbers, or to pointers."""

    def __getitem__(self, index: builtins.int) -> _T: ...
    def __setitem__(self, index: builtins.int, value: _T) -> None: ...

pointer: TypeAlias = Annotated[_T, "pointer"]
p_void: TypeAlias = Any
p_const_void: TypeAlias = Any
pp_void: TypeAlias = Any
p_int: TypeAlias = Array[builtins.int]
p_uchar: TypeAlias = Array[builtins.int]
p_double: TypeAlias = Array[builtins.float]

NULL: Any
nogil: AbstractContextManager[None]

@overload
def address(value: _S) -> _S: ...
@overload
def address(value: builtins.int) -> Array[builtins.int]: ...
@overload
def address(value: builtins.float) -> Array[builtins.float]: ...
def cast(kind: Callable[..., _T], value: object) -> _T: ...
def declare(kind: Callable[..., _T], value: object = ...) -> _T: ...
def sizeof(kind: object) -> builtins.int: ...
def cclass(kind: _T) -> _T: ...
def final(method: _T) -> _T: ...
def no_gc_clear(kind: _T) -> _T: ...
def trashcan(enabled: bool) -> Callable[[_T], _T]: ...
def annotation_typing(enabled: bool) -> Callable[[_T], _T]: ...
def binding(enabled: bool) -> AbstractContextManager[None]: ...
