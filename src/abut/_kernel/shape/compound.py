"""A body of several shapes: a root and its solid descendants, which are its parts, taken as one posed shape.

A compound has its root's pose, and may be shifted and turned as any shape. Each part is given the same position, with
the difference folded into its origin. So whatever is measured from a mover's position, and any turn about it, is the
same for every part. A query on a compound is the same query on each part that meets the other body.
"""

from __future__ import annotations

import cython
from cython import NULL, address, cast, declare, pointer
from cython.cimports.abut._kernel.base.tolerances import INFINITY
from cython.cimports.abut._kernel.base.vec import Aabb, Vec, aabb_union, add, clamped, inv_rotate, negated, rotate
from cython.cimports.abut._kernel.shape.body import Body, Layers, layers_meet
from cython.cimports.abut._kernel.shape.compound import Compound, PartWalk, compound_of, has_parts
from cython.cimports.abut._kernel.shape.posed_shape import (
    COMPOUND,
    Pose,
    PosedShape,
    frame_aabb,
    offset_to,
    plain_shape,
    to_local,
)

# Under a vanishing scale, a local coordinate is held to this, so that sums and squares of such stay finite.
FARTHEST_LOCAL = declare(cython.double, 1e150)


def next_part(root: pointer[Body], part: pointer[Body]) -> pointer[Body]:
    """The root comes first, and each part before its own. NULL after the last."""
    if has_parts(part):
        return part.link.first_child
    while part != root:
        if part != part.link.parent.link.last_solid_child:
            return part.link.next_sibling
        part = part.link.parent
    return cast(pointer[Body], NULL)


def next_enabled_part(root: pointer[Body], part: pointer[Body]) -> pointer[Body]:
    part = next_part(root, part)
    while part != NULL and not part.enabled:
        part = next_part(root, part)
    return part


def first_enabled_part(root: pointer[Body]) -> pointer[Body]:
    """If none is enabled it is the root, since a lone collider that is not enabled can still move and ask."""
    part = root if root.enabled else next_enabled_part(root, root)
    return root if part == NULL else part


def layers_of_parts(root: pointer[Body]) -> Layers:
    layers, part = Layers(0, 0), first_enabled_part(root)
    while part != NULL:
        layers = Layers(layers.layer | part.layer, layers.collides_with | part.collides_with)
        part = next_enabled_part(root, part)
    return layers


def any_part_meets(root: pointer[Body], other: pointer[Body]) -> bool:
    part = first_enabled_part(root)
    while part != NULL and not layers_meet(part, other):
        part = next_enabled_part(root, part)
    return part is not NULL


def wholes_meet(a: pointer[Body], b: pointer[Body]) -> bool:
    """Whether the layers of any part of one body meet those of any part of another."""
    part = first_enabled_part(b)
    while part != NULL and not any_part_meets(a, part):
        part = next_enabled_part(b, part)
    return part is not NULL


def compound_shape(root: pointer[Body], own: pointer[PosedShape], storage: pointer[Compound]) -> PosedShape:
    """The whole of a body, if its root had the shape `own`. That may differ from its own in all but the scale."""
    storage.root, storage.root_geometry, storage.heeds_layers = root, own.geometry, True
    if next_enabled_part(root, root) == NULL:
        return own[0]
    box = Aabb(Vec(INFINITY, INFINITY), Vec(-INFINITY, -INFINITY))
    upright = plain_shape(address(storage.geometry), COMPOUND, box, Vec(0, 0))
    upright.pose.scale, upright.pose.origin = own.pose.scale, own.pose.origin
    walk = parts_meeting(address(upright), cast(pointer[Body], NULL))
    while advance_part(address(walk)):
        box = aabb_union(box, frame_aabb(address(walk.shape)))
    low, high = bounded_local(address(upright.pose), box.low), bounded_local(address(upright.pose), box.high)
    storage.geometry.local_aabb = aabb_union(Aabb(low, low), Aabb(high, high))
    return PosedShape(address(storage.geometry), own.pose)


def bounded_local(pose: pointer[Pose], point: Vec) -> Vec:
    local = to_local(pose, point)
    return Vec(clamped(local.x, -FARTHEST_LOCAL, FARTHEST_LOCAL), clamped(local.y, -FARTHEST_LOCAL, FARTHEST_LOCAL))


def parts_meeting(whole: pointer[PosedShape], other: pointer[Body]) -> PartWalk:
    """Starts a walk over the enabled parts of a compound whose layers meet a body's, or over all of them for NULL.

    A body that meets none was chosen by its layer alone, as one to push is. It then meets them all.
    """
    compound = compound_of(whole)
    walk = PartWalk(whole, NULL, first_enabled_part(compound.root), NULL, whole[0])
    if other != NULL and compound.heeds_layers and any_part_meets(compound.root, other):
        walk.other = other
    return walk


def advance_part(walk: pointer[PartWalk]) -> bool:
    """False once there is no other part."""
    root = compound_of(walk.whole).root
    while walk.upcoming != NULL:
        walk.part, walk.upcoming = walk.upcoming, next_enabled_part(root, walk.upcoming)
        if walk.other == NULL or layers_meet(walk.part, walk.other):
            walk.shape = part_shape(walk.whole, walk.part)
            return True
    return False


def part_shape(whole: pointer[PosedShape], part: pointer[Body]) -> PosedShape:
    compound = compound_of(whole)
    if part == compound.root:
        return PosedShape(compound.root_geometry, whole.pose)
    shape, stored = part.shape, compound.root.shape.pose.rotation
    shape.pose.position = Vec(0, 0)
    shape.pose.origin = bounded_local(address(shape.pose), negated(arm_of(whole, part)))
    shape.pose.position = whole.pose.position
    if whole.pose.rotation.x != stored.x or whole.pose.rotation.y != stored.y:
        shape.pose.rotation = rotate(inv_rotate(shape.pose.rotation, stored), whole.pose.rotation)
    return shape


def arm_of(whole: pointer[PosedShape], part: pointer[Body]) -> Vec:
    """From the root's position to a part's, as the root is turned in its store. Where it stands plays no part."""
    root, arm = compound_of(whole).root, Vec(0, 0)
    while part.link.parent != root:
        arm = add(arm, offset_to(address(part.link.parent.shape.pose), part.link.offset.position))
        part = part.link.parent
    pose = whole.pose
    pose.rotation = root.shape.pose.rotation
    return add(arm, offset_to(address(pose), part.link.offset.position))
