# cython: annotation_typing=False
"""Which colliders a query may meet, and turning the bodies that it found into objects.

Making an object can start the garbage collector, and a finalizer can remove and free a collider. So the list
for the results is made before the query, and holds every collider found before any other object is made.
"""

from __future__ import annotations

import cython
from cython import NULL, address, cast, pointer, sizeof
from cython.cimports.abut._base.arguments import read_layers, read_list, shown
from cython.cimports.abut._kernel.base.buffer import Buffer, buffer_append, buffer_close, buffer_open
from cython.cimports.abut._kernel.base.vec import Path
from cython.cimports.abut._kernel.broadphase.bvh_query import Filter, bodies_in, sort_bodies
from cython.cimports.abut._kernel.cast.cast_hit import CastHit
from cython.cimports.abut._kernel.shape.compound import whole_layers
from cython.cimports.abut._kernel.store.body_store import BodyStore
from cython.cimports.abut._objects.collider import Collider, read_collider
from cython.cimports.abut._objects.results import Hit, hit_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def filter_for(asker: Collider | None, layers: object) -> Filter:
    """`layers` selects by the others' layer alone. Without it an asker meets by the two-way test, and a point all."""
    body = NULL if asker is None else address(asker._body)
    if layers is not None:
        return Filter(body, read_layers(layers, "layers"), False, False, False, NULL, 0)
    if asker is None:
        return Filter(NULL, 0, True, False, False, NULL, 0)
    return Filter(body, whole_layers(address(asker._body)).collides_with, False, True, False, NULL, 0)


def filter_from(sender: object, name: str, store: pointer[BodyStore], layers: object) -> Filter:
    """For what passes through its sender's family, but takes no layers from it. The caller holds the sender."""
    filter = filter_for(None, layers)
    if sender is not None:
        collider = read_collider(sender, name)
        if collider._store != NULL and collider._store != store:
            raise ValueError(f"{name} is in another world: {shown(sender)}")
        filter.asker = address(collider._body)
    return filter


def read_layer_option(value: object, name: str) -> int:
    """For `push` and `sense`, which sound like flags. True would pass for layer 1."""
    if value is True:
        raise TypeError(f"{name} must be the layers to {name}, such as 2 | 4, or -1 for all of them, not True")
    return 0 if type(value) is int and not value else read_layers(value, name)


def read_ignored(ignore: object) -> list[Collider] | None:
    if type(ignore) is tuple and not ignore:
        return None
    colliders = [ignore] if isinstance(ignore, Collider) else read_list(ignore, "ignore", "colliders")
    return [read_collider(collider, "each of ignore") for collider in colliders]


def ignore_in(
    filter: pointer[Filter], store: pointer[BodyStore], colliders: list[Collider] | None, bodies: pointer[Buffer]
) -> None:
    """Opens the buffer, which the caller closes after the query."""
    buffer_open(bodies)
    if colliders is None:
        return
    for index in range(len(colliders)):
        collider = cast(Collider, colliders[index])
        if collider._store == store:
            body = address(collider._body)
            buffer_append(bodies, address(body), sizeof(cython.p_void))
    if bodies.failed:
        buffer_close(bodies)
        raise MemoryError
    sort_bodies(bodies_in(bodies), bodies.count)
    filter.ignored, filter.ignored_count = bodies_in(bodies), bodies.count


def take_colliders(bodies: pointer[Buffer], colliders: list[Any]) -> list[Collider]:
    """Fills an empty list, and closes the buffer."""
    try:
        if bodies.failed:
            raise MemoryError
        for index in range(bodies.count):
            colliders.append(cast(object, bodies_in(bodies)[index].owner))
        return colliders
    finally:
        buffer_close(bodies)


def take_hits(cast_hits: pointer[Buffer], path: Path, most: int, hits: list[Any]) -> list[Hit]:
    """Fills an empty list with the first `most`, and closes the buffer."""
    try:
        if cast_hits.failed:
            raise MemoryError
        items = cast(pointer[CastHit], cast_hits.items)
        for index in range(min(cast_hits.count, most)):
            hits.append(cast(object, items[index].body.owner))
        for index in range(len(hits)):
            hits[index] = hit_of(address(items[index]), path)
        return hits
    finally:
        buffer_close(cast_hits)
