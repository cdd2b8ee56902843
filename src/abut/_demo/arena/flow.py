"""A flow field: from every place in the arena, the way round the walls to one goal."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from abut import Collider, World
from abut._demo.paint import Point
from abut._demo.scene import HEIGHT, WIDTH

Floats = NDArray[np.float64]

CELL = 16
_FAR = 1e4  # more cells than any way is long
_NEIGHBOURS = np.array([(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (1, -1), (-1, 1), (-1, -1)])
_STEPS = np.hypot(*_NEIGHBOURS.T)
_SHYNESS = 0.3  # how far a heading bends away from where the crowd is thicker
_CLOSE = 3  # cells: from here on, the way is straight at the goal


class FlowField:
    def __init__(self, world: World, walker: Collider) -> None:
        """A cell is closed if `walker` would be blocked at its centre."""
        columns, rows = WIDTH // CELL, HEIGHT // CELL
        centers = (np.indices((columns, rows)).reshape(2, -1).T + 0.5) * CELL
        self._closed = world.blocked_many(walker, centers).reshape(columns, rows)
        self._padded = np.full((columns + 2, rows + 2), _FAR, np.float32)
        self._distances = self._padded[1:-1, 1:-1]
        self._beside = [self._padded[1 + x : 1 + x + columns, 1 + y : 1 + y + rows] for x, y in _NEIGHBOURS]
        self._directions = np.zeros((columns, rows, 2))
        self._goal_cell = (-1, -1)

    def directions(self, positions: Floats, goal: Point) -> Floats:
        """A heading for each position, of about unit length. It bends away from the others, so a crowd fans out."""
        self._aim_at(goal)
        columns, rows = np.clip(positions // CELL, 0, np.subtract(self._closed.shape, 1)).astype(int).T
        straight = goal - positions
        straight /= np.hypot(*straight.T)[:, None] + 1e-9
        is_close = self._distances[columns, rows, None] < _CLOSE
        return np.where(
            is_close, straight, (self._directions - _SHYNESS * self._crowding(columns, rows))[columns, rows]
        )

    def _crowding(self, columns: NDArray[np.intp], rows: NDArray[np.intp]) -> Floats:
        """For each cell, the way in which the crowd thickens."""
        counts = np.zeros(self._closed.shape)
        np.add.at(counts, (columns, rows), 1.0)
        return np.stack(np.gradient(counts), axis=-1)

    def _aim_at(self, goal: Point) -> None:
        """Spreads distances out from the goal, one cell a round, until they settle (Bellman and Ford)."""
        cell = int(goal[0] // CELL), int(goal[1] // CELL)
        if cell == self._goal_cell:
            return
        self._goal_cell = cell
        self._distances[:] = _FAR
        self._distances[cell] = 0
        penalty = _STEPS[:, None, None].astype(np.float32) + np.float32(_FAR) * self._closed
        while ((through := (np.stack(self._beside) + penalty).min(axis=0)) < self._distances).any():
            np.minimum(self._distances, through, out=self._distances)
        best = (np.stack(self._beside) + _STEPS[:, None, None]).argmin(axis=0)
        self._directions = (_NEIGHBOURS / _STEPS[:, None])[best]
