"""No slower than the last release.

One row for each kind of work that games do most, run in both versions on the same input. The answers must agree,
unless the row says that they need not. A ratio under 0.9 is more than the clock's noise on an idle machine.
"""

from collections.abc import Callable, Iterator
from functools import partial

import numpy as np

from abut import Batch, Box, Circle, Collider, World

from .. import art, duels, level, misses, ours, sprite_work
from ..chase import RADIUS, Settled, chase
from ..release import versus
from ..report import Cases, Result
from ..scene import crowd
from ..timing import Timed
from ..volley import volley
from .bullets import Range
from .character import running
from .chase import Chasers


def plain_pairs() -> Timed:
    pairs = [
        (Collider(Box(w, h), (x, y), angle=angle), Collider(Circle(other[2] / 2), other[:2]))
        for (x, y, w, h, angle), other in duels.plain_shapes()
    ]
    return Timed(lambda: [(contact := a.contact(b)) and contact.depth for a, b in pairs], len(pairs))


def apart(query: str) -> Timed:
    return sprite_work.asking(query, *sprite_work.posed("creatures", False, 1000))


def noise() -> Timed:
    return sprite_work.asking("overlaps", *misses.noise())


def frames(count: int) -> Timed:
    stage = ours.Stage(crowd(count))
    poses = [stage.scene.poses(frame) for frame in range(10)]
    return Timed(lambda: [len(stage.frame(*pose)) for pose in poses + poses[::-1]], 2 * len(poses))


def asking_in_turn() -> Timed:
    stage = ours.Stage(crowd(1000))
    moves = list(zip(stage.colliders, stage.scene.poses(1)[0].tolist(), strict=True))
    return Timed(lambda: [len(stage.world.colliding(mover)) for mover, mover.position in moves], len(moves))


def rays() -> Timed:
    scene = crowd(2000)
    world, casts = ours.Stage(scene).world, scene.rays()
    return Timed(lambda: [(hit := world.raycast(start, end)) and hit.fraction for start, end in casts], len(casts))


def bullets() -> Timed:
    fired = Range(volley(2000))
    return Timed(lambda: fired.world.sweep_many(fired.batch, fired.deltas).fractions)


def circles_chasing() -> Timed:
    return Settled(Chasers(chase(500), [Circle(RADIUS)]), 200)


def building() -> Timed:
    places = np.random.default_rng(1).uniform(0, 2000, (2000, 2)).tolist()

    def build() -> int:
        world = World(Collider(Circle(9), place) for place in places)
        return len(Batch(world.copy())) + len(world.pairs())

    return Timed(build)


def guarded(make: Callable[..., Timed], *arguments: object, **options: object) -> Iterator[Result]:
    yield versus(make, *arguments, at_least=0.9, **options)


def cases() -> Cases:
    unchecked = partial(guarded, check=lambda *_: True, note="the two paths need not agree")
    yield "`contact` of a box and a circle", partial(guarded, plain_pairs)
    yield "`distance` of turned sprites", partial(guarded, apart, "distance")
    yield "`sweep` of turned sprites", partial(guarded, apart, "sweep")
    yield "`overlaps` of turned noise", partial(guarded, noise)
    yield "making a world of 2,000, and a copy", partial(guarded, building)
    yield "a frame of 5,000", partial(guarded, frames, 5000)
    yield "a move by attribute, and `colliding`", partial(guarded, asking_in_turn)
    yield "one `raycast` among 2,000", partial(guarded, rays)
    yield "`sweep_many` of 2,000", partial(guarded, bullets)
    yield "`move_many` and `separate` of 500 circles", partial(unchecked, circles_chasing)
    yield "`Character.move` among tiles", partial(guarded, running, level.tiles(1000))
    yield "a circle sliding on pixel terrain", partial(unchecked, sprite_work.sliding, None)
    yield "a sprite sliding on pixel terrain", partial(unchecked, sprite_work.sliding, art.sprites(64)[::6])
    yield "a `sweep` onto pixel terrain, and an `erase` where it lands", partial(guarded, sprite_work.digging)
