"""`collider_for` against pygame's own collisions."""

import pygame
import pytest
from test_pygame_sprites import Thing, random_thing

from abut import Box, Mask
from abut.adapters.pygame import collider_for, rect_of
from support.effort import rounds

RECTS = [pygame.Rect, getattr(pygame, "FRect", pygame.Rect)]


def test_sprites_overlap_just_where_pygames_masks_do(rng):
    things = [random_thing(rng, name, 0, False) for name in range(60)]
    for thing in things[::2]:
        for _ in range(40):
            thing.image.set_at((rng.randrange(14), rng.randrange(14)), (0, 0, 0, rng.choice([21, 127, 128])))
    for thing in things[::3]:
        thing.mask = pygame.mask.from_surface(thing.image)
        thing.mask.invert()
    colliders = [collider_for(thing, origin=rng.choice([(0, 0), (3, -1), "center", "midbottom"])) for thing in things]
    hits = [[pygame.sprite.collide_mask(a, b) is not None for a in things] for b in things]
    assert [[a.overlaps(b) for a in colliders] for b in colliders] == hits
    assert sum(map(sum, hits)) > 120


@pytest.mark.parametrize("kind", RECTS)
def test_rects_overlap_just_where_pygames_do_even_with_negative_sizes(kind, rng):
    def random_rect():
        return kind([rng.randint(-12, 12) / 2 for _ in range(2)], [rng.choice([-4, -1.5, 1, 2.5, 7]) for _ in range(2)])

    for _ in rounds(300):
        a, b = random_rect(), random_rect()
        assert collider_for(a).overlaps(collider_for(Thing("bare", rect=b))) == a.colliderect(b)


def test_options_and_data():
    rect = pygame.Rect(10, 20, 8, 4)
    collider = collider_for(rect, origin="midbottom", blocks=True, layer=4)
    assert isinstance(collider.shape, Box) and collider.data is rect
    assert (collider.position, rect_of(collider), collider.blocks, collider.layer) == (rect.midbottom, rect, True, 4)
    assert rect_of(collider_for(rect, origin="center", angle=90)) == (12, 18, 4, 8)
    assert collider_for(rect, data="door").data == "door"


def test_a_mask_of_abuts_is_shared_and_an_image_is_read_afresh():
    sprite = Thing("one", rect=pygame.Rect(0, 0, 4, 4), image=pygame.Surface((4, 4), pygame.SRCALPHA), mask=None)
    assert collider_for(sprite).shape.count == 0
    sprite.image.fill("red")
    assert (collider_for(sprite).shape.count, collider_for(sprite).data) == (16, sprite)
    sprite.mask = Mask.blank(2, 2)
    assert collider_for(sprite).shape is sprite.mask


def test_bad_input_is_named():
    for thing in pygame.sprite.Sprite(), "ship", pygame.Surface((1, 1)):
        with pytest.raises(TypeError, match="thing must be a Rect, or a sprite whose rect has been set"):
            collider_for(thing)
    with pytest.raises(TypeError, match=r"position .* \(1, 2\)"):
        collider_for(pygame.Rect(0, 0, 1, 1), position=(1, 2))
