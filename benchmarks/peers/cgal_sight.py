"""CGAL's triangular expansion, through pyvispoly."""

import numpy as np
from pyvispoly import Point, PolygonWithHoles, VisibilityPolygonCalculator

from ..timing import Timed


class Views(Timed):
    """The triangulation and the eyes' points are made beforehand, and the results stay in CGAL's own numbers."""

    def __init__(self, side: float, holes: np.ndarray, eyes: np.ndarray) -> None:
        floor = [Point(float(x), float(y)) for x, y in [(0, 0), (side, 0), (side, side), (0, side)]]
        self.room = PolygonWithHoles(floor, [[Point(*corner) for corner in hole[::-1]] for hole in holes.tolist()])
        look = VisibilityPolygonCalculator(self.room).compute_visibility_polygon
        points = [Point(*eye) for eye in eyes.tolist()]
        super().__init__(lambda: [look(point) for point in points], len(points))

    def areas(self) -> list[float]:
        return [abs(float(view.area())) for view in self.answer]
