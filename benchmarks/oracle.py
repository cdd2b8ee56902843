"""Exact answers from shapely, with each pixel a square, to hold the timed answers to."""

import math
from collections.abc import Iterable, Sequence

import numpy as np
import shapely
from shapely import Geometry
from shapely.affinity import affine_transform

from .art import solid
from .duels import Duel
from .scene import Scene

TOLERANCE = 1e-6
SAMPLE = 200  # answers checked where the oracle is too slow to check them all

Poses = tuple[np.ndarray, np.ndarray]


class WrongAnswerError(Exception):
    pass


def require(condition: object, complaint: str) -> None:
    if not condition:
        raise WrongAnswerError(complaint)


def agreement(ours: Iterable[object], theirs: Iterable[object]) -> float:
    """The share of yes-or-no answers that are the same."""
    return float(np.mean([bool(a) == bool(b) for a, b in zip(ours, theirs, strict=True)]))


def shared(ours: set, theirs: set) -> float:
    """The share of all the pairs found that both sides found."""
    return len(ours & theirs) / len(ours | theirs)


def outline(picture: np.ndarray) -> Geometry:
    """The union of a picture's solid pixels, about its centre."""
    edges = np.diff(np.pad(solid(picture), ((0, 0), (1, 1))).astype(np.int8))
    (rows, starts), (_, ends) = np.nonzero(edges == 1), np.nonzero(edges == -1)
    height, width = picture.shape[:2]
    runs = shapely.box(starts - width / 2, rows - height / 2, ends - width / 2, rows + 1 - height / 2)
    return shapely.union_all(runs).simplify(0)


def placed(shape: Geometry, position: Sequence[float], degrees: float = 0) -> Geometry:
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    return affine_transform(shape, (cos, -sin, sin, cos, *position))


class Outlines:
    """The geometry of duels between some pictures."""

    def __init__(self, pictures: list[np.ndarray]) -> None:
        self.shapes = [outline(picture) for picture in pictures]

    def of(self, duel: Duel) -> tuple[Geometry, Geometry]:
        return placed(self.shapes[duel.a], (0, 0), duel.angle_a), placed(self.shapes[duel.b], duel.offset, duel.angle_b)

    def check_overlaps(self, duels: list[Duel], answers: list[bool], sample: int = SAMPLE) -> None:
        for duel, answer in zip(duels[-sample:], answers[-sample:], strict=True):
            a, b = self.of(duel)
            require(answer == (a.intersects(b) and not a.touches(b)), f"overlaps gave {answer} for {duel}")


def near_misses(outlines: Outlines, duels: list[Duel]) -> list[Duel]:
    """The duels that are apart, each closed along its shortest line to a gap of under a pixel."""
    gaps = np.random.default_rng(6).uniform(0.05, 0.95, len(duels))
    misses = []
    for duel, gap in zip(duels, gaps, strict=True):
        line = shapely.shortest_line(*outlines.of(duel))
        if line.length > 1:
            on_a, on_b = np.array(line.coords)
            offset = duel.offset + (on_a - on_b) * (1 - gap / line.length)
            misses.append(duel._replace(offset=tuple(offset.tolist())))
    return misses


def check_contact(a: Geometry, b: Geometry, point: Sequence[float], push: Sequence[float]) -> None:
    on_both = max(shape.distance(shapely.Point(point)) for shape in (a, b)) < 2 * TOLERANCE
    require(on_both, f"the contact point {point} is not on both shapes")
    _check_touching(placed(a, push), b, f"the push {push}")


def check_sweep(a: Geometry, b: Geometry, delta: Sequence[float], fraction: float | None) -> None:
    """`a` touches `b` where it stops, and no edge of it crosses `b` on the way."""
    travel = np.multiply(delta, 1 if fraction is None else fraction)
    if fraction is not None:
        _check_touching(placed(a, travel), b, f"a sweep to fraction {fraction}")
    rings = map(shapely.get_coordinates, shapely.get_rings(shapely.get_parts(a)))
    edges = np.concatenate([np.stack([ring[:-1], ring[1:]], axis=1) for ring in rings])
    trails = shapely.convex_hull(shapely.multipoints(np.concatenate([edges, edges + travel * (1 - 1e-4)], axis=1)))
    shapely.prepare(b)
    require(not shapely.intersects(b, trails).any(), f"a sweep by {delta} went through the obstacle")


def _check_touching(a: Geometry, b: Geometry, what: str) -> None:
    require(a.distance(b) < 2 * TOLERANCE and a.intersection(b).area < 1e-3, f"{what} does not end touching")


def _cores(scene: Scene, poses: Poses, chosen: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each collider as a geometry and a radius about it, so that a circle is exact."""
    centres, radians, halves = poses[0][chosen], np.radians(poses[1][chosen]), scene.sizes[chosen] / 2
    x, y = halves[:, :1] * (-1, 1, 1, -1), halves[:, 1:] * (-1, -1, 1, 1)
    cos, sin = np.cos(radians)[:, None], np.sin(radians)[:, None]
    boxes = shapely.polygons(np.stack([cos * x - sin * y, sin * x + cos * y], axis=2) + centres[:, None])
    is_round = scene.round[chosen]
    return np.where(is_round, shapely.points(centres), boxes), np.where(is_round, halves[:, 0], 0)


def meeting(scene: Scene, poses: Poses, other_poses: Poses, chosen: np.ndarray | None = None) -> np.ndarray:
    """Every (i, j) of the chosen colliders where i, at `poses`, is not apart from j, at `other_poses`."""
    chosen = np.arange(len(scene)) if chosen is None else chosen
    (first, radii), (second, other_radii) = _cores(scene, poses, chosen), _cores(scene, other_poses, chosen)

    def frames(shapes: np.ndarray, reach: np.ndarray) -> np.ndarray:
        return shapely.box(*(shapely.bounds(shapes) + (reach[:, None] + TOLERANCE) * (-1, -1, 1, 1)).T)

    i, j = shapely.STRtree(frames(second, other_radii)).query(frames(first, radii))
    close = (i != j) & (shapely.distance(first[i], second[j]) <= radii[i] + other_radii[j] + TOLERANCE)
    return np.column_stack([chosen[i[close]], chosen[j[close]]])


def as_set(pairs: np.ndarray) -> set[tuple[int, int]]:
    return set(map(tuple, pairs.tolist()))


def in_a_corner(poses: Poses, count: int) -> np.ndarray:
    """The `count` colliders nearest the origin: a sample that keeps its members' neighbours."""
    return np.sort(np.argsort(poses[0].max(axis=1))[:count])


def pairs_among(pairs: np.ndarray, chosen: np.ndarray) -> set[tuple[int, int]]:
    return as_set(np.sort(pairs[np.isin(pairs, chosen).all(axis=1)], axis=1))


def check_pairs(scene: Scene, frame: int, pairs: np.ndarray) -> None:
    """Check a frame's pairs among 5,000 neighbours, and among those of its colliders that are out of the ordinary."""
    poses = scene.poses(frame)
    chosen = in_a_corner(poses, 5000)
    if scene.shifts is not None:
        chosen = np.union1d(chosen, np.flatnonzero(scene.shifts.any(axis=1)))
    expected = meeting(scene, poses, poses, chosen)
    expected = expected[(expected[:, 0] < expected[:, 1]) & (expected[:, 0] < scene.movers)]
    require(len(expected), "the sample has no pairs to check")
    wrong = pairs_among(pairs, chosen) ^ as_set(expected)
    require(not wrong, f"{len(wrong)} pairs are wrong in frame {frame}, such as {min(wrong, default=None)}")


def met_in_turn(scene: Scene, frame: int) -> set[tuple[int, int]]:
    """What each mover meets, when they go to this frame's poses one after another."""
    now, before = scene.poses(frame), scene.poses(frame - 1)
    earlier, later = meeting(scene, now, now), meeting(scene, now, before)
    pairs = np.concatenate([earlier[earlier[:, 1] < earlier[:, 0]], later[later[:, 1] > later[:, 0]]])
    return as_set(pairs[pairs[:, 0] < scene.movers])


def ray_fraction(scene: Scene, start: Sequence[float], end: Sequence[float]) -> float:
    """Where a ray first meets the scene's frame 0, by brute force in each shape's own axes; 1 for a miss."""
    centres, angles = scene.poses(0)
    unturn = np.exp(-1j * np.radians(angles))
    origins, steps = (complex(*start) - centres @ (1, 1j)) * unturn, (complex(*end) - complex(*start)) * unturn
    halves = scene.sizes.T / 2
    with np.errstate(invalid="ignore", divide="ignore"):
        middle = -(origins / steps).real
        half_chord = np.sqrt(middle**2 - (abs(origins) ** 2 - halves[0] ** 2) / abs(steps) ** 2)
        slabs = (np.array([-halves, halves]) - (origins.real, origins.imag)) / (steps.real, steps.imag)
    enters = np.where(scene.round, middle - half_chord, slabs.min(axis=0).max(axis=0)).clip(min=0)
    leaves = np.where(scene.round, middle + half_chord, slabs.max(axis=0).min(axis=0))
    return float(enters[enters <= leaves].min(initial=1))
