"""Surfaces whose pixels SDL has moved or freed. A wrong read may end the process, or give another object's bytes."""

import numpy as np
import pygame
import pytest

from abut import Mask

KEY, INK = (255, 0, 255), (0, 255, 0)
SOLID = np.random.default_rng(5).random((300, 310)) < 0.5


def painted(kind):
    """Large enough for the allocator to unmap its pixels when SDL frees them."""
    if kind == "alpha":
        surface = pygame.Surface(SOLID.shape[::-1], pygame.SRCALPHA)
    else:
        surface = pygame.Surface(SOLID.shape[::-1], 0, kind)
        if kind == 8:
            surface.set_palette([KEY, INK])
        surface.fill(KEY)
        surface.set_colorkey(KEY)
    for y, x in np.argwhere(SOLID).tolist():
        surface.set_at((x, y), INK)
    return surface


def encode(surface):
    """Returns the screen on which the surface was first blitted, which is when SDL encodes it."""
    if surface.get_colorkey() is None:
        surface.set_alpha(255, pygame.RLEACCEL)
    else:
        surface.set_colorkey(KEY, pygame.RLEACCEL)
    screen = pygame.Surface(surface.get_size(), 0, 32 if surface.get_colorkey() is None else surface)
    if screen.get_bitsize() == 8:
        screen.set_palette(surface.get_palette())
    screen.blit(surface, (0, 0))
    assert surface.get_flags() & pygame.RLEACCEL
    return screen


def cells(surface, **options):
    return Mask.from_image(surface, **options).to_array()


@pytest.mark.parametrize("kind", ["alpha", 8, 15, 16, 24, 32])
def test_an_encoded_surface_and_its_subsurfaces(kind):
    surface = painted(kind)
    early = surface.subsurface((10, 20, 200, 100))
    screen = encode(surface)
    drawn = pygame.image.tobytes(screen, "RGB")
    assert np.array_equal(cells(surface), SOLID)
    assert np.array_equal(cells(surface, threshold=20.5), SOLID)
    assert np.array_equal(cells(surface, region=(3, 4, 50, 60)), SOLID[4:64, 3:53])
    assert not cells(surface, colorkey=INK).any()
    late = surface.subsurface((10, 20, 200, 100))
    for part in (early, late):
        assert np.array_equal(cells(part), SOLID[20:120, 10:210])
        assert np.array_equal(cells(part.subsurface((5, 6, 70, 80)), region=(1, 2, 30, 9)), SOLID[28:37, 16:46])
    assert not surface.get_locked()
    screen.blit(surface, (0, 0))
    assert pygame.image.tobytes(screen, "RGB") == drawn


@pytest.mark.parametrize("kind", ["alpha", 8, 32])
def test_an_encoded_frame_of_a_plain_sheet(kind):
    frame = painted(kind).subsurface((10, 20, 200, 100))
    encode(frame)
    assert np.array_equal(cells(frame), SOLID[20:120, 10:210])


def test_a_subsurface_has_its_own_key_and_palette():
    sheet = pygame.Surface((4, 1), 0, 8)
    sheet.set_palette([INK, INK, KEY, INK])
    sheet.get_buffer().write(bytes([0, 1, 2, 3]))
    for index in (1, 2, 3):
        part = sheet.subsurface((1, 0, 3, 1))
        part.set_colorkey(index)
        assert cells(part).tolist() == [[other != index for other in (1, 2, 3)]]
    assert cells(sheet).all()
    assert sheet.get_palette_at(1)[:3] == INK


def test_a_display_that_has_shrunk_or_quit_is_refused(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    screen = pygame.display.set_mode((600, 600))
    corner = screen.subsurface((500, 500, 100, 100))
    assert Mask.from_image(corner).count == 10_000
    pygame.display.set_mode((50, 50))
    with pytest.raises(ValueError, match="within its parent"):
        Mask.from_image(corner)
    pygame.display.quit()
    for surface in (screen, corner):
        with pytest.raises(ValueError, match="source is a Surface with no pixels"):
            Mask.from_image(surface)


def test_a_surface_is_not_left_locked_by_an_error():
    surface = pygame.Surface((4, 4), pygame.SRCALPHA)
    with pytest.raises(ValueError, match="region") as caught:
        Mask.from_image(surface, region=(0, 0, 5, 5))
    assert caught.tb and not surface.get_locked()
