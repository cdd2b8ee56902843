"""The images that atlases and maps cut from, each opened only when its size or pixels are needed."""

from __future__ import annotations

import io
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from abut import AssetError, Mask
from abut._shapes.images.image_files import image_alpha, image_size
from abut._shapes.images.pixel_checks import Color, Key, Region
from abut.assets._aseprite.document import Sprite, is_aseprite
from abut.assets._aseprite.render import Renderer
from abut.assets._files import find_file
from abut.assets._limits import Budget
from abut.assets._node import Node

# A tile's pixel is solid where its alpha is above this.
TILE_THRESHOLD = 20


class Picture(ABC):
    @property
    @abstractmethod
    def size(self) -> tuple[int, int]: ...

    @abstractmethod
    def alpha(self) -> NDArray[np.uint8]: ...

    def art(self) -> Image.Image:
        """The image in RGBA, for drawing."""
        return Image.fromarray(self.alpha()).convert("RGBA")

    def check_region(self, region: Region, place: Node) -> None:
        x, y, width, height = region
        if x + width > self.size[0] or y + height > self.size[1]:
            raise place.error(f"the region {region} reaches outside its {self.size[0]} x {self.size[1]} image")

    def solid(self, region: Region, threshold: int, place: Node) -> NDArray[np.bool_]:
        self.check_region(region, place)
        x, y, width, height = region
        return self.alpha()[y : y + height, x : x + width] > threshold


class MaskPicture(Picture):
    """An image that the caller gave, already judged solid or clear."""

    def __init__(self, mask: Mask) -> None:
        self._alpha: NDArray[np.uint8] = mask.to_array().view(np.uint8) * np.uint8(255)

    @property
    def size(self) -> tuple[int, int]:
        return self._alpha.shape[1], self._alpha.shape[0]

    def alpha(self) -> NDArray[np.uint8]:
        return self._alpha


def given_picture(argument: str, source: object, threshold: int, colorkey: Color | None = None) -> Picture:
    try:
        return MaskPicture(Mask.from_image(source, threshold, colorkey=colorkey))
    except AssetError:
        raise
    except (TypeError, ValueError) as error:
        raise (TypeError if isinstance(error, TypeError) else ValueError)(f"{argument}: {error}") from None


class SpritePicture(Picture):
    """One frame of an Aseprite file. It is drawn when asked for, and not kept."""

    def __init__(self, sprite: Sprite, renderer: Renderer, index: int) -> None:
        self._sprite, self._renderer, self._index = sprite, renderer, index

    @property
    def size(self) -> tuple[int, int]:
        return self._sprite.size

    def alpha(self) -> NDArray[np.uint8]:
        return self._renderer.draw(self._index, colored=False)[:, :, 0]

    def art(self) -> Image.Image:
        return Image.fromarray(self._renderer.draw(self._index, colored=True))


class FilePicture(Picture):
    """`source` is a path as `node` spells it, a path already found, or the bytes of an embedded image.

    Of an Aseprite file it is the first frame, as in the map editors.
    """

    def __init__(self, node: Node, source: str | Path | bytes, budget: Budget, colorkey: Color | None = None) -> None:
        self._node, self._source, self._budget, self._colorkey = node, source, budget, colorkey

    @property
    def size(self) -> tuple[int, int]:
        return self._size

    def alpha(self) -> NDArray[np.uint8]:
        return self._alpha

    def art(self) -> Image.Image:
        return self._art

    @cached_property
    def _size(self) -> tuple[int, int]:
        with self._opened() as file:
            return file.size if isinstance(file, SpritePicture) else image_size(file)

    @cached_property
    def _alpha(self) -> NDArray[np.uint8]:
        self._budget.spend(self.size[0] * self.size[1], "image pixels", self._node)
        key = self._colorkey and Key(self._colorkey)
        with self._opened() as file:
            return file.alpha() if isinstance(file, SpritePicture) else image_alpha(file, key, None)

    @cached_property
    def _art(self) -> Image.Image:
        alpha = self._alpha
        with self._opened() as file:
            if isinstance(file, SpritePicture):
                return file.art()
            with Image.open(file) as image:
                image.info.pop("transparency", None)
                colors = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8)) if image.mode[0] == "I" else image
                return Image.fromarray(np.dstack([np.asarray(colors.convert("RGB")), alpha]))

    @cached_property
    def _file(self) -> Path | bytes:
        return find_file(self._node, self._source) if isinstance(self._source, str) else self._source

    @cached_property
    def _first_frame(self) -> SpritePicture | None:
        if isinstance(self._file, bytes) or not is_aseprite(self._file):
            return None
        sprite = Sprite(self._file, self._budget)
        return SpritePicture(sprite, Renderer(sprite, None, frame_count=1), 0)

    @contextmanager
    def _opened(self) -> Iterator[Path | io.BytesIO | SpritePicture]:
        file = self._file
        try:
            yield self._first_frame or (io.BytesIO(file) if isinstance(file, bytes) else file)
        except AssetError as error:
            raise self._node.error(str(error)) from None
