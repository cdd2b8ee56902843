import re
import sys

import pytest
from PIL import Image

from abut._cli.arguments import parse
from abut._demo import run
from abut._demo.stage import SCENES

PRESS_EACH_NUMBER = """
import pygame
from abut._demo import run

keys = iter([pygame.K_2, pygame.K_3, pygame.K_4, pygame.K_5, pygame.K_6, pygame.K_1, pygame.K_ESCAPE])
flip = pygame.display.flip

def flip_and_press():
    flip()
    print(pygame.display.get_caption()[0].split()[-1])
    pygame.event.post(pygame.Event(pygame.KEYDOWN, key=next(keys)))

pygame.display.flip = flip_and_press
run(None, None)
"""


def test_the_window_opens_on_the_first_scene_and_number_keys_switch(python, display):
    assert python(display, "-c", PRESS_EACH_NUMBER).split() == [*SCENES, "shapes"]


def test_with_no_display_a_scene_is_recorded_and_its_changes_printed(python, headless, tmp_path):
    # Only Linux has no display without its variables.
    environment = headless if sys.platform == "linux" else {**headless, "SDL_VIDEODRIVER": "dummy"}
    printed = python(environment, "-c", "from abut._demo import run; run('shapes', None)")
    assert re.search(
        r"box and player: Separated -> Touching\n.*bar and player: Separated -> Overlapping", printed, re.S
    )
    with Image.open(tmp_path / "abut-demo.gif") as gif:
        assert (gif.size, gif.n_frames) == ((800, 480), 100)


def test_recording_with_no_scene_films_each_in_turn(tmp_path, monkeypatch):
    for scene in SCENES.values():
        monkeypatch.setattr(scene, "script_seconds", 0.1)
    run(None, str(tmp_path / "tour.gif"))
    with Image.open(tmp_path / "tour.gif") as gif:
        assert gif.n_frames == 2 * len(SCENES)


def test_the_command_line_offers_every_scene():
    assert [parse(["demo", name]).scene for name in SCENES] == list(SCENES)
    assert len(SCENES) == 6


def test_an_unknown_scene_is_named():
    with pytest.raises(ValueError, match=r"shapes, pixels, swarm, platformer, arena, stealth, not 'pong'"):
        run("pong", None)
