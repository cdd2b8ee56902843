"""What the loaders give back. Saved games hold these, so they pickle as `abut._stored` describes."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, fields
from typing import Any, ClassVar, TypeVar, cast

from abut import AssetError, Mask, _stored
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

    def __post_init__(self) -> None:
        if isinstance(self.slices, str):
            object.__setattr__(self, "__class__", _FrameInDoubt)

    def __reduce__(self) -> _Reduced:
        return reduced(self, _stored_fields(self))


Frame.__module__ = "abut.assets"


class _FrameInDoubt(Frame):
    """In place of its slices, and of its origin if a slice gives that, it holds the reason why they are not known."""

    __slots__ = ()

    def __getattribute__(self, name: str) -> object:
        value = object.__getattribute__(self, name)
        if name in ("origin", "slices") and isinstance(value, str):
            raise AssetError(value)
        return value

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Frame) and _stored_fields(self) == _stored_fields(other)

    def __hash__(self) -> int:
        return hash(tuple(_stored_fields(self).values()))

    def __repr__(self) -> str:
        return f"<Frame of {self.mask!r}, whose slices cannot be placed>"

    def __reduce__(self) -> _Reduced:
        return _stored.restore, (_stored.FORMAT, "Frame", None, _stored_fields(self))


def _stored_fields(frame: Frame) -> dict[str, Any]:
    return {field.name: object.__getattribute__(frame, field.name) for field in fields(Frame)}


class Atlas(FrozenMapping[Frame]):
    """What `load_atlas` gives: a read-only mapping of name to `Frame`, in file order."""

    __slots__ = ("_animations",)

    def __init__(self, frames: Mapping[str, Frame], animations: Mapping[str, tuple[Frame, ...]] | str) -> None:
        """`animations` may be the reason why they are not known."""
        super().__init__(frames)
        self._animations = animations if isinstance(animations, str) else FrozenMapping(animations)

    @property
    def animations(self) -> Mapping[str, tuple[Frame, ...]]:
        """Each tag's frames in playing order, for one loop. Raises `AssetError` if the file does not tell them."""
        if isinstance(self._animations, str):
            raise AssetError(self._animations)
        return self._animations

    def __repr__(self) -> str:
        played = "that cannot be placed" if isinstance(self._animations, str) else list(self._animations)
        return f"<Atlas of {len(self)} frames, animations {played}>"

    def __reduce__(self) -> _Reduced:
        animations = self._animations if isinstance(self._animations, str) else dict(self._animations)
        return reduced(self, {"frames": self._items, "animations": animations})


# The fields that all the cells of one kind share, by name. One dictionary serves them all, in a pickle too.
Labels = Mapping[str, Any]
Cell = tuple[int, int]


class _MapData:
    """Where in a map a collider came from."""

    __slots__ = ("_cell", "_labels")
    _FIELDS: ClassVar[tuple[str, ...]]

    def __init__(self, labels: Labels, cell: Cell | None) -> None:
        self._labels = labels
        self._cell = cell

    @property
    def layer(self) -> str:
        """The name of the layer."""
        return cast(str, self._labels["layer"])

    @property
    def type(self) -> str:
        """The class or identifier of what stands there; empty if it has none."""
        return cast(str, self._labels["type"])

    @property
    def cell(self) -> Cell | None:
        """The column and row, on a layer of cells."""
        return self._cell

    @property
    def properties(self) -> Mapping[str, Any]:
        """The custom properties or fields."""
        return cast("Mapping[str, Any]", self._labels["properties"])

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, _MapData):
            return NotImplemented
        return self._cell == other._cell and self._labels == other._labels

    def __hash__(self) -> int:
        return hash(tuple(getattr(self, name) for name in self._FIELDS if name != "properties"))

    def __repr__(self) -> str:
        return f"{type(self).__name__}({', '.join(f'{name}={getattr(self, name)!r}' for name in self._FIELDS)})"

    def __reduce__(self) -> _Reduced:
        return reduced(self, {"labels": self._labels, "cell": self._cell})


class TiledData(_MapData):
    """The `data` of a collider from `load_tiled`: where in the map it came from. It is read-only."""

    __slots__ = ()
    _FIELDS = ("layer", "name", "type", "cell", "gid", "object_id", "properties", "visible", "layer_type")

    @property
    def name(self) -> str | None:
        """The name of the object, or else of the tile's collision object; `None` if there is neither."""
        return cast("str | None", self._labels["name"])

    @property
    def gid(self) -> int | None:
        """The tile's global id, without its flip flags."""
        return cast("int | None", self._labels["gid"])

    @property
    def object_id(self) -> int | None:
        """The object's id, on an object layer."""
        return cast("int | None", self._labels["object_id"])

    @property
    def visible(self) -> bool:
        """False if the editor hides the object, its layer or a group around that."""
        return cast(bool, self._labels["visible"])

    @property
    def layer_type(self) -> str:
        """The class of the layer."""
        return cast(str, self._labels["layer_type"])


class LdtkData(_MapData):
    """The `data` of a collider from `load_ldtk`: where in the project it came from. It is read-only."""

    __slots__ = ()
    _FIELDS = ("level", "layer", "type", "cell", "value", "object_id", "properties")

    @property
    def level(self) -> str:
        """The identifier of the level."""
        return cast(str, self._labels["level"])

    @property
    def value(self) -> int | None:
        """The value of an IntGrid cell."""
        return cast("int | None", self._labels["value"])

    @property
    def object_id(self) -> str | None:
        """The iid of an entity."""
        return cast("str | None", self._labels["object_id"])


def _format_1_tiled_data(labels: tuple[object, ...], cell: Cell | None) -> TiledData:
    named = dict(zip(("layer", "name", "type", "gid", "object_id", "properties"), labels, strict=True))
    return TiledData(named | {"visible": True, "layer_type": ""}, cell)


_FORMAT_1_KINDS: dict[str, Callable[..., object]] = {
    "mapping": FrozenMapping,
    "frame": Frame,
    "atlas": Atlas,
    "tiled": _format_1_tiled_data,
}


def restore(version: int, kind: str, *values: object) -> object:
    """Pickles of format 1 name this function, so it stays where it is."""
    if version != 1 or kind not in _FORMAT_1_KINDS:
        raise ValueError(f"cannot open a pickled {kind!r} of format {version!r}: only format 1 has this form")
    return _FORMAT_1_KINDS[kind](*values)
