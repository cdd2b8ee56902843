"""Files as people save them give the clean result. Broken ones name the file, the place and the cause."""

import base64
import gc
import json
import sys
import tracemalloc
import unicodedata
import zlib

import pytest
from made_files import boxes, layer, objects, shaped_tile, tag, tileset, write, write_image, write_tmj, write_tmx

from abut import AssetError
from abut.assets import load_atlas, load_tiled


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32", "utf-32-be"])
def test_encodings_line_ends_and_extensions(tmp_path, encoding):
    write_image(tmp_path / "絵.png", "#.")
    fields = {"type": "tilelayer", "name": "地面", "width": 1, "height": 2, "data": [0, 1]}
    atlas = {"frames": {"地面": {"frame": {"x": 0, "y": 0, "w": 2, "h": 1}}}, "meta": {"image": "絵.png"}}

    def saved(text):
        mark = "\ufeff" * encoding.endswith("-be")
        (tmp_path / "FILE.TXT").write_bytes(f"{mark}\n{text}\n".replace("\n", "\r\n").encode(encoding))
        return tmp_path / "FILE.TXT"

    as_xml = write_tmx(tmp_path, tileset(), layer([[0], [1]], name="地面")).read_text(encoding="utf-8")
    as_json = json.dumps(json.loads(write_tmj(tmp_path, fields).read_bytes()), ensure_ascii=False, indent=1)
    for text in (as_xml, as_json):
        [collider] = load_tiled(saved(text))
        assert (collider.data.layer, collider.bounds) == ("地面", (0, 16, 16, 32))
    assert load_atlas(saved(json.dumps(atlas, ensure_ascii=False)))["地面"].mask.count == 1


def test_a_declared_encoding_a_doctype_and_a_namespace(tmp_path):
    path = write_tmx(tmp_path, tileset(), layer([[1]], name="地面"), xmlns="urn:tiled")
    text = path.read_text(encoding="utf-8").replace('"UTF-8"?>', '"Shift_JIS"?><!DOCTYPE map SYSTEM "map.dtd">')
    path.write_bytes(text.encode("shift_jis"))
    assert [collider.data.layer for collider in load_tiled(path)] == ["地面"]


@pytest.mark.parametrize("reference", ["../Sets/é.tsx", "..\\Sets\\é.tsx", "..\\sets\\É.TSX"])
def test_references_from_other_machines_and_folders(tmp_path, monkeypatch, reference):
    write_image(tmp_path / "Sets" / "tiles.png", "#...")
    write(tmp_path / "Sets" / unicodedata.normalize("NFD", "é.tsx"), tileset(size=(1, 1)))
    write_tmx(tmp_path / "maps", tag("tileset", firstgid=1, source=reference), layer([[1]]))
    for folder, path in ((tmp_path, "maps/level.tmx"), (tmp_path / "maps", "level.tmx")):
        monkeypatch.chdir(folder)
        assert boxes(load_tiled(path, tiles="pixels")) == [(0, 15, 1, 1)]


def packed(data, compression="zlib", width=2, height=1):
    text = data if isinstance(data, str) else base64.b64encode(data).decode()
    data = tag("data", text, encoding="base64", compression=compression)
    return tag("layer", data, name="ground", width=width, height=height)


def thing(*children, **attributes):
    return objects(tag("object", *children, id=7, **attributes))


BROKEN_MAPS = [
    (layer([[1, 9]]), r"layer 'ground', cell \(1, 0\): no tileset has a tile with gid 9"),
    (layer([[1, "x"]]), "layer 'ground': value 2 of its data is not a tile id: 'x'"),
    (layer([[1, -1]]), "not a tile id: '-1'"),
    (layer([[1, 2**32]]), "not a tile id"),
    (layer([[1, 1]], width=3), "2 cells of data, but 3 x 1 needs 3"),
    (layer([[]], width=3), "0 cells of data"),
    (layer([[1, 1, 1, 1]], width=2), "past its 2 cells"),
    (layer([[1]], offsetx="nan"), "offsetx must be a number"),
    (layer([[0, 1]], offsetx=1e9), "layer 'ground': .*position"),
    (packed("not base64!"), "broken base64"),
    (packed(b"12345"), "broken zlib data"),
    (packed(b"12345", ""), "5 bytes"),
    (packed(zlib.compress(bytes(8))[:-2]), "cut short"),
    (packed(bytes(8), "lzma"), "compression must be one of zlib, gzip, zstd, not 'lzma'"),
    (thing(tag("polygon", points="0,0 4 4,0")), "object 7, point number 2: y must be a number"),
    (thing("<polyline/>"), "object 7: the polyline has no points"),
    (thing("<star/>"), "object 7: <star> is not a kind of object"),
    (thing(width="wide"), "object 7: width must be a number, not 'wide'"),
    (thing(tag("properties", tag("property", name="hp", type="int", value="1.5"))), "property 'hp': value must be"),
    (thing(template="level.tmx"), "not a Tiled template, but a map"),
    (tag("voxels", "<data/>", name="new"), "layer 'new': type must be one of"),
    (tileset(), "another tileset also has firstgid 1"),
    (tileset(shaped_tile(tag("object", gid=1)), firstgid=9) + layer([[9]]), "tile 0.*not supported"),
    ("<layer>", "broken XML: .*mismatch.*: line 2"),
]


@pytest.mark.parametrize(("markup", "words"), BROKEN_MAPS, ids=range(len(BROKEN_MAPS)))
def test_broken_maps(tmp_path, capfd, markup, words):
    with pytest.raises(AssetError, match=f"level.tmx.*{words}"):
        load_tiled(write_tmx(tmp_path, tileset(), markup))
    assert capfd.readouterr() == ("", "")
    assert gc.isenabled()


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b"", "empty"),
        (b"GIF89a", "neither JSON nor XML"),
        (b'{"layers": [}', "broken JSON.*line 1 column 13"),
        (b'{\n"name": "caf\xe9"}', "broken JSON: 'utf-8' codec can't decode byte 0xe9"),
        (b'<map\nname="caf\xe9"/>', "broken XML: .*line 2"),
        (b'<!-- a --><?xml version="1.0"?><map><layer></map>', "broken XML: .*mismatch"),
        (b'<!-- a --><?xml version="1.0"?>', "broken XML"),
        (b'<!DOCTYPE map SYSTEM "map.dtd"><map width="&side;"/>', "broken XML: Entity 'side' not defined"),
        (b'<?xml version="1.0" encoding="hex"?><map/>', "broken XML: Unsupported encoding"),
        (b'{"frames": {}}', "not a Tiled map"),
        (b'{"type": "Map", "layers": []}', "not a Tiled map: its type is 'Map'"),
        (b"<tileset/>", "not a Tiled map, but a tileset"),
        (b'<map orientation="spherical"/>', "orientation must be one of"),
        (b'<map orientation="orthogonal" tilewidth="0"/>', "tilewidth must be a whole number of at least 1"),
        (b'<!DOCTYPE map [<!ENTITY a "b">]><map/>', "entity"),
        pytest.param(b"[" * 200_000, "nested too deeply", id="deep"),
    ],
)
def test_files_that_are_no_map(tmp_path, content, words):
    (tmp_path / "odd.tmx").write_bytes(content)
    with pytest.raises(AssetError, match=f"odd.tmx.*{words}"):
        load_tiled(tmp_path / "odd.tmx")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-32"])
@pytest.mark.parametrize(
    "declarations",
    [
        '<!ENTITY e9 "b">',
        '<!ENTITY e9 SYSTEM "other.txt">',
        '<!ENTITY % e9 "">',
        '<!ENTITY e0 "lol">' + "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 20}">' for n in range(9)),
    ],
    ids=["plain", "external", "parameter", "laughs"],
)
def test_entities_are_refused(tmp_path, encoding, declarations):
    write(tmp_path / "other.txt", "b")
    for body in ('<map name="&e9;"/>', "<map>&e9;</map>", "<map/>"):
        (tmp_path / "odd.tmx").write_bytes(f"<!DOCTYPE map [{declarations}]>{body}".encode(encoding))
        with pytest.raises(AssetError, match=r"odd\.tmx.*entity"):
            load_tiled(tmp_path / "odd.tmx")


def test_comments_and_long_texts_in_xml(tmp_path):
    data = "<data encoding='csv'>0,<!-- a -->" + " " * 11_000_000 + "<?b?>1</data>"
    path = write_tmx(tmp_path, "<!-- c -->", tileset(), tag("layer", data, width=2, height=1))
    assert boxes(load_tiled(path)) == [(16, 0, 16, 16)]


def test_only_xml_needs_its_library(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "lxml", None)
    assert load_tiled(write_tmj(tmp_path)) == []
    with pytest.raises(ModuleNotFoundError, match="needs lxml, which is missing: pip install lxml"):
        load_tiled(write_tmx(tmp_path))


@pytest.mark.parametrize("load", [load_tiled, load_atlas])
def test_missing_files_and_folders(tmp_path, load):
    with pytest.raises(FileNotFoundError, match="absent"):
        load(tmp_path / "absent.json")
    with pytest.raises(AssetError, match="cannot be read"):
        load(tmp_path)


def test_a_missing_reference_is_both_kinds_of_error(tmp_path):
    with pytest.raises(FileNotFoundError, match=r"level\.tmx.*absent\.tsx"):
        load_tiled(write_tmx(tmp_path, tag("tileset", firstgid=1, source="absent.tsx")))
    with pytest.raises(AssetError, match=r"level\.tmx.*tiles\.png"):
        load_tiled(write_tmx(tmp_path, tileset(), layer([[1]])), tiles="pixels")


def test_zstd_without_its_library_names_the_extra(tmp_path, monkeypatch):
    for module in ("compression.zstd", "backports.zstd"):
        monkeypatch.setitem(sys.modules, module, None)
    with pytest.raises(AssetError, match=r"abut\[tiled\]"):
        load_tiled(write_tmx(tmp_path, packed(bytes(8), "zstd")))


def test_template_cycles(tmp_path):
    for name, other in ("ab", "ba"):
        write(tmp_path / f"{name}.tx", tag("template", tag("object", template=f"../{tmp_path.name}/{other}.tx")))
    with pytest.raises(AssetError, match=r"b\.tx.*a\.tx in a cycle"):
        load_tiled(write_tmx(tmp_path, thing(template="a.tx")))


PAST_LIMITS = {
    "cells": lambda: packed(zlib.compress(b""), width=100_000, height=100_000),
    "past its 2 cells": lambda: packed(zlib.compress(bytes(40_000_000), 1)),
    "nested": lambda: "<group>" * 100 + "</group>" * 100,
    "(Excessive depth|nested)": lambda: "<group>" * 5000 + "</group>" * 5000,
    "colliders": lambda: tileset(shaped_tile(*["<object/>"] * 600)) + layer([[1] * 100] * 100),
}


@pytest.mark.parametrize("words", PAST_LIMITS)
def test_limits_are_met_before_memory_is(tmp_path, words):
    path = write_tmx(tmp_path, PAST_LIMITS[words]())
    tracemalloc.start()
    try:
        with pytest.raises(AssetError, match=words):
            load_tiled(path)
        assert tracemalloc.get_traced_memory()[1] < 10_000_000
    finally:
        tracemalloc.stop()


def test_json_nesting_is_limited(tmp_path):
    group, value = {"type": "group"}, 1
    for _ in range(100):
        group, value = {"type": "group", "layers": [group]}, {"member": value}
    for fields in (group, {"type": "group", "properties": [{"name": "deep", "type": "class", "value": value}]}):
        with pytest.raises(AssetError, match="nested past the limit of 64"):
            load_tiled(write_tmj(tmp_path, fields))
