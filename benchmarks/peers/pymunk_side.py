"""pymunk, through its batch calls where it has them, with its spatial index tuned on the scene itself."""

import math
from itertools import product

import numpy as np
import pymunk
from pymunk import batch

from ..memory import held_by
from ..scene import Frames, Scene, as_lists
from ..timing import Timed, race
from ..volley import RADIUS, Volley

CELL_SIZES = (24, 32, 48, 64, 96)
CELLS_A_SHAPE = (2, 10)


def _body(x: float, y: float, degrees: float) -> pymunk.Body:
    body = pymunk.Body(body_type=pymunk.Body.KINEMATIC)
    body.position, body.angle = (x, y), math.radians(degrees)
    return body


def _space(scene: Scene, cell_size: int | None) -> tuple[pymunk.Space, list[pymunk.Body]]:
    space = pymunk.Space()
    space.iterations = 1
    space.collision_persistence = 1  # or pairs that have parted stay listed for three more steps
    if cell_size:
        space.use_spatial_hash(cell_size, max(CELLS_A_SHAPE) * len(scene))
    centres, angles = scene.poses(0)
    bodies = [_body(*pose) for pose in np.column_stack([centres, angles]).tolist()]
    for body, is_round, size in zip(bodies, scene.round, scene.sizes.tolist(), strict=True):
        space.add(body, pymunk.Circle(body, size[0] / 2) if is_round else pymunk.Poly.create_box(body, size))
    return space, bodies


class Crowd(Frames):
    """Set every pose, step, and read the pairs' ids: three calls a frame, and no Python callback.

    A step always finds the contacts. With `contacts`, each pair's normal is read too. Points and depths are kept only
    for dynamic bodies, which would add the solver's work, so they are not read.
    """

    def __init__(self, scene: Scene, length: int, contacts: bool = False) -> None:
        super().__init__(scene, length, self._records, self._step)
        self.space, self.bodies = _space(scene, CELL_SIZES[0])
        self.poses, self.found = batch.Buffer(), batch.Buffer()
        self.pose_fields = batch.BodyFields.ANGLE | batch.BodyFields.POSITION
        self.pair_fields = batch.ArbiterFields.BODY_A_ID | batch.ArbiterFields.BODY_B_ID
        if contacts:
            self.pair_fields |= batch.ArbiterFields.NORMAL

    def tune(self) -> str:
        def trial(setting: tuple[int, int]) -> float:
            self.space.use_spatial_hash(setting[0], setting[1] * len(self.scene))
            return min(self.play(1) for _ in range(max(2, self.length // 2)))

        sizes = CELL_SIZES if len(self.scene) < 100_000 else CELL_SIZES[1:4]  # the others lose, and take long to try
        cell_size, cells = min(product(sizes, CELLS_A_SHAPE), key=trial)
        self.space.use_spatial_hash(cell_size, cells * len(self.scene))
        return f"pymunk 7, hash cells of {cell_size}"

    def _records(self, centres: np.ndarray, angles: np.ndarray) -> tuple[np.ndarray]:
        return (np.column_stack([np.radians(angles), centres]).ravel(),)

    def _step(self, records: np.ndarray) -> np.ndarray:
        self.poses.set_float_buf(records)
        batch.set_space_bodies(self.space, self.pose_fields, self.poses)
        self.space.step(1 / 60)
        self.found.clear()
        batch.get_space_arbiters(self.space, self.pair_fields, self.found)
        return np.frombuffer(self.found.int_buf(), np.uintp)

    def _listed(self) -> list[tuple[int, int]]:
        index = {body.id: place for place, body in enumerate(self.bodies)}
        return [tuple(sorted((index[a], index[b]))) for a, b in self.answer.reshape(-1, 2).tolist()]

    def pairs(self) -> set[tuple[int, int]]:
        return set(self._listed())

    def normals(self) -> dict[tuple[int, int], list[float]]:
        """Each points one way or the other."""
        return dict(zip(self._listed(), np.frombuffer(self.found.float_buf()).reshape(-1, 2).tolist(), strict=True))


def one_by_one(scene: Scene, cell_size: int | None) -> Frames:
    """Each body in turn is posed and reindexed, and asks what it meets. The answers hold contacts, wanted or not."""
    space, bodies = _space(scene, cell_size)
    shapes = [next(iter(body.shapes)) for body in bodies]

    def step(centres: list, angles: list) -> int:
        found = 0
        for body, shape, centre, radians in zip(bodies, shapes, centres, angles, strict=True):
            body.position, body.angle = centre, radians
            space.reindex_shape(shape)
            found += len(space.shape_query(shape))
        return found

    return Frames(scene, 1, lambda centres, angles: as_lists(centres, np.radians(angles)), step)


def crowd_bytes(scene: Scene) -> float:
    def played() -> Crowd:
        crowd = Crowd(scene, 2)
        crowd.run()
        return crowd

    return held_by(played)


class Rays(Timed):
    """`segment_query_first` in whichever is faster, the default tree or a spatial hash."""

    def __init__(self, scene: Scene, rays: list | None = None, radius: float = 0) -> None:
        self.rays, self.radius, self.everything = rays or scene.rays(), radius, pymunk.ShapeFilter()
        spaces = {cell_size: _space(scene, cell_size)[0] for cell_size in (None, *CELL_SIZES)}
        times = race(*(Timed(lambda space=space: self._cast(space)) for space in spaces.values()), rounds=3)
        cell_size = list(spaces)[times.index(min(times))]
        self.index = f"hash cells of {cell_size}" if cell_size else "tree"
        super().__init__(lambda: self._cast(spaces[cell_size]), len(self.rays))

    def _cast(self, space: pymunk.Space) -> list:
        radius, everything = self.radius, self.everything
        return [space.segment_query_first(start, end, radius, everything) for start, end in self.rays]

    def fractions(self) -> list[float]:
        return [hit.alpha if hit else 1.0 for hit in self.answer]


class Bullets(Rays):
    """A thick segment for each bullet, which need not be in the space. A pass is the whole volley."""

    def __init__(self, volley: Volley) -> None:
        ends = (volley.starts + volley.deltas).tolist()
        super().__init__(
            volley.targets, list(zip(map(tuple, volley.starts.tolist()), map(tuple, ends), strict=True)), RADIUS
        )
        self.count = 1


def boxes(pairs: list) -> Timed:
    """`shapes_collide`, in pymunk 6 or 7."""
    bodies = []  # a shape does not keep its body alive

    def box(x: float, y: float, width: float, height: float, degrees: float) -> pymunk.Poly:
        bodies.append(_body(x, y, degrees))
        shape = pymunk.Poly.create_box(bodies[-1], (width, height))
        shape.cache_bb()
        return shape

    def test_all() -> list[bool]:
        answers = []
        for a, b in shapes:
            try:
                answers.append(bool(a.shapes_collide(b).points))
            except AssertionError:  # how pymunk 7.4 answers for shapes that are apart
                answers.append(False)
        return answers

    shapes = [(box(*a), box(*b)) for a, b in pairs]
    side = Timed(test_all, len(shapes))
    side.bodies = bodies
    return side
