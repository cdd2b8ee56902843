# cython: annotation_typing=False
"""The region that a collider covers: editing its mask."""

from __future__ import annotations

from cython import address, cast
from cython.cimports.abut._base.arguments import (
    read_size,
    shown,
)
from cython.cimports.abut._shapes.boundary import boundary_of
from cython.cimports.abut._shapes.mask import Mask

TYPE_CHECKING = False
if TYPE_CHECKING:
    from abut._hints import Point
    from abut._objects.collider import Collider
    from abut._objects.collider_family import ColliderFamily


class ColliderRegions(ColliderFamily):
    """The part of `Collider` that works on the region that it covers."""

    def outline(self, tolerance: float = 0.1) -> list[list[Point]]:
        """Closed rings of world points, each outer ring before its holes. Curves are within `tolerance`."""
        error = read_size(tolerance, "tolerance")
        self._require_made()
        shape = self._shape
        return boundary_of(shape, self._body.shape.pose, error)

    def erase(self, brush: Collider) -> tuple[int, int, int, int] | None:
        """Clears its mask's pixels whose centres `brush` contains. Gives the changed (x, y, width, height), or None."""
        return self._paint(brush, False)

    def fill(self, brush: Collider) -> tuple[int, int, int, int] | None:
        """Sets its mask's pixels whose centres `brush` contains. Gives the changed (x, y, width, height), or None."""
        return self._paint(brush, True)

    def _paint(self, brush: object, solid: bool) -> tuple[int, int, int, int] | None:
        brush_body = self._against(brush, "brush")
        if not isinstance(self._shape, Mask):
            raise TypeError(f"shape must be a Mask to be erased or filled, not {shown(self._shape)}")
        mask = cast(Mask, self._shape)
        return mask._paint(address(self._body.shape), address(brush_body.shape), solid)
