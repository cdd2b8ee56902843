"""A platformer level, with y up, and the keys pressed on a run through it."""

import numpy as np

TILE = 32
BODY = (20, 28)
START = (TILE, 3 * TILE + BODY[1] / 2)  # the body's centre, standing on the ground
GRAVITY, SPEED, JUMP = 0.5, 4, 10
JUMPS = [frame % 60 == 30 for frame in range(1500)]  # a jump takes 40 frames, so each one starts from a floor


def tiles(count: int) -> np.ndarray:
    """Tiles' centres: ground three deep, with a step to jump and a roof to bump in every ten columns."""
    ground = [(column, row) for column in range(10) for row in range(3)]
    stretch = np.array([*ground, (6, 3), (7, 3), (8, 3), *((column, 7) for column in range(2, 9))])
    columns = 10 * np.arange(count // len(stretch))
    cells = stretch + np.column_stack([columns, 0 * columns])[:, None]
    return (cells.reshape(-1, 2) + 0.5) * TILE
