"""Draws art and colliders into a captioned picture."""

from __future__ import annotations

import math
from collections.abc import Iterable
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont

from abut import Box, Collider
from abut.assets._art import Art
from abut.assets._plans import Copies

Bounds = tuple[float, float, float, float]
Color = tuple[int, int, int]
Point = tuple[float, float]
Points = NDArray[np.float64]

WHITE, GREY, INK = (240, 243, 248), (160, 169, 186), (16, 18, 26)
GREEN, BLUE, VIOLET, YELLOW, RED = (80, 250, 170), (90, 190, 255), (200, 150, 255), (255, 214, 70), (255, 72, 72)
_CHECKS = (38, 42, 54), (45, 50, 63)

TINT = 0.22
# How far a drawn curve may be from the true one, in drawn pixels.
_CURVE_ERROR = 0.2
# In the saved picture's pixels.
_SMALLEST_SIDE, _LARGEST_SIDE, _LEAST_WIDTH, _BORDER, _HEADER, _CHECK = 720, 3000, 640, 28, 64, 12


def union(all_bounds: Iterable[Bounds]) -> Bounds:
    left, top, right, bottom = zip(*(list(all_bounds) or [(0, 0, 1, 1)]), strict=True)
    return min(left), min(top), max(right), max(bottom)


def check_output(output: Path | None, *inputs: Path) -> None:
    if output is not None and output.exists() and any(path.exists() and output.samefile(path) for path in inputs):
        raise ValueError(f"{output}: the picture would overwrite the input")


class Canvas:
    """Shows `bounds` of the world. Points are in world coordinates."""

    # Everything is drawn this many times too large and then reduced, since Pillow draws without antialiasing.
    _FINE = 2
    _PNG_LEVEL = 6

    def __init__(self, bounds: Bounds) -> None:
        width, height = bounds[2] - bounds[0], bounds[3] - bounds[1]
        self.zoom = self._zoom_for(max(width, height))
        columns, rows = math.ceil(width * self.zoom), math.ceil(height * self.zoom)
        # A large picture is looked at from afar, so its text and strokes grow with it.
        weight = max(1, round(max(columns, rows) / 1100))
        self._unit, border, header = weight * self._FINE, weight * _BORDER, weight * _HEADER
        size = max(columns + 2 * border, weight * _LEAST_WIDTH), rows + 2 * border + header
        self._shift = np.array([(size[0] - columns) // 2, border + header]) - np.array(bounds[:2]) * self.zoom
        checks = np.indices((size[1] // _CHECK + 1, size[0] // _CHECK + 1)).sum(axis=0) % 2
        board = Image.fromarray(np.array(_CHECKS, np.uint8)[checks])
        visible = (0, 0, size[0] / _CHECK, size[1] / _CHECK)
        self._image = board.resize((size[0] * self._FINE, size[1] * self._FINE), Image.Resampling.NEAREST, visible)
        self._draw = ImageDraw.Draw(self._image)

    @staticmethod
    def _zoom_for(extent: float) -> float:
        """Small things are enlarged by a whole number, so that their pixels stay even, and huge ones reduced."""
        return _LARGEST_SIDE / extent if extent > _LARGEST_SIDE else math.ceil(_SMALLEST_SIDE / max(extent, 1))

    def art(self, image: Image.Image, pose: Collider) -> None:
        """Draw an RGBA image where a mask of it would be."""
        corners = self._place(self._corners(image, pose))
        low = np.floor(corners.min(axis=0)).clip(0, self._image.size)
        high = np.ceil(corners.max(axis=0)).clip(0, self._image.size)
        posed = posed_image(image, corners - low, high - low)
        self._image.paste(posed, (int(low[0]), int(low[1])), posed)

    def layers(self, layers: Iterable[Art]) -> None:
        for art in layers:
            for x, y, kind in zip(art.x.tolist(), art.y.tolist(), art.kinds.tolist(), strict=True):
                image, pose = art.looks[kind]
                self.art(
                    image, Collider(Box(*image.size), (x + pose.x, y + pose.y), angle=pose.angle, scale=pose.scale)
                )

    def rings(self, collider: Collider) -> list[Points]:
        """Its outline in the world, with curves as fine as this picture can show."""
        return [np.array(ring) for ring in collider.outline(_CURVE_ERROR / (self.zoom * self._FINE))]

    def coverage(self, colliders: Iterable[Collider]) -> Image.Image:
        """A picture of this size that is 255 inside the colliders."""
        covered = Image.new("L", self._image.size)
        draw = ImageDraw.Draw(covered)
        for collider in colliders:
            rings = [self._place(ring) for ring in self.rings(collider)]
            if len(rings) == 1:
                draw.polygon(rings[0].ravel().tolist(), 255)
            elif rings:
                # Its holes are cut in a patch of its own, so that they do not erase the other colliders.
                points = np.concatenate(rings)
                corner = np.floor(points.min(axis=0))
                width, height = (points.max(axis=0) - corner + 2).astype(int).tolist()
                patch = Image.new("L", (width, height))
                fill_rings(ImageDraw.Draw(patch), [ring - corner for ring in rings], 255)
                covered.paste(255, (int(corner[0]), int(corner[1])), patch)
        return covered

    def tint(self, coverage: Image.Image, color: Color, opacity: float) -> None:
        self._image.paste(color, None, coverage.point(lambda level: round(level * opacity)))

    def colliders(self, colliders: list[Collider], color: Color, opacity: float = TINT) -> None:
        """Tint the colliders and outline them, on a dark stroke that shows against pale art."""
        if not colliders:
            return
        self.tint(self.coverage(colliders), color, opacity)
        rings = [self._place(ring) for collider in colliders for ring in self.rings(collider)]
        for ink, width in ((INK, self._unit + 3), (color, self._unit + 1)) if self.zoom >= 1 else ((color, 2),):
            for ring in rings:
                self._draw.line([*ring.ravel().tolist(), *ring[0].tolist()], ink, width)
        for ring in rings:
            if (ring == ring[0]).all():
                self._disc(ring[0], 5, color)

    def copies(self, all_copies: list[Copies], color: Color) -> None:
        colliders = [
            Collider(first.shape, position, angle=first.angle, scale=first.scale)
            for first, shifts, _ in all_copies
            for position in (shifts + first.position).tolist()
        ]
        self.colliders(colliders, color)

    def dot(self, point: Point, color: Color, radius: float = 5) -> None:
        self._disc(self._place(np.array(point)), radius, color)

    def line(self, start: Point, end: Point, color: Color, *, arrow: bool = False) -> None:
        tail, tip = self._place(np.array([start, end]))
        strokes = [(tail, tip)]
        if arrow and (length := math.hypot(*(tip - tail))) > 0:
            back = (tail - tip) / length * min(12 * self._FINE, length)
            strokes += [(tip + back + side * back[::-1] * (-0.5, 0.5), tip) for side in (-1, 1)]
        for ink, width in ((INK, 5 * self._FINE), (color, 3 * self._FINE - 1)):
            for stroke in strokes:
                self._draw.line(np.ravel(stroke).tolist(), ink, width)

    def label(self, point: Point, text: str, width: float) -> None:
        """Centre text under a point, and shorten it to `width` in world units."""
        font, room = ImageFont.load_default(12 * self._FINE), width * self.zoom * self._FINE
        shown = text = _printable(text)[-80:]
        while text and font.getlength(shown) > room:
            text = text[1:]
            shown = f"...{text}" if text else ""
        x, y = self._place(np.array(point)).tolist()
        self._draw.text((x - font.getlength(shown) / 2, y + 4 * self._FINE), shown, GREY, font)

    def save(self, path: Path, title: str, caption: str, color: Color = WHITE) -> None:
        self._draw.rectangle((0, 0, self._image.width, _HEADER * self._unit), INK)
        for text, top, size, ink in ((title, 9, 21, color), (caption, 38, 14, GREY)):
            self._draw.text(
                (16 * self._unit, top * self._unit), _printable(text), ink, ImageFont.load_default(size * self._unit)
            )
        known = path.suffix.lower() in Image.registered_extensions() and path.suffix.lower() != ".png"
        try:
            self._image.reduce(self._FINE).save(path, None if known else "PNG", compress_level=self._PNG_LEVEL)
        except KeyError:
            raise ValueError(f"{path}: pictures cannot be written in this format; use .png") from None

    @staticmethod
    def _corners(image: Image.Image, pose: Collider) -> Points:
        """The top left, top right, bottom left and bottom right, in the world."""
        return np.array([pose.to_world((x, y)) for y in (0, image.height) for x in (0, image.width)])

    def _place(self, points: Points) -> Points:
        placed: Points = (points * self.zoom + self._shift) * self._FINE
        return placed

    def _disc(self, center: Points, radius: float, color: Color) -> None:
        box = [*(center - radius * self._unit).tolist(), *(center + radius * self._unit).tolist()]
        self._draw.ellipse(box, color, INK, self._FINE)


def posed_image(image: Image.Image, corners: Points, size: Points) -> Image.Image:
    """A picture of `size`, in which the image's top left, top right and bottom left are at the first three corners."""
    (a, b), (c, d) = (corners[1] - corners[0]) / max(image.width, 1), (corners[2] - corners[0]) / max(image.height, 1)
    if (area := a * d - b * c) == 0:
        return Image.new("RGBA", (1, 1))
    x, y = -corners[0]
    inverse = (d / area, -c / area, (d * x - c * y) / area, -b / area, a / area, (a * y - b * x) / area)
    return image.transform((int(size[0]), int(size[1])), Image.Transform.AFFINE, inverse)


def fill_rings(draw: ImageDraw.ImageDraw, rings: list[Points], ink: int | tuple[int, ...]) -> None:
    """A hole winds the other way, and clears. Larger rings go first, so an island in a hole is drawn after it."""
    areas = [float(x @ np.roll(y, -1) - y @ np.roll(x, -1)) for x, y in (ring.T for ring in rings)]
    for area, ring in sorted(zip(areas, rings, strict=True), key=lambda pair: -abs(pair[0])):
        draw.polygon(ring.ravel().tolist(), ink if area >= 0 else 0)


def _printable(text: str) -> str:
    """Pillow's own font has only ASCII."""
    return " ".join(text.encode("ascii", "replace").decode().split())
