"""An image that an atlas or map refers to, opened only when its size or pixels are needed."""

from __future__ import annotations

import io
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from abut import AssetError
from abut._shapes.images.image_files import image_alpha, image_size
from abut._shapes.images.pixel_checks import Color, Plane, Region
from abut.assets._files import find_file
from abut.assets._limits import Budget
from abut.assets._node import Node


class Picture:
    """`source` is a path as `node` spells it, or the bytes of an embedded image."""

    def __init__(self, node: Node, source: str | bytes, budget: Budget, colorkey: Color | None = None) -> None:
        self._node, self._source, self._budget, self._colorkey = node, source, budget, colorkey

    @cached_property
    def size(self) -> tuple[int, int]:
        with self._opened() as file:
            return image_size(file)

    @cached_property
    def art(self) -> Image.Image:
        """The image in RGBA, for drawing."""
        alpha = self._alpha
        with self._opened() as file, Image.open(file) as image:
            image.info.pop("transparency", None)
            colors = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8)) if image.mode[0] == "I" else image
            return Image.fromarray(np.dstack([np.asarray(colors.convert("RGB")), alpha]))

    def check_region(self, region: Region, place: Node) -> None:
        x, y, width, height = region
        if x + width > self.size[0] or y + height > self.size[1]:
            raise place.error(f"the region {region} reaches outside its {self.size[0]} x {self.size[1]} image")

    def solid(self, region: Region, threshold: int, place: Node) -> NDArray[np.bool_]:
        self.check_region(region, place)
        x, y, width, height = region
        return self._alpha[y : y + height, x : x + width] > threshold

    @cached_property
    def _alpha(self) -> Plane:
        self._budget.spend(self.size[0] * self.size[1], "image pixels", self._node)
        with self._opened() as file:
            return image_alpha(file, self._colorkey, None)

    @contextmanager
    def _opened(self) -> Iterator[Path | io.BytesIO]:
        file = io.BytesIO(self._source) if isinstance(self._source, bytes) else find_file(self._node, self._source)
        try:
            yield file
        except AssetError as error:
            raise self._node.error(str(error)) from None
