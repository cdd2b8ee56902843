"""Worlds.

The scene is half circles (radius 4 to 12) and half turning boxes (sides 8 to 24), one for each 1,600 square units,
all moving. A frame sets every pose from arrays and reads the pairs' ids, on one thread unless said. A pass is the mean
of consecutive frames: 40 or more for abut, so that its occasional rebuilds count, and fewer for the slower peers.
pymunk 7 and Box2D 3 play the same scene in processes of their own, pymunk with its spatial hash tuned in this run.
shapely checks abut's pairs among 5,000 neighbours, and the peers' pairs are compared with abut's.
"""

from collections.abc import Iterator
from functools import partial

import numpy as np
import shapely

from abut import Mask

from .. import art, oracle
from ..ours import Stage
from ..peers import arcade_side, pygame_side
from ..process import Remote, peer
from ..report import Cases, Result, seconds, speedup
from ..scene import Frames, Scene, crowd
from ..timing import Timed, race, race_fastest

FRAMES = 40


def _pymunk(scene: Scene) -> tuple[str, Remote]:
    side = peer("peers.pymunk_side:Crowd", scene, _peer_frames(scene))
    return side.tune, side


def _peer_frames(scene: Scene) -> int:
    return int(np.clip(100_000 // len(scene), 3, FRAMES))


def frame(count: int) -> Iterator[Result]:
    scene = crowd(count)
    stage = Stage(scene)
    mine, (name, pymunk) = stage.frames(FRAMES), _pymunk(scene)
    box2d = peer("peers.box2d_side:Crowd", scene, _peer_frames(scene))
    our_time, *times = race(mine, pymunk, box2d, rounds=15 if count < 100_000 else 3)
    stage.check_frames(mine)
    same = oracle.shared(oracle.as_set(stage.frame(*scene.poses(pymunk.frame))), pymunk.pairs)
    counted = box2d.answer / len(stage.frame(*scene.poses(box2d.frame)))
    oracle.require(same > 0.99 and abs(counted - 1) < 0.01, f"the peers did other work: {same:.1%}, {counted:.1%}")
    (best, name), (slower, other) = sorted(zip(times, (name, "Box2D 3 sensors"), strict=True))
    note = f"{len(mine.answer):,} pairs; pymunk agrees on {same:.1%}; {other}: {seconds(slower)}"
    yield speedup(our_time, name, best, 5, note=note)


def sprite_frame() -> Iterator[Result]:
    scene, pictures = crowd(10_000), art.sprites(32)
    masks = [Mask.from_image(picture) for picture in pictures]
    mine = Stage(scene, [masks[index % len(masks)] for index in range(len(scene))]).frames(FRAMES)
    name, pymunk = _pymunk(scene)
    our_time, their_time = race(mine, pymunk, rounds=15)

    centres, angles = poses = scene.poses(mine.frame)
    chosen, outlines = oracle.in_a_corner(poses, 2000), oracle.Outlines(pictures).shapes
    shapes = [oracle.placed(outlines[index % len(outlines)], centres[index], angles[index]) for index in chosen]
    expected = chosen[shapely.STRtree(shapes).query(shapes, "dwithin", oracle.TOLERANCE).T]
    right = oracle.pairs_among(mine.answer, chosen) == oracle.as_set(expected[expected[:, 0] < expected[:, 1]])
    oracle.require(right, "shapely's pairs differ")
    yield speedup(our_time, f"{name}, on circles and boxes", their_time, 2, note=f"{len(mine.answer):,} pairs")


def one_by_one() -> Iterator[Result]:
    scene = crowd(1000)
    stage = Stage(scene)
    mine = stage.one_by_one(FRAMES)
    arcade = {
        f"arcade check_for_collision_with_list, hash cells of {cell_size}": arcade_side.one_by_one(scene, cell_size)
        for cell_size in arcade_side.CELL_SIZES
    }
    pygame = {"pygame-ce spritecollide": pygame_side.one_by_one(scene)}
    for rivals, shapes in ((arcade, "circles are octagons"), (pygame, "shapes are upright rectangles")):
        our_time, name, their_time = race_fastest(mine, rivals, rounds=5)
        stage.check_one_by_one(mine)
        yield speedup(
            our_time, name, their_time, 10, note=f"the peer's {shapes}; it agrees on {_right(rivals[name]):.0%}"
        )


def _right(rival: Frames) -> float:
    found = {(index, other.index) for index, met in enumerate(rival.answer) for other in met if other.index != index}
    return oracle.shared(found, oracle.met_in_turn(rival.scene, rival.frame))


def rays() -> Iterator[Result]:
    scene = crowd(10_000)
    world, casts = Stage(scene).world, scene.rays()
    mine = Timed(lambda: [world.raycast(start, end) for start, end in casts], len(casts))
    theirs = peer("peers.pymunk_side:Rays", scene)
    our_time, their_time = race(mine, theirs)
    fractions = np.array([hit.fraction if hit else 1 for hit in mine.answer])
    expected = [oracle.ray_fraction(scene, *cast) for cast in casts[: oracle.SAMPLE]]
    oracle.require(np.allclose(fractions[: oracle.SAMPLE], expected), "brute force finds other hits")
    same = np.isclose(fractions, theirs.fractions).mean()
    note = f"400 units long; {np.mean(fractions < 1):.0%} hit; the peer agrees on {same:.1%}"
    yield speedup(our_time, f"pymunk 7 segment_query_first, {theirs.index}", their_time, 5, note=note)


def threads() -> Iterator[Result]:
    scene = crowd(100_000)
    stage, alone = Stage(scene, threads=2), Stage(scene)
    mine = stage.frames(FRAMES)
    two, one = race(mine, alone.frames(FRAMES), rounds=3)
    stage.check_frames(mine)
    oracle.require(np.array_equal(mine.answer, alone.frame(*scene.poses(mine.frame))), "one thread's pairs differ")
    yield speedup(two, "abut, one thread", one, 1.4)


def cases() -> Cases:
    for count in (1000, 10_000, 100_000):
        yield f"a frame of {count:,} movers", partial(frame, count)
    yield "a frame of 10,000 turning 32-px sprites, pixel-exact", sprite_frame
    yield "1,000 moved by attribute, each asking `colliding`", one_by_one
    yield "one `raycast` among 10,000", rays
    yield "a frame of 100,000 on two threads", threads
