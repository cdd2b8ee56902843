"""Atlases as Aseprite, Sparrow, TexturePacker and Free Texture Packer write them."""

import base64
import json

import numpy as np
import pytest
from made_files import rgba, spelled, tag, write, write_image
from PIL import Image

from abut import AssetError
from abut.assets import load_atlas

PIXEL = {"frame": {"x": 0, "y": 0, "w": 1, "h": 1}}
WHOLE = {"frames": {"a": {"frame": {"x": 0, "y": 0, "w": 3, "h": 2}}}}


@pytest.mark.parametrize(
    ("picture", "sprite", "atlas"),
    [
        ("###/#..", {"w": 3, "h": 2}, {}),
        ("##/.#/.#", {"w": 2, "h": 3, "r": "y"}, {}),
        ("##/.#/.#", {"w": 3, "h": 2, "r": "y"}, {"scale": 1, "format": "RGBA8888"}),
    ],
)
def test_generic_xml(tmp_path, picture, sprite, atlas):
    write_image(tmp_path / "art.png", picture)
    fields = {"n": "a", "x": 0, "y": 0, "pX": 0.5, "pY": 1, "oX": 1, "oY": 1, "oW": 4, "oH": 3} | sprite
    frame = load_atlas(write(tmp_path / "art.xml", tag("TextureAtlas", tag("sprite", **fields), **atlas)))["a"]
    assert (spelled(frame.mask), frame.origin, frame.offset) == ("..../.###/.#..", (2, 3), (1, 1))
    polygon = tag("sprite", "<triangles>0 1 2</triangles>", **fields)
    with pytest.raises(AssetError, match="polygon packing"):
        load_atlas(write(tmp_path / "art.xml", tag("TextureAtlas", polygon)))


def sparrow(folder, picture="###/#..", **attributes):
    write_image(folder / "art.png", picture)
    frame = tag("SubTexture", **{"name": "a", "x": 0, "y": 0, "width": 3, "height": 2} | attributes)
    return load_atlas(write(folder / "art.xml", tag("TextureAtlas", "<note/>", frame)))["a"]


@pytest.mark.parametrize("turned", [{}, {"picture": "##/.#/.#", "width": 2, "height": 3, "rotated": "true"}])
@pytest.mark.parametrize(
    ("flips", "solid", "offset"),
    [
        ({"flipX": "true"}, "###./..#./....", (0, 0)),
        ({"flipY": "true", "flipX": "false"}, "..../.#../.###", (1, 1)),
        ({"flipX": "true", "flipY": "true"}, "..../..#./###.", (0, 1)),
    ],
)
def test_sparrow_mirrors_the_untrimmed_frame(tmp_path, turned, flips, solid, offset):
    frame = sparrow(tmp_path, frameX=-1, frameY="-0", frameWidth=4, frameHeight=3, **flips, **turned)
    assert (spelled(frame.mask), frame.offset) == (solid, offset)


@pytest.mark.parametrize(
    ("trim", "solid", "origin", "offset"),
    [
        ({"frameX": -1, "frameWidth": 3, "frameHeight": 2}, ".###/.#..", (0, 0), (1, 0)),
        ({"frameX": 1, "frameY": 1, "frameWidth": 3, "frameHeight": 1, "pivotX": 2}, "###./#...", (3, 1), (0, 0)),
        ({"picture": ".#./.#.", "frameX": 1, "frameWidth": 1, "frameHeight": 2}, "#/#", (0, 0), (-1, 0)),
        ({"frameX": -5, "frameWidth": 0, "frameHeight": 0}, "###/#..", (0, 0), (0, 0)),
        ({"width": 0, "height": 0, "frameX": -9, "frameWidth": 2, "frameHeight": 1}, "..", (0, 0), (9, 0)),
        ({"x": 0.5, "width": 2.5, "height": 1.5}, "##/..", (0, 0), (0, 0)),
    ],
)
def test_an_overhang_loses_no_solid_pixel(tmp_path, trim, solid, origin, offset):
    frame = sparrow(tmp_path, **trim)
    assert (spelled(frame.mask), frame.origin, frame.offset) == (solid, origin, offset)


def test_trimming_by_a_grid_may_overhang_the_canvas(tmp_path):
    write_image(tmp_path / "art.png", ".#./.#.")
    trim = {"spriteSourceSize": {"x": -1, "y": 0, "w": 3, "h": 2}, "sourceSize": {"w": 2, "h": 2}}
    atlas = load_atlas(write(tmp_path / "art.json", {"frames": {"a": WHOLE["frames"]["a"] | trim}}))
    assert spelled(atlas["a"].mask) == "#./#."


def saved_atlas(folder, start, encoding):
    write_image(folder / "art.png", "#")
    atlas = tag("TextureAtlas", tag("SubTexture", name="Дом", x=0, y=0, width=1, height=1))
    (folder / "art.xml").write_bytes((start + atlas).encode(encoding))
    return folder / "art.xml"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32"])
@pytest.mark.parametrize(
    "above",
    ["", "\r\n", " " * 5000, "<!--\nCreated with <a> packer\n-->\n", f"<!-- a --><!--{'b' * 5000}-->"],
    ids=len,
)
def test_whatever_stands_above_the_declaration(tmp_path, encoding, above):
    assert list(load_atlas(saved_atlas(tmp_path, above + '<?xml version="1.0" encoding="UTF-8"?>', encoding))) == [
        "Дом"
    ]


@pytest.mark.parametrize("encoding", ["UTF-16LE", "UTF-16BE", "UTF-32LE", "UTF-32BE", "Shift_JIS", "GBK", "cp1251"])
def test_xml_in_the_encoding_that_it_declares(tmp_path, encoding):
    assert list(load_atlas(saved_atlas(tmp_path, f'<?xml version="1.0" encoding="{encoding}"?>', encoding))) == ["Дом"]


@pytest.mark.parametrize(
    ("named", "saved"),
    [
        ("old.png", "s.png"),
        ("old.gif", "s.gif"),
        ("../build/art.png", "art.png"),
        ("art", "art.png"),
        ("art.png?v=3", "art.png"),
        ("a&amp;b.png", "a&b.png"),
        (None, "elsewhere.png"),
    ],
)
def test_the_image_is_found(tmp_path, named, saved):
    content = write_image(tmp_path / saved, "###/#..").read_bytes()
    meta = {"image": named or "data:image/png;base64," + base64.b64encode(content).decode(), "size": {"w": 3, "h": 2}}
    assert spelled(load_atlas(write(tmp_path / "s.json", WHOLE | {"meta": meta}))["a"].mask) == "###/#.."


def test_a_namesake_that_cannot_be_the_image_is_not_taken(tmp_path):
    write_image(tmp_path / "s.png", "###/#..")
    with pytest.raises(FileNotFoundError, match=r"old\.png.*another size"):
        load_atlas(write(tmp_path / "s.json", WHOLE | {"meta": {"image": "old.png", "size": {"w": 9, "h": 9}}}))
    pages = [{"image": "old.png"} | WHOLE, {"image": "s.png", "frames": {"b": PIXEL}}]
    with pytest.raises(FileNotFoundError, match=r"old\.png"):
        load_atlas(write(tmp_path / "s.json", {"textures": pages}))
    with pytest.raises(ValueError, match="image stands for one picture"):
        load_atlas(tmp_path / "s.json", image=tmp_path / "s.png")


def test_repeated_names_and_raw_line_breaks(tmp_path):
    write_image(tmp_path / "s.png", "###/#..")

    def load(meta):
        return load_atlas(write(tmp_path / "s.json", f'{json.dumps(WHOLE)[:-1]}, "meta": {{{meta}}}}}'))

    assert load('"version": 1, "version": 2, "image": "s.png", "image": "s.png", "data": "two\nlines"')["a"].mask.count
    with pytest.raises(AssetError, match="meta: the name 'image' is used twice, with different values"):
        load('"image": "s.png", "image": "t.png"')


def test_the_callers_image_stands_for_the_named_one(tmp_path):
    pixels = rgba("###/#..")
    pixels[0, 0, 3] = 50
    Image.fromarray(pixels).save(tmp_path / "skin.png")
    frame = tag("SubTexture", name="a", x=0, y=0, width=3, height=2)
    for path in (write(tmp_path / "s.json", WHOLE), write(tmp_path / "s.xml", tag("TextureAtlas", frame))):
        for image in (pixels, pixels / 255, Image.fromarray(pixels), tmp_path / "skin.png"):
            assert spelled(load_atlas(path, image=image, threshold=50)["a"].mask) == ".##/#.."
        with pytest.raises(AssetError, match="outside its 1 x 1 image"):
            load_atlas(path, image=np.zeros((1, 1, 4), np.uint8))
        with pytest.raises(TypeError, match="image"):
            load_atlas(path, image=5)
        with pytest.raises(ValueError, match="layers is for Aseprite's own files"):
            load_atlas(path, image=pixels, layers="body")
