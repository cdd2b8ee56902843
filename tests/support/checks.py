"""The promises of each pair query, checked against the oracle."""

from abut import World
from support import oracle
from support.oracle import NOISE, OVERLAPPING, SEPARATED, TOLERANCE, TOUCHING
from support.report import case
from support.scenes import twin
from support.vectors import AXES, add, dot, length, mul, near, sub, turn, unit


def kind_by_every_call(a, b):
    """The pair's kind, having checked that all calls agree on it in both orders."""
    kind = a.collision_kind(b)
    for first, second in (twin(a), twin(b, blocks=True)), (twin(b), twin(a, blocks=True)):
        met = [] if kind is SEPARATED else [kind]
        assert first.collision_kind(second) is kind
        assert first.intersects(second) is (kind is not SEPARATED)
        assert first.overlaps(second) is (kind is OVERLAPPING)
        assert (first.distance(second) == 0) is (kind is not SEPARATED)
        contact = first.contact(second)
        assert (SEPARATED if contact is None else contact.kind) is kind
        world = World([first, second])
        assert [pair.kind for pair in world.pairs()] == met
        assert [event.after for event in world.events()] == met
        assert list(world.colliding(first)) == [second] * len(met)
        assert world.blocked(first) is (kind is OVERLAPPING)
    return kind


def check_kind(a, b, *allowed):
    with case(a=a, b=b):
        assert kind_by_every_call(a, b) in allowed


def solids(a, b):
    """Both colliders as solids, anchored at the second's position."""
    return oracle.solid(a, b.position), oracle.solid(b, b.position)


def check_distance(a, b):
    with case(a=a, b=b):
        expected = oracle.gap(*solids(a, b)) if a.collision_kind(b) is SEPARATED else 0
        assert a.distance(b) == near(expected, NOISE)
        assert b.distance(a) == near(expected, NOISE)


def check_contact(a, b):
    with case(a=a, b=b):
        first, second = solids(a, b)
        contact = a.contact(b)
        if contact is None:
            assert SEPARATED in oracle.kinds(first, second)
            return None
        assert contact.kind in oracle.kinds(first, second)
        assert length(contact.normal) == near(1, 1e-9)
        point = oracle.spot(sub(contact.point, b.position))
        assert max(oracle.gap(point, first), oracle.gap(point, second)) <= TOLERANCE + NOISE
        if contact.kind is TOUCHING:
            assert contact.depth == 0
            return contact
        push = mul(contact.normal, contact.depth)
        assert contact.depth > 0
        assert TOUCHING in oracle.kinds(first.shifted(push), second)
        assert twin(a, position=add(a.position, push)).collision_kind(b) is TOUCHING
        if first.convex and second.convex:
            assert contact.depth == near(oracle.convex_depth(first, second), NOISE)
        elif contact.depth > 1e-4:
            for axis in AXES:
                for share in (0.2, 0.4, 0.6, 0.8, 1):
                    shorter = mul(axis, contact.depth * share - 1e-5)
                    gap = oracle.gap(first.shifted(shorter), second)  # GEOS can round a crossing at a corner to 1e-17
                    assert gap <= 1e-12, f"{shorter} frees it sooner than {push}"
        return contact


def check_surface_hit(hit, target, direction):
    """The hit's point is on the target's surface, and its normal is a unit that does not follow the motion."""
    assert hit.collider is target
    assert 0 <= hit.fraction <= 1
    assert length(hit.normal) == near(1, 1e-9)
    assert dot(hit.normal, unit(direction)) <= 1e-3
    body, point = oracle.solid(target, target.position), sub(hit.point, target.position)
    assert oracle.height(body, point) == near(0, TOLERANCE + NOISE)
    # In a concave corner, a face's normal leads clear only from a little way along that face.
    feet = (add(point, turn(hit.normal, 90), aside) for aside in (0, 0.01, -0.01))
    heights = (oracle.height(body, add(foot, hit.normal, 1e-4)) for foot in feet)
    assert any(height == near(1e-4, 3e-6) for height in heights), "the normal is not the surface's"


def check_sweep(a, delta, b):
    """For a mover with area."""
    with case(a=a, b=b, delta=delta):
        first, second = solids(a, b)
        hit = a.sweep(delta, b)
        if a.overlaps(b):
            assert hit.fraction == 0
            assert hit.normal == near(a.contact(b).normal, 1e-9)
        elif hit is None:
            assert not oracle.sweep(first, delta, second).deep, "it passed through"
        else:
            check_surface_hit(hit, b, delta)
            travelled = mul(delta, hit.fraction)
            landed = first.shifted(travelled)
            assert not oracle.sweep(first, travelled, second).deep, "it hit late"
            assert twin(a, position=add(a.position, travelled)).collision_kind(b) is TOUCHING
            assert oracle.gap(landed, oracle.spot(sub(hit.point, b.position))) <= 2 * TOLERANCE
            assert oracle.gap(landed, second) <= (TOLERANCE if hit.fraction == 0 else 0) + NOISE
            assert oracle.sweep(first, delta, second).gap <= 0, "nothing was in the way"
        return hit
