"""An origin that is given as one of `pygame.Rect`'s places follows that place on whatever shape the collider takes."""

import copy
import pickle

import pytest

from abut import Box, Capsule, Character, Circle, Collider, Mask, Polygon, World
from support.scenes import box

# As shares of the width and the height.
PLACES = {
    "topleft": (0, 0),
    "midtop": (0.5, 0),
    "topright": (1, 0),
    "midleft": (0, 0.5),
    "center": (0.5, 0.5),
    "midright": (1, 0.5),
    "bottomleft": (0, 1),
    "midbottom": (0.5, 1),
    "bottomright": (1, 1),
}
# With the (x, y, width, height) of each.
SHAPES = [
    (Box(7, 4), (0, 0, 7, 4)),
    (Circle(3), (-3, -3, 6, 6)),
    (Capsule((1, 9), (4, -2), 2), (-1, -4, 7, 15)),
    (Polygon([(2, 1), (9, 3), (5, 4), (4, 8)]), (2, 1, 7, 7)),
    (Mask.from_text("...../.#.../....."), (0, 0, 5, 3)),
]


def follows(collider, name):
    for shape, (x, y, width, height) in SHAPES:
        collider.shape = shape
        if collider.origin != (x + PLACES[name][0] * width, y + PLACES[name][1] * height):
            return False
    return True


@pytest.mark.parametrize("name", PLACES)
def test_a_place_is_followed_until_a_point_is_assigned(name):
    collider = Collider(Box(2, 2), origin=name)
    assert collider.origin == (2 * PLACES[name][0], 2 * PLACES[name][1])
    assert follows(collider, name)
    collider.origin = collider.origin
    assert not follows(collider, name)
    collider.origin = name
    assert follows(collider, name)


@pytest.mark.parametrize("name", PLACES)
def test_copies_and_restored_colliders_follow_it_too(name):
    collider = Collider(Box(2, 2), origin=name)
    world = World([collider])
    state, checksum = world.save(), world.checksum()
    for twin in copy.copy(collider), pickle.loads(pickle.dumps(collider)), world.copy()[0]:
        assert follows(twin, name)
    collider.origin = collider.origin
    world.restore(state)
    assert world.checksum() == checksum
    assert follows(collider, name)


def test_the_checksum_tells_places_apart_even_where_they_coincide():
    world, checksums = World([Collider(Box(0, 0))]), set()
    for origin in [(0, 0), *PLACES]:
        world[0].origin = origin
        checksums.add(world.checksum())
    assert len(checksums) == 10


@pytest.mark.parametrize("name", PLACES)
def test_a_character_that_resizes_keeps_its_sole_and_its_place(name):
    body = Collider(Box(10, 20), origin=name)
    left, _, right, bottom = body.bounds
    assert Character(World([body]), body).resize(Circle(3))
    assert body.bounds == pytest.approx(((left + right) / 2 - 3, bottom - 6, (left + right) / 2 + 3, bottom))
    assert follows(body, name)


@pytest.mark.parametrize("name", ["midtop", "topright"])
def test_a_floor_that_takes_a_wider_shape_carries_nothing(name):
    floor, body = Collider(Box(40, 4), (0, 0), origin=name, blocks=True), box(-15, -8, 4, 8)
    hero = Character(World([floor, body]), body)
    hero.move((0, 1))
    floor.shape = Box(60, 4)
    hero.move((0, 1))
    assert hero.on_floor and body.position == pytest.approx((-15, -8))


def test_another_name_is_refused_with_the_list():
    with pytest.raises(ValueError, match=r"origin .*'midbottom'.* not 'bottom'"):
        Collider(Box(1, 1), origin="bottom")
