"""The caller's images in place of those that tilesets name."""

import pytest
from made_files import layer, objects, rgba, spelled, tag, tileset, write, write_image, write_tmx
from PIL import Image

from abut import AssetError
from abut.assets import load_tiled


def shapes(path, **images):
    return [spelled(collider.shape) for collider in load_tiled(path, tiles="pixels", images=images)]


def test_each_tileset_takes_the_image_of_its_name(tmp_path):
    write(tmp_path / "far.tsx", tileset(size=(2, 1), name="far"))
    sets = tileset(size=(2, 1), name="near"), tag("tileset", firstgid=5, source="far.tsx")
    path = write_tmx(tmp_path, *sets, layer([[1, 2, 5]]))
    for image in (rgba("#..#...."), Image.fromarray(rgba("#..#....")), write_image(tmp_path / "a.png", "#..#....")):
        assert shapes(path, near=image, far=rgba("##......")) == ["#.", ".#", "##"]
    write_image(tmp_path / "tiles.png", "........")
    assert shapes(path, far=rgba("##......")) == ["..", "..", "##"]


def test_the_tilesets_transparent_colour_counts(tmp_path):
    pixels = rgba("##")
    pixels[0, 0, :3] = 255, 0, 255
    keyed = tag(
        "tileset", tag("image", source="a.png", trans="ff00ff"), name="a", firstgid=1, tilewidth=2, tileheight=1
    )
    assert shapes(write_tmx(tmp_path, keyed, layer([[1]])), a=pixels) == [".#"]


def test_a_tileset_that_only_a_template_has(tmp_path):
    write(tmp_path / "far.tsx", tileset(size=(2, 1), name="far"))
    write(tmp_path / "a.tx", tag("template", tag("tileset", firstgid=1, source="far.tsx"), tag("object", gid=1)))
    assert shapes(write_tmx(tmp_path, objects(tag("object", template="a.tx"))), far=rgba(".#......")) == [".#"]


@pytest.mark.parametrize(
    ("images", "error", "words"),
    [
        ({"nera": rgba("#")}, ValueError, r"images names 'nera'.*\['near', 'loose'\]"),
        ({"loose": rgba("#")}, ValueError, "'loose', a tileset that has an image for each tile"),
        ({"near": 5}, TypeError, r"images\['near'\]: source must be"),
        ({"near": rgba("#")}, AssetError, "tile 0.*outside"),
        ({"near": "absent.png"}, FileNotFoundError, "absent"),
        ({1: rgba("#")}, TypeError, "images must map"),
        (rgba("#"), TypeError, "images must map"),
    ],
)
def test_bad_images(tmp_path, images, error, words):
    loose = tag("tileset", tag("tile", tag("image", source="a.png"), id=0), name="loose", firstgid=5)
    with pytest.raises(error, match=words):
        load_tiled(write_tmx(tmp_path, tileset(name="near"), loose, layer([[1]])), tiles="pixels", images=images)
