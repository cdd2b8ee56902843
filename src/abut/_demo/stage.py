"""The scenes by name, and the bars of text around the one that is showing."""

from __future__ import annotations

import pygame

from abut._demo.arena import Arena
from abut._demo.paint import Color
from abut._demo.pixels import Pixels
from abut._demo.platformer import Platformer
from abut._demo.scene import BAR_HEIGHT, HEIGHT, WIDTH, Scene
from abut._demo.shapes import Shapes
from abut._demo.stealth import Stealth
from abut._demo.swarm import Swarm

SCENES: dict[str, type[Scene]] = {
    "shapes": Shapes,
    "pixels": Pixels,
    "swarm": Swarm,
    "platformer": Platformer,
    "arena": Arena,
    "stealth": Stealth,
}

_BRIGHT, _DIM, _ACCENT = (236, 240, 250), (150, 160, 188), (98, 220, 200)


class Stage:
    def __init__(self, name: str) -> None:
        pygame.font.init()
        self.name = name
        self.scene = SCENES[name]()
        self._font = pygame.font.Font(None, 40)  # drawn at half size, which spaces the letters better
        self._bar = pygame.Surface((WIDTH, BAR_HEIGHT), pygame.SRCALPHA)
        self._bar.fill((10, 12, 24, 215))

    def draw(self, screen: pygame.Surface, frame_rate: float | None) -> None:
        self.scene.draw(screen)
        screen.blits([(self._bar, (0, 0)), (self._bar, (0, HEIGHT - BAR_HEIGHT))])
        top, bottom = BAR_HEIGHT // 2 + 1, HEIGHT - BAR_HEIGHT // 2 + 1
        x = 12
        for number, name in enumerate(SCENES, 1):
            x = self._write(screen, f"{number} {name}", _ACCENT if name == self.name else _DIM, midleft=(x, top)) + 14
        self._write(screen, self.scene.status(), _BRIGHT, midright=(WIDTH - 12, top))
        self._write(screen, self.scene.instructions, _BRIGHT, midleft=(12, bottom))
        if frame_rate is not None:
            self._write(screen, f"{frame_rate:.0f} fps", _DIM, midright=(WIDTH - 12, bottom))

    def _write(self, screen: pygame.Surface, text: str, color: Color, **anchor: tuple[int, int]) -> int:
        """Draws the text and gives its right edge."""
        picture = pygame.transform.smoothscale_by(self._font.render(text, True, color), 0.5)
        return screen.blit(picture, picture.get_rect(**anchor)).right
