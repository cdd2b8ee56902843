# cython: annotation_typing=False
"""Posing many colliders from arrays."""

from __future__ import annotations

import cython
from cython import NULL, address, cast, declare, pointer, sizeof
from cython.cimports.abut._base.arguments import as_array, data_of, read_array, read_flags, read_list, shown
from cython.cimports.abut._kernel.base.buffer import Int64s, allocate_items
from cython.cimports.abut._kernel.base.threads import BODIES_WORTH_RELEASE
from cython.cimports.abut._kernel.base.tolerances import MAX_COORDINATE
from cython.cimports.abut._kernel.base.vec import Vec
from cython.cimports.abut._kernel.broadphase.batch_pose import BatchPose, place_in_store, place_marked
from cython.cimports.abut._kernel.shape.body import Bodies
from cython.cimports.abut._kernel.store.attachment import FOLLOWERS_BUSY, FOLLOWERS_OUTSIDE, follower_reach
from cython.cimports.abut._kernel.store.body_store import BodyStore, begin_busy, end_busy
from cython.cimports.abut._kernel.store.id_table import IdTable, enter_id, row_of_id, table_open
from cython.cimports.abut._objects.collider_base import raise_busy
from cython.cimports.abut._objects.world_base import check_colliders, refuse_repeats
from cython.cimports.cpython.mem import PyMem_RawFree
from cython.cimports.libc.float import DBL_MAX

from abut._base.libraries import require
from abut._stored import SHALLOW_COPY, default_state, field, reduced, restore_extras, took_own_state

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any

    from numpy.typing import ArrayLike

    from abut._hints import Floats, Ids
    from abut._objects.collider import Collider
    from abut._stored import Reduced, State


class Batch:
    """Batch(colliders)\n--\n
    A fixed list of colliders that are posed and read through NumPy arrays, with one row for each.

    Args:
        colliders: An iterable of them, in any worlds or none.

    Raises TypeError for anything but colliders, and ValueError for one that is given twice.

    >>> a, b = Collider(Circle(1)), Collider(Circle(1))
    >>> Batch([a, b]).place([(1, 2), (3, 4)], angles=[0, 90])
    >>> b.position, b.angle
    ((3.0, 4.0), 90.0)
    """

    _colliders: list[Collider]
    _bodies: Bodies
    _count: int
    # The world that held them all when last checked, and how many removals it had seen by then.
    _common_world: object
    _removals: int

    def __init__(self, colliders: Iterable[Collider]) -> None:
        self._hold(colliders)

    def _hold(self, colliders: object) -> None:
        held = read_list(colliders, "colliders", "colliders")
        check_colliders(held, "each of colliders")
        refuse_repeats(held)
        if self._bodies != NULL:
            raise TypeError(f"a {type(self).__name__} cannot be initialised twice")
        self._bodies = cast(Bodies, allocate_items(len(held), sizeof(cython.p_void)))
        if self._bodies == NULL:
            raise MemoryError
        for index in range(len(held)):
            self._bodies[index] = address(cast(Collider, held[index])._body)
        self._colliders, self._count = held, len(held)

    def __dealloc__(self) -> None:
        PyMem_RawFree(self._bodies)

    def _require_made(self) -> None:
        if self._bodies == NULL:
            raise ValueError(f"this {type(self).__name__} was never initialised")

    def place(
        self, positions: ArrayLike | None = None, angles: ArrayLike | None = None, enabled: ArrayLike | None = None
    ) -> None:
        """Assigns whichever are given.

        Args:
            positions: n x 2.
            angles: n, in degrees.
            enabled: n flags.

        Raises ValueError for an array of another shape or a number that is out of range, and then assigns nothing.
        """
        self._require_made()
        poses = BatchPose(self._bodies, self._count, NULL, NULL, NULL)
        if positions is not None:
            positions = read_array(positions, "positions", self._count, True, MAX_COORDINATE)
        if angles is not None:
            angles = read_array(angles, "angles", self._count, False, DBL_MAX)
        if enabled is not None:
            enabled = read_flags(enabled, "enabled", self._count)
        # Reading one argument may have resized another, so each is measured as its address is taken.
        poses.positions = cast(pointer[Vec], sized_data(positions, self._count * sizeof(Vec)))
        poses.angles = cast(cython.p_double, sized_data(angles, self._count * sizeof(cython.double)))
        poses.enabled = cast(cython.p_uchar, sized_data(enabled, self._count))
        store = self._common_store()
        if store == NULL or self._count < max(BODIES_WORTH_RELEASE, store.used // 8):
            self._place_apart(address(poses))
        else:
            self._place_together(address(poses), store)

    def _common_store(self) -> pointer[BodyStore]:
        """Of the one world that holds them all, or NULL."""
        if self._count == 0:
            return cast(pointer[BodyStore], NULL)
        first = cast(Collider, self._colliders[0])
        if first._store == NULL or (first._world is self._common_world and first._store.removals == self._removals):
            return first._store
        self._common_world = None  # before the search, since letting go of a world may run a caller's code
        for index in range(self._count):
            if first._store == NULL or cast(Collider, self._colliders[index])._store != first._store:
                return cast(pointer[BodyStore], NULL)
        self._common_world, self._removals = first._world, first._store.removals
        return first._store

    def _bodies_in(self, store: pointer[BodyStore]) -> Bodies:
        """The bodies, for a call on the world that must hold them all. It may run a caller's code, and checks last."""
        if self._count > 0 and self._common_store() != store:
            raise ValueError("every member of batch must be in this world")
        return self._bodies

    def _place_apart(self, poses: pointer[BatchPose]) -> None:
        for index in range(self._count):
            cast(Collider, self._colliders[index])._body_for_pose()
            cast(Collider, self._colliders[index])._body_for_write()
        place_marked(poses)

    def _place_together(self, poses: pointer[BatchPose], store: pointer[BodyStore]) -> None:
        if store.busy:
            raise_busy()
        reach = follower_reach(store, self._bodies, self._count)
        if reach == FOLLOWERS_BUSY:
            raise_busy()
        if reach == FOLLOWERS_OUTSIDE:
            placed = place_in_store(poses, store)
        else:
            begin_busy(store)
            with cython.nogil:
                placed = place_in_store(poses, store)
            end_busy(store)
        if not placed:
            raise MemoryError

    def positions(self) -> Floats:
        """A new n x 2 array."""
        require("numpy")
        import numpy as np

        self._require_made()
        array = np.empty((self._count, 2))
        points = cast(pointer[Vec], data_of(array))
        for index in range(self._count):
            points[index] = self._bodies[index].shape.pose.position
        return array

    def angles(self) -> Floats:
        """A new array, in degrees."""
        require("numpy")
        import numpy as np

        self._require_made()
        array = np.empty(self._count)
        degrees = cast(cython.p_double, data_of(array))
        for index in range(self._count):
            degrees[index] = self._bodies[index].angle
        return array

    def rows(self, ids: ArrayLike) -> Ids:
        """The row of each id, or -1 if no member has it.

        Args:
            ids: An array of any shape, such as `world.pairs().ids`. The result has that shape too.

        Raises TypeError unless the ids are whole numbers, and ValueError if the members are in several worlds.
        """
        self._require_made()
        rows = read_ids(ids)
        count, numbers = cast(cython.Py_ssize_t, rows.size), cast(Int64s, data_of(rows))
        table = declare(IdTable)
        if not table_open(address(table), self._count):
            raise MemoryError
        try:
            self._enter_ids(address(table))
            for index in range(count):
                numbers[index] = row_of_id(address(table), numbers[index])
        finally:
            PyMem_RawFree(table.entries)
        return rows

    def _enter_ids(self, table: pointer[IdTable]) -> None:
        """A member that is in no world has no id, and two worlds may use one id for different colliders."""
        store = cast(pointer[BodyStore], NULL)
        for row in range(self._count):
            member = cast(Collider, self._colliders[row])
            if member._store == NULL:
                continue
            if store != NULL and member._store != store:
                raise ValueError("the members of this batch are in several worlds, so an id does not name one")
            store = member._store
            enter_id(table, member._body.id, row)

    def __len__(self) -> int:
        return self._count

    def __repr__(self) -> str:
        return f"<{type(self).__name__} of {self._count} colliders>"

    def __reduce__(self) -> Reduced:
        self._require_made()
        return reduced(self, None, {"colliders": list(self._colliders)})

    __copy__ = SHALLOW_COPY
    __getstate__ = default_state

    def __setstate__(self, state: State) -> None:
        if took_own_state(self, state, "colliders"):
            return
        self._hold(field(state, "colliders", list))
        restore_extras(self, state)


def read_batch(value: object) -> Batch:
    if not isinstance(value, Batch):
        raise TypeError(f"batch must be a Batch, not {shown(value)}")
    cast(Batch, value)._require_made()
    return cast(Batch, value)


def read_rows_of_points(value: object, name: str, rows: int) -> Floats:
    """A checked array that no other code can reach, so that it may be read without the GIL. `rows` may be -1."""
    copy = as_array(value, name, "biuf", rows, True).astype("d", order="C")
    return read_array(copy, name, rows, True, MAX_COORDINATE)


def any_array(value: Any, name: str) -> Any:
    """Its shape and its type are yet to be checked."""
    require("numpy")
    import numpy as np

    try:
        return np.asarray(value)
    except ValueError:
        raise ValueError(f"{name} must be a rectangular array, not {shown(value)}") from None


def read_ids(value: object) -> Ids:
    """A new array of any shape."""
    array = any_array(value, "ids")
    if array.dtype.kind not in "iu" and not (array.size == 0 and array.dtype.kind == "f"):
        raise TypeError(f"ids must be an array of whole numbers, not {shown(value)}")
    ids: Ids = array.astype("i8", order="C")
    return ids


def sized_data(array: Any, size: int) -> cython.p_void:
    if array is None:
        return NULL
    if array.nbytes != size:
        raise ValueError("an array changed its size during the call")
    return data_of(array)
