"""What the loaders give back. Saved games hold these, so they pickle as `abut._stored` describes."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, fields
from typing import Any, TypeVar

from abut import Mask
from abut._stored import reduced

_Value = TypeVar("_Value")
_Reduced = tuple[Any, ...]


class FrozenMapping(Mapping[str, _Value]):
    """A read-only dictionary."""

    __slots__ = ("_items",)

    def __init__(self, items: Mapping[str, _Value]) -> None:
        self._items = dict(items)

    def __getitem__(self, name: str) -> _Value:
        return self._items[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._items)

    def __len__(self) -> int:
        return len(self._items)

    def __hash__(self) -> int:
        return hash(frozenset(self._items.items()))

    def __repr__(self) -> str:
        return repr(self._items)

    def __reduce__(self) -> _Reduced:
        return reduced(self, {"items": self._items})


@dataclass(frozen=True, slots=True)
class Frame:
    """One picture of an atlas.

    `mask` is untrimmed and upright; `origin` (the pivot) and `slices` are in its pixels. `duration` is in seconds.
    To draw the frame, cut `region` from the atlas's image, turn it a quarter turn anticlockwise if `rotated`,
    and put its top left corner at `offset`.
    """

    mask: Mask
    origin: tuple[float, float]
    slices: Mapping[str, tuple[int, int, int, int]]
    duration: float | None
    region: tuple[int, int, int, int]
    offset: tuple[int, int]
    rotated: bool

    def __reduce__(self) -> _Reduced:
        return reduced(self, {field.name: getattr(self, field.name) for field in fields(Frame)})


Frame.__module__ = "abut.assets"


class Atlas(FrozenMapping[Frame]):
    """Frames by name, in file order."""

    __slots__ = ("_animations",)

    def __init__(self, frames: Mapping[str, Frame], animations: Mapping[str, tuple[Frame, ...]]) -> None:
        super().__init__(frames)
        self._animations = FrozenMapping(animations)

    @property
    def animations(self) -> Mapping[str, tuple[Frame, ...]]:
        """Each tag's frames in playing order, for one loop."""
        return self._animations

    def __repr__(self) -> str:
        return f"<Atlas of {len(self)} frames, animations {list(self._animations)}>"

    def __reduce__(self) -> _Reduced:
        return reduced(self, {"frames": self._items, "animations": dict(self._animations)})


# Layer, name, type, gid, object id and properties: all that the cells of one kind of tile have in common.
Labels = tuple[str, str | None, str, int | None, int | None, Mapping[str, Any]]


class TiledData:
    """Where in a Tiled map a collider came from."""

    __slots__ = ("_cell", "_labels")

    def __init__(self, labels: Labels, cell: tuple[int, int] | None) -> None:
        self._labels = labels
        self._cell = cell

    @property
    def layer(self) -> str:
        """The name of the layer."""
        return self._labels[0]

    @property
    def name(self) -> str | None:
        """The name of the object, or else of the tile's collision object; `None` if there is neither."""
        return self._labels[1]

    @property
    def type(self) -> str:
        """The class of the object, or else of the tile's collision object, or else of the tile."""
        return self._labels[2]

    @property
    def cell(self) -> tuple[int, int] | None:
        """The column and row, on a tile layer."""
        return self._cell

    @property
    def gid(self) -> int | None:
        """The tile's global id, without its flip flags."""
        return self._labels[3]

    @property
    def object_id(self) -> int | None:
        """The object's id, on an object layer."""
        return self._labels[4]

    @property
    def properties(self) -> Mapping[str, Any]:
        """Custom properties: the layer's, overridden by the tile's, overridden by the object's."""
        return self._labels[5]

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, TiledData):
            return NotImplemented
        return self._cell == other._cell and self._labels == other._labels

    def __hash__(self) -> int:
        return hash((self._labels[:5], self._cell))

    def __repr__(self) -> str:
        names = ("layer", "name", "type", "cell", "gid", "object_id", "properties")
        return f"TiledData({', '.join(f'{name}={getattr(self, name)!r}' for name in names)})"

    def __reduce__(self) -> _Reduced:
        return reduced(self, {"labels": self._labels, "cell": self._cell})


_FORMAT_1_KINDS: dict[str, Callable[..., object]] = {
    "mapping": FrozenMapping,
    "frame": Frame,
    "atlas": Atlas,
    "tiled": TiledData,
}


def restore(version: int, kind: str, *values: object) -> object:
    """Pickles of format 1 name this function, so it stays where it is."""
    if version != 1 or kind not in _FORMAT_1_KINDS:
        raise ValueError(f"cannot open a pickled {kind!r} of format {version!r}: only format 1 has this form")
    return _FORMAT_1_KINDS[kind](*values)
