"""Rays and sight.

The masks are 2000 x 2000: corridors, the same with one pixel in a thousand made solid, caves, and tiles painted 16
pixels wide. A grid of tiles is a mask with a pixel for each tile, scaled by 16. Each is also turned by 33 degrees. A
scan is 1,080 rays of 600 units all round, and a pass scans from 40 places in turn. abut's time includes the ids, points
and normals, and numba gives only fractions. Every fraction is checked against the peer's.
"""

from collections.abc import Callable, Iterator
from functools import cache, partial

import numpy as np
import shapely

from abut import Box, Collider, Mask, World

from .. import oracle, ray_scenes, release
from ..ours import Stage
from ..process import peer
from ..ray_scenes import TILE, Boxes, Fans, Map, eyes_among, fans_from
from ..report import Cases, Result, growth, speedup
from ..scene import crowd
from ..timing import Side, Timed, race
from ..volley import RADIUS, TARGET, Volley, volley
from .bullets import Range

ROUNDS = 5
TURNS = {"upright": 0, "turned": 33}
# The pixels of each map, their size, and how many times as fast as numba a scan must be.
MAPS: dict[str, tuple[Callable[[], np.ndarray], float, float]] = {
    "corridors": (cache(ray_scenes.corridors), 1, 2),
    "speckled corridors": (cache(ray_scenes.speckled), 1, 1.2),
    "caves": (cache(ray_scenes.caves), 1, 2),
    "painted tiles": (cache(ray_scenes.tiles), 1, 2),
    "a grid of tiles": (cache(partial(ray_scenes.tile_grid, ray_scenes.SIDE)), TILE, 2),
}
TILE_MAPS = ("painted tiles", "a grid of tiles")


def map_named(name: str, angle: float) -> Map:
    pixels, scale, _ = MAPS[name]
    return Map(pixels(), scale, angle)


def world_of(scene: Map | Boxes) -> World:
    if isinstance(scene, Map):
        return World([Collider(Mask(scene.solid), angle=scene.angle, scale=scene.scale, static=True)])
    boxes = zip(scene.sizes.tolist(), scene.centres.tolist(), scene.angles.tolist(), strict=True)
    return World(Collider(Box(*size), centre, angle=angle, origin="center") for size, centre, angle in boxes)


def scans(scene: Map | Boxes, fans: Fans) -> Timed:
    """A call for each fan."""
    cast, calls = world_of(scene).raycast_many, list(zip(fans.eyes, fans.ends, strict=True))
    return Timed(lambda: [cast(eye, ends)[0] for eye, ends in calls], len(calls))


def one_scan_of_all(scene: Boxes, fans: Fans) -> Timed:
    cast, starts, ends = world_of(scene).raycast_many, fans.eyes.repeat(fans.ends.shape[1], 0), fans.ends.reshape(-1, 2)
    return Timed(lambda: cast(starts, ends)[0])


def single_rays(scene: Map, fans: Fans) -> Timed:
    cast = world_of(scene).raycast
    rays = [(tuple(eye), tuple(end)) for eye, (end,) in zip(fans.eyes.tolist(), fans.ends.tolist(), strict=True)]
    return Timed(lambda: [hit.fraction if (hit := cast(start, end)) else 1 for start, end in rays], len(rays))


def require_same(mine: Side, *others: Side) -> None:
    for other in others:
        same = np.allclose(np.ravel(mine.answer), np.ravel(other.answer), rtol=0, atol=1e-7)
        oracle.require(same, "the peer finds other fractions")


def on_mask(name: str, angle: float) -> Iterator[Result]:
    scene = map_named(name, angle)
    fans = fans_from(scene.eyes(40), 1080, 600)
    mine, walk = scans(scene, fans), peer("peers.numba_rays:grid_walk", scene, fans)
    earlier = release.released("suites.rays:scans", scene, fans)
    our_time, walk_time, earlier_time = race(mine, walk, earlier, rounds=ROUNDS)
    require_same(mine, walk, earlier)
    note = f"a ray goes {600 * np.mean(mine.answer) / scene.scale:.0f} pixels"
    yield speedup(our_time, "numba, a walk from pixel to pixel", walk_time, MAPS[name][2], note=note)
    yield speedup(our_time, release.NAME, earlier_time, 6)


def beside_edge_loop(mine: Side, earlier: Side, loop: Side, note: str) -> Iterator[Result]:
    our_time, earlier_time, loop_time = race(mine, earlier, loop, rounds=ROUNDS)
    require_same(mine, earlier, loop)
    yield speedup(our_time, release.NAME, earlier_time, 3)
    yield speedup(our_time, "numba, a loop over all the edges", loop_time, note=note)


def among_boxes(turned: bool) -> Iterator[Result]:
    boxes = ray_scenes.furnished(600, 36, 38, turned)
    fans = fans_from(eyes_among(boxes, 600, 40), 1080, 600)
    loop = peer("peers.numba_rays:edge_loop", np.array([boxes.corners()] * 40), fans, 40)
    yield from beside_edge_loop(scans(boxes, fans), release.released("suites.rays:scans", boxes, fans), loop, "")


def in_rooms() -> Iterator[Result]:
    rooms = [ray_scenes.furnished(200, 5, seed, True) for seed in range(1000)]
    eyes = np.array([eyes_among(room, 200, 3, seed) for seed, room in enumerate(rooms)])
    for room, own_eyes, place in zip(rooms, eyes, 240 * np.argwhere(np.ones((40, 25))), strict=True):
        room.centres += place
        own_eyes += place
    boxes = Boxes(*(np.concatenate([getattr(room, part) for room in rooms]) for part in ("centres", "sizes", "angles")))
    fans = fans_from(eyes.reshape(-1, 2), 32, 300)
    loop = peer("peers.numba_rays:edge_loop", np.array([room.corners() for room in rooms]).repeat(3, 0), fans, 1)
    earlier = release.released("suites.rays:one_scan_of_all", boxes, fans)
    yield from beside_edge_loop(one_scan_of_all(boxes, fans), earlier, loop, "the peer is told each ray's room")


def one_on_tiles(name: str, angle: float) -> Iterator[Result]:
    scene = map_named(name, angle)
    fans = fans_from(scene.eyes(2000), 1, 600)
    mine, earlier = single_rays(scene, fans), release.released("suites.rays:single_rays", scene, fans)
    our_time, earlier_time = race(mine, earlier, rounds=ROUNDS)
    require_same(mine, earlier)
    yield speedup(our_time, release.NAME, earlier_time, 2.5)


def one_among_many() -> Iterator[Result]:
    scene = crowd(10_000)
    cast, rays = Stage(scene).world.raycast, scene.rays()
    mine = Timed(lambda: [cast(start, end) for start, end in rays], len(rays))
    our_time, box2d_time = race(mine, peer("peers.box2d_side:Rays", scene), rounds=ROUNDS)
    expected = [oracle.ray_fraction(scene, *ray) for ray in rays[:100]]
    found = [hit.fraction if hit else 1 for hit in mine.answer[:100]]
    oracle.require(np.allclose(found, expected), "brute force finds other hits")
    yield speedup(our_time, "Box2D 3 cast_ray_closest", box2d_time, 2)


def views(world: World, eyes: np.ndarray, radius: float) -> Timed:
    look, points = world.visible, list(map(tuple, eyes.tolist()))
    return Timed(lambda: [look(point, radius) for point in points], len(points))


def corners_of(side: Timed) -> str:
    return f"{np.mean([len(view.shape.points) for view in side.answer]):.0f} corners"


def sight_among_boxes(turned: bool) -> Iterator[Result]:
    boxes = ray_scenes.pillars(turned)
    eyes = eyes_among(boxes, 1000, 20)
    mine, cgal = views(world_of(boxes), eyes, 1500), peer("peers.cgal_sight:Views", 1000, boxes.corners()[4:], eyes)
    our_time, cgal_time = race(mine, cgal, rounds=ROUNDS)
    areas = [shapely.Polygon(view.shape.points).area for view in mine.answer]
    oracle.require(np.allclose(areas, cgal.areas, rtol=1e-9), "CGAL finds other areas")
    yield speedup(our_time, "CGAL's triangular expansion (pyvispoly)", cgal_time, 30, note=corners_of(mine))


def sight_on_tiles(name: str, angle: float) -> Iterator[Result]:
    scene = map_named(name, angle)
    fans = fans_from(scene.eyes(40), 360, 300)
    mine, rays = views(world_of(scene), fans.eyes, 300), scans(scene, fans)
    our_time, ray_time = race(mine, rays, rounds=ROUNDS)
    for view, eye, ends, fractions in zip(mine.answer, fans.eyes, fans.ends, rays.answer, strict=True):
        reached = shapely.points((ends - eye) * fractions[:, None])
        strays = shapely.distance(shapely.LinearRing(view.shape.points), reached)
        oracle.require((strays < np.where(fractions < 1, 1e-6, 0.1)).all(), "a ray does not end on the view's edge")
    yield growth(our_time, "`raycast_many` of 360 rays", ray_time, 3, note=corners_of(mine))


def sight_past_hidden_things() -> Iterator[Result]:
    boxes = ray_scenes.furnished(600, 36, 38, True)
    eyes, crowded, shape = eyes_among(boxes, 600, 20), world_of(boxes), Box(9, 9)
    places = np.random.default_rng(39).uniform(-10_000, 10_000, (100_000, 2))
    crowded.add(Collider(shape, place) for place in places[abs(places - 300).max(axis=1) > 320].tolist())
    specks = np.random.default_rng(40).random((ray_scenes.SIDE, ray_scenes.SIDE)) < 0.01
    specks[690:1310, 690:1310] = False
    crowded.add(Collider(Mask(specks), (-700, -700)))
    mine, alone = views(crowded, eyes, 1e6), views(world_of(boxes), eyes, 1e6)
    our_time, alone_time = race(mine, alone, rounds=ROUNDS)
    same = [seen.shape.points == wanted.shape.points for seen, wanted in zip(mine.answer, alone.answer, strict=True)]
    oracle.require(all(same), "what is hidden changes a view")
    yield growth(our_time, "the room alone", alone_time, None, note=corners_of(mine))


def pooled_bullets(scene: Volley) -> Timed:
    """Each pass puts the pool somewhere new, as a frame does."""
    fired, places = Range(scene), [scene.starts - scene.deltas, scene.starts]

    def fly() -> np.ndarray:
        fired.batch.place(places[1])
        return fired.world.sweep_many(fired.batch, scene.deltas).fractions

    return Timed(fly, prepare=lambda: (fired.batch.place(places[0]), fired.world.at_point((0, 0))))


def thick_rays() -> Iterator[Result]:
    scene = volley(50_000)
    stage = Stage(scene.targets)
    for target in stage.colliders:
        target.layer = TARGET
    mine = Timed(lambda: stage.world.raycast_many(scene.starts, scene.starts + scene.deltas, radius=RADIUS)[0])
    earlier = release.released("suites.rays:pooled_bullets", scene)
    our_time, earlier_time = race(mine, earlier, rounds=ROUNDS)
    require_same(mine, earlier)
    yield speedup(our_time, f"{release.NAME}, `place` and `sweep_many` of a pool", earlier_time, 3)


def cases() -> Cases:
    for name in MAPS:
        for pose, angle in TURNS.items():
            yield f"1,080 rays on {name}, {pose}", partial(on_mask, name, angle)
    for pose, angle in TURNS.items():
        yield f"1,080 rays among 40 boxes, {pose}", partial(among_boxes, angle != 0)
    yield "3 fans of 32 rays in each of 1,000 rooms of 9 boxes", in_rooms
    for name in TILE_MAPS:
        for pose, angle in TURNS.items():
            yield f"one `raycast` on {name}, {pose}", partial(one_on_tiles, name, angle)
    yield "one `raycast` among 10,000", one_among_many
    for pose, angle in TURNS.items():
        yield f"`visible` among 361 boxes, {pose}", partial(sight_among_boxes, angle != 0)
    for name in TILE_MAPS:
        for pose, angle in TURNS.items():
            yield f"`visible` within 300 on {name}, {pose}", partial(sight_on_tiles, name, angle)
    yield "`visible` in a room, with 100,000 boxes and a speckled mask outside", sight_past_hidden_things
    yield "50,000 bullets as thick rays among 20,000 targets", thick_rays
