"""The manual's Pygame Zero game, run by Pygame Zero."""

import re
import shutil
from importlib.util import find_spec
from pathlib import Path

import pytest

DOCS = Path(__file__).parents[2] / "docs"

# Turns an actor with an odd anchor, and compares its collider with what it draws. Then lets the game run.
CHECKS = """
import pygame

def agreement(actor):
    screen.clear()
    actor.draw()
    shown = pygame.mask.from_threshold(screen.surface, (0, 0, 0), (1, 1, 1))
    shown.invert()
    collider, (left, top) = actor.collider, map(int, actor.topleft)
    pixels = [(left + x, top + y) for x in range(int(actor.width)) for y in range(int(actor.height))]
    return sum(shown.get_at((x, y)) == collider.contains((x + 0.5, y + 0.5)) for x, y in pixels) / len(pixels)

game_update, frames = update, 0

def update():
    global frames
    if frames == 0:
        actor = Thing("ship", (200, 200), anchor=("left", "top"))
        for actor.angle in (0, 30, 90, 200):
            assert agreement(actor) > 0.94, actor.angle
    frames += 1
    game_update()
    if len(rocks) < 2 or frames == 200:
        print(frames > 1, [rock.y for rock in rocks])
        exit()
"""


@pytest.mark.skipif(not find_spec("pgzero"), reason="needs pip install --no-deps pgzero")
def test_actors_collide_as_they_are_drawn(python, headless, tmp_path):
    (game,) = re.findall(r"^```py\n(.*?)^```", (DOCS / "engines.md").read_text(encoding="utf-8"), re.M | re.S)
    shutil.copytree(DOCS / "files", tmp_path / "images")
    (tmp_path / "game.py").write_text(game + CHECKS, encoding="utf-8")
    environment = {**headless, "SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"}
    assert python(environment, "-m", "pgzero", "game.py").splitlines()[-1] == "True [300.0]"
