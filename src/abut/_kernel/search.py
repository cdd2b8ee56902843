"""Finding bodies in a prepared index: in a box, along a path, or round a point. It recurses once a level."""

from __future__ import annotations

import cython
from cython import address, cast, declare, pointer, sizeof
from cython.cimports.abut._kernel.body import Bodies, Body
from cython.cimports.abut._kernel.buffer import Buffer, buffer_append
from cython.cimports.abut._kernel.closed_forms import corner_gap
from cython.cimports.abut._kernel.lanes import Tree, float_box, lane_rect
from cython.cimports.abut._kernel.search import Filter, Meet, Nearby, Probe, bodies_in
from cython.cimports.abut._kernel.simd import FloatBox, choose_vectors, lanes_meeting, lowest_bit, prefetch
from cython.cimports.abut._kernel.store import LAST_TREE, MOVING, Store, tree_of
from cython.cimports.abut._kernel.tolerances import INFINITY, TOLERANCE
from cython.cimports.abut._kernel.vec import Path, Rect, Vec, inverse_of, rect_grown, rect_swept, scaled, sub
from cython.cimports.libc.stdlib import bsearch, qsort

choose_vectors()


def passes(filter: pointer[Filter], body: pointer[Body]) -> bool:
    if body == filter.asker or (filter.blockers_only and not body.blocks):
        return False
    if filter.mutual and not body.collides_with & filter.asker.layer:
        return False
    if not (body.layer & filter.layers or filter.any_layer):
        return False
    if filter.ignored_count == 0:
        return True
    return not bsearch(address(body), filter.ignored, filter.ignored_count, sizeof(cython.p_void), compare_bodies)


def gather_in(store: pointer[Store], area: Rect, filter: pointer[Filter], found: pointer[Buffer]) -> None:
    """Lists the bodies whose boxes meet an area, in order of id."""
    found.count = 0
    box = float_box(area)
    for tag in range(MOVING, LAST_TREE + 1):
        tree = tree_of(store, tag)
        if tree.count > 0:
            gather_under(tree, tree.height - 1, 0, address(box), filter, found)
    sort_bodies(bodies_in(found), found.count)


def gather_under(
    tree: pointer[Tree],
    level: cython.int,
    node: cython.int,
    box: pointer[FloatBox],
    filter: pointer[Filter],
    found: pointer[Buffer],
) -> None:
    met = lanes_meeting(address(tree.levels[level][node]), box)
    while met:
        child = 8 * node + lowest_bit(met)
        met &= met - 1
        if level > 0:
            gather_under(tree, level - 1, child, box, filter, found)
        elif passes(filter, tree.items[child]):
            buffer_append(found, address(tree.items[child]), sizeof(cython.p_void))


def gather_along(store: pointer[Store], box: Rect, path: Path, filter: pointer[Filter], found: pointer[Buffer]) -> None:
    """Lists the bodies whose boxes a travelling box meets, in order of id."""
    found.count = 0
    probe = travelling_probe(box, path, filter, note_body, found)
    run_probe(store, address(probe))
    sort_bodies(bodies_in(found), found.count)


def note_body(probe: pointer[Probe], body: pointer[Body]) -> None:
    buffer_append(cast(pointer[Buffer], probe.query), address(body), sizeof(cython.p_void))


def sort_bodies(bodies: Bodies, count: cython.Py_ssize_t) -> None:
    if count > 24:
        qsort(bodies, count, sizeof(cython.p_void), compare_bodies)
        return
    for index in range(1, count):
        body = bodies[index]
        place = index
        while place > 0 and bodies[place - 1].slot > body.slot:
            bodies[place] = bodies[place - 1]
            place -= 1
        bodies[place] = body


def compare_bodies(a: cython.p_const_void, b: cython.p_const_void) -> cython.int:
    return cast(Bodies, a)[0].slot - cast(Bodies, b)[0].slot


def travelling_probe(box: Rect, path: Path, filter: pointer[Filter], meet: Meet, query: cython.p_void) -> Probe:
    direction = path.direction
    inverse = Vec(inverse_of(direction.x), inverse_of(direction.y))
    return Probe(True, rect_grown(box, TOLERANCE), direction, inverse, path.length, filter, meet, query)


def run_probe(store: pointer[Store], probe: pointer[Probe]) -> None:
    for tag in range(MOVING, LAST_TREE + 1):
        tree = tree_of(store, tag)
        if tree.count > 0:
            probe_under(tree, tree.height - 1, 0, probe)


def probe_under(tree: pointer[Tree], level: cython.int, node: cython.int, probe: pointer[Probe]) -> None:
    """Nearer lanes first, so that a lowered limit prunes the rest."""
    if level == 0:
        prefetch(address(tree.items[8 * node]))
    reach = probe_reach(probe)
    met = lanes_meeting(address(tree.levels[level][node]), address(reach))
    nearby = declare(Nearby)
    count: cython.int = 0
    while met:
        child = 8 * node + lowest_bit(met)
        met &= met - 1
        bound = probe_bound(probe, lane_rect(tree.levels[level], child))
        if bound <= probe.limit:
            if level > 0:
                prefetch(address(tree.levels[level - 1][child]))
            else:
                prefetch(tree.items[child])
            place = count
            while place > 0 and nearby.bounds[place - 1] > bound:
                nearby.bounds[place] = nearby.bounds[place - 1]
                nearby.lanes[place] = nearby.lanes[place - 1]
                place -= 1
            nearby.bounds[place] = bound
            nearby.lanes[place] = child
            count += 1
    for place in range(count):
        if nearby.bounds[place] > probe.limit:
            return
        if level > 0:
            probe_under(tree, level - 1, nearby.lanes[place], probe)
        elif passes(probe.filter, tree.items[nearby.lanes[place]]):
            probe.meet(probe, tree.items[nearby.lanes[place]])


def probe_reach(probe: pointer[Probe]) -> FloatBox:
    """Always finite, so that it never meets an unused lane."""
    if probe.travels:
        return float_box(rect_swept(probe.box, scaled(probe.direction, probe.limit)))
    return float_box(rect_grown(probe.box, min(probe.limit, 1e30)))


def probe_bound(probe: pointer[Probe], rect: Rect) -> float:
    """How far the probe travels, or looks, before it meets a box."""
    near = sub(rect.low, probe.box.high)
    far = sub(rect.high, probe.box.low)
    if not probe.travels:
        return corner_gap(max(near.x, -far.x), max(near.y, -far.y))
    near = Vec(near.x * probe.inverse.x, near.y * probe.inverse.y)
    far = Vec(far.x * probe.inverse.x, far.y * probe.inverse.y)
    enter = max(min(near.x, far.x), min(near.y, far.y))
    return enter if enter <= min(max(near.x, far.x), max(near.y, far.y)) else INFINITY
