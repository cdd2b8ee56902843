"""Playing a scene of the demo without a window."""

import pygame

from abut._demo.scene import SIZE, Controls


def hold(scene, seconds, *keys, rate=60, **mouse):
    """Press the keys and keep them down."""
    for step in range(round(seconds * rate)):
        scene.update(Controls(set(keys), set() if step else set(keys), **mouse), 1 / rate)


def picture(scene):
    screen = pygame.Surface(SIZE)
    scene.draw(screen)
    return screen
