# cython: annotation_typing=False
"""Masks: shapes made of pixels."""

from __future__ import annotations

import sys
from collections.abc import Iterable

import cython
from cython import NULL, address, cast, declare, pointer
from cython.cimports.abut._base.arguments import data_of, read_flag, read_size, read_whole, shown
from cython.cimports.abut._base.cpython_types import BufferView
from cython.cimports.abut._kernel.bitmap.bitmap import (
    MAX_SIDE,
    AlphaView,
    bitmap_bytes,
    bitmap_close,
    bitmap_copy,
    bitmap_load,
    bitmap_open,
    bitmap_read,
    paint_run,
    refresh_pyramid,
)
from cython.cimports.abut._kernel.bitmap.layout import Bitmap, PixelRect, is_empty, is_solid, rect_aabb, rect_area
from cython.cimports.abut._kernel.region.anchors import Anchors
from cython.cimports.abut._kernel.region.edits import draw_rect, finish_drawing, paste_bitmap, subtract_bitmap
from cython.cimports.abut._kernel.region.islands import (
    Flood,
    Island,
    draw_island,
    find_islands,
    flood_close,
    flood_open,
)
from cython.cimports.abut._kernel.region.rasterize import paint_brush
from cython.cimports.abut._kernel.shape.posed_shape import PIXELS, Geometry, PosedShape
from cython.cimports.abut._kernel.store.body_store import bitmap_is_busy
from cython.cimports.abut._shapes.images.planes import packed_rows
from cython.cimports.cpython.buffer import PyBUF_STRIDES, PyBuffer_Release, PyObject_GetBuffer
from cython.cimports.cpython.ref import Py_INCREF
from cython.cimports.cpython.tuple import PyTuple_New, PyTuple_SET_ITEM

from abut._base.libraries import require
from abut._shapes.polygon import Polygon
from abut._stored import extras_copier, reduced

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Literal

    from typing_extensions import Self

    from abut._hints import Flags, Point
    from abut._shapes.images.pixel_checks import Region
    from abut._shapes.shape import Shape
    from abut._stored import Reduced


readers: Any = None
pixel_numbers: list[int] = []  # 0, 1, 2 and so on, up to the longest side of any mask that has been edited


def pixel_readers() -> Any:
    """The module that reads arrays and images. It is imported when first needed, so that `import abut` stays quick."""
    global readers
    if readers is None:
        from abut._shapes.images import sources

        readers = sources
    return readers


class Mask(Shape):
    """Mask(array)\n--\n
    Solid pixels, each the closed unit square at its column and row. `mask[x, y]` reads or writes one.

    Args:
        array: A 2-D array or nested lists, `[row][column]`, true where solid; or a `pygame.Mask`. It is copied.

    Raises ValueError if it is not 2-D, or has over 65,535 pixels a side or 2^30 in all.

    >>> mask = Mask([[0, 1, 1], [0, 0, 1]])
    >>> mask, mask[2, 0]
    (<Mask 3x2, 3 solid>, True)
    """

    _bitmap: Bitmap
    _history: object  # None until a world that uses it is saved; it owns the log at `_bitmap.history`

    def __cinit__(self, *arguments: object, **keywords: object) -> None:
        if len(arguments) > 1 and type(self) is Mask:
            from abut._shapes.mistakes import several_for_mask

            raise several_for_mask(arguments)

    def __init__(self, array: object) -> None:
        self._load(pixel_readers().solid_plane(array), 0)

    @classmethod
    def from_image(
        cls,
        source: object,
        threshold: float | None = None,
        *,
        colorkey: Iterable[int] | None = None,
        region: Iterable[int] | None = None,
        solid: Literal["alpha", "dark", "light"] = "alpha",
    ) -> Self:
        """A mask of an image's opaque pixels, or of its dark or light ones.

        Args:
            source: A path, binary file, Pillow image, pygame Surface, pyglet image, arcade Texture or (height, width,
                4) array.
            threshold: From 0 to 255. Unless given, it is 20 for alpha and 127 for grey.
            colorkey: The (red, green, blue) of pixels that are clear.
            region: The (x, y, width, height) to take.
            solid: With "alpha", a pixel is solid if its alpha is above the threshold. With "dark" its grey level must
                be at most the threshold, and with "light" above it; an alpha of 20 or less then stays clear.

        Raises FileNotFoundError for a missing file, `AssetError` for one that is no image, TypeError for any other kind
        of source, and ValueError for a region that is not within the image.

        >>> Mask.from_image("knight.png", region=(0, 0, 16, 16)).width
        16
        """
        mask = Mask.__new__(cls)
        level: Any = pixel_readers().CLEAR_ALPHA if threshold is None else threshold
        plain = colorkey is None and region is None and type(level) is int and 0 <= level <= 255
        by_alpha = type(solid) is str and solid == "alpha"
        if plain and by_alpha and type(source) is getattr(sys.modules.get("pygame.surface"), "Surface", None):
            # The general checks would add a third to the time of a sprite.
            plane = pixel_readers().surface_alpha(source, None, None)
        else:
            plane, level = pixel_readers().read_alpha(source, threshold, colorkey, region, solid)
        cast(Mask, mask)._load(plane, level)
        return mask

    @classmethod
    def from_text(cls, text: str, *, solid: str | None = None) -> Self:
        """A mask that is drawn in text.

        Args:
            text: `#` is solid and `.` is clear. Rows are split by `/` or new lines.
            solid: The characters that are solid, for a level in which all others are clear. Spaces and blank lines then
                count, short rows end in clear pixels, and `/` splits only a text of one line. If the text begins with a
                line break, its common indentation and the lines of its quotes are left out.

        Without `solid`, raises ValueError for any other character, or rows of different lengths.

        >>> Mask.from_text("#.#/###"), Mask.from_text("X P/XXXX", solid="X")
        (<Mask 3x2, 5 solid>, <Mask 4x2, 5 solid>)
        """
        mask = Mask.__new__(cls)
        cast(Mask, mask)._load(pixel_readers().text_plane(text, solid), 0)
        return mask

    def _load(self, plane: object, threshold: int) -> None:
        """The plane is 2-D, of bytes, and within the limits on size."""
        view = declare(BufferView)
        PyObject_GetBuffer(plane, address(view), PyBUF_STRIDES)
        try:
            self._require_unmade()
            if not bitmap_open(address(self._bitmap), cast(cython.int, view.shape[1]), cast(cython.int, view.shape[0])):
                raise MemoryError
            values = AlphaView(cast(cython.p_uchar, view.buf), view.strides[0], view.strides[1])
            bitmap_load(address(self._bitmap), values, threshold)
            self._adopt_bitmap()
        finally:
            PyBuffer_Release(address(view))

    @classmethod
    def blank(cls, width: int, height: int, *, solid: bool = False) -> Self:
        """A mask that is all clear, or all solid.

        Args:
            width, height: Whole numbers of pixels.
            solid: Whether every pixel is solid.

        Raises ValueError for a side that is not from 0 to 65,535, or for over 2^30 pixels.
        """
        from abut._shapes.images.pixel_checks import check_size

        columns, rows = read_length(width, "width"), read_length(height, "height")
        check_size("width and height: the mask", columns, rows)
        drawn = PixelRect(0, 0, columns, rows) if read_flag(solid, "solid") else PixelRect(0, 0, 0, 0)
        mask = unfinished_mask(cls, columns, rows)
        draw_rect(address(mask._bitmap), drawn)
        finish_drawing(address(mask._bitmap), rect_area(drawn))
        mask._adopt_bitmap()
        return mask  # type: ignore[return-value]

    def _adopt_bitmap(self) -> None:
        frame = rect_aabb(PixelRect(0, 0, self._bitmap.width, self._bitmap.height))
        self._geometry = Geometry(PIXELS, 0, frame, 0, NULL, NULL, address(self._bitmap))
        self._made = True

    def __dealloc__(self) -> None:
        bitmap_close(address(self._bitmap))

    @property
    def width(self) -> int:
        self._require_made()
        return self._bitmap.width

    @property
    def height(self) -> int:
        self._require_made()
        return self._bitmap.height

    @property
    def count(self) -> int:
        """The number of solid pixels."""
        self._require_made()
        return self._bitmap.count

    @property
    def nbytes(self) -> int:
        """All the memory that it holds."""
        return self.__sizeof__()

    def __sizeof__(self) -> int:
        self._require_made()
        return type(self).__basicsize__ + bitmap_bytes(address(self._bitmap))

    def to_array(self, region: Iterable[int] | None = None) -> Flags:
        """A new array of booleans, `[row][column]`.

        Args:
            region: The (x, y, width, height) to read. The default is the whole frame.

        Raises ValueError if the region is not within the frame.
        """
        require("numpy")
        import numpy as np

        from abut._shapes.images.pixel_checks import region_within

        self._require_made()
        x, y, width, height = region_within(region, self._bitmap.width, self._bitmap.height)
        array = np.empty((height, width), bool)
        bitmap_read(address(self._bitmap), PixelRect(x, y, x + width, y + height), cast(cython.p_uchar, data_of(array)))
        return array

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Any:
        if copy is False:
            raise ValueError("copy cannot be False: a mask holds bits, so an array of it is always a copy")
        array = self.to_array()
        return array if dtype is None else array.astype(dtype, copy=False)

    def copy(self) -> Self:
        """A mask with its own pixels."""
        self._require_made()
        clone = self._pixel_copy(type(self))
        if type(self) is not Mask:
            extras_copier(type(self))(self, clone)
        return clone  # type: ignore[return-value]

    def _pixel_copy(self, kind: type[Mask]) -> Mask:
        clone = unmade_mask(kind)
        if not bitmap_copy(address(clone._bitmap), address(self._bitmap)):
            raise MemoryError
        clone._adopt_bitmap()
        return clone

    def __getitem__(self, key: tuple[int, int]) -> bool:
        pixel = self._pixel(key)
        return is_solid(address(self._bitmap), pixel.left, pixel.top)

    def __setitem__(self, key: tuple[int, int], value: object) -> None:
        solid = read_flag(value, "value")
        pixel = self._pixel(key)
        self._require_idle()
        refresh_pyramid(address(self._bitmap), paint_run(address(self._bitmap), pixel, solid))

    def _pixel(self, key: Any) -> PixelRect:
        self._require_made()
        try:
            x, y = key
        except (TypeError, ValueError):
            raise TypeError(f"a mask's index must be (x, y), not {shown(key)}") from None
        x, y = read_whole(x, "x"), read_whole(y, "y")
        if not (0 <= x < self._bitmap.width and 0 <= y < self._bitmap.height):
            raise IndexError(f"pixel {shown(key)} is outside the {self._bitmap.width} x {self._bitmap.height} mask")
        return PixelRect(x, y, x + 1, y + 1)

    def _require_idle(self) -> None:
        if bitmap_is_busy(address(self._bitmap)):
            raise RuntimeError("the mask is in use by a world on another thread")

    def _prepare_edit(self) -> None:
        """Afterwards `report_change` needs no memory. It runs no caller's code."""
        self._require_idle()
        while len(pixel_numbers) <= max(self._bitmap.width, self._bitmap.height):
            pixel_numbers.append(len(pixel_numbers))

    def _paint(self, posed: pointer[PosedShape], brush: pointer[PosedShape], solid: bool) -> PixelRect:
        """`posed` is this mask under a pose. Gives the box round what changed."""
        self._prepare_edit()
        changed = declare(PixelRect)
        if not paint_brush(posed, brush, solid, address(changed)):
            raise MemoryError
        return changed

    def paste(self, source: object, at: Iterable[int] = (0, 0)) -> Region | None:
        """Overwrites pixels, clear ones too. Gives the (x, y, width, height) that changed, or None.

        Args:
            source: A mask, or anything that `Mask` takes. It is clipped to the frame.
            at: The pixel that its top left corner goes to.

        Raises TypeError or ValueError for a source that makes no mask, or an `at` that is not two whole numbers.

        >>> Mask.blank(8, 8).paste([[1, 1, 1]], (6, 2))
        (6, 2, 2, 1)
        """
        from abut._shapes.images.pixel_checks import whole_numbers

        self._require_made()
        x, y = whole_numbers("at", at, "(x, y)", (2,))
        other = read_source(source)
        if other is self:
            other = self._pixel_copy(Mask)
        report = blank_report()
        self._prepare_edit()
        return report_change(report, paste_bitmap(address(self._bitmap), address(other._bitmap), x, y))

    def islands(self) -> list[tuple[Mask, tuple[int, int]]]:
        """(mask, (x, y)) for each set of pixels joined by their sides, cropped, largest first.

        >>> Mask.from_text("#.##").islands()
        [(<Mask 2x1, 2 solid>, (2, 0)), (<Mask 1x1, 1 solid>, (0, 0))]
        """
        self._require_made()
        return self._islands(self._bitmap.content, self._bitmap.count, False, NULL)

    def _islands(
        self, region: PixelRect, max_area: int, spare_largest: bool, anchors: pointer[Anchors]
    ) -> list[tuple[Mask, tuple[int, int]]]:
        flood = declare(Flood)
        flood_open(address(flood), address(self._bitmap), anchors)
        try:
            find_islands(address(flood), region, max_area, spare_largest)
            if flood.failed:
                raise MemoryError
            found = []
            for index in range(flood.islands.count):
                island = address(cast(pointer[Island], flood.islands.items)[index])
                mask = unfinished_mask(Mask, island.box.right - island.box.left, island.box.bottom - island.box.top)
                draw_island(address(flood), island, address(mask._bitmap))
                mask._adopt_bitmap()
                found.append((mask, (island.box.left, island.box.top)))
            return found
        finally:
            flood_close(address(flood))

    def _take_out(self, islands: list[tuple[Mask, tuple[int, int]]]) -> None:
        self._require_idle()
        for index in range(len(islands)):
            island, (x, y) = islands[index]
            subtract_bitmap(address(self._bitmap), address(cast(Mask, island)._bitmap), x, y)

    def polygons(self, tolerance: float = 1.0) -> list[Polygon]:
        """Traces a polygon, with its holes, for each island.

        Args:
            tolerance: How far they may be from the pixels. With 0 they follow them exactly.

        Raises ValueError for a negative tolerance.
        """
        from abut._shapes.tracing import polygons_of

        self._require_made()
        return polygons_of(self, read_size(tolerance, "tolerance"))

    def hull(self) -> Polygon | None:
        """The smallest convex polygon round the pixels; None for an empty mask."""
        from abut._shapes.tracing import hull_of

        self._require_made()
        return hull_of(self) if self._bitmap.count else None

    def bounding_circle(self) -> tuple[Point, float] | None:
        """The centre and radius of the smallest circle round the pixels; None for an empty mask."""
        from abut._shapes.tracing import bounding_circle_of

        self._require_made()
        return bounding_circle_of(self) if self._bitmap.count else None

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.width}x{self.height}, {self.count} solid>"

    def __reduce__(self) -> Reduced:
        self._require_made()
        bits = packed_rows(address(self._bitmap))
        return reduced(self, {"width": self.width, "height": self.height, "bits": bits})

    def _restore(self, width: object, height: object, bits: object) -> None:
        self._load(pixel_readers().unpacked_plane(width, height, bits), 0)


def unmade_mask(kind: type[Mask]) -> Mask:
    """Naming the class lets Cython skip the search for `__new__`."""
    return cast(Mask, Mask.__new__(Mask) if kind is Mask else Mask.__new__(kind))


def unfinished_mask(kind: type[Mask], width: int, height: int) -> Mask:
    """With a clear bitmap, to be drawn in and then adopted."""
    mask = unmade_mask(kind)
    if not bitmap_open(address(mask._bitmap), width, height):
        raise MemoryError
    return mask


def read_length(value: object, name: str) -> int:
    length = read_whole(value, name)
    if not 0 <= length <= MAX_SIDE:
        raise ValueError(f"{name} must be from 0 to {MAX_SIDE:,} pixels, not {shown(value)}")
    return length


def read_source(source: object) -> Mask:
    if isinstance(source, Mask):
        cast(Mask, source)._require_made()
        return cast(Mask, source)
    try:
        return Mask(source)
    except (TypeError, ValueError) as error:
        kind = TypeError if isinstance(error, TypeError) else ValueError
        raise kind(f"source must be a Mask, or an array that makes one: {error}") from error


def blank_report() -> Any:
    """A tuple for `report_change` to fill. Making it may run a caller's code."""
    return PyTuple_New(4)


def report_change(report: Any, area: PixelRect) -> Region | None:
    """Gives (x, y, width, height), or None. It allocates nothing, since an edit that has been made must not raise."""
    if is_empty(area):
        return None
    put_number(report, 0, area.left)
    put_number(report, 1, area.top)
    put_number(report, 2, area.right - area.left)
    put_number(report, 3, area.bottom - area.top)
    return report  # type: ignore[no-any-return]


def put_number(report: Any, place: int, value: int) -> None:
    number = pixel_numbers[value]
    Py_INCREF(number)
    PyTuple_SET_ITEM(report, place, number)
