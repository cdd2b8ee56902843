# cython: annotation_typing=False
"""The region that a collider covers: its outline, the area that it shares, and edits to its mask."""

from __future__ import annotations

from collections.abc import Iterable

import cython
from cython import address, cast, declare
from cython.cimports.abut._base.arguments import point_tuple, read_list, read_number, read_size, shown
from cython.cimports.abut._kernel.base.buffer import buffer_close, buffer_open
from cython.cimports.abut._kernel.base.vec import Vec, aabb_center, add
from cython.cimports.abut._kernel.bitmap.bitmap import MAX_SIDE
from cython.cimports.abut._kernel.bitmap.layout import PixelRect
from cython.cimports.abut._kernel.region.anchors import Anchors, add_anchor
from cython.cimports.abut._kernel.region.shared_area import shapes_shared_area
from cython.cimports.abut._kernel.shape.posed_shape import Pose, to_world
from cython.cimports.abut._shapes.boundary import boundary_of
from cython.cimports.abut._shapes.mask import blank_report, report_change
from cython.cimports.libc.stdint import int64_t

from abut._stored import builtin_base

TYPE_CHECKING = False
if TYPE_CHECKING:
    from abut._hints import Point
    from abut._objects.collider import Collider
    from abut._objects.collider_pickles import ColliderPickles
    from abut._shapes.images.pixel_checks import Region
    from abut._shapes.mask import Mask

NO_LIMIT = declare(cython.double, 1e18)  # more pixels than any mask has, and within 64 bits


class ColliderRegions(ColliderPickles):
    """The part of `Collider` that works on the region that it covers."""

    def outline(self, tolerance: float = 0.1) -> list[list[Point]]:
        """Closed rings of world points, each outer ring before its holes. The first point is not repeated.

        Args:
            tolerance: How far a ring may be from a curve. All else is exact.

        Raises ValueError if it is negative, or so small that a curve would need over 1,000,000 points.
        """
        error = read_size(tolerance, "tolerance")
        self._require_made()
        shape = self._shape
        return boundary_of(shape, self._body.shape.pose, error)

    def overlap_area(self, other: Collider) -> float:
        """The exact area that they share, in world units: 0 unless they are Overlapping.

        Args:
            other: Any collider.

        Raises TypeError for anything else.
        """
        return shapes_shared_area(address(self._body.shape), address(self._against(other, "other").shape))

    def erase(self, brush: Collider) -> Region | None:
        """Clears pixels of its mask, for all who share it. Gives the (x, y, width, height) that changed, or None.

        Args:
            brush: Any collider. It takes the pixels whose centres it contains.

        Raises TypeError if its own shape is no mask, or the brush is no collider.

        >>> Collider(Mask.blank(20, 20, solid=True)).erase(Collider(Circle(2), (10, 10)))
        (8, 8, 4, 4)
        """
        return self._paint(brush, False)

    def fill(self, brush: Collider) -> Region | None:
        """Sets pixels of its mask, for all who share it. Gives the (x, y, width, height) that changed, or None.

        Args:
            brush: Any collider. It sets the pixels whose centres it contains, within the mask's frame.

        Raises TypeError if its own shape is no mask, or the brush is no collider.
        """
        return self._paint(brush, True)

    def _paint(self, brush: object, solid: bool) -> Region | None:
        brush_body = self._against(brush, "brush")
        report = blank_report()
        mask = self._mask_to("be erased or filled")
        return report_change(report, mask._paint(address(self._body.shape), address(brush_body.shape), solid))

    def break_off(
        self,
        region: Iterable[int] | None = None,
        *,
        max_area: float | None = None,
        anchors: Collider | Iterable[Collider] = (),
    ) -> list[Collider]:
        """Takes loose islands out of its mask, and gives them as new colliders, largest first.

        Each piece covers what it did, has its origin at its centre, and is in no world.

        Args:
            region: The (x, y, width, height) that `erase` gave. Only the islands that reach into it or border it are
                looked at. None is the whole mask.
            max_area: An island of more pixels than this stays.
            anchors: One collider or several. The islands that meet one stay. With no anchors, the largest does.

        Raises TypeError if its shape is no mask or an anchor is no collider, and ValueError for a negative size.

        >>> bridge = Collider(Mask.from_text("##.#####"))
        >>> [piece.bounds for piece in bridge.break_off(anchors=Collider(Circle(1)))]
        [(3.0, 0.0, 8.0, 1.0)]
        """
        shores = read_shores(region)
        limit = NO_LIMIT if max_area is None else read_max_area(max_area)
        holders = [anchors] if isinstance(anchors, ColliderRegions) else read_list(anchors, "anchors", "colliders")
        self._require_made()
        mask, pose = self._mask_to("break off pieces"), self._body.shape.pose
        mask._require_idle()
        holding = declare(Anchors)
        holding.pose = pose
        buffer_open(address(holding.items))
        try:
            for index in range(len(holders)):
                add_anchor(address(holding), address(self._against(holders[index], "each of anchors").shape))
            if holding.items.failed:
                raise MemoryError
            islands = mask._islands(shores, cast(int64_t, limit), not holders, address(holding))
        finally:
            buffer_close(address(holding.items))
        pieces = [self._piece(island, corner, pose) for island, corner in islands]
        mask._take_out(islands)
        return pieces

    def _piece(self, island: Mask, corner: tuple[int, int], pose: Pose) -> Collider:
        center = add(Vec(corner[0], corner[1]), aabb_center(island._geometry.local_aabb))
        piece: Collider = builtin_base(type(self))(
            island,
            point_tuple(to_world(address(pose), center)),
            angle=self._body.angle,
            scale=point_tuple(pose.scale),
            origin="center",
            layer=self._body.layer,
            collides_with=self._body.collides_with,
            blocks=self._body.blocks != 0,
            smooth=self.smooth,
        )
        return piece

    def _mask_to(self, purpose: str) -> Mask:
        if not isinstance(self._shape, Mask):
            raise TypeError(f"shape must be a Mask to {purpose}, not {shown(self._shape)}")
        return cast(Mask, self._shape)


def read_shores(region: object) -> PixelRect:
    """The pixels of a region, and those round it. It may overhang the frame."""
    if region is None:
        return PixelRect(0, 0, MAX_SIDE, MAX_SIDE)
    from abut._shapes.images.pixel_checks import read_region

    x, y, width, height = read_region(region)
    if width < 0 or height < 0:
        raise ValueError(f"region must not have a negative size: {shown(region)}")
    return PixelRect(x - 1, y - 1, x + width + 1, y + height + 1)


def read_max_area(value: object) -> float:
    area = read_number(value, "max_area")
    if area < 0:
        raise ValueError(f"max_area must not be negative: {shown(value)}")
    return min(area, NO_LIMIT)
