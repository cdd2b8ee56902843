"""One line of ground, built in several forms that a character must not be able to tell apart."""

import itertools

import numpy as np

from abut import Box, Capsule, Collider, Mask, Polygon

DEPTH = 200  # every form reaches down to this y


def random_outline(rng, *, pixels, steep=True):
    """Points from x = -40 to past 80, through (0, 0) on a level run. With `pixels`, every run is level or sheer."""
    points = [(-40, 0), (8, 0)]
    while points[-1][0] < 80:
        (x, y), run = points[-1], rng.choice([1, 2, 4, 8, 16])
        if pixels or (steep and rng.random() < 0.25):
            y += rng.choice([-1, -1, 1, -2, 2, -3, -4, 4, -7, 9])
            points += [(x, y), (x + run, y)]
        else:
            points.append((x + run, y + run * rng.choice([0, 0.25, -0.25, 0.5, -0.75, *[-2, 2, -1.5] * steep])))
    return points


def _runs(rng, points):
    """The outline's edges, with some cut in two, so that there are seams in the middle of a slope too."""
    for start, end in itertools.pairwise(points):
        middle = ((start[0] + end[0]) / 2, (start[1] + end[1]) / 2)
        yield from [(start, middle), (middle, end)] if rng.random() < 0.5 else [(start, end)]


def polygon(rng, points):
    return [Collider(Polygon([*points, (points[-1][0], DEPTH), (points[0][0], DEPTH)]))]


def tiles(rng, points):
    """Each run is a cap with a box under it."""
    made = []
    for (left, start), (right, end) in _runs(rng, points):
        if left < right:
            base = max(start, end) + rng.choice([1, 4])
            made.append(
                Collider(Polygon([(0, start), (right - left, end), (right - left, base), (0, base)]), (left, 0))
            )
            made.append(Collider(Box(right - left, DEPTH - base), (left, base)))
    return made


def segments(rng, points):
    closed = [(points[0][0], DEPTH), *points, (points[-1][0], DEPTH)]
    return [Collider(Capsule(start, end, 0)) for start, end in _runs(rng, closed)]


def mask(rng, points):
    heights = [y for (x, y), (right, _) in itertools.pairwise(points) for _ in range(right - x)]
    top = min(heights)
    return [Collider(Mask(np.arange(top, DEPTH)[:, None] >= heights), (points[0][0], top), smooth=False)]


def lay(rng, stage, form, points, **options):
    """Adds the ground in a random order, and gives its colliders."""
    colliders = form(rng, points)
    rng.shuffle(colliders)
    for collider in colliders:
        for name, value in options.items():
            setattr(collider, name, value)
        stage.put(collider)
    return colliders
