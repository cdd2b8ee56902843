"""In any pose, `blit` gives each pixel the colour that pygame's own blit gives it, for every kind of Surface."""

import io
import math
import random
from itertools import product

import pygame
import pytest

from abut import Box, Collider
from abut.adapters.pygame import blit

SIZE = WIDTH, HEIGHT = 7, 5
FORMATS = [(0, 8), (0, 15), (0, 16), (0, 24), (0, 32), (pygame.SRCALPHA, 16), (pygame.SRCALPHA, 32), "RGBA", "ARGB"]
SCREENS = [(0, 8), (0, 16), (0, 24), (0, 32), (pygame.SRCALPHA, 32)]
POSES = [
    {"scale": (-1, 1)},
    {"scale": (1, -1), "angle": 90},
    {"scale": 2, "angle": 180},
    {"scale": (2.5, -1.5), "angle": 33},
    {"scale": 0.7, "angle": -100},
]
UNSET = "unset"


def image_of(form, alpha, keyed, flags, is_part):
    """Few colours, so that the key is common. In a palette, two entries have the key's colour."""
    chance, size = random.Random(1), (WIDTH + 2, HEIGHT + 2) if is_part else SIZE
    if isinstance(form, str):
        image = pygame.image.frombuffer(bytearray(4 * size[0] * size[1]), size, form)
    else:
        image = pygame.Surface(size, *form)
    colors = [
        (255, 255, 255, 255),
        (250, 9, 130, 255),
        (250, 9, 130, 90),
        (0, 0, 0, 255),
        (40, 200, 90, 160),
        (9, 9, 9, 0),
    ]
    if image.get_bitsize() == 8:
        image.set_palette([color[:3] for color in colors])
        colors = range(len(colors))
    for place in product(range(size[0]), range(size[1])):
        image.set_at(place, chance.choice(colors))
    if keyed:
        image.set_colorkey(colors[2], flags)
    if alpha != UNSET:
        image.set_alpha(alpha, flags)
    return image.subsurface((1, 2), SIZE) if is_part else image


def screen_of(form):
    screen = pygame.Surface((24, 24), *form)
    screen.fill((100, 100, 100, 180))
    return screen


@pytest.mark.parametrize("screen_form", SCREENS, ids=str)
@pytest.mark.parametrize("form", FORMATS, ids=str)
def test_each_pixel_has_the_colour_that_it_has_unturned(form, screen_form):
    kinds = product([UNSET, None, 0, 128, 77, 255], [False, True], [(0, False), (0, True), (pygame.RLEACCEL, False)])
    for index, (alpha, keyed, (flags, is_part)) in enumerate(kinds):
        image, theirs = image_of(form, alpha, keyed, flags, is_part), screen_of(screen_form)
        try:
            theirs.blit(image, (0, 0))
        except pygame.error:  # pygame cannot blit these itself.
            assert screen_form == (0, 8) or (form == (0, 8) and is_part)
            continue
        for pose in POSES[index % 2 :: 2]:
            collider, ours = Collider(Box(*SIZE), (12.02, 12.01), origin="center", **pose), screen_of(screen_form)
            blit(ours, image, collider)
            for x, y in product(range(24), repeat=2):
                column, row = map(math.floor, collider.to_local((x + 0.5, y + 0.5)))
                expected = theirs.get_at((column, row) if 0 <= column < WIDTH and 0 <= row < HEIGHT else (23, 23))
                assert ours.get_at((x, y)) == expected, (alpha, keyed, flags, is_part, pose, column, row)


def test_a_palettes_own_alpha_counts():
    indexed, file = pytest.importorskip("PIL.Image").new("P", (3, 1)), io.BytesIO()
    indexed.putpalette([255, 255, 255] * 3)
    indexed.putdata([0, 1, 2])
    indexed.save(file, "PNG", bits=8, transparency=bytes([0, 128, 255]))
    image, ours, theirs = pygame.image.load(io.BytesIO(file.getvalue())), screen_of((0, 32)), screen_of((0, 32))
    blit(ours, image, Collider(Box(3, 1), (0, 1), scale=(1, -1)))
    theirs.blit(image, (0, 0))
    assert ours.get_buffer().raw == theirs.get_buffer().raw


def test_a_faded_image_is_as_bright_mirrored():
    image, screen = pygame.Surface((4, 4)), pygame.Surface((8, 4))
    image.fill("white")
    image.set_alpha(128)
    screen.fill((100, 100, 100))
    blit(screen, image, Collider(Box(4, 4), (4, 0), scale=(-1, 1)))
    assert screen.get_at((1, 1)).r in (177, 178)


@pytest.mark.parametrize("angle", [0, 90, 180, 270])
@pytest.mark.parametrize(("flip_x", "flip_y"), list(product([False, True], repeat=2)))
def test_an_image_whose_edges_lie_on_the_centres_of_pixels_loses_no_row_or_column(angle, flip_x, flip_y):
    image, ours, theirs = image_of((0, 32), UNSET, False, 0, False), screen_of((0, 24)), screen_of((0, 24))
    scale = -1 if flip_x else 1, -1 if flip_y else 1
    blit(ours, image, Collider(Box(*SIZE), (12, 12), angle=angle, scale=scale, origin="center"))
    turned = pygame.transform.rotate(pygame.transform.flip(image, flip_x, flip_y), -angle)
    theirs.blit(turned, (11 - turned.get_width() // 2, 11 - turned.get_height() // 2))
    assert ours.get_buffer().raw == theirs.get_buffer().raw
