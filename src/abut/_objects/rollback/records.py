# cython: annotation_typing=False
"""Saved colliders: reading a collider into a record, writing it back, and hashing it."""

from __future__ import annotations

import cython
from cython import NULL, address, cast, declare, pointer, sizeof
from cython.cimports.abut._kernel.base.digest import digest_of, with_number, with_vec, with_word
from cython.cimports.abut._kernel.base.vec import Vec
from cython.cimports.abut._kernel.broadphase.body_store import mark_dirty
from cython.cimports.abut._kernel.shape.body import Offset
from cython.cimports.abut._objects.collider import Collider
from cython.cimports.abut._objects.rollback.records import (
    COLLIDER,
    DATA,
    OBJECTS_EACH,
    PAGE_SIZE,
    SHAPE,
    TIE,
    Record,
    row_of,
)
from cython.cimports.abut._objects.rollback.trie import Node
from cython.cimports.abut._shapes.polygon import Polygon
from cython.cimports.abut._shapes.shape import Shape
from cython.cimports.libc.stdint import uint64_t
from cython.cimports.libc.string import memcmp, memcpy

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class Tie:
    """A child's attachment to its parent."""

    parent: Collider
    parent_id: int  # -1 if the parent is not in the saved world
    rank: int
    offset: Offset


class Page(Node):
    """The members whose ids lie in one short run. Versions of a page share `objects` while only numbers change."""

    first_id: int
    count: int
    owns_objects: bool
    objects: list[Any]  # all None for an id that no member has
    records: Record

    def measure(self) -> int:
        total = declare(uint64_t, 0)
        for id in range(self.first_id, self.first_id + PAGE_SIZE):
            if held(self, id, COLLIDER) is not None:
                digest = with_record(digest_of(id), address(self.records[row_of(id)]))
                total += with_tie(with_shape(digest, held(self, id, SHAPE)), held(self, id, TIE))
        return total


class Relative:
    """A collider outside the saved world that is of a member's family, or is moved by one of its characters."""

    collider: Collider
    shape: Shape
    data: Any
    tie: Tie | None
    in_no_world: bool
    record: Record


def read_record(collider: Collider, record: pointer[Record]) -> None:
    body = address(collider._body)
    record.pose, record.angle, record.one_way = body.shape.pose, body.angle, body.one_way
    record.layer, record.collides_with = body.layer, body.collides_with
    record.enabled, record.is_static, record.blocks = body.enabled, body.is_static, body.blocks
    record.is_one_way, record.centered = body.is_one_way, collider._centered


def has_record(collider: Collider, record: pointer[Record]) -> bool:
    present = declare(Record)
    read_record(collider, address(present))
    return memcmp(address(present), record, sizeof(Record)) == 0


def write_record(collider: Collider, record: pointer[Record], shape: Shape) -> None:
    """The reverse of `read_record`. The caller holds the shape that this replaces."""
    body = address(collider._body)
    if collider._shape is not shape:
        collider._take_shape(shape)
    body.shape.pose.origin, body.one_way = record.pose.origin, record.one_way
    body.layer, body.collides_with = record.layer, record.collides_with
    body.enabled, body.is_static, body.blocks = record.enabled, record.is_static, record.blocks
    body.is_one_way, collider._centered = record.is_one_way, record.centered
    write_pose(collider, record)


def write_pose(collider: Collider, record: pointer[Record]) -> None:
    """Its position, angle and scale. Its children do not follow, since they have records of their own."""
    body, pose = address(collider._body), address(collider._body.shape.pose)
    if pose.position.x != record.pose.position.x or pose.position.y != record.pose.position.y:
        body.placements += 1
    pose.position, pose.rotation, body.angle = record.pose.position, record.pose.rotation, record.angle
    # A relative that keeps its present shape may have become round, and then cannot be stretched.
    if body.shape.geometry.radius == 0 or abs(record.pose.scale.x) == abs(record.pose.scale.y):
        pose.scale = record.pose.scale
    if collider._store != NULL:
        mark_dirty(collider._store, body)


def tie_of(child: Collider, store: cython.p_void) -> Tie | None:
    if not child._body.attached or child._attachment.parent is None:
        return None
    tie = cast(Tie, Tie.__new__(Tie))
    tie.parent, tie.rank, tie.offset = child._attachment.parent, child._attachment.rank, child._attachment.link.offset
    tie.parent_id = id_in(tie.parent, store)
    return tie


def has_tie(child: Collider, tie: Tie | None) -> bool:
    if tie is None:
        return not child._body.attached or child._attachment.parent is None
    if not child._body.attached or child._attachment.parent is not tie.parent or child._attachment.rank != tie.rank:
        return False
    return memcmp(address(child._attachment.link.offset), address(tie.offset), sizeof(Offset)) == 0


def id_in(collider: Collider, store: cython.p_void) -> int:
    """-1 if it is not in that store."""
    return collider._body.id if cast(cython.p_void, collider._store) == store else -1


def relative_of(collider: Collider, store: cython.p_void) -> Relative:
    relative = cast(Relative, Relative.__new__(Relative))
    relative.collider, relative.shape, relative.data = collider, collider._shape, collider._data
    relative.tie, relative.in_no_world = tie_of(collider, store), collider._store == NULL
    read_record(collider, address(relative.record))
    return relative


def editable_page(earlier: Page | None, id: int, edition: int) -> Page:
    page = cast(Page, Page.__new__(Page))
    page.first_id, page.edition = id - row_of(id), edition
    if earlier is None:
        page.objects, page.owns_objects = [None] * (PAGE_SIZE * OBJECTS_EACH), True
    else:
        page.objects, page.count = earlier.objects, earlier.count
        memcpy(page.records, earlier.records, sizeof(page.records))
    return page


def held(page: Page | None, id: int, what: int) -> Any:
    """The collider that has an id, or its shape, data or tie."""
    return None if page is None else page.objects[OBJECTS_EACH * row_of(id) + what]


def hold(page: Page, id: int, collider: Collider | None, tie: Tie | None) -> None:
    """Writes the objects for an id into an editable page. With no collider it frees the id."""
    if not page.owns_objects:
        page.objects, page.owns_objects = page.objects[:], True
    objects, first = page.objects, cast(cython.int, OBJECTS_EACH * row_of(id))
    page.count += (collider is not None) - (objects[first + COLLIDER] is not None)
    objects[first + COLLIDER], objects[first + TIE] = collider, tie
    objects[first + SHAPE] = None if collider is None else collider._shape
    objects[first + DATA] = None if collider is None else collider._data


def with_record(digest: int, record: pointer[Record]) -> int:
    digest = with_vec(with_vec(with_vec(digest, record.pose.position), record.pose.scale), record.pose.origin)
    digest = with_vec(with_number(digest, record.angle), record.one_way)
    flags = declare(cython.int, record.enabled | record.is_static << 1 | record.blocks << 2 | record.is_one_way << 3)
    flags |= record.centered << 4
    return with_word(with_word(with_word(digest, record.layer), record.collides_with), flags)


def with_tie(digest: int, tie: Tie | None) -> int:
    """The rank is left out: it counts the attachments of the whole process, and no query depends on it."""
    if tie is None:
        return digest
    digest = with_vec(with_word(digest, cast(uint64_t, tie.parent_id)), tie.offset.position)
    return with_number(with_vec(digest, tie.offset.scale), tie.offset.angle)


def with_shape(digest: int, shape: Shape) -> int:
    """Of a mask it takes in only the frame. The pixels are hashed in the mask's own record."""
    if isinstance(shape, Polygon):
        return with_word(digest, polygon_digest(cast(Polygon, shape)))
    geometry = address(shape._geometry)
    digest = with_number(with_word(digest, geometry.shape_type), geometry.radius)
    for index in range(geometry.point_count):
        digest = with_vec(digest, geometry.points[index])
    return with_vec(with_vec(digest, geometry.local_aabb.low), geometry.local_aabb.high)


def polygon_digest(polygon: Polygon) -> int:
    if polygon._digest == 0:
        polygon._digest = with_ring(0, polygon._points)
        for hole in polygon._holes:
            polygon._digest = with_ring(polygon._digest, hole)
    return polygon._digest


def with_ring(digest: int, ring: tuple[Any, ...]) -> int:
    for x, y in ring:
        digest = with_vec(digest, Vec(x, y))
    return with_word(digest, len(ring))
