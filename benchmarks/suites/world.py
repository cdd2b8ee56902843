"""Worlds.

The scene is half circles (radius 4 to 12) and half turning boxes (sides 8 to 24), one for each 1,600 square units,
all moving. A frame sets every pose from arrays and reads the pairs' ids, on one thread unless said. A pass is the mean
of consecutive frames: 40 or more for abut, so that its occasional rebuilds count, and fewer for the slower peers.
pymunk 7 and Box2D 3 play the same scene in processes of their own, pymunk with its spatial hash tuned in this run.
pymunk cannot find pairs without their contacts, so each size is also raced with abut finding them too.
shapely checks abut's pairs among 5,000 neighbours, and the peers' pairs are compared with abut's.
"""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

import numpy as np
import shapely
from pygame import FRect, Rect

from abut import Mask

from .. import art, memory, oracle
from ..ours import Stage
from ..peers import arcade_side, pygame_rects
from ..process import Remote, peer
from ..report import Cases, Result, seconds, size, speedup, within
from ..scene import AREA, Frames, Scene, crowd
from ..timing import Timed, race, race_fastest

FRAMES = 40


def _pymunk(scene: Scene, contacts: bool = False) -> tuple[str, Remote]:
    side = peer("peers.pymunk_side:Crowd", scene, _peer_frames(scene), contacts)
    return side.tune, side


def _peer_frames(scene: Scene) -> int:
    return int(np.clip(100_000 // len(scene), 3, FRAMES))


def frame(make_scene: Callable[[], Scene]) -> Iterator[Result]:
    scene = make_scene()
    stage = Stage(scene)
    mine, (name, pymunk) = stage.frames(FRAMES), _pymunk(scene)
    box2d = peer("peers.box2d_side:Crowd", scene, _peer_frames(scene))
    our_time, *times = race(mine, pymunk, box2d, rounds=5 if len(scene) < 100_000 else 3)
    stage.check_frames(mine)
    same = oracle.shared(oracle.as_set(stage.frame(*scene.poses(pymunk.frame))), pymunk.pairs)
    counted = box2d.answer / len(stage.frame(*scene.poses(box2d.frame)))
    oracle.require(same > 0.99 and abs(counted - 1) < 0.01, f"the peers did other work: {same:.1%}, {counted:.1%}")
    (best, name), (slower, other) = sorted(zip(times, (name, "Box2D 3 sensors"), strict=True))
    note = f"{len(mine.answer):,} pairs; pymunk agrees on {same:.1%}; {other}: {seconds(slower)}"
    yield speedup(our_time, name, best, 5, note=note)


def frame_with_contacts(count: int) -> Iterator[Result]:
    stage = Stage(crowd(count))
    mine, (name, pymunk) = stage.frames(FRAMES, stage.frame_with_contacts), _pymunk(stage.scene, True)
    our_time, their_time = race(mine, pymunk, rounds=5)
    ids, _, normals, _ = stage.frame_with_contacts(*stage.scene.poses(pymunk.frame))
    oracle.check_pairs(stage.scene, pymunk.frame, ids)
    theirs = pymunk.normals
    their_normals = np.array([theirs.get(tuple(pair), (0, 0)) for pair in ids.tolist()])
    same = np.mean(np.abs((normals * their_normals).sum(axis=1)) > 1 - 1e-6)
    oracle.require(same > 0.99, f"pymunk agrees on only {same:.1%} of the normals")
    note = f"{len(ids):,} pairs; pymunk agrees on {same:.1%} of the normals"
    yield speedup(our_time, name, their_time, 4, note=note)


def sprite_frame() -> Iterator[Result]:
    scene, pictures = crowd(10_000), art.sprites(32)
    masks = [Mask.from_image(picture) for picture in pictures]
    mine = Stage(scene, [masks[index % len(masks)] for index in range(len(scene))]).frames(FRAMES)
    name, pymunk = _pymunk(scene)
    our_time, their_time = race(mine, pymunk, rounds=5)

    centres, angles = poses = scene.poses(mine.frame)
    chosen, outlines = oracle.in_a_corner(poses, 2000), oracle.Outlines(pictures).shapes
    shapes = [oracle.placed(outlines[index % len(outlines)], centres[index], angles[index]) for index in chosen]
    expected = chosen[shapely.STRtree(shapes).query(shapes, "dwithin", oracle.TOLERANCE).T]
    right = oracle.pairs_among(mine.answer, chosen) == oracle.as_set(expected[expected[:, 0] < expected[:, 1]])
    oracle.require(right, "shapely's pairs differ")
    yield speedup(
        our_time,
        f"{name}, on circles and boxes",
        their_time,
        2,
        note=f"{len(mine.answer):,} pairs; not the same work, as no peer has turning pixels",
    )


def one_by_one() -> Iterator[Result]:
    scene = crowd(1000)
    stage = Stage(scene)
    mine = stage.one_by_one(FRAMES)
    arcade = {
        f"arcade check_for_collision_with_list, hash cells of {cell_size}": arcade_side.one_by_one(scene, cell_size)
        for cell_size in arcade_side.CELL_SIZES
    }
    our_time, name, their_time = race_fastest(mine, arcade, rounds=5)
    stage.check_one_by_one(mine)
    right = _right(arcade[name], [[other.index for other in met] for met in arcade[name].answer])
    yield speedup(our_time, name, their_time, 10, note=f"the peer's circles are octagons; it agrees on {right:.0%}")

    rects = {
        f"pygame-ce {kind.__name__}.collidelistall": pygame_rects.one_by_one(scene, kind) for kind in (Rect, FRect)
    }
    our_time, name, their_time = race_fastest(mine, rects, rounds=5)
    note = f"the peer's shapes are upright rectangles; it agrees on {_right(rects[name], rects[name].answer):.0%}"
    yield speedup(our_time, name, their_time, note=note)

    indexes = {"tree": None, "hash cells of 32": 32, "hash cells of 64": 64}
    pymunk = {
        f"pymunk 7 shape_query, {index}": peer("peers.pymunk_side:one_by_one", scene, cell_size)
        for index, cell_size in indexes.items()
    }
    our_time, name, their_time = race_fastest(mine, pymunk, rounds=5)
    counted = pymunk[name].answer / len(oracle.met_in_turn(scene, pymunk[name].frame))
    oracle.require(abs(counted - 1) < 0.02, f"pymunk did other work: {counted:.1%}")
    yield speedup(our_time, name, their_time, note="the peer also makes contacts")


def _right(rival: Frames, answers: list[list[int]]) -> float:
    found = {(index, other) for index, met in enumerate(answers) for other in met if other != index}
    return oracle.shared(found, oracle.met_in_turn(rival.scene, rival.frame))


def rays() -> Iterator[Result]:
    scene = crowd(10_000)
    world, casts = Stage(scene).world, scene.rays()
    mine = Timed(lambda: [world.raycast(start, end) for start, end in casts], len(casts))
    pymunk, box2d = peer("peers.pymunk_side:Rays", scene), peer("peers.box2d_side:Rays", scene)
    our_time, pymunk_time, box2d_time = race(mine, pymunk, box2d)
    fractions = np.array([hit.fraction if hit else 1 for hit in mine.answer])
    expected = [oracle.ray_fraction(scene, *cast) for cast in casts[: oracle.SAMPLE]]
    oracle.require(np.allclose(fractions[: oracle.SAMPLE], expected), "brute force finds other hits")
    same = np.isclose(fractions, pymunk.fractions).mean()
    note = f"400 units long; {np.mean(fractions < 1):.0%} hit; the peer agrees on {same:.1%}"
    yield speedup(our_time, f"pymunk 7 segment_query_first, {pymunk.index}", pymunk_time, 5, note=note)
    same = np.isclose(fractions, box2d.fractions, atol=1e-4).mean()
    note = f"the peer is in single precision, and passes through a shape that it starts in; it agrees on {same:.1%}"
    yield speedup(our_time, "Box2D 3 cast_ray_closest", box2d_time, note=note)


def threads() -> Iterator[Result]:
    scene = crowd(100_000)
    stages = Stage(scene, threads=2), Stage(scene)
    mine, alone = (stage.frames(20, stage.frame_with_contacts) for stage in stages)
    two, one = race(mine, alone, rounds=3)
    expected = alone.step(*scene.poses(mine.frame))
    oracle.require(all(map(np.array_equal, mine.answer, expected)), "one thread's contacts differ")
    yield speedup(two, "abut, one thread", one, 1.5)


def shots_and_ships() -> Scene:
    """Nine in ten are circles 4 across, and the rest boxes with sides of 24 to 72."""
    scene, is_shot = crowd(1000), np.arange(1000) % 10 > 0
    return replace(scene, round=is_shot, sizes=np.where(is_shot[:, None], 4.0, 3 * scene.sizes))


def held(count: int) -> float:
    def played() -> Stage:
        stage = Stage(scene)
        for frame in range(5):
            stage.frame(*scene.poses(frame))
        return stage

    scene = crowd(count)
    return memory.held_by(played, 1) / count


def bytes_each() -> Iterator[Result]:
    theirs = peer("peers.pymunk_side:crowd_bytes", crowd(20_000)).fetch() / 20_000
    mine = Remote("suites.world:held", 50_000).fetch()
    yield within(mine, 600, size, ("pymunk 7", theirs), note="the growth of a fresh process, its own shape included")


def cases() -> Cases:
    for count in (1000, 10_000):
        yield f"a frame of {count:,} movers", partial(frame, partial(crowd, count))
        yield f"a frame of {count:,} movers, with contacts", partial(frame_with_contacts, count)
    yield "a frame of 100,000 movers", partial(frame, partial(crowd, 100_000))
    yield "a frame of 1,000, in a quarter of the room", partial(frame, partial(crowd, 1000, AREA / 4))
    yield "a frame of 1,000 shots and ships", partial(frame, shots_and_ships)
    yield "a frame of 10,000 turning 32-px sprites, pixel-exact", sprite_frame
    yield "1,000 moved by attribute, each asking `colliding`", one_by_one
    yield "one `raycast` among 10,000", rays
    yield "a frame of 100,000 on two threads, with contacts", threads
    yield "the memory of a collider", bytes_each
