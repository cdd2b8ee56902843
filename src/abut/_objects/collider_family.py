# cython: annotation_typing=False
"""A collider's parent and children."""

from __future__ import annotations

from cython import NULL, address, cast, declare, pointer
from cython.cimports.abut._base.arguments import read_flag, read_number, read_point
from cython.cimports.abut._kernel.shape.body import (
    Body,
    Link,
    Offset,
)
from cython.cimports.abut._kernel.store.attachment import (
    MAX_DEPTH,
    follow_parent,
    height_of,
    link_bodies,
    store_of,
    unlink_body,
)
from cython.cimports.abut._kernel.store.last_move import note_part_changing
from cython.cimports.abut._objects.collider_base import check_roundness, raise_busy, read_scale
from cython.cimports.libc.stdint import int64_t

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from abut._hints import PointLike, Scale
    from abut._objects.collider import Collider
    from abut._objects.collider_base import ColliderBase


class Attachment:
    """Holds a collider's kernel link, and keeps alive the colliders that the link points to.

    It is made when first needed and then kept, so that restoring a state can attach without allocating.
    """

    link: Link
    parent: Any
    first_child: Any
    next_sibling: Any
    # A child holds itself, so the collector frees siblings one at a time. Freeing each from within the one before
    # would overflow the browser's stack, which CPython's guard against deep deallocation cannot see.
    itself: Any


class ColliderFamily(ColliderBase):
    """The part of `Collider` that attaches one to another."""

    _attachment: Attachment

    @property
    def parent(self) -> Collider | None:
        """The collider that it is attached to."""
        parent: Collider | None = self._attachment.parent if self._body.attached else None
        return parent

    @property
    def children(self) -> tuple[Collider, ...]:
        """The colliders that are attached to it, in the order of attaching."""
        return tuple(children_of(self))

    @property
    def solid(self) -> bool:
        """Whether it is attached as a part of its parent's body."""
        return self._body.attached != 0 and self._body.link.solid != 0

    def attach(
        self, parent: Collider, position: PointLike = (0, 0), *, angle: float = 0, scale: Scale = 1, solid: bool = False
    ) -> None:
        """Poses it in a parent's own coordinates. From then on it follows the parent's pose.

        Args:
            parent: It replaces any earlier one. The members of a family never meet each other in a world.
            position: In the parent's shape, such as a pixel of its mask. `parent.origin` is the parent's position.
            angle, scale: Relative to the parent's.
            solid: Whether it is a part of the parent's body, and counts when that moves or asks a world something.

        Raises ValueError for a pose that `Collider` would refuse, a cycle, or a chain more than 64 deep.

        >>> ship, gun = Collider(Box(8, 4)), Collider(Circle(1))
        >>> gun.attach(ship, (8, 0))
        >>> ship.angle = 90
        >>> gun.position
        (0.0, 8.0)
        """
        self._against(parent, "parent")
        offset = Offset(read_point(position, "position"), read_scale(scale), read_number(angle, "angle"))
        is_solid = read_flag(solid, "solid")
        require_attachment(self)
        require_attachment(cast(ColliderFamily, parent))
        check_roundness(self._shape, offset.scale)
        check_attachment(self, cast(ColliderFamily, parent))
        earlier = self._attachment.parent
        clear_parent(self)
        set_parent(self, cast(ColliderFamily, parent), offset, next_rank(), is_solid)
        follow_parent(address(self._body))
        note_part_changing(address(self._body))
        del earlier  # last, since letting go of it may run a caller's code

    def detach(self) -> None:
        """Leaves it where it is, with no parent. Its own children stay attached to it."""
        if self._body.attached and self._attachment.parent is not None:
            require_family_idle(self)
            clear_parent(self)


def collider_of(body: pointer[Body]) -> Any:
    """None for NULL."""
    return None if body == NULL else cast(ColliderFamily, body.owner)


def require_attachment(collider: ColliderFamily) -> None:
    if collider._attachment is not None:
        return
    attachment = cast(Attachment, Attachment.__new__(Attachment))
    if collider._attachment is None:  # making an object may have run a caller's code
        attachment.link.root = address(collider._body)
        attachment.link.store = collider._store
        collider._attachment = attachment
        collider._body.link = address(attachment.link)


def require_family_idle(child: ColliderFamily) -> None:
    """Checks the worlds that a change of its parent reaches: its own, its descendants' and its present parent's."""
    parent = child._body_for_pose().link.parent
    if parent != NULL and store_of(parent) != NULL and store_of(parent).busy:
        raise_busy()


def check_attachment(child: ColliderFamily, parent: ColliderFamily) -> None:
    """Both have their links."""
    ancestor = address(parent._body)
    while ancestor != NULL:
        if ancestor == address(child._body):
            raise ValueError("parent must not be this collider or one of its descendants: that would make a cycle")
        ancestor = ancestor.link.parent
    if parent._body.link.depth + 1 + height_of(address(child._body)) > MAX_DEPTH:
        raise ValueError(f"parent must not make a chain of attachments more than {MAX_DEPTH} deep")
    require_family_idle(child)
    if parent._store != NULL and parent._store.busy:
        raise_busy()


def set_parent(child: ColliderFamily, parent: ColliderFamily, offset: Offset, rank: int, solid: bool) -> None:
    """Attaches a root, and moves nothing."""
    link_bodies(address(child._body), address(parent._body), offset, rank, solid)
    previous = child._body.link.previous_sibling
    hold_relatives(address(child._body))
    hold_relatives(address(parent._body) if previous == NULL else previous)


def clear_parent(child: ColliderFamily) -> None:
    """Detaches, and moves nothing. The parent may be freed, unless the caller holds it."""
    parent, previous = child._attachment.parent, child._body.link.previous_sibling
    if parent is not None:
        unlink_body(address(child._body))
        hold_relatives(address(cast(ColliderFamily, parent)._body) if previous == NULL else previous)
        hold_relatives(address(child._body))


def hold_relatives(body: pointer[Body]) -> None:
    """Makes an attachment's references agree with its link."""
    attachment = collider_of(body)._attachment
    attachment.parent = collider_of(body.link.parent)
    attachment.first_child = collider_of(body.link.first_child)
    attachment.next_sibling = collider_of(body.link.next_sibling)
    attachment.itself = None if body.link.parent == NULL else collider_of(body)


last_rank = declare(int64_t, 0)


def next_rank() -> int:
    global last_rank
    last_rank += 1
    return last_rank


def children_of(parent: ColliderFamily) -> list[Any]:
    children: list[Any] = []
    child = parent._attachment.first_child if parent._body.attached else None
    while child is not None:
        children.append(child)
        child = cast(ColliderFamily, child)._attachment.next_sibling
    children.sort(key=rank_of)
    return children


def rank_of(child: Any) -> int:
    return cast(ColliderFamily, child)._attachment.link.rank
