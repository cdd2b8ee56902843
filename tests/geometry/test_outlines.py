"""The rings that `outline` gives, and the polygons that stand for ellipses."""

import math
import subprocess
import sys

import numpy as np
import pytest
import shapely

from abut import Box, Capsule, Circle, Collider, Mask, Polygon
from support import oracle
from support.effort import rounds
from support.report import case
from support.scenes import SHAPES, random_collider, random_pixels


def filled(rings):
    """The polygons that rings bound, if each outer ring winds from +x toward +y and is followed by its holes."""
    parts = []
    for ring in rings:
        if shapely.LinearRing(ring).is_ccw:
            parts.append((ring, []))
        else:
            parts[-1][1].append(ring)
    return shapely.MultiPolygon(parts)


@pytest.mark.parametrize("name", SHAPES)
def test_an_outline_bounds_the_shape(rng, name):
    for _ in rounds(40):
        collider, tolerance = random_collider(rng, name), rng.choice([0.001, 0.1, 2])
        solid, rings = oracle.solid(collider), collider.outline(tolerance)
        with case(collider=collider, tolerance=tolerance):
            assert all(len(ring) >= 3 for ring in rings)
            for ring in rings:
                assert shapely.distance(solid.core, shapely.points(ring)) == pytest.approx(solid.radius, abs=1e-9)
            if solid.radius:
                (ring,) = rings
                assert shapely.LinearRing(ring).is_ccw
                assert len(set(ring)) == len(ring)
                assert solid.core.distance(shapely.LinearRing(ring)) >= solid.radius - tolerance
            elif solid.has_area:
                assert filled(rings).area == pytest.approx(solid.core.area)
                assert sum(shapely.LinearRing(ring).length for ring in rings) == pytest.approx(solid.core.length)


def test_the_outline_of_a_mask_is_its_pixels_exactly(rng):
    for _ in rounds(60):
        mask = Mask(random_pixels(rng, rng.choice([1, 7, 8, 9, 16, 33]), rng.choice([1, 8, 15, 24])))
        collider = Collider(mask, (3, 5), angle=90 * rng.randrange(4), scale=(rng.choice([2, -1]), 1))
        with case(collider=collider):
            polygons = filled(collider.outline())
            assert polygons.is_valid
            assert polygons.equals(shapely.set_precision(oracle.solid(collider).core, 1))


def test_outlines_of_plain_shapes():
    assert Collider(Box(2, 3), (1, 1)).outline(0) == [[(1, 1), (3, 1), (3, 4), (1, 4)]]
    assert Collider(Circle(0), (1, 2)).outline() == [[(1, 2)] * 4]
    assert Collider(Capsule((0, 0), (5, 0), 0)).outline() == [[(0, 0), (0, 0), (5, 0), (5, 0)]]
    assert Collider(Circle(2)).outline(9) == [[(2, 0), (0, 2), (-2, 0), (0, -2)]]
    assert Collider(Mask([[0]])).outline() == []
    assert len(Collider(Polygon([(0, 0), (0, 4), (4, 0), (0, 0)])).outline()[0]) == 3


@pytest.mark.parametrize("tolerance", [0, 1e-300, -1, math.nan])
def test_a_curve_needs_a_tolerance_that_can_be_met(tolerance):
    with pytest.raises(ValueError, match="tolerance"):
        Collider(Circle(5)).outline(tolerance)
    with pytest.raises(ValueError, match="tolerance"):
        Polygon.ellipse(5, 3, tolerance)


@pytest.mark.parametrize("radii", [(5, 5), (300, 2), (0.01, 40), (1e-3, 1e-3)])
@pytest.mark.parametrize("tolerance", [0.001, 0.1, 50])
def test_an_ellipse_is_within_its_tolerance(radii, tolerance):
    ellipse = Polygon.ellipse(*radii, tolerance)
    assert np.hypot(*(np.array(ellipse.points) / radii).T) == pytest.approx(1, abs=1e-14)
    assert Collider(ellipse).bounds == (-radii[0], -radii[1], *radii)
    angles = np.linspace(0, 2 * math.pi, 997)
    curve = shapely.points(np.column_stack([np.cos(angles), np.sin(angles)]) * radii)
    assert shapely.distance(shapely.LinearRing(ellipse.points), curve).max() <= tolerance
    assert len(ellipse.convex_parts()) == 1


def test_a_flat_ellipse_is_refused():
    with pytest.raises(ValueError, match="radius_y"):
        Polygon.ellipse(3, 0)


def test_shapes_need_no_array_or_geometry_library():
    program = """
import sys
sys.modules.update(numpy=None, PIL=None, shapely=None)
from abut import Circle, Collider, Mask
ground = Collider(Mask.blank(30, 9, solid=True))
ground.shape.paste([[0]], (2, 2))
(piece,) = ground.break_off(ground.erase(Collider(Circle(5), (20, 4.5))))
(polygon,) = ground.shape.polygons(0)
lost = Collider(polygon).overlap_area(ground) - ground.shape.count
print(abs(lost) < 1e-9, len(ground.outline()), len(piece.shape.islands()))
print(len(ground.shape.hull().points), len(ground.shape.polygons(1)), ground.shape.bounding_circle()[0])
"""
    printed = subprocess.check_output([sys.executable, "-c", program], text=True)
    assert printed.splitlines() == ["True 2 1", "4 1 (8.5, 4.5)"]
