"""Pictures of earth that follow its masks, through craters, falls and rewinding."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
import pygame

from abut import Collider, Mask
from abut._demo.platformer import art
from abut.adapters.pygame import blit

_SOOT = np.array([150, 140, 150]) / 255
_SOOT_DEPTH = 2  # pixels of the mask


class EarthPicture:
    def __init__(self, grounds: Sequence[Collider]) -> None:
        self._undug = {ground: art.earth(mask_of(ground)) for ground in grounds}
        self._drawn: dict[Collider, tuple[int, pygame.Surface]] = {}  # with the count of pixels that it shows

    def adopt(self, piece: Collider, ground: Collider) -> None:
        """Gives a piece that has just broken off the part of its ground's picture that it covers."""
        left, top = map(round, ground.to_local(piece.to_world((0, 0))))
        self._undug[piece] = self._undug[ground].subsurface(left, top, mask_of(piece).width, mask_of(piece).height)

    def surface_of(self, ground: Collider) -> pygame.Surface:
        mask = mask_of(ground)
        if ground not in self._drawn or self._drawn[ground][0] != mask.count:
            self._drawn[ground] = mask.count, _dug(self._undug[ground], mask)
        return self._drawn[ground][1]

    def draw(self, screen: pygame.Surface, grounds: Sequence[Collider]) -> None:
        for ground in grounds:
            if ground.world is not None:
                blit(screen, self.surface_of(ground), ground)


def mask_of(collider: Collider) -> Mask:
    assert isinstance(collider.shape, Mask)
    return collider.shape


def _dug(undug: pygame.Surface, mask: Mask) -> pygame.Surface:
    """The picture with only the mask's pixels left, scorched beside those that are gone."""
    picture, solid = undug.copy(), mask.to_array().T
    gone = np.pad((pygame.surfarray.array_alpha(undug) > 0) & ~solid, _SOOT_DEPTH)
    scorched = np.lib.stride_tricks.sliding_window_view(gone, (2 * _SOOT_DEPTH + 1,) * 2).any(axis=(2, 3))
    colors = pygame.surfarray.pixels3d(picture)
    colors[scorched] = colors[scorched] * _SOOT
    pygame.surfarray.pixels_alpha(picture)[:] = 255 * solid
    return picture
