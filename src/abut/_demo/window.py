"""Playing the scenes in a window."""

from __future__ import annotations

import os
import sys

import pygame

from abut._demo.scene import SIZE, Controls
from abut._demo.stage import SCENES, Stage

_FRAME_RATE = 60
_LONGEST_STEP = 1 / 20  # seconds: after a stall the scene goes on from where it was
_SCENE_KEYS = dict(enumerate(SCENES, pygame.K_1))
_ARROWS = {pygame.K_w: pygame.K_UP, pygame.K_a: pygame.K_LEFT, pygame.K_s: pygame.K_DOWN, pygame.K_d: pygame.K_RIGHT}


def has_display() -> bool:
    if sys.platform == "linux" and not any(map(os.getenv, ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER"))):
        return False  # SDL's own search would print an error from Wayland
    try:
        pygame.display.init()
    except pygame.error:
        return False
    return pygame.display.get_driver() not in ("dummy", "offscreen", "evdev")


def play(name: str) -> None:
    """Run until the window is closed or Escape is pressed."""
    try:
        screen = pygame.display.set_mode(SIZE)
        stage, controls, clock = _open(name), Controls(), pygame.time.Clock()
        while _read_input(controls):
            for key in controls.pressed & _SCENE_KEYS.keys():
                stage = _open(_SCENE_KEYS[key])
            stage.scene.update(controls, min(clock.tick(_FRAME_RATE) / 1000, _LONGEST_STEP))
            stage.draw(screen, clock.get_fps())
            pygame.display.flip()
    finally:
        pygame.quit()


def _open(name: str) -> Stage:
    pygame.display.set_caption(f"abut demo {name}")
    return Stage(name)


def _read_input(controls: Controls) -> bool:
    """Brings the controls up to date. False when it is time to quit."""
    controls.pressed.clear()
    controls.wheel = 0
    for event in pygame.event.get():
        if event.type == pygame.QUIT:
            return False
        if event.type in (pygame.KEYDOWN, pygame.MOUSEBUTTONDOWN):
            controls.held.add(_code(event))
            controls.pressed.add(_code(event))
        elif event.type in (pygame.KEYUP, pygame.MOUSEBUTTONUP):
            controls.held.discard(_code(event))
        elif event.type == pygame.MOUSEMOTION:
            controls.mouse = event.pos
        elif event.type == pygame.MOUSEWHEEL:
            controls.wheel += event.precise_y
    return pygame.K_ESCAPE not in controls.pressed


def _code(event: pygame.event.Event) -> int:
    return int(_ARROWS.get(event.key, event.key) if hasattr(event, "key") else event.button)
