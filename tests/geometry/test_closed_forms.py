"""Discs and boxes have shortcuts of their own. A box must behave as the polygon with its corners does."""

import pytest

from abut import Box, Circle, Collider, Mask, Polygon
from support.effort import rounds, scaled
from support.scenes import FAR, any_view, lattice_collider, lattice_point, point_in, random_collider, twin
from support.vectors import add, near


def as_polygon(collider):
    if not isinstance(collider.shape, Box):
        return collider
    width, height = collider.shape.width, collider.shape.height
    return twin(collider, shape=Polygon([(0, 0), (width, 0), (width, height), (0, height)]))


def pairs_of(rng, first, second):
    for _ in rounds(500):
        anchor = rng.choice([(0, 0), FAR])
        yield [random_collider(rng, name, anchor, 6, thin=False) for name in (first, second)]
        yield [lattice_collider(rng, name, thin=False) for name in (first, second)]


@pytest.mark.parametrize("names", [("circle", "box"), ("box", "circle"), ("box", "box")], ids="-".join)
def test_contacts(rng, names):
    for a, b in pairs_of(rng, *names):
        contact, general = a.contact(b), as_polygon(a).contact(as_polygon(b))
        assert (contact is None) is (general is None)
        if contact is not None:
            assert contact.depth == near(general.depth, 1e-7)
            assert a.contains(contact.point)
            assert b.contains(contact.point)
            pushed = twin(a, position=add(a.position, contact.normal, contact.depth))
            assert pushed.intersects(b)
            assert not pushed.overlaps(b)


def test_sweeps_of_a_disc(rng):
    hits = 0
    for disc, box in pairs_of(rng, "circle", "box"):
        delta = rng.choice([lattice_point(rng, 9), (rng.randint(-9, 9), 0), (0, rng.randint(-9, 9)), point_in(rng, 20)])
        disc.position = add(disc.position, delta, -rng.choice([0, 0.5, 1]))
        hit, general = disc.sweep(delta, box), disc.sweep(delta, as_polygon(box))
        assert (hit is None) is (general is None)
        if hit is not None and not disc.overlaps(box):
            assert hit.fraction == near(general.fraction, 1e-7)
            assert hit.normal == near(general.normal, 1e-6)
            assert hit.point == near(general.point, 1e-6)
            hits += 1
    assert hits > scaled(50)


def test_a_disc_that_grazes_or_stops_just_short_misses():
    disc, box, other = Collider(Circle(1), (-5, -1)), Collider(Box(4, 4)), Collider(Circle(2), (0, 2))
    for target in box, other:
        assert disc.sweep((20, 0), target) is None
        assert twin(disc, position=(-5, -1 + 5e-7)).sweep((20, 0), target) is None
        assert twin(disc, position=(-5, -1 + 2e-6)).sweep((20, 0), target) is not None
    assert twin(disc, position=(-5, 2)).sweep((4, 0), box) is None
    hit = twin(disc, position=(-5, 2)).sweep((8, 0), box)
    assert (hit.fraction, hit.point, hit.normal) == (0.5, (0, 2), (-1, 0))


@pytest.mark.parametrize("skew", [0, 1e-14, -1e-14, 1e-9, 30])
def test_the_distance_of_two_blocks_of_pixels_that_face_each_other_by_any_corner_or_side(rng, skew):
    for _ in rounds(200):
        view, angle = any_view(rng), 90 * rng.randrange(4) + skew
        sizes = [(rng.randint(1, 4), rng.randint(1, 4)) for _ in range(2)]
        poses = {"position": (rng.randint(-8, 8), rng.randint(-8, 8)), "angle": angle}, {}
        boxes = [view(Collider(Box(*size), **pose)) for size, pose in zip(sizes, poses, strict=True)]
        a, b = (twin(box, shape=Mask([[1] * size[0]] * size[1])) for box, size in zip(boxes, sizes, strict=True))
        assert a.distance(b) == near(as_polygon(boxes[0]).distance(as_polygon(boxes[1])), 1e-7)
