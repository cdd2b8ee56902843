"""Plays an example for some frames of 1/60 s with keys held, then prints an expression of its globals.

Usage: example_driver.py EXAMPLE FRAMES EXPRESSION [KEY ...]
"""

import random
import runpy
import sys
from collections import defaultdict
from pathlib import Path
from types import SimpleNamespace

example, frames, expression, *keys = sys.argv[1:]


def drive_pygame():
    import pygame

    held = defaultdict(bool, {getattr(pygame, f"K_{key}"): True for key in keys})
    taps, countdown = list(held), iter(range(int(frames), -9, -1))

    def tick(rate):
        left = next(countdown)
        if left == 0:
            pygame.event.post(pygame.Event(pygame.QUIT))
        elif left % 10 == 0:
            for key in taps:
                pygame.event.post(pygame.Event(pygame.KEYDOWN, key=key))
        return 1000 / rate

    pygame.time.Clock = lambda: SimpleNamespace(tick=tick)
    pygame.key.get_pressed = lambda: held


def drive_pyglet():
    """Also arcade, which runs on pyglet's loop."""
    import pyglet

    scheduled = []

    def run(*_):
        (window,) = pyglet.app.windows
        for key in keys:
            window.dispatch_event("on_key_press", getattr(pyglet.window.key, key), 0)
        window.dispatch_event("on_mouse_motion", 200, 100, 0, 0)
        window.dispatch_events()
        for _ in range(int(frames)):
            (window.on_update if hasattr(window, "on_update") else scheduled[-1])(1 / 60)
        window.dispatch_event("on_draw")
        window.dispatch_events()

    pyglet.clock.schedule_interval = lambda update, interval: scheduled.append(update)
    pyglet.app.run = run


random.seed(1)
drive_pygame() if "import pygame" in Path(example).read_text() else drive_pyglet()
print(eval(expression, runpy.run_path(example, run_name="__main__")))
