"""abut's side of the races that several suites share."""

from collections.abc import Callable

import numpy as np

from abut import Batch, Box, Circle, Collider, Mask, World

from . import oracle
from .duels import Duel
from .scene import Frames, Scene, as_lists
from .timing import Timed

Shape = Box | Circle | Mask


def duellists(pictures: list[np.ndarray], duels: list[Duel]) -> list[tuple[Collider, Collider]]:
    masks = [Mask.from_image(picture) for picture in pictures]
    return [
        (
            Collider(masks[duel.a], origin="center", angle=duel.angle_a),
            Collider(masks[duel.b], duel.offset, origin="center", angle=duel.angle_b),
        )
        for duel in duels
    ]


def overlaps(pairs: list[tuple[Collider, Collider]]) -> Timed:
    return Timed(lambda: [a.overlaps(b) for a, b in pairs], len(pairs))


def intersects(pairs: list[tuple[Collider, Collider]]) -> Timed:
    return Timed(lambda: [a.intersects(b) for a, b in pairs], len(pairs))


def own_shapes(scene: Scene) -> list[Shape]:
    sizes = zip(scene.round.tolist(), *scene.sizes.T.tolist(), strict=True)
    return [Circle(width / 2) if is_round else Box(width, height) for is_round, width, height in sizes]


class Stage:
    """A scene as a world. A collider's id starts out as its index in the scene."""

    def __init__(self, scene: Scene, shapes: list[Shape] | None = None, threads: int = 1) -> None:
        self.scene = scene
        posed = zip(shapes or own_shapes(scene), *as_lists(*scene.poses(0)), strict=True)
        self.colliders = [
            Collider(shape, centre, origin="center", angle=degrees, static=index >= scene.movers)
            for index, (shape, centre, degrees) in enumerate(posed)
        ]
        self.world = World(self.colliders, threads=threads)
        self.batch = Batch(self.colliders[: scene.movers])

    def frame(self, centres: np.ndarray, angles: np.ndarray) -> np.ndarray:
        self.batch.place(centres, angles)
        return self.world.pairs().ids

    def frame_with_contacts(self, centres: np.ndarray, angles: np.ndarray) -> tuple[np.ndarray, ...]:
        self.batch.place(centres, angles)
        pairs = self.world.pairs(contacts=True)
        return pairs.ids, pairs.points, pairs.normals, pairs.depths

    def frames(self, length: int, step: Callable[[np.ndarray, np.ndarray], object] | None = None) -> Frames:
        return Frames(self.scene, length, lambda *poses: poses, step or self.frame)

    def one_by_one(self, length: int) -> Frames:
        """Each mover in turn is posed by attribute, and asks what it meets."""
        movers, world = self.colliders[: self.scene.movers], self.world

        def step(centres: list, angles: list) -> list[list[Collider]]:
            answers = []
            for collider, centre, degrees in zip(movers, centres, angles, strict=True):
                collider.position = centre
                collider.angle = degrees
                answers.append(world.colliding(collider))
            return answers

        return Frames(self.scene, length, as_lists, step)

    def indices(self, ids: np.ndarray) -> np.ndarray:
        """The scene's index for each id: the two differ once a collider has been removed and added again."""
        current = np.array([collider.id for collider in self.colliders])
        order = np.argsort(current)
        return order[np.searchsorted(current, ids, sorter=order)]

    def check_frames(self, side: Frames) -> None:
        oracle.check_pairs(self.scene, side.frame, self.indices(side.answer))

    def check_one_by_one(self, side: Frames) -> set[tuple[int, int]]:
        """Check the side's latest frame, and return what it found."""
        index = {collider: place for place, collider in enumerate(self.colliders)}
        found = {(mover, index[other]) for mover, others in enumerate(side.answer) for other in others}
        wrong = found ^ oracle.met_in_turn(self.scene, side.frame)
        oracle.require(found and not wrong, f"of {len(found)} answers from colliding, {len(wrong)} are wrong")
        return found
