"""Masks from levels in text, and from maps in black and white."""

import io

import numpy as np
import pytest
from made_files import rgba, spelled
from PIL import Image

from abut import Mask


@pytest.mark.parametrize(
    ("text", "solid", "expected"),
    [
        ("X.P/XWX", "XW", "#../###"),
        ("X/\\", "/\\", ".##"),
        ("    \n  X/\n\nX", "X", "..../..#./..../#..."),
        ("\ufeff X\r\n XX\r\n\r\n", {"X"}, ".#./.##"),
        ("\n    X  P\n\n     XX\n    ", "X", "#.../..../.##."),
        ("\n\t█·\n\t·█", "█", "#./.#"),
        ("#. ", ". ", ".##"),
        ("##", "", ".."),
        ("", "X", ""),
    ],
)
def test_a_level_in_text(text, solid, expected):
    assert spelled(Mask.from_text(text, solid=solid)) == expected


def test_bad_levels_in_text():
    for solid in (5, b"X", ["XY"]):
        with pytest.raises(TypeError, match="solid must be"):
            Mask.from_text("X", solid=solid)
    with pytest.raises(ValueError, match="past a mask's limit"):
        Mask.from_text("X" * 60_000 + "\nX" * 60_000, solid="X")


COLORS = np.random.default_rng(1).integers(0, 256, (9, 11, 4), np.uint8)
COLORS[0, :6] = [[level] * 3 + [255] for level in (0, 60, 61, 127, 128, 255)]
COLORS[1, :6] = [[level] * 3 + [alpha] for level in (0, 255) for alpha in (0, 20, 21)]


def check(source, pixels):
    """Pillow's grey is the oracle."""
    grey, shows = np.asarray(Image.fromarray(pixels).convert("L")), pixels[:, :, 3] > 20
    for threshold in (None, 0, 60.5, 255):
        is_dark = grey <= (127 if threshold is None else threshold)
        for solid, expected in (("dark", shows & is_dark), ("light", shows & ~is_dark)):
            assert np.array_equal(Mask.from_image(source, threshold, solid=solid), expected)
            assert np.array_equal(
                Mask.from_image(source, threshold, solid=solid, region=(1, 0, 4, 2)), expected[:2, 1:5]
            )
    keyed = (pixels[:, :, :3] == 0).all(axis=2)
    assert np.array_equal(Mask.from_image(source, solid="dark", colorkey=(0, 0, 0)), shows & (grey <= 127) & ~keyed)


@pytest.mark.parametrize("mode", ["1", "L", "LA", "P", "RGB", "RGBA"])
def test_dark_and_light_in_files(tmp_path, mode):
    image = Image.fromarray(COLORS).convert(mode)
    image.save(tmp_path / "map.png")
    for source in (image, tmp_path / "map.png", io.BytesIO((tmp_path / "map.png").read_bytes())):
        check(source, np.asarray(image.convert("RGBA")))


def test_dark_and_light_in_arrays_and_deep_grey():
    opaque, grey = COLORS | np.uint8([0, 0, 0, 255]), COLORS[:, :, 0]
    check(COLORS, COLORS)
    check(COLORS / 255, COLORS)
    check(COLORS[:, :, :3], opaque)
    for source in (grey, Image.fromarray(grey.astype(np.uint16) * 257)):
        check(source, np.asarray(Image.fromarray(grey).convert("RGBA")))


@pytest.mark.parametrize("depth", [8, 16, 24, 32, "alpha", "alpha in 16", "keyed"])
def test_dark_and_light_in_surfaces(depth):
    pygame = pytest.importorskip("pygame")
    has_alpha = str(depth).startswith("alpha")
    bits = {"alpha": 32, "alpha in 16": 16, "keyed": 24}.get(depth, depth)
    surface = pygame.Surface((12, 10), pygame.SRCALPHA * has_alpha, bits).subsurface((1, 1, 11, 9))
    for y, x in np.ndindex(9, 11):
        surface.set_at((x, y), COLORS[y, x].tolist())
    pixels = np.array([[tuple(surface.get_at((x, y))) for x in range(11)] for y in range(9)], np.uint8)
    if depth == "keyed":
        surface.set_colorkey((60, 60, 60))
        pixels[0, 1, 3] = 0
    check(surface, pixels)


def test_dark_and_light_in_pyglet():
    pyglet = pytest.importorskip("pyglet")
    pyglet.options["shadow_window"] = False
    check(pyglet.image.ImageData(11, 9, "BGRA", COLORS[::-1, :, [2, 1, 0, 3]].tobytes()), COLORS)


def test_dark_and_light_in_arcade():
    arcade = pytest.importorskip("arcade")
    check(arcade.Texture(Image.fromarray(COLORS)).flip_left_right(), COLORS[:, ::-1])


def test_a_bad_choice_of_what_is_solid():
    with pytest.raises(ValueError, match="solid must be 'alpha', 'dark' or 'light', not 'black'"):
        Mask.from_image(rgba("#"), solid="black")
    with pytest.raises(TypeError, match="solid must be"):
        Mask.from_image(rgba("#"), solid=True)
    for solid in ("alpha", "dark"):
        for threshold in (float("nan"), -1, 256, "1"):
            with pytest.raises((TypeError, ValueError), match="threshold must be"):
                Mask.from_image(rgba("#"), threshold, solid=solid)
