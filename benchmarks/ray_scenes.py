"""The seeded maps, rooms and fans of rays that every library is given."""

from dataclasses import dataclass

import numpy as np

SIDE = 2000  # pixels
TILE = 16


@dataclass
class Fans:
    """Rays from some eyes, each all round."""

    eyes: np.ndarray  # n x 2
    ends: np.ndarray  # n x rays x 2


def fans_from(eyes: np.ndarray, rays: int, length: float) -> Fans:
    headings = np.random.default_rng(31).uniform(0, 2 * np.pi, (len(eyes), 1)) + np.arange(rays) * 2 * np.pi / rays
    return Fans(eyes, eyes[:, None] + length * np.stack([np.cos(headings), np.sin(headings)], axis=-1))


@dataclass
class Map:
    """Its top left corner is at (0, 0), and its border is solid."""

    solid: np.ndarray
    scale: float = 1
    angle: float = 0

    def eyes(self, count: int) -> np.ndarray:
        """In clear pixels, in the world."""
        random, size = np.random.default_rng(30), len(self.solid)
        places = random.uniform(0.15 * size, 0.85 * size, (20 * count, 2))
        places = places[~self.solid[places[:, 1].astype(int), places[:, 0].astype(int)]][:count]
        turned = places @ (1, 1j) * self.scale * np.exp(1j * np.radians(self.angle))
        return np.column_stack([turned.real, turned.imag])


def walled(solid: np.ndarray) -> np.ndarray:
    solid[[0, -1]] = solid[:, [0, -1]] = True
    return solid


def corridors() -> np.ndarray:
    """Passages 90 pixels wide between walls of 10, on a grid from which two walls in three are gone."""
    solid = np.zeros((SIDE, SIDE), bool)
    standing = np.random.default_rng(32).random((SIDE // 100, SIDE // 100, 2)) < 1 / 3
    for row, column, is_upright in np.argwhere(standing):
        width, height = (10, 110) if is_upright else (110, 10)
        solid[100 * row : 100 * row + height, 100 * column : 100 * column + width] = True
    return walled(solid)


def speckled() -> np.ndarray:
    return corridors() | (np.random.default_rng(33).random((SIDE, SIDE)) < 0.001)


def caves() -> np.ndarray:
    """Smooth noise, of which a third is rock."""
    random = np.random.default_rng(34)
    waves = np.exp(1j * random.normal(0, 0.02, (2, 60, 1)) * np.arange(SIDE))
    height = ((waves[0] * np.exp(1j * random.uniform(0, 7, (60, 1)))).T @ waves[1]).real
    return walled(height > np.quantile(height[::10, ::10], 2 / 3))


def tile_grid(across: int = SIDE // TILE) -> np.ndarray:
    """A pixel for each tile, of which one in ten is solid."""
    return walled(np.random.default_rng(35).random((across, across)) < 0.1)


def tiles() -> np.ndarray:
    return np.kron(tile_grid(), np.ones((TILE, TILE), bool))


@dataclass
class Boxes:
    """Each has a centre, a size and an angle in degrees."""

    centres: np.ndarray
    sizes: np.ndarray
    angles: np.ndarray

    def corners(self) -> np.ndarray:
        """n x 4 x 2, wound from +x toward +y."""
        halves = self.sizes[:, None] / 2 * [(-1, -1), (1, -1), (1, 1), (-1, 1)]
        turned = halves @ (1, 1j) * np.exp(1j * np.radians(self.angles))[:, None]
        return self.centres[:, None] + np.stack([turned.real, turned.imag], axis=-1)

    def clear_of(self, places: np.ndarray) -> np.ndarray:
        """Whether each place is outside all the boxes."""
        offsets = (places[:, None] - self.centres) @ (1, 1j) * np.exp(-1j * np.radians(self.angles))
        return ((abs(offsets.real) > self.sizes[:, 0] / 2) | (abs(offsets.imag) > self.sizes[:, 1] / 2)).all(axis=1)


def room(side: float, centres: np.ndarray, sizes: np.ndarray, angles: np.ndarray) -> Boxes:
    """Four walls round a square, and then what stands in it."""
    middles = [(side / 2, -5), (side / 2, side + 5), (-5, side / 2), (side + 5, side / 2)]
    walls = [(side + 20, 10)] * 2 + [(10, side)] * 2
    return Boxes(np.vstack([middles, centres]), np.vstack([walls, sizes]), np.concatenate([np.zeros(4), angles]))


def furnished(side: float, count: int, seed: int, turned: bool) -> Boxes:
    random = np.random.default_rng(seed)
    centres, sizes = random.uniform(0.1 * side, 0.9 * side, (count, 2)), random.uniform(15, 50, (count, 2))
    return room(side, centres, sizes, random.uniform(0, 360, count) * turned)


def pillars(turned: bool) -> Boxes:
    """361 boxes that do not meet, in a room of 1,000 x 1,000."""
    random = np.random.default_rng(36)
    centres = 50 * (np.argwhere(np.ones((19, 19))) + 1) + random.uniform(-8, 8, (361, 2))
    return room(1000, centres, random.uniform(8, 22, (361, 2)), random.uniform(0, 360, 361) * turned)


def eyes_among(boxes: Boxes, side: float, count: int, seed: int = 37) -> np.ndarray:
    places = np.random.default_rng(seed).uniform(0.05 * side, 0.95 * side, (10 * count, 2))
    return places[boxes.clear_of(places)][:count]
