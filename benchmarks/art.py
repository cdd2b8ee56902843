"""Pictures, as (height, width, 4) arrays. The sprites are Kenney's (CC0), read from the arcade package."""

from functools import cache
from importlib.util import find_spec
from pathlib import Path

import numpy as np
from PIL import Image, ImageOps

THRESHOLD = 20  # abut's default, and given to pygame too
# The sets of sprites: the files of each, and which of those are taken.
SETS = {
    "creatures": ("enemies/*.png", slice(None)),
    "people": ("animated_characters/*/*.png", slice(None, None, 5)),
    "ships and rocks": ("space_shooter/[mp]*.png", slice(None)),
}


@cache
def sprites(side: int = 128, name: str = "creatures") -> list[np.ndarray]:
    """A set in square frames, resized smoothly so that a larger one has a finer outline and not larger blocks."""
    folder = Path(find_spec("arcade").origin).parent / "resources" / "assets" / "images"
    pattern, taken = SETS[name]
    return [
        np.array(ImageOps.pad(Image.open(path).convert("RGBA"), (side, side), Image.Resampling.BICUBIC))
        for path in sorted(folder.glob(pattern))[taken]
    ]


def solid(picture: np.ndarray) -> np.ndarray:
    return picture[..., 3] > THRESHOLD


def painted(pixels: np.ndarray) -> np.ndarray:
    """A white picture that is opaque where `pixels` is true."""
    return np.repeat(pixels[..., None].astype(np.uint8) * 255, 4, axis=2)


def disc(radius: int, hole: float = 0) -> np.ndarray:
    """The pixels whose centres are between `hole` and `radius` from the middle."""
    centres = np.arange(-radius, radius) + 0.5
    reach = np.hypot(centres[:, None], centres)
    return (hole <= reach) & (reach <= radius)


def noise(width: int, height: int, share: float = 0.5, seed: int = 0) -> np.ndarray:
    return np.random.default_rng(seed).random((height, width)) < share


def hills(width: int, height: int) -> np.ndarray:
    """Rolling ground that fills about the lower half of its frame."""
    x = np.arange(width)
    return np.arange(height)[:, None] > height / 2 + 60 * np.sin(x / 170) + 20 * np.sin(x / 41)
