"""World queries answered by trying every collider with the pair queries, which the geometry tests vouch for."""

import itertools
import math

import numpy as np
import shapely

from abut import Capsule, Circle, Collider, Mask, World
from support.oracle import SEPARATED
from support.scenes import any_angle, point_in, random_collider, twin
from support.vectors import add, heading, near, sub

LAYER_SETS = [1, 1, 1, 2, 3, 1 << 63, 0, ~2, -1]


def root_of(collider):
    return collider if collider.parent is None else root_of(collider.parent)


def meet(a, b):
    return bool(a.layer & b.collides_with and b.layer & a.collides_with) and root_of(a) is not root_of(b)


def selected(world, layers, asker=None):
    others = [other for other in world if other.enabled and (asker is None or root_of(other) is not root_of(asker))]
    if layers is not None:
        return [other for other in others if other.layer & layers]
    return [other for other in others if asker is None or meet(asker, other)]


def parts_of(body):
    """Those that are enabled, of a collider and its solid descendants. If none is, the collider stands for itself."""
    parts = (part for child in body.children if child.solid for part in parts_of(child))
    return [part for part in (body, *parts) if part.enabled] or [body]


def met_by_parts(world, layers, asker):
    """{other: the parts of the asker that meet it}, in the order of ids."""
    met = {other: [] for other in world}
    for part in parts_of(asker):
        for other in selected(world, layers, part):
            met[other].append(part)
    return {other: parts for other, parts in met.items() if parts}


def is_blocked(world, asker, ignore=()):
    met = met_by_parts(world, None, asker)
    blockers = [other for other in met if other.blocks and other.one_way is None and other not in ignore]
    return any(any(map(other.overlaps, met[other])) for other in blockers)


def pairs(world):
    """{(a, b): kind}, in the order of ids."""
    live = sorted(selected(world, None), key=lambda collider: collider.id)
    if len(live) < 50:
        candidates = itertools.combinations(live, 2)
    else:
        boxes = shapely.box(*np.add([collider.bounds for collider in live], (-1e-3, -1e-3, 1e-3, 1e-3)).T)
        close = shapely.STRtree(boxes).query(boxes)
        candidates = ((live[i], live[j]) for i, j in sorted(close.T[close[0] < close[1]].tolist()))
    kinds = (((a, b), a.collision_kind(b)) for a, b in candidates if meet(a, b) and not (a.static and b.static))
    return {pair: kind for pair, kind in kinds if kind is not SEPARATED}


def check_pairs(world):
    world._validate()
    expected, found = pairs(world), world.pairs()
    world._validate()
    assert [tuple(pair) for pair in found] == [(a, b, kind) for (a, b), kind in expected.items()]
    assert found.ids.shape == (len(expected), 2)
    assert found.ids.tolist() == [[a.id, b.id] for a, b in expected]
    assert found.kinds.tolist() == list(expected.values())


def numbered_pairs(world):
    return {(a.id, b.id): (a, b, kind) for (a, b), kind in pairs(world).items()}


def check_events(world, before):
    """Takes the numbered pairs at the last call of `events`, and gives those at this one."""
    now, expected = numbered_pairs(world), []
    for ids in sorted(before.keys() | now.keys()):
        old, new = (state[ids][2] if ids in state else SEPARATED for state in (before, now))
        if old is not new:
            expected.append((*(now.get(ids) or before[ids])[:2], old, new, old is SEPARATED, new is SEPARATED))
    assert [(e.a, e.b, e.before, e.after, e.began, e.ended) for e in world.events()] == expected
    return now


def fields(hit):
    return hit and (hit.collider, hit.fraction, hit.point, hit.normal)


def check_pixel(hit):
    if not isinstance(hit.collider.shape, Mask):
        assert hit.pixel is None
    else:
        assert hit.collider.shape[hit.pixel]
        assert hit.collider.to_local(hit.point) == near(add(hit.pixel, (0.5, 0.5)), 0.501)


def check_overlap_queries(world, asker, layers, ignore=()):
    met = {other: parts for other, parts in met_by_parts(world, layers, asker).items() if other not in ignore}
    for query, test in (world.colliding, Collider.intersects), (world.overlapping, Collider.overlaps):
        expected = [other for other, parts in met.items() if any(test(part, other) for part in parts)]
        assert query(asker, layers=layers, ignore=ignore) == expected
    assert world.blocked(asker) is is_blocked(world, asker)


def check_point_queries(world, point, reach, layers, ignore=()):
    others, dot = [other for other in selected(world, layers) if other not in ignore], Collider(Circle(0), point)
    assert list(world.at_point(point, layers=layers, ignore=ignore)) == [
        other for other in others if other.contains(point)
    ]
    distances = {other: dot.distance(other) for other in others}
    least, found = (
        min(distances.values(), default=math.inf),
        world.nearest(point, reach, layers=layers, ignore=ignore),
    )
    if least > reach or least == math.inf:
        assert found is None
    else:
        assert found[1] == distances[found[0]] == least
        assert found[0] is min(distances, key=distances.get)


def check_rays(world, start, end, layers, ignore):
    hits = filter(None, (other.raycast(start, end) for other in selected(world, layers) if other not in ignore))
    expected = [fields(hit) for hit in sorted(hits, key=lambda hit: hit.fraction)]
    options = {"layers": layers, "ignore": ignore}
    assert [fields(hit) for hit in world.raycast_all(start, end, **options)] == expected
    assert fields(world.raycast(start, end, **options)) == (expected[0] if expected else None)
    fractions, ids = world.raycast_many(np.array([start]), np.array([end]), **options)
    assert (fractions[0], ids[0]) == ((expected[0][1], expected[0][0].id) if expected else (1, -1))


def first_fraction(hits):
    return min((hit.fraction for hit in hits if hit), default=None)


def shot_at(other, start, end, radius, one_way):
    """The fraction at which a ray of some thickness hits one collider, or None."""
    bullet, delta = Collider(Circle(radius), start), sub(end, start)
    if one_way and other.blocks and other.one_way is not None:
        if radius == 0 and other.overlap_area(other) == 0:
            bullet.shape = Circle(1e-5)  # since a point would move through a segment
        alone = World([twin(other, blocks=True, one_way=other.one_way)])
        return first_fraction(alone.test_move(bullet, delta, slide=False).hits)
    return first_fraction([bullet.sweep(delta, other) if radius else other.raycast(start, end)])


def in_line_of_fire(world, sender):
    return [other for other in selected(world, None) if sender is None or root_of(other) is not root_of(sender)]


def check_shot(world, start, end, sender, radius, one_way):
    """The ray must graze nothing. Gives the first hit as plain values."""
    # Where a one-way blocker meets another blocker, its corners may be seams, which it cannot tell alone.
    blockers = [other for other in selected(world, None) if other.blocks]
    seamed = [other for other in blockers if one_way and other.one_way and sum(map(other.intersects, blockers)) > 1]
    targets = [other for other in in_line_of_fire(world, sender) if other not in seamed]
    shots = {other: shot_at(other, start, end, radius, one_way) for other in targets}
    options = {"ignore": seamed, "one_way": one_way}
    expected = {other.id: near(fraction, 1e-3) for other, fraction in shots.items() if fraction is not None}
    if radius:
        bullet, spared = Collider(Circle(radius), start), set(world).difference(targets)
        hits = world.sweep_all(bullet, sub(end, start), layers=-1, ignore=spared, one_way=one_way)
        assert {hit.collider.id: hit.fraction for hit in hits} == {
            id: fraction for id, fraction in expected.items() if world[id].layer
        }
    else:
        hits = world.raycast_all(start, end, sender=sender, **options)
        assert {hit.collider.id: hit.fraction for hit in hits} == expected
        assert world.raycast(start, end, sender=sender, **options) == (hits[0] if hits else None)
    for hit in hits:
        check_pixel(hit)
    senders = [sender.id] if sender in world else sender
    rays = world.raycast_many(start, [end], senders=senders, radius=radius, **options)
    (fraction,), (id,) = rays
    assert fraction == near(min((each.value for each in expected.values()), default=1), 1e-3)
    assert fraction == expected[id] if expected else id == -1
    if fraction > 0 and expected:
        assert rays.points[0] == near(add(add(start, sub(end, start), fraction), rays.normals[0], -radius), 1e-4)
    return fraction, id, rays.points.tolist(), rays.normals.tolist()


def check_view(rng, world, eye, sender, spread):
    """A view holds the points that a ray reaches, and no others. The eye must be on no surface. Gives its ring."""
    radius, angle, tolerance = rng.uniform(3, 20), any_angle(rng), 0.01
    view = world.visible(eye, radius, angle=angle, spread=spread, sender=sender, tolerance=tolerance)
    others = in_line_of_fire(world, sender)
    assert (view is None) is any(other.contains(eye) for other in others)
    if view is None:
        return None
    for _ in range(20):
        bearing, distance = rng.uniform(-180, 180), rng.uniform(0, 1.1 * radius)
        point = add(eye, heading(angle + bearing), distance)
        in_the_way = [other for other in others if other.raycast(eye, point)]
        if abs(bearing) > spread / 2 or distance > radius:
            assert not view.contains(point)
        elif not in_the_way:
            assert view.distance(Collider(Circle(0), point)) <= tolerance
        elif view.contains(point):  # between a curve and its chord
            assert all(isinstance(other.shape, (Circle, Capsule)) and other.contains(point) for other in in_the_way)
    return view.outline()


def check_body_sweeps(world, asker, delta, layers):
    """Each collider is hit where the first of the asker's parts would hit it."""
    met = met_by_parts(world, layers, asker)
    fractions = {other: first_fraction(part.sweep(delta, other) for part in met[other]) for other in met}
    expected = {other: near(fraction, 1e-5) for other, fraction in fractions.items() if fraction is not None}
    assert {hit.collider: hit.fraction for hit in world.sweep_all(asker, delta, layers=layers)} == expected


def check_sweeps(world, asker, delta, layers):
    if parts_of(asker) != [asker]:
        check_body_sweeps(world, asker, delta, layers)
        return
    hits = filter(None, (asker.sweep(delta, other) for other in selected(world, layers, asker)))
    position, found = asker.position, world.sweep_all(asker, delta, layers=layers)
    by_id = sorted(found, key=lambda hit: hit.collider.id)
    for hit, alone in zip(by_id, hits, strict=True):
        assert (hit.collider, hit.fraction, hit.point) == (alone.collider, near(alone.fraction, 1e-7), alone.point)
        if hit.normal != alone.normal:  # at a corner, the first hit heeds whatever else is met there
            arrived = twin(asker, position=add(position, delta, hit.fraction))
            assert hit is found[0]
            assert sum(arrived.intersects(other) for other in selected(world, layers, asker)) > 1
    fractions = [hit.fraction for hit in found]
    assert fractions == sorted(fractions)
    assert fields(world.sweep(asker, delta, layers=layers)) == (fields(found[0]) if found else None)
    assert asker.position == position


def check_queries(rng, world, center, reach):
    """One of every query, somewhere within reach of the centre."""
    members, layers = selected(world, None), rng.choice([None, None, None, *LAYER_SETS[2:]])
    visitor = random_collider(rng, anchor=center, reach=reach, thin=False, layer=rng.choice(LAYER_SETS))
    asker = rng.choice(members) if members and rng.random() < 0.6 else visitor
    start, end = point_in(rng, reach, center), point_in(rng, reach, center)
    end = rng.choice([end, end, (start[0], end[1]), (end[0], start[1]), start, asker.position])
    ignore = rng.sample(members, min(len(members), rng.choice([0, 1, 5])))
    check_overlap_queries(world, asker, layers, ignore)
    check_point_queries(
        world, rng.choice([start, point_in(rng, 3, asker.position)]), rng.choice([0, 5, math.inf]), layers, ignore
    )
    check_rays(world, start, end, layers, ignore)
    check_sweeps(world, asker, rng.choice([sub(end, start), point_in(rng, 10)]), layers)


def random_flags(rng):
    return {
        "layer": rng.choice(LAYER_SETS),
        "collides_with": rng.choice([-1, -1, -1, *LAYER_SETS]),
        "static": rng.random() < 0.3,
        "enabled": rng.random() < 0.9,
        "blocks": rng.random() < 0.5,
        "one_way": rng.choice([None, None, None, (0, -1), (1, 1)]),
    }


def change(rng, collider, center, reach):
    """Assigns one attribute, of any sort."""
    name = rng.choice(["position", "position", "x", "y", "teleport", "angle", "scale", "origin", "shape", "flag"])
    if name == "flag":
        setattr(collider, *rng.choice(list(random_flags(rng).items())))
    elif name == "teleport":
        collider.position = point_in(rng, reach, center)
    elif name == "position":
        collider.position = point_in(rng, rng.choice([0.01, 3]), collider.position)
    elif name in ("x", "y"):
        setattr(collider, name, getattr(collider, name) + rng.uniform(-9, 9))
    elif name == "angle":
        collider.angle = any_angle(rng)
    elif name == "scale":
        collider.scale = rng.choice([0.1, 1, -1, 4])
    elif name == "origin":
        collider.origin = rng.choice(["center", point_in(rng, 20)])
    else:
        collider.scale = collider.scale[0]
        collider.shape = random_collider(rng).shape
