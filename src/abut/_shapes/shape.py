# cython: annotation_typing=False
"""What all shapes share."""

from __future__ import annotations

from abut._stored import SHALLOW_COPY, default_state, restore_extras, took_own_state

TYPE_CHECKING = False
if TYPE_CHECKING:
    from cython.cimports.abut._kernel.shape.posed_shape import Geometry

    from abut._stored import State


class Shape:
    """The base of `Box`, `Circle`, `Capsule`, `Polygon` and `Mask`: geometry in its own coordinates."""

    # Colliders point into it, so once made it is never made again.
    _geometry: Geometry
    _made: bool

    __copy__ = SHALLOW_COPY
    __getstate__ = default_state

    def __setstate__(self, state: State) -> None:
        if not took_own_state(self, state, "extras"):
            restore_extras(self, state)

    def _require_made(self) -> None:
        if not self._made:
            raise ValueError(f"this {type(self).__name__} was never initialised")

    def _require_unmade(self) -> None:
        if self._made:
            raise TypeError(f"a {type(self).__name__} cannot be initialised twice")
