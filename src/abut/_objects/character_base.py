# cython: annotation_typing=False
"""What a world knows of its characters."""

from __future__ import annotations

from abut._stored import SHALLOW_COPY, default_state

TYPE_CHECKING = False
if TYPE_CHECKING:
    from abut._objects.collider import Collider


class CharacterBase:
    """The base of `Character`, through which a world saves and restores one. Neither method runs a caller's code."""

    _collider: Collider

    __copy__ = SHALLOW_COPY
    __getstate__ = default_state

    def _saved_state(self) -> object:
        """A value that never changes, and holds all that the character remembers."""
        return None

    def _load_state(self, saved: object) -> None:
        """Goes back to a saved state, and cannot fail. With None it keeps its settings and forgets its last move."""
