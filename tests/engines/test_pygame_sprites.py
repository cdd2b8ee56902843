"""The adapter's sprite functions against pygame's own, on twin sets of sprites."""

import pickle
import random

import pygame
import pytest

from abut import Box, Circle, Collider, Mask, World
from abut.adapters import pygame as adapter
from support.effort import rounds, scaled


class Thing(pygame.sprite.Sprite):
    def __init__(self, name, **attributes):
        super().__init__()
        self.name = name
        for attribute, value in attributes.items():
            setattr(self, attribute, value)


def random_thing(rng, name, share_with_colliders, solid):
    """Its collider is turned and mirrored by abut, and its image by pygame."""
    image = pygame.Surface((rng.randint(1, 14), rng.randint(1, 14)), pygame.SRCALPHA)
    for x in range(image.get_width()):
        for y in range(image.get_height()):
            image.set_at((x, y), (0, 0, 0, 255 * (solid or rng.random() < 0.3)))
    angle, mirrored = rng.choice([0, 90, 180, 270]), rng.random() < 0.5
    turned = pygame.transform.rotate(pygame.transform.flip(image, mirrored, False), -angle)
    thing = Thing(name, image=turned, rect=turned.get_rect(topleft=(rng.randint(-25, 25), rng.randint(-25, 25))))
    if rng.random() < share_with_colliders:
        centre = thing.rect.x + thing.rect.width / 2, thing.rect.y + thing.rect.height / 2
        scale = -1 if mirrored else 1, 1
        thing.collider = Collider(Mask.from_image(image), centre, angle=angle, scale=scale, origin="center")
    return thing


def random_groups(seed, share_with_colliders, solid):
    """Two groups that share a few sprites."""
    rng = random.Random(seed)
    things = [random_thing(rng, name, share_with_colliders, solid) for name in range(50)]
    rng.shuffle(things)
    return pygame.sprite.Group(things[:27]), pygame.sprite.Group(things[23:])


def names(value):
    if isinstance(value, dict):
        return [(key.name, names(hits)) for key, hits in value.items()]
    if isinstance(value, (list, tuple, pygame.sprite.Group)):
        return type(value), [names(item) for item in value]
    return value and value.name


@pytest.fixture(params=["no callback", "abut's collide_mask", "pygame's collide_mask", "another callback"])
def callbacks(request):
    """What abut is given, and what pygame is given. With no callback pygame compares rects, so sprites fill theirs."""
    return {
        "no callback": (None, None),
        "abut's collide_mask": (adapter.collide_mask, pygame.sprite.collide_mask),
        "pygame's collide_mask": (pygame.sprite.collide_mask, pygame.sprite.collide_mask),
        "another callback": (pygame.sprite.collide_circle, pygame.sprite.collide_circle),
    }[request.param]


@pytest.mark.parametrize("share", [0, 0.6, 1])
@pytest.mark.parametrize("dokilla", [False, True])
@pytest.mark.parametrize("dokillb", [False, True])
def test_groupcollide_matches_pygame(rng, callbacks, share, dokilla, dokillb):
    for _ in rounds(3):
        seed = rng.random()
        ours, theirs = (random_groups(seed, share, callbacks[0] is None) for _ in range(2))
        expected = pygame.sprite.groupcollide(*theirs, dokilla, dokillb, callbacks[1])
        assert expected
        assert names(adapter.groupcollide(*ours, dokilla, dokillb, callbacks[0])) == names(expected)
        assert names(ours) == names(theirs)


@pytest.mark.parametrize("share", [0, 0.6, 1])
@pytest.mark.parametrize("dokill", [False, True])
def test_one_sprite_against_a_group_matches_pygame(rng, callbacks, share, dokill):
    seed = rng.random()
    (our_sprites, ours), (their_sprites, theirs) = (random_groups(seed, share, callbacks[0] is None) for _ in range(2))
    for our, their in zip(our_sprites, their_sprites, strict=True):
        first = pygame.sprite.spritecollideany(their, theirs, callbacks[1])
        assert names(adapter.spritecollideany(our, ours, callbacks[0])) == names(first)
        hits = pygame.sprite.spritecollide(their, theirs, dokill, callbacks[1])
        assert names(adapter.spritecollide(our, ours, dokill, callbacks[0])) == names(hits)
        assert names(ours) == names(theirs)


@pytest.mark.parametrize("dokill", [False, True])
def test_a_group_against_itself_matches_pygame(rng, dokill):
    seed = rng.random()
    (ours, _), (theirs, _) = (random_groups(seed, 1, True) for _ in range(2))
    expected = pygame.sprite.groupcollide(theirs, theirs, dokill, dokill)
    assert names(adapter.groupcollide(ours, ours, dokill, dokill)) == names(expected)


def test_collide_mask_gives_a_pixel_that_is_solid_in_both(rng):
    hits = 0
    for _ in rounds(4):
        lefts, rights = random_groups(rng.random(), 0.9, False)
        for left in lefts:
            for right in rights:
                pixel = adapter.collide_mask(left, right)
                assert (pixel is None) == (pygame.sprite.collide_mask(left, right) is None)
                if pixel is not None:
                    hits += 1
                    x, y = pixel
                    assert left.image.get_at((x, y)).a
                    assert right.image.get_at((x + left.rect.x - right.rect.x, y + left.rect.y - right.rect.y)).a
    assert hits > 25 * scaled(4)


def square(name, x, kind=Thing):
    return kind(name, rect=pygame.Rect(x, 0, 10, 10), collider=Collider(Box(10, 10), (x, 0)))


class Splitting(Thing):
    def kill(self):
        square("fragment", 100).add(*self.groups())
        super().kill()


class Listed(list):
    """Before pygame-ce 2.5, pygame asks a list for its `sprites` when it kills."""

    def sprites(self):
        return list(self)


class Armoured(Thing):
    def kill(self):
        pass


@pytest.mark.parametrize("kind", [Splitting, Armoured])
@pytest.mark.parametrize("container", [pygame.sprite.Group, Listed])
def test_later_sprites_meet_what_a_kill_leaves_behind(kind, container):
    def play(module):
        shots = container([square("first", 0), square("second", 2), square("third", 100)])
        return names(module.groupcollide(shots, container([square("target", 5, kind)]), False, True))

    assert len(play(pygame.sprite)) == 2
    assert play(adapter) == play(pygame.sprite)


@pytest.mark.parametrize("collided", [None, adapter.collide_mask, pygame.sprite.collide_mask])
def test_colliders_decide_and_need_no_rect(collided):
    bar = Thing("bar", collider=Collider(Box(100, 2), angle=45))
    on, beside, touching = (
        Thing("on", collider=Collider(Circle(3), (50, 50))),
        Thing("beside", collider=Collider(Circle(3), (60, 10))),
        Thing("touching", collider=Collider(Box(5, 5), (-2, -5))),
    )
    group = pygame.sprite.Group(touching, beside, on)
    assert adapter.groupcollide([bar], group, False, False, collided) == {bar: [on]}
    assert adapter.spritecollideany(bar, group, collided) is on
    assert adapter.collide_mask(bar, touching) is None
    assert pygame.Rect(0, 0, 7, 7).collidepoint(adapter.collide_mask(on, bar))


def test_colliders_in_a_world_are_left_untouched_and_their_flags_ignored():
    ours, theirs = (random_groups(2, 1, True) for _ in range(2))
    world = World(dict.fromkeys(thing.collider for group in ours for thing in group))
    for collider in world:
        collider.layer, collider.static, collider.enabled = collider.id % 3, collider.id % 2 == 0, collider.id % 5 > 0
    world.events()
    before = pickle.dumps(world)
    assert names(adapter.groupcollide(*ours, True, True)) == names(pygame.sprite.groupcollide(*theirs, True, True))
    assert pickle.dumps(world) == before
    assert all(collider.world is world for collider in world)


def test_a_collider_of_the_wrong_type_is_refused_before_any_kill():
    target = square("target", 0)
    group = pygame.sprite.Group(target)
    with pytest.raises(TypeError, match="must be a Collider or None, not 'box'"):
        adapter.groupcollide([square("shot", 0), Thing("bad", collider="box")], group, False, True)
    assert target.alive()
