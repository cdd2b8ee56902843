"""Fuzzes one reader with atheris. Any exception but the documented ones is a finding.

    pip install atheris
    python tests/fuzz/fuzz_assets.py READER -max_total_time=120 -rss_limit_mb=2048 -timeout=20

The readers are image, text, atlas, aseprite, tmx, tmj, tileset, template, ldtk and level. The seeds are the files that
the asset tests write, which takes a while. Set ABUT_FUZZ_SEEDS to a folder, and later runs find them there.
"""

import contextlib
import io
import json
import os
import random
import re
import struct
import subprocess
import sys
import tempfile
import warnings
from functools import partial
from pathlib import Path

import atheris
from PIL import Image

# atheris never frees the result of a comparison that it traces, and `arrays` compares whole images.
with atheris.instrument_imports(include=["abut"], exclude=["abut._shapes.images.arrays"]):
    from abut import AssetError, Mask
    from abut._shapes.images import image_files  # noqa: F401 (else it loads later, without instruments)
    from abut.assets import load_atlas, load_ldtk, load_tiled

SEEDS = {
    "image": ("*.png", "*.bmp", "*.gif", "*.tga"),
    "text": (),
    "atlas": ("*.json", "*.xml"),
    "tmx": ("*.tmx",),
    "tmj": ("*.tmj",),
    "tileset": ("*.tsx", "*.tsj"),
    "template": ("*.tx", "*.tj"),
    "level": ("*.ldtkl",),
    "aseprite": ("*.aseprite", "*.ase"),
    "ldtk": ("*.ldtk",),
}
LARGEST_COPIED = 2**20  # bytes: some tests write huge files, which no seed refers to
ODD_NUMBERS = [0, -1, 1, 2, 0.5, 1e-300, 65_536, 1e9, -1e9, 2**32 - 1, 10**400]
ODD_VALUES = [*ODD_NUMBERS, "", "nan", "\0", "\ud800", None, True, [], {}]
VALUE = re.compile(rb'(?<==)"[^"]*"|(?<=: )(?:"[^"]*"|[-\w.]+|\[[^\[\]]*\]|\{[^{}]*\})')
# Files that refer to the one being fuzzed.
MAP = b"""<map orientation="orthogonal" width="2" height="1" tilewidth="16" tileheight="16">%s</map>"""
TILESET_USER = (
    MAP
    % b"""<tileset firstgid="1" source="part"/>
<layer name="ground" width="2" height="1"><data encoding="csv">1,2</data></layer>"""
)
TEMPLATE_USER = MAP % b"""<objectgroup name="things"><object id="1" template="part" x="3" y="4"/></objectgroup>"""
LEVEL_USER = b"""{"defs": {"layers": [], "tilesets": []}, "externalLevels": true, "levels":
[{"identifier": "Cave", "worldX": 0, "worldY": 0, "layerInstances": null, "externalRelPath": "part"}]}"""


@contextlib.contextmanager
def choosing():
    """A file may be broken, or may lack the world or layer that is asked for."""
    try:
        yield
    except AssetError:
        pass
    except ValueError as error:
        assert str(error).startswith(("world ", "layers names")), error


def read_image(data, path):
    with contextlib.suppress(AssetError):
        Mask.from_image(io.BytesIO(data), colorkey=(0, 0, 0) if len(data) % 2 else None)


def read_text(data, path):
    assert Mask.from_text(data.decode("latin-1"), solid="#").count == data.count(b"#")
    try:
        mask = Mask.from_text(data.decode("latin-1"))
    except ValueError:
        return
    assert mask.count == data.count(b"#")
    assert bool(mask.polygons(len(data) % 4)) == bool(mask.count)


def read_atlas(data, path):
    path.write_bytes(data)
    with contextlib.suppress(AssetError):
        atlas = load_atlas(path)
        repr((atlas, *atlas.values(), atlas.animations))


def read_map(data, path):
    path.write_bytes(data)
    for tiles in ("auto", "pixels"):
        with contextlib.suppress(AssetError):
            load_tiled(path, tiles=tiles)


def read_sprite(data, path):
    path = path.with_suffix(".aseprite")
    path.write_bytes(data)
    with contextlib.suppress(AssetError):
        # A few bytes may ask for up to 2^30 pixels, which is within the limits but too slow to fuzz.
        frames, width, height = struct.unpack_from("<3H", data.ljust(12, b"\0"), 6)
        if not 2**20 < frames * width * height <= 2**30:
            load_atlas(path)
            with choosing():
                load_atlas(path, layers="art")


def read_project(data, path):
    path.write_bytes(data)
    for options in ({}, {"world": "Over"}, {"layers": "Art"}, {"layers": "Art", "tiles": "pixels"}):
        with choosing():
            load_ldtk(path, **options)


def read_referred(read_holder, holder, data, path):
    """Reads a file through another that refers to it as "part"."""
    path.with_name("part").write_bytes(data)
    read_holder(holder, path)


READERS = {
    "image": read_image,
    "text": read_text,
    "atlas": read_atlas,
    "aseprite": read_sprite,
    "tmx": read_map,
    "tmj": read_map,
    "tileset": partial(read_referred, read_map, TILESET_USER),
    "template": partial(read_referred, read_map, TEMPLATE_USER),
    "ldtk": read_project,
    "level": partial(read_referred, read_project, LEVEL_USER),
}


def mutate_in_place(data, generator):
    """Keeps the length, since a binary file states the size of each of its parts."""
    odd = generator.choice(
        [b"\0", b"\1", b"\2", b"\3", b"\xff", b"\xff\xff", b"\0\x80", b"\xff" * 4, generator.randbytes(1)]
    )
    start = generator.randrange(max(len(data), 1))
    return (data[:start] + odd + data[start + len(odd) :])[: len(data)]


def mutate(data, max_size, seed):
    """Half the time swap a whole value, since changing bytes mostly breaks the syntax."""
    generator = random.Random(seed)
    if data[4:6] == b"\xe0\xa5" and generator.random() < 0.7:
        return mutate_in_place(data, generator)[:max_size]
    values = list(VALUE.finditer(data))
    if not values or generator.random() < 0.5:
        return atheris.Mutate(data, max_size)
    old, odd = generator.choice(values), generator.choice(ODD_VALUES)
    spelled = json.dumps(str(odd) if data.startswith(b"<") else odd).encode()
    new = generator.choice([spelled, spelled, generator.choice(values)[0]])
    return (data[: old.start()] + new + data[old.end() :])[:max_size]


def prepare(target, scratch):
    """Fill a corpus, and a folder with every file that the seeds refer to."""
    made, corpus, folder = (
        Path(os.environ.get("ABUT_FUZZ_SEEDS", scratch), "made"),
        scratch / "corpus",
        scratch / "files",
    )
    if not made.exists():
        made.parent.mkdir(parents=True, exist_ok=True)
        tests = [Path(__file__).parents[1] / "assets", "-k", "not tracing", f"--basetemp={made}"]
        subprocess.run([sys.executable, "-m", "pytest", "-q", *tests], check=True)
    corpus.mkdir()
    for path in sorted(made.glob("*[0-9]/**/*.*"), key=lambda path: path.stat().st_size):
        if not path.is_file() or path.stat().st_size > LARGEST_COPIED:
            continue
        if any(path.match(pattern) for pattern in SEEDS[target]) and path.stat().st_size < 4096:
            (corpus / str(hash(path.read_bytes()))).write_bytes(path.read_bytes())
        twin = folder.joinpath(*path.relative_to(made).parts[1:])
        twin.parent.mkdir(parents=True, exist_ok=True)
        twin.write_bytes(path.read_bytes())
    (corpus / "text").write_bytes(b"##.#/#.#./####/.#.#")
    return corpus, folder / "input"


def main():
    target, *options = sys.argv[1:]
    read = READERS[target]
    warnings.simplefilter("ignore")
    Image.MAX_IMAGE_PIXELS = 2**16  # A few bytes may ask for millions, which is allowed but too slow to fuzz.
    scratch = Path(tempfile.mkdtemp(prefix="abut-fuzz-"))
    corpus, path = prepare(target, scratch)
    arguments = [sys.argv[0], str(corpus), "-max_len=4096", f"-artifact_prefix={scratch}/", *options]
    atheris.Setup(arguments, lambda data: read(data, path), custom_mutator=mutate)
    atheris.Fuzz()


if __name__ == "__main__":
    main()
