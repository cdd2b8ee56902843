import json
import re
import subprocess
import sys
import types
from pathlib import Path

import numpy as np
import pytest
import shapely
from PIL import Image

from abut._cli import main

FILES = Path(__file__).parents[2] / "docs" / "files"
ORANGE = (250, 130, 10)


@pytest.fixture(autouse=True)
def images(tmp_path, monkeypatch):
    """A 10 x 10 square, a 4 x 2 bar of alpha 100, a square ring, and nothing."""
    monkeypatch.chdir(tmp_path)
    Image.new("RGBA", (10, 10), (*ORANGE, 255)).save("square.png")
    Image.new("RGBA", (4, 2), (0, 0, 255, 100)).save("bar.png")
    Image.new("RGBA", (3, 3)).save("clear.png")
    ring = Image.new("RGBA", (9, 9), (*ORANGE, 255))
    ring.paste((0, 0, 0, 0), (3, 3, 6, 6))
    ring.save("ring.png")


@pytest.fixture
def abut(capsys):
    def run(line, *more):
        try:
            status = main([*line.split(), *map(str, more)])
        except SystemExit as stop:
            status = stop.code
        return status, *capsys.readouterr()

    return run


def share(path, test):
    """The share of a picture's pixels whose red, green and blue pass a test."""
    with Image.open(path) as image:
        return test(*np.moveaxis(np.asarray(image.convert("RGB")).astype(int), 2, 0)).mean()


def is_red(red, green, blue):
    return (red > 220) & (green < 100) & (blue < 100)


def is_green(red, green, blue):
    return (green > 200) & (red < 130) & (blue < 200)


def is_orange(red, green, blue):
    return (red > 190) & (abs(green - 145) < 25) & (blue < 70)


@pytest.mark.parametrize(
    ("options", "kind", "detail"),
    [
        ("--at 13 14", "Separated", "gap 5\n"),
        ("--at 10 3", "Touching", r"gap 0 at \(10, .*normal \(1, 0\)"),
        ("--at 9 4", "Overlapping", r"depth 1 .*push B by \(1, 0\)"),
        ("--at 13 3 --angle 90", "Separated", "gap 1\n"),
        ("--at 13 3 --origin 2 1", "Separated", "gap 1\n"),
        ("--at -1e1 3 --scale 2", "Separated", "gap 2\n"),
        ("--scale -1 2 --at 15 3", "Separated", "gap 1\n"),
        ("--threshold 100", "Separated", "gap infinite"),
    ],
)
def test_check(abut, options, kind, detail):
    for line in (f"check square.png bar.png {options}", f"check {options} square.png bar.png"):
        status, output, errors = abut(line)
        assert (status, errors) == (0, "")
        assert re.match(f"{kind}\n{detail}", output)


def test_check_json(abut):
    report = json.loads(abut("check square.png bar.png --at 4 8.5 --json")[1])
    x, y = report["contact"].pop("point")
    assert 4 <= x <= 8 and 8.5 <= y <= 10
    contact = {"normal": [0, 1], "depth": 1.5, "push": [0, 1.5]}
    assert report == {"version": 1, "kind": "overlapping", "distance": 0, "contact": contact}
    for image, distance in (("bar.png", 2), ("clear.png", None)):
        report = json.loads(abut("check --json --at 12 0 square.png", image)[1])
        assert report == {"version": 1, "kind": "separated", "distance": distance, "contact": None}


def test_check_pictures(abut):
    for name, options in {"sunk": "square.png --at 5 5", "apart": "bar.png --at 14 5", "empty": "clear.png"}.items():
        assert abut(f"check square.png {options} --picture {name}.png")[0] == 0
        assert name == "empty" or share(f"{name}.png", is_orange) > 0.2
    assert 0.06 < share("sunk.png", is_red) < 1 / 9
    assert share("apart.png", is_red) == 0


@pytest.mark.parametrize("convex", [False, True])
def test_trace(abut, convex):
    status, output, _ = abut("trace ring.png --tolerance 0 --picture out.png" + " --convex" * convex)
    report = json.loads(output)
    polygons = [shapely.Polygon(polygon["points"], polygon["holes"]) for polygon in report.pop("polygons")]
    assert (status, report) == (0, {"version": 1, "width": 9, "height": 9, "tolerance": 0, "convex": convex})
    assert shapely.union_all(polygons).equals(shapely.box(0, 0, 9, 9) - shapely.box(3, 3, 6, 6))
    assert all(polygon.equals(polygon.convex_hull) == convex for polygon in polygons)
    assert share("out.png", is_green) > 0


def test_show_an_image_leaves_its_hole_clear(abut):
    assert abut("show ring.png") == (0, "ring-collision.png: 9 x 9 pixels, 72 solid\n", "")
    with Image.open("ring-collision.png") as picture:
        assert max(picture.getpixel((picture.width // 2, picture.height // 2))) < 70
    assert share("ring-collision.png", is_orange) > 0.5


@pytest.mark.parametrize(
    ("name", "options", "summary"),
    [
        ("knight.json", "", "2 frames, 1 animation"),
        ("cave.tmx", "", "1 object shape in blue, 1 point"),
        ("cave.tmx", "--tiles pixels", "9 tile shapes"),
    ],
)
def test_show_atlases_and_maps(abut, name, options, summary):
    status, output, errors = abut(f"show -o out.png {options}", FILES / name)
    assert (status, errors) == (0, "")
    assert summary in output
    assert share("out.png", is_green) > 0


def test_a_map_without_its_art_is_still_shown(abut):
    Path("cave.tmx").write_bytes((FILES / "cave.tmx").read_bytes())
    status, _, errors = abut("show cave.tmx")
    assert status == 0
    assert "without the art" in errors
    assert share("cave-collision.png", is_green) > 0


@pytest.mark.parametrize(
    ("line", "status", "words"),
    [
        ("", 2, "COMMAND"),
        ("check square.png", 2, "B.png"),
        ("check square.png bar.png --angle steep", 2, "--angle.*steep"),
        ("check square.png bar.png --scale 1 2 3", 2, "3"),
        ("demo nowhere", 2, "platformer"),
        ("check square.png absent.png", 1, "absent.png"),
        ("check square.png bar.png --scale 0", 1, "scale"),
        ("check square.png bar.png --at nan 0", 1, "nan"),
        ("check square.png bar.png --threshold 300", 1, "threshold.*300"),
        ("check square.png bar.png --picture absent/out.png", 1, "out.png"),
        ("check square.png bar.png --picture out.psd", 1, "out.psd"),
        ("trace ring.png --tolerance -1", 1, "tolerance"),
        ("trace notes.txt", 1, "notes.txt: not an image"),
        ("show notes.txt", 1, "notes.txt"),
        ("show ring.png -o ring.png", 1, "overwrite"),
    ],
)
def test_errors_are_one_line(abut, line, status, words):
    Path("notes.txt").write_text("notes")
    result, output, errors = abut(line)
    assert (result, output) == (status, "")
    assert re.fullmatch(f"abut.*{words}.*\n", errors)


def test_demo_arguments(abut, monkeypatch):
    calls = []
    monkeypatch.setitem(sys.modules, "abut._demo", types.SimpleNamespace(run=lambda *given: calls.append(given)))
    assert abut("demo")[0] == abut("demo swarm --record out.gif")[0] == 0
    assert calls == [(None, None), ("swarm", "out.gif")]


def test_the_module_runs_as_the_command(monkeypatch):
    monkeypatch.chdir(FILES.parents[1])
    command = [sys.executable, "-m", "abut"]
    assert subprocess.check_output([*command, "--version"], text=True).startswith("abut ")
    assert subprocess.run([*command, "trace", "absent.png"], capture_output=True).returncode == 1
