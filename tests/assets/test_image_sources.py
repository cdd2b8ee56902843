"""Every kind of source gives the pixels that it shows."""

import io
import re
import struct
import subprocess
import sys
import tracemalloc

import numpy as np
import pytest
from made_files import cells, png, rgba, spelled, write_image
from PIL import Image

from abut import AssetError, Mask

# No mirror or turn leaves this the same.
SHAPE = "###./#.../#..#"
MAGENTA = (255, 0, 255)


@pytest.fixture
def pygame(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    return pytest.importorskip("pygame")


@pytest.fixture
def pyglet():
    module = pytest.importorskip("pyglet")
    if module.version.startswith("2."):
        module.options["shadow_window"] = False
    return module


def read(source, *arguments, **options):
    return spelled(Mask.from_image(source, *arguments, **options))


def keyed():
    return np.where(cells(SHAPE)[:, :, None], (10, 200, 30), MAGENTA).astype(np.uint8)


def test_paths_files_images_and_arrays(tmp_path):
    path, pixels = write_image(tmp_path / "корабль.PNG", SHAPE), rgba(SHAPE)
    with path.open("rb") as file, Image.open(path) as image:
        arrays = (pixels, pixels.astype(int), pixels / 255, np.asfortranarray(pixels))
        for source in (path, str(path), file, image, image.convert("LA"), *arrays):
            assert read(source) == SHAPE
            assert read(source, region=(1, 0, 3, 3)) == "##./.../..#"
        assert not file.closed


@pytest.mark.parametrize(
    ("threshold", "expected"), [(0, ".###"), (20, "..##"), (20.9, "..##"), (254, "...#"), (255, "....")]
)
def test_solid_is_above_the_threshold(threshold, expected):
    assert read(np.array([[(0, 0, 0, alpha) for alpha in (0, 20, 21, 255)]], np.uint8), threshold) == expected


def words(*values):
    return struct.pack(f">{len(values)}H", *values)


PNGS = {
    "palette with two blacks": png(4, 8, 3, [bytes([0, 1, 2, 0])], PLTE=bytes(6) + b"\xff\0\0", tRNS=b"\0"),
    "palette with graded alpha": png(4, 2, 3, [bytes([0b00011011])], PLTE=bytes(12), tRNS=bytes([20, 21, 255, 0])),
    "1-bit grey": png(4, 1, 0, [bytes([0b10010000])], tRNS=words(1)),
    "2-bit grey": png(4, 2, 0, [bytes([0b10001110])], tRNS=words(2)),
    "4-bit grey": png(4, 4, 0, [bytes([0xF0, 0x1F])], tRNS=words(15)),
    "8-bit grey": png(4, 8, 0, [bytes([15, 255, 0, 15])], tRNS=words(15)),
    "16-bit grey": png(4, 16, 0, [words(0xFFFF, 0xFFFE, 0x00FF, 0xFFFF)], tRNS=words(0xFFFF)),
    "16-bit grey and alpha": png(4, 16, 4, [words(9, 255, 9, 0xFFFF, 9, 0x8000, 9, 0)]),
    "8-bit colour": png(4, 8, 2, [bytes([1, 2, 3, 1, 2, 4, 3, 2, 1, 1, 2, 3])], tRNS=words(1, 2, 3)),
    "16-bit colour": png(4, 16, 2, [words(999, 2, 3, 0, 0, 0, 999, 2, 999, 999, 2, 3)], tRNS=words(999, 2, 3)),
    "interlaced": png(4, 8, 0, [b"\7", b"\1", b"\2\7"], height=1, interlaced=True, tRNS=words(7)),
}


@pytest.mark.parametrize("name", PNGS)
def test_the_images_own_transparency_counts(name):
    image = Image.open(io.BytesIO(PNGS[name]))
    assert read(io.BytesIO(PNGS[name])) == read(image) == ".##."
    image.load()
    assert read(image) == ".##."
    assert read(io.BytesIO(PNGS[name]), region=(2, 0, 2, 1)) == "#."


def test_a_large_image_takes_little_more_memory_than_its_alpha():
    indices = np.random.default_rng(3).integers(0, 2, (4000, 4000), np.uint8)
    image = Image.frombytes("P", (4000, 4000), indices.tobytes())
    image.info["transparency"] = 0
    tracemalloc.start()
    try:
        mask = Mask.from_image(image, region=(1, 2, 3999, 3998))
        assert tracemalloc.get_traced_memory()[1] < 2 * indices.size
    finally:
        tracemalloc.stop()
    assert np.array_equal(mask.to_array(), indices[2:, 1:])


def test_a_16_bit_key_is_compared_in_full():
    content = png(3, 16, 2, [words(0x1234, 0, 0, 0x1235, 0, 0, 0x1334, 0, 0)], tRNS=words(0x1234, 0, 0))
    image = Image.open(io.BytesIO(content))
    assert read(io.BytesIO(content)) == read(image) == read(image) == ".##"


@pytest.mark.parametrize("extension", ["png", "bmp", "gif", "tga"])
def test_colorkey(tmp_path, extension):
    Image.fromarray(keyed()).save(path := tmp_path / f"sprite.{extension}")
    assert read(path) == "####/####/####"
    assert read(path, colorkey=MAGENTA) == read(keyed(), colorkey=[*MAGENTA, 255]) == SHAPE


def test_a_colorkey_adds_to_alpha():
    pixels = rgba(SHAPE)
    pixels[0, 0, :3] = MAGENTA
    assert read(pixels, colorkey=MAGENTA) == read(Image.fromarray(pixels), colorkey=MAGENTA) == "." + SHAPE[1:]


@pytest.mark.parametrize("depth", [8, 15, 16, 24, 32])
def test_keyed_surfaces_of_any_depth(pygame, depth):
    surface = pygame.Surface((4, 3), 0, depth)
    if depth == 8:
        surface.set_palette([MAGENTA, (0, 255, 0)])
    for (y, x), solid in np.ndenumerate(cells(SHAPE)):
        surface.set_at((x, y), (0, 255, 0) if solid else MAGENTA)
    assert read(surface) == "####/####/####"
    assert read(surface, colorkey=pygame.Color(*MAGENTA)) == SHAPE
    surface.set_colorkey(MAGENTA)
    assert read(surface) == SHAPE
    assert read(surface.subsurface((1, 1, 3, 2))) == read(surface, region=pygame.Rect(1, 1, 3, 2)) == ".../..#"
    assert not surface.get_locked()


@pytest.mark.parametrize(
    ("depth", "masks"),
    [
        (32, (0xFF0000, 0xFF00, 0xFF, 0xFF000000)),
        (32, (0xFF000000, 0xFF0000, 0xFF00, 0xFF)),
        (16, (0xF00, 0xF0, 0xF, 0xF000)),
        (16, (0x7C00, 0x3E0, 0x1F, 0x8000)),
    ],
)
@pytest.mark.parametrize("threshold", [0, 20, 127, 254])
def test_alpha_surfaces_agree_with_pygame(pygame, depth, masks, threshold):
    whole = pygame.Surface((75, 9), pygame.SRCALPHA, depth, masks)
    for (y, x), alpha in np.ndenumerate(np.random.default_rng(1).integers(0, 256, (9, 75))):
        whole.set_at((x, y), (9, 99, 199, alpha))
    for surface in (whole, whole.subsurface((5, 2, 70, 7))):
        theirs = pygame.mask.from_surface(surface, threshold)
        width, height = surface.get_size()
        expected = [[bool(theirs.get_at((x, y))) for x in range(width)] for y in range(height)]
        assert Mask.from_image(surface, threshold).to_array().tolist() == expected
        assert Mask(theirs).to_array().tolist() == expected
    assert not whole.get_locked()


@pytest.mark.parametrize("name", ["palette with two blacks", "palette with graded alpha"])
def test_palette_surfaces(pygame, name):
    assert read(pygame.image.load(io.BytesIO(PNGS[name]))) == ".##."


def test_empty_surfaces(pygame):
    for surface in (
        pygame.Surface((0, 3), pygame.SRCALPHA),
        pygame.Surface((0, 3), 0, 24),
        pygame.Surface((0, 3), 0, 8),
    ):
        mask = Mask.from_image(surface)
        assert (mask.width, mask.height, mask.count) == (0, 3, 0)


def test_pyglet_images_keep_their_top_on_top(pyglet, tmp_path):
    pixels, make = rgba(SHAPE), pyglet.image.ImageData
    padded = np.pad(pixels[::-1], ((0, 0), (0, 1), (0, 0)))
    for image in (
        make(4, 3, "RGBA", pixels[::-1].tobytes()),
        make(4, 3, "RGBA", pixels.tobytes(), -16),
        make(4, 3, "RGBA", padded.tobytes(), 20),
        make(4, 3, "ABGR", pixels[::-1, :, ::-1].tobytes()),
        pyglet.image.load(str(write_image(tmp_path / "sprite.png", SHAPE))),
    ):
        assert read(image) == SHAPE
        assert read(image.get_region(1, 0, 3, 2)) == read(image, region=(1, 1, 3, 2)) == ".../..#"
        assert read(image.get_region(0, 1, 4, 2)) == "###./#..."
        assert read(image.get_region(0, 0, 4, 3)) == SHAPE
    used = make(4, 3, "RGBA", pixels[::-1].tobytes()).get_region(1, 0, 3, 2)
    used.get_bytes()
    assert read(used) == ".../..#"
    with pytest.raises(ValueError, match="source has too few bytes"):
        read(make(4, 3, "RGBA", bytes(40)))
    assert read(make(2, 1, "RGB", bytes(6))) == "##"
    assert read(make(4, 3, "RGB", keyed()[::-1].tobytes()), colorkey=MAGENTA) == SHAPE


@pytest.mark.parametrize(
    ("method", "expected"),
    [
        ("flip_left_right", np.fliplr),
        ("flip_top_bottom", np.flipud),
        ("rotate_90", lambda solid: np.rot90(solid, -1)),
        ("rotate_180", lambda solid: np.rot90(solid, 2)),
        ("rotate_270", np.rot90),
        ("transpose", np.transpose),
        ("transverse", lambda solid: np.rot90(solid, 2).T),
    ],
)
def test_arcade_textures_as_they_are_flipped(pyglet, method, expected):
    texture = pytest.importorskip("arcade").Texture(Image.fromarray(rgba(SHAPE)))
    assert read(texture) == SHAPE
    assert np.array_equal(Mask.from_image(getattr(texture, method)()).to_array(), expected(cells(SHAPE)))


def test_an_array_loads_no_image_or_game_library():
    script = (
        "import sys, abut, numpy; abut.Mask.from_image(numpy.zeros((2, 2, 4), 'uint8')); abut.Mask([[1]]);"
        "print(sorted({'PIL', 'pygame', 'pyglet', 'arcade', 'shapely'} & set(sys.modules)))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "[]"


@pytest.mark.parametrize(
    ("options", "error", "words"),
    [
        ({"source": None}, TypeError, "source.*None"),
        ({"source": io.StringIO("text")}, TypeError, "binary mode"),
        ({"source": np.zeros((2, 2))}, ValueError, r"source.*\(2, 2\)"),
        ({"source": np.zeros((2, 2, 3), np.uint8)}, ValueError, "colorkey"),
        ({"source": np.full((2, 2, 4), 256)}, ValueError, "source.*256"),
        ({"source": np.full((2, 2, 4), np.nan)}, ValueError, "source.*nan"),
        ({"source": np.broadcast_to(0.5, (40_000, 40_000, 4))}, ValueError, "40000 x 40000"),
        ({"threshold": 256}, ValueError, "threshold.*256"),
        ({"threshold": float("nan")}, ValueError, "threshold.*nan"),
        ({"threshold": "20"}, TypeError, "threshold.*20"),
        ({"colorkey": (1, 2)}, ValueError, r"colorkey.*\(1, 2\)"),
        ({"colorkey": (1, 2, 300)}, ValueError, "colorkey.*300"),
        ({"colorkey": "red"}, TypeError, "colorkey.*red"),
        ({"region": (0, 0, 5, 3)}, ValueError, "region.*4 x 3"),
        ({"region": (-1, 0, 2, 2)}, ValueError, "region.*-1"),
        ({"region": (0.5, 0, 2, 2)}, ValueError, "region.*0.5"),
        ({"region": 4}, TypeError, "region.*4"),
    ],
)
def test_bad_arguments(options, error, words):
    with pytest.raises(error, match=words):
        Mask.from_image(**{"source": rgba(SHAPE)} | options)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "not an image"),
        (b"version https://git-lfs", "not an image"),
        (png(64, 8, 0, [bytes(range(64))] * 64)[:70], "truncated"),
        (png(70_000, 1, 0, [b""]), "limit"),
        (png(60_000, 1, 0, [b""], height=60_000), "limit"),
    ],
    ids=["empty", "text", "cut short", "too wide", "too large"],
)
def test_unreadable_files(tmp_path, content, cause):
    (path := tmp_path / "broken.png").write_bytes(content)
    with pytest.raises(AssetError, match=f"broken.png.*{cause}"):
        Mask.from_image(path)


def test_missing_files_and_folders(tmp_path):
    with pytest.raises(FileNotFoundError, match="absent"):
        Mask.from_image(tmp_path / "absent.png")
    with pytest.raises(AssetError, match=re.escape(tmp_path.name)):
        Mask.from_image(tmp_path)


@pytest.mark.parametrize("dtype", [bool, np.uint8, np.int8, np.int64, np.float16, float])
def test_arrays_of_any_type(dtype):
    assert spelled(Mask((cells(SHAPE) * -1).astype(dtype))) == SHAPE


def test_values_that_a_byte_would_lose_are_solid():
    assert spelled(Mask([[256, 0, 0.25]])) == "#.#"


@pytest.mark.parametrize(
    ("array", "error", "words"),
    [
        ([[1, 0], [1]], ValueError, "unequal"),
        ([[1, [0]]], ValueError, "rows of numbers"),
        ([[1, float("nan")]], ValueError, "nan"),
        (["#.", ".#"], TypeError, "from_text"),
        ([[None]], TypeError, "None"),
        ([1, 0], ValueError, "two dimensions"),
        (np.zeros((2, 2, 4)), ValueError, "from_image"),
        ([[0] * 60_000] * 60_000, ValueError, "limit"),
        (np.broadcast_to(1.0, (1, 65_536)), ValueError, "limit"),
    ],
    ids=range(9),
)
def test_bad_arrays(array, error, words):
    with pytest.raises(error, match=words):
        Mask(array)


@pytest.mark.parametrize("text", ["#./.#", "#.\n.#", "#.\r\n.#\r\n", "\n    #.\n    .#\n    ", "#./\n.#"])
def test_text(text):
    assert spelled(Mask.from_text(text)) == "#./.#"


@pytest.mark.parametrize(
    ("text", "words"), [("#./#", "row 1 has 1"), ("##/#x", "row 1 has 'x'"), ("##//##", "unequal")]
)
def test_bad_text(text, words):
    with pytest.raises(ValueError, match=words):
        Mask.from_text(text)
