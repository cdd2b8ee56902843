"""What `abut show` draws of sprites, projects and large maps."""

from pathlib import Path

import made_files
import made_sprites
import numpy as np
import pytest
from PIL import Image

from abut._cli import main
from abut._cli.canvas import GREEN

ORANGE = (250, 130, 10)


@pytest.fixture
def show(tmp_path, monkeypatch, capsys):
    def run(line):
        assert main(["show", "-o", "out.png", *line.split()]) == 0
        output, errors = capsys.readouterr()
        assert not errors
        return output.removeprefix("out.png: ").strip()

    monkeypatch.chdir(tmp_path)
    return run


def picture():
    with Image.open("out.png") as image:
        return np.asarray(image).astype(int)


def share(color):
    """The share of the picture that has about this colour, tinted or not."""
    return (abs(picture() - color).max(axis=2) < 45).mean()


def test_show_a_sprite_and_a_project(show):
    stack = [made_sprites.layer(), made_sprites.layer("hit", 0), made_sprites.cel([[(*ORANGE, 255)] * 3] * 2)]
    made_sprites.write_sprite(Path(), [*stack, made_sprites.cel("#", 1)])
    assert show("hero.aseprite") == "1 frame, 0 animations"
    assert share(ORANGE) > 0.3 and share(GREEN) > 0
    show("hero.aseprite --layer hit")
    assert share(ORANGE) < 0.15

    art = made_files.ldtk_layer("Tiles", "Art", 2, gridTiles=[{"px": [2, 0], "src": [0, 0], "f": 1}])
    level = made_files.ldtk_level(made_files.int_grid([[1]], grid=2), art)
    worlds = [{"identifier": "Over", "levels": [level]}, {"identifier": "Under", "levels": []}]
    made_files.write_ldtk(Path(), image="hero.aseprite", worlds=worlds)
    assert show("game.ldtk") == "1 cell in green, of the world Over"
    assert share(ORANGE) > 0.2 and share(GREEN) > 0
    assert "no colliders" in show("game.ldtk --world Under")


def test_depths_of_ldtk_and_tags_in_doubt(show, capsys):
    levels = [made_files.ldtk_level(made_files.int_grid([[1] * (1 + at)]), worldDepth=at) for at in (0, 1)]
    made_files.write_ldtk(Path(), *levels)
    assert show("game.ldtk") == "1 cell in green, at depth 0"
    assert show("game.ldtk --depth 1") == "2 cells in green, at depth 1"

    made_files.write_image(Path("hero.png"), "#")
    frames = {"hero 0.ase": {"frame": {"x": 0, "y": 0, "w": 1, "h": 1}}}
    made_files.write(Path("hero.json"), {"frames": frames, "meta": {"frameTags": [{"name": "a", "from": 0, "to": 1}]}})
    assert main(["show", "hero.json"]) == 0
    said = capsys.readouterr()
    assert said.out.endswith(": 1 frame\n") and "drawing the frames alone: hero.json: tags" in said.err


def test_a_crowded_map_is_drawn_as_a_sparse_one_is(show, monkeypatch):
    made_files.write_image(Path("tiles.png"), np.tile(np.tri(16, dtype=bool), 4))
    slope = made_files.shaped_tile('<object><polygon points="0,0 16,16 0,16"/></object>', id=1)
    flips = [0, made_files.H, made_files.V | made_files.D]
    rows = [[(x + y) % 3 | flips[x // 3 % 3] for x in range(12)] for y in range(12)]
    made_files.write_tmx(Path(), made_files.tileset(slope), made_files.layer(rows))
    pictures = []
    for crowd in (1000, 0):
        monkeypatch.setattr("abut._cli.show.CROWD", crowd)
        show("level.tmx")
        pictures.append(picture())
    # They differ in the width of their strokes.
    assert 0.8 < (abs(pictures[0] - pictures[1]).max(axis=2) < 10).mean() < 1
