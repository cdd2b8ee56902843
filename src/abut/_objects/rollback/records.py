# cython: annotation_typing=False
"""Saved colliders: reading their attributes into pages, writing them back, and hashing them."""

from __future__ import annotations

import cython
from cython import NULL, address, cast, declare, pointer, sizeof
from cython.cimports.abut._kernel.base.digest import digest_of, with_number, with_vec, with_word
from cython.cimports.abut._kernel.base.vec import Vec
from cython.cimports.abut._kernel.shape.body import Offset, has_flown, widened
from cython.cimports.abut._objects.collider import Collider
from cython.cimports.abut._objects.rollback.records import PAGE_SIZE, Placement, Traits, placement_of, row_of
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
    solid: bool
    offset: Offset


class Roster:
    """The traits of a page's members. Versions of the page share it for as long as they only move and turn."""

    edition: int
    count: int
    owned: list[Any]  # by row: the collider, and the objects that its traits point to
    colliders: cython.Array[Any]  # by row; NULL for an id that no member has
    traits: Traits
    digests: cython.Array[int]  # by row: the hash of the id and the traits, or 0 until it is needed


class Page(Node):
    """The members whose ids lie in one short run, each in its own row."""

    first_id: int
    roster: Roster
    placements: Placement

    def measure(self) -> int:
        roster = self.roster
        total = declare(uint64_t, 0)
        row = declare(cython.int)
        for row in range(PAGE_SIZE):
            if roster.colliders[row] == NULL:
                continue
            if roster.digests[row] == 0:
                roster.digests[row] = with_traits(digest_of(self.first_id + row), address(roster.traits[row]))
            placement = address(self.placements[row])
            total += with_number(with_vec(roster.digests[row], placement.position), placement.angle)
        return total


class Relative:
    """A collider outside the saved world that is of a member's family, or is moved by one of its characters."""

    collider: Collider
    owned: tuple[Any, ...]
    in_no_world: bool
    traits: Traits
    placement: Placement


def read_traits(collider: Collider, store: cython.p_void, traits: pointer[Traits]) -> tuple[Any, ...]:
    """Gives the objects that the traits borrow, for the caller to hold."""
    body, tie = address(collider._body), cast(Tie, None)
    traits.tie = NULL
    if body.attached and body.link.parent != NULL:
        tie = cast(Tie, Tie.__new__(Tie))
        tie.parent, tie.rank, tie.offset = collider._attachment.parent, body.link.rank, body.link.offset
        tie.parent_id, tie.solid = id_in(tie.parent, store), body.link.solid
        traits.tie = cast(cython.p_void, tie)
    traits.shape, traits.data = cast(cython.p_void, collider._shape), cast(cython.p_void, collider._data)
    traits.scale, traits.origin, traits.one_way = body.shape.pose.scale, body.shape.pose.origin, body.one_way
    traits.layer, traits.collides_with = body.layer, body.collides_with
    traits.enabled, traits.is_static, traits.blocks = body.enabled, body.is_static, body.blocks
    traits.is_one_way, traits.origin_place, traits.smooth = body.is_one_way, body.origin_place, body.smooth
    traits.flight, traits.one_way_floor = body.flight, body.one_way_floor
    traits.since_move, traits.last_move = body.since_move, body.last_move
    return collider, collider._shape, collider._data, tie


def write_traits(collider: Collider, traits: pointer[Traits]) -> None:
    """All but the tie. The caller holds the shape and the data that this replaces."""
    body = address(collider._body)
    collider._take_shape(cast(Shape, traits.shape))
    collider._data = cast(object, traits.data)
    body.shape.pose.scale, body.shape.pose.origin, body.one_way = traits.scale, traits.origin, traits.one_way
    body.layer, body.collides_with = traits.layer, traits.collides_with
    body.enabled, body.is_static, body.blocks = traits.enabled, traits.is_static, traits.blocks
    body.is_one_way, body.origin_place, body.smooth = traits.is_one_way, traits.origin_place, traits.smooth
    body.flight, body.one_way_floor = traits.flight, traits.one_way_floor
    body.since_move, body.last_move = traits.since_move, traits.last_move


def has_tie(child: Collider, tie: cython.p_void) -> bool:
    parent = child._attachment.parent if child._body.attached else None
    if tie == NULL or parent is None:
        return tie == NULL and parent is None
    saved = cast(Tie, tie)
    if parent is not saved.parent or child._body.link.rank != saved.rank:  # each attaching has its own rank
        return False
    return memcmp(address(child._body.link.offset), address(saved.offset), sizeof(Offset)) == 0


def id_in(collider: Collider, store: cython.p_void) -> int:
    """-1 if it is not in that store."""
    return collider._body.id if cast(cython.p_void, collider._store) == store else -1


def relative_of(collider: Collider, store: cython.p_void) -> Relative:
    relative = cast(Relative, Relative.__new__(Relative))
    relative.collider, relative.in_no_world = collider, collider._store == NULL
    relative.owned = read_traits(collider, store, address(relative.traits))
    relative.placement = placement_of(address(collider._body))
    return relative


def editable_page(earlier: Page | None, id: int, edition: int) -> Page:
    """The page for an id in a new edition. It shares the earlier page's roster."""
    page = cast(Page, Page.__new__(Page))
    page.first_id, page.edition = id - row_of(id), edition
    if earlier is None:
        page.roster = Roster.__new__(Roster)
        page.roster.edition, page.roster.owned = edition, [None] * PAGE_SIZE
    else:
        page.roster = earlier.roster
        memcpy(page.placements, earlier.placements, sizeof(page.placements))
    return page


def enrol(page: Page, id: int, member: Collider | None) -> None:
    """Writes a member into an editable page. With None it frees the id."""
    roster, row = page.roster, row_of(id)
    if roster.edition != page.edition:
        roster = cast(Roster, Roster.__new__(Roster))
        roster.edition, roster.count, roster.owned = page.edition, page.roster.count, page.roster.owned[:]
        memcpy(roster.colliders, page.roster.colliders, sizeof(roster.colliders))
        memcpy(roster.traits, page.roster.traits, sizeof(roster.traits))
        memcpy(roster.digests, page.roster.digests, sizeof(roster.digests))
        page.roster = roster
    traits = address(roster.traits[row])
    roster.count += (member is not None) - (roster.colliders[row] != NULL)
    roster.digests[row] = 0
    if member is None:
        roster.colliders[row] = traits.shape = NULL
        roster.owned[row] = None
    else:
        roster.owned[row] = read_traits(member, member._store, traits)
        roster.colliders[row] = member._body.owner
        page.placements[row] = placement_of(address(member._body))


def with_traits(digest: int, traits: pointer[Traits]) -> int:
    flags = declare(cython.int, traits.enabled | traits.is_static << 1 | traits.blocks << 2 | traits.is_one_way << 3)
    flags |= traits.origin_place << 4 | traits.smooth << 8
    digest = with_vec(with_vec(with_vec(digest, traits.scale), traits.origin), traits.one_way)
    digest = with_word(with_word(with_word(digest, traits.layer), traits.collides_with), flags)
    if has_flown(address(traits.flight)):
        digest = with_vec(with_vec(digest, widened(traits.flight.end)), widened(traits.flight.velocity))
        digest = with_vec(digest, widened(traits.flight.pull))
    return with_tie(with_shape(digest, cast(Shape, traits.shape)), traits.tie)


def with_tie(digest: int, tie: cython.p_void) -> int:
    """The rank is left out: it counts the attachments of the whole process."""
    if tie == NULL:
        return digest
    offset = cast(Tie, tie).offset
    digest = with_vec(with_word(digest, cast(uint64_t, cast(Tie, tie).parent_id)), offset.position)
    digest = with_number(with_vec(digest, offset.scale), offset.angle)
    return with_word(digest, 1) if cast(Tie, tie).solid else digest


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
