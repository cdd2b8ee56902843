"""A small paint box: the demo's smooth art is layers of stencils, each lit as if it were raised."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence

import numpy as np
import pygame
from numpy.typing import ArrayLike, NDArray
from PIL import Image, ImageDraw

Point = tuple[float, float]
Color = tuple[int, int, int]
Field = NDArray[np.float32]

_SAMPLES = 3  # along each side of a pixel


class Painting:
    """A transparent picture whose coordinates start at `origin`. A stencil is each pixel's coverage, 0 to 1."""

    def __init__(self, width: int, height: int, origin: Point = (0, 0)) -> None:
        self._size = width, height
        self._origin = origin
        self._premultiplied = np.zeros((height, width, 4), np.float32)
        rows, columns = np.indices((height, width), np.float32) + 0.5
        self.x: Field = columns - origin[0]
        self.y: Field = rows - origin[1]

    def polygon(self, *outlines: Sequence[Point]) -> Field:
        stencil = Image.new("L", (self._size[0] * _SAMPLES, self._size[1] * _SAMPLES))
        left, top = self._origin
        for outline in outlines:
            corners = [((x + left) * _SAMPLES - 0.5, (y + top) * _SAMPLES - 0.5) for x, y in outline]
            ImageDraw.Draw(stencil).polygon(corners, fill=255)
        return ramp(np.asarray(stencil.reduce(_SAMPLES)) / 255)

    def disc(self, center: Point, radius: float) -> Field:
        return ramp(radius + 0.5 - np.hypot(self.x - center[0], self.y - center[1]))

    def bar(self, center: Point, width: float, height: float, rounding: float) -> Field:
        across = np.maximum(abs(self.x - center[0]) - width / 2 + rounding, 0)
        down = np.maximum(abs(self.y - center[1]) - height / 2 + rounding, 0)
        return ramp(rounding + 0.5 - np.hypot(across, down))

    def add(self, stencil: ArrayLike, color: ArrayLike, bevel: int = 0) -> None:
        """Paint one colour, or one for each pixel, through a stencil. A bevel catches light from the top left."""
        rows, columns = np.asarray(stencil).nonzero()
        margin = 2 * bevel + 1
        area = np.s_[
            max(rows.min() - margin, 0) : rows.max() + margin, max(columns.min() - margin, 0) : columns.max() + margin
        ]
        cover = np.asarray(stencil, np.float32)[area]
        layer = np.full((*cover.shape, 4), 255, np.float32)
        layer[..., :3] = np.broadcast_to(color, (*self.x.shape, 3))[area]
        if bevel:
            down, across = np.gradient(_blur(_blur(cover, bevel), bevel))
            light = ((0.6 * across + 0.8 * down) * (2 * bevel + 1))[..., None]
            layer[..., :3] += np.where(light > 0, 255 - layer[..., :3], layer[..., :3]) * light * 0.8
        self._premultiplied[area] += (layer - self._premultiplied[area]) * cover[..., None]

    def surface(self) -> pygame.Surface:
        pixels = self._premultiplied.copy()
        pixels[..., :3] *= 255 / np.maximum(pixels[..., 3:], 1)
        in_screen_order = pixels[..., [2, 1, 0, 3]].clip(0, 255).astype(np.uint8)
        return pygame.image.frombytes(in_screen_order.tobytes(), self._size, "BGRA")

    def backdrop(self) -> pygame.Surface:
        """The picture with no alpha, which is quicker to draw."""
        opaque = pygame.Surface(self._size, depth=32)
        opaque.blit(self.surface(), (0, 0))
        return opaque


def ramp(values: ArrayLike) -> Field:
    return np.asarray(values, np.float32).clip(0, 1)


def blend(start: ArrayLike, end: ArrayLike, share: ArrayLike) -> Field:
    """A colour for each pixel, `share` of the way from `start` to `end`."""
    weight = ramp(share)[..., None]
    return np.asarray(start, np.float32) * (1 - weight) + np.asarray(end, np.float32) * weight


def polar(radius: float, degrees: float) -> Point:
    return radius * math.cos(math.radians(degrees)), radius * math.sin(math.radians(degrees))


def star(tips: int, outer: float, inner: float, degrees: float = 0) -> list[Point]:
    return [polar(inner if corner % 2 else outer, degrees + corner * 180 / tips) for corner in range(2 * tips)]


def sprite(text: str, inks: Mapping[str, Color]) -> pygame.Surface:
    """Pixel art from rows of letters, split by `/`. A letter with no ink is clear."""
    rows = text.split("/")
    picture = pygame.Surface((len(rows[0]), len(rows)), pygame.SRCALPHA)
    for y, row in enumerate(rows):
        for x, letter in enumerate(row):
            picture.set_at((x, y), inks.get(letter, (0, 0, 0, 0)))
    return picture


def tinted(image: pygame.Surface, color: Color) -> pygame.Surface:
    """The image in shades of one colour."""
    result = pygame.transform.grayscale(image)
    result.fill((70, 70, 70), special_flags=pygame.BLEND_RGB_ADD)
    result.fill(color, special_flags=pygame.BLEND_RGB_MULT)
    return result


def _blur(field: Field, radius: int) -> Field:
    """A box blur by running sums, down and then across."""
    span = 2 * radius + 1
    for _ in range(2):
        sums = np.pad(field, ((radius + 1, radius), (0, 0))).cumsum(axis=0)
        field = ((sums[span:] - sums[:-span]) / span).T
    return field
