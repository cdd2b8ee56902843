# cython: annotation_typing=False
"""A snapshot of a world's pairs that also holds their contacts."""

from __future__ import annotations

import cython
from cython import address, cast, pointer, sizeof
from cython.cimports.abut._kernel.base.buffer import Buffer, Uint64s
from cython.cimports.abut._kernel.base.threads import SWEEPS_WORTH_RELEASE
from cython.cimports.abut._kernel.base.vec import Vec
from cython.cimports.abut._kernel.store.body_store import BodyStore, begin_busy, end_busy
from cython.cimports.abut._kernel.world.pair_contacts import PairContacts, find_contacts
from cython.cimports.abut._objects.array_results import new_column, read_only_array, stored_column
from cython.cimports.abut._objects.pairs import pairs_from
from cython.cimports.cpython.bytes import PyBytes_AS_STRING

from abut._stored import field, reduced

TYPE_CHECKING = False
if TYPE_CHECKING:
    from abut._hints import Floats
    from abut._objects.pairs import Pairs
    from abut._stored import Reduced, State


class ContactPairs(Pairs):
    """Pairs with `points`, `normals` and `depths`: read-only arrays of each pair's `a.contact(b)`."""

    _points: bytes
    _normals: bytes
    _depths: bytes

    def __cinit__(self) -> None:
        self._points = self._normals = self._depths = b""

    def _find_contacts(self, store: pointer[BodyStore], keys: pointer[Buffer]) -> None:
        """Like `_fill`, it makes no object that could start the garbage collector."""
        self._points = new_column(keys.count, sizeof(Vec))
        self._normals = new_column(keys.count, sizeof(Vec))
        self._depths = new_column(keys.count, sizeof(cython.double))
        contacts = PairContacts(
            store,
            cast(Uint64s, keys.items),
            keys.count,
            cast(pointer[Vec], PyBytes_AS_STRING(self._points)),
            cast(pointer[Vec], PyBytes_AS_STRING(self._normals)),
            cast(cython.p_double, PyBytes_AS_STRING(self._depths)),
        )
        if keys.count < SWEEPS_WORTH_RELEASE:
            find_contacts(address(contacts))
            return
        begin_busy(store)
        with cython.nogil:
            find_contacts(address(contacts))
        end_busy(store)

    @property
    def points(self) -> Floats:
        """n x 2."""
        points: Floats = read_only_array(self._points, self._count, "f8", 2)
        return points

    @property
    def normals(self) -> Floats:
        """n x 2: the way to push each `a` out of its `b`."""
        normals: Floats = read_only_array(self._normals, self._count, "f8", 2)
        return normals

    @property
    def depths(self) -> Floats:
        """0 for a pair that is Touching."""
        depths: Floats = read_only_array(self._depths, self._count, "f8", 1)
        return depths

    def __reduce__(self) -> Reduced:
        state = {"rows": self._rows(), "points": self._points, "normals": self._normals, "depths": self._depths}
        return reduced(self, None, state)

    def __setstate__(self, state: State) -> None:
        stored = pairs_from(field(state, "rows", list))
        points = stored_column(state, "points", stored._count, sizeof(Vec))
        normals = stored_column(state, "normals", stored._count, sizeof(Vec))
        depths = stored_column(state, "depths", stored._count, sizeof(cython.double))
        if self._count > 0:
            raise TypeError("pairs cannot be changed")
        self._ids, self._kinds, self._colliders = stored._ids, stored._kinds, stored._colliders
        self._points, self._normals, self._depths, self._count = points, normals, depths, stored._count
