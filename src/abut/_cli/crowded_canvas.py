"""A canvas for a large map, which draws each kind of tile once and stamps it wherever it stands."""

from __future__ import annotations

import math
from collections.abc import Iterable

import numpy as np
from PIL import Image, ImageDraw

from abut import Box, Collider
from abut._cli.canvas import TINT, Canvas, Color, Points, fill_rings, posed_image
from abut._cli.stamps import Sheet, Stamp
from abut.assets._art import Art
from abut.assets._plans import Copies
from abut.assets._transforms import Pose

# A map with more pictures or colliders than this is crowded.
CROWD = 5000
_LEAST_COPIES = 8
# A reduced map is scaled by sixteenths, so that the usual tile sizes stay whole numbers of pixels.
_ZOOM_STEPS = 16
# Art has no soft edges here: a pixel is drawn if it is at least half opaque.
_HALF_OPAQUE = 128


class CrowdedCanvas(Canvas):
    """It is not antialiased, and its PNG is packed for speed."""

    _FINE = 1
    _PNG_LEVEL = 1

    @staticmethod
    def _zoom_for(extent: float) -> float:
        zoom = Canvas._zoom_for(extent)
        return math.floor(zoom * _ZOOM_STEPS) / _ZOOM_STEPS or zoom

    def layers(self, layers: Iterable[Art]) -> None:
        sheet = Sheet(self._image.size)
        known: dict[object, Stamp] = {}
        for art in layers:
            stamps = []
            for image, pose in art.looks:
                key = id(image), pose.angle, pose.scale
                if key not in known:
                    known[key] = self._art_stamp(sheet, image, pose)
                stamps.append(known[key])
            shifts = np.array([pose[:2] for _, pose in art.looks])[art.kinds]
            sheet.put(stamps, art.kinds, self._place(np.column_stack([art.x, art.y]) + shifts))
        sheet.paste_onto(self._image)

    def copies(self, all_copies: list[Copies], color: Color) -> None:
        alike: dict[object, list[Copies]] = {}
        for item in all_copies:
            alike.setdefault((id(item.collider.shape), item.collider.angle, item.collider.scale), []).append(item)
        rare: list[Copies] = []
        outlines, places = [], []
        for items in alike.values():
            first = items[0].collider
            if sum(len(item.shifts) for item in items) < _LEAST_COPIES or not self._has_size(first):
                rare += items
            else:
                outlines.append([(ring - first.position) * self.zoom for ring in self.rings(first)])
                places.append(np.concatenate([item.shifts + item.collider.position for item in items]))
        if places:
            sheet, points = Sheet(self._image.size), self._place(np.concatenate(places))
            kinds = np.repeat(np.arange(len(places)), list(map(len, places)))
            for alpha, filled in ((round(255 * TINT), True), (self._stroke_alpha(outlines), False)):
                sheet.put([_ring_stamp(sheet, rings, (*color, alpha), filled) for rings in outlines], kinds, points)
            sheet.paste_onto(self._image)
        super().copies(rare, color)

    def _has_size(self, collider: Collider) -> bool:
        """A point is drawn as a dot, and an empty mask not at all."""
        return any(np.ptp(ring, axis=0).any() for ring in self.rings(collider))

    @staticmethod
    def _stroke_alpha(rings: list[list[Points]]) -> int:
        """Around shapes of a few pixels the lines are faint, or they would hide the art."""
        side = float(np.median([np.ptp(np.concatenate(each), axis=0).max() for each in rings]))
        return round(min(255, 60 + 12 * side))

    def _art_stamp(self, sheet: Sheet, image: Image.Image, pose: Pose) -> Stamp:
        """The picture is stretched to whole pixels, so that no gaps open between tiles."""
        frame = Collider(Box(*image.size), angle=pose.angle, scale=pose.scale)
        corners = self._corners(image, frame) * self.zoom
        low, extent = corners.min(axis=0), np.ptp(corners, axis=0)
        size = np.ceil(extent - 1e-6).clip(1)
        posed = posed_image(image, (corners - low) * size / np.maximum(extent, 1e-9), size)
        return sheet.stamp_of(posed, (round(low[0]), round(low[1])), _HALF_OPAQUE)


def _ring_stamp(sheet: Sheet, rings: list[Points], ink: tuple[int, ...], filled: bool) -> Stamp:
    points = np.rint(np.concatenate(rings))
    (left, top), (width, height) = points.min(axis=0).astype(int).tolist(), np.ptp(points, axis=0).astype(int).tolist()
    image = Image.new("RGBA", (width + 1, height + 1))
    draw = ImageDraw.Draw(image)
    placed = [np.rint(ring) - (left, top) for ring in rings]
    if filled:
        fill_rings(draw, placed, ink)
    else:
        for ring in placed:
            draw.line([*ring.ravel().tolist(), *ring[0].tolist()], ink)
    return sheet.stamp_of(image, (left, top), 1)
