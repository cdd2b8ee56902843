"""`World.visible`, against rays and against a brute-force sweep of the outlines."""

import math
import pickle

import numpy as np
import pytest
import shapely

from abut import Box, Capsule, Circle, Collider, CollisionKind, Mask, Polygon, World
from support import oracle
from support.effort import rounds
from support.report import case
from support.scenes import (
    RECTANGLES,
    SHAPES,
    VIEWS,
    any_anchor,
    any_view,
    box,
    lattice_collider,
    lattice_point,
    pixels,
    point_in,
    random_collider,
    random_noise,
    rectangle,
    twin,
)
from support.vectors import add, heading, near, sub

each_view = pytest.mark.parametrize("view", VIEWS, ids=repr)
STRAIGHT = ["box", "polygon", "mask"]


def sides_of(geometry):
    """An n x 2 x 2 array."""
    parts = shapely.get_parts(geometry.boundary if geometry.area > 0 else geometry)
    lines = [shapely.get_coordinates(part) for part in parts]
    return np.concatenate([np.stack([line[:-1], line[1:]], axis=1) for line in lines])


def cross(a, b):
    return a[..., 0] * b[..., 1] - a[..., 1] * b[..., 0]


def crossings(sides, directions):
    """How far from (0, 0) each direction crosses each side, or NaN. It crosses none that (0, 0) is on."""
    starts, along, toward = sides[None, :, 0], sides[None, :, 1] - sides[None, :, 0], directions[:, None]
    with np.errstate(divide="ignore", invalid="ignore"):
        depths, shares = cross(starts, along) / cross(toward, along), cross(starts, toward) / cross(toward, along)
    is_off = abs(cross(starts, along)) > 1e-6 * np.linalg.norm(along, axis=-1)
    return np.where((shares >= 0) & (shares <= 1) & (depths > 1e-5) & is_off, depths, np.nan)


def directions_of(radians):
    return np.column_stack([np.cos(radians), np.sin(radians)])


def depths_of(seen, radians):
    """How far a view reaches in each direction."""
    if seen is None:
        return np.zeros(len(radians))
    ring = np.array(seen.shape.points)
    return np.nan_to_num(crossings(np.stack([ring, np.roll(ring, -1, 0)], axis=1), directions_of(radians))).max(axis=1)


def true_depths(solids, radians, radius):
    """Of straight-sided solids round an eye at (0, 0)."""
    directions = directions_of(radians)
    depths = np.full(len(radians), float(radius))
    for solid in solids:
        depths = np.fmin(depths, np.nan_to_num(crossings(sides_of(solid), directions), nan=np.inf).min(axis=1))
    for solid in solids:
        depths[shapely.contains_xy(solid, *(directions * depths[:, None] / 2).T)] = 0
    return depths


def bearings_between_corners(solids, seen):
    """Two in each wedge between the corners and crossings of all the outlines. Within one, both edges are straight."""
    outlines = shapely.union_all([solid.boundary if solid.area > 0 else solid for solid in solids])
    corners = np.concatenate([shapely.get_coordinates(outlines), seen.shape.points if seen else [(1, 0)]])
    edges = np.sort(np.arctan2(corners[:, 1], corners[:, 0]))
    widths = np.diff(edges, append=edges[0] + 2 * math.pi)
    wide = widths > 1e-3
    return np.concatenate([edges[wide] + share * widths[wide] for share in (0.1, 0.9)])


def in_cone(radians, angle, spread):
    return abs((np.degrees(radians) - angle + 180) % 360 - 180) <= spread / 2


def check_valid(seen):
    if seen is None:
        return
    shape = seen.shape
    assert (type(shape), seen.world, shape.holes) == (Polygon, None, ())
    assert shapely.Polygon(shape.points).is_valid
    assert pickle.loads(pickle.dumps(seen)).shape.points == shape.points
    assert seen.overlap_area(Collider(Box(4e9 / 2**20, 4e9 / 2**20), seen.position, origin="center")) == pytest.approx(
        shapely.Polygon(shape.points).area, rel=1e-9, abs=1e-6
    )


def check_exact(world, eye, angle=0, spread=360, within=1e-6):
    """In a world with no curves, and within a radius that holds it all."""
    solids = [oracle.solid(collider, eye).core for collider in world]
    solids = [solid for solid in solids if solid.length > 0]
    with case(world=world, eye=eye, angle=angle, spread=spread):
        seen = world.visible(eye, 200, angle=angle, spread=spread)
        check_valid(seen)
        if solids:
            radians = bearings_between_corners(solids, seen)
            wanted, found = (
                true_depths(solids, radians, 200) * in_cone(radians, angle, spread),
                depths_of(seen, radians),
            )
            assert found[wanted < 200] == near(wanted[wanted < 200], within)
            assert found[wanted == 200] == near(wanted[wanted == 200] - 0.05, 0.05 + 1e-9)
    return seen


def any_cone(rng):
    angle = rng.choice([45 * rng.randrange(-8, 9), rng.uniform(-720, 720)])
    return angle, rng.choice([360, 360, 90, 180, 270, 359.9, 0.5, rng.uniform(1, 359)])


def area_of(seen):
    return shapely.Polygon(seen.shape.points).area


def room(width, height, form="box"):
    walls = [(-1, -1, width + 2, 1), (-1, height, width + 2, 1), (-1, 0, 1, height), (width, 0, 1, height)]
    return [rectangle(form, *wall) for wall in walls]


def test_a_room_with_a_crate_has_just_its_corners_and_those_of_the_shadow():
    seen = World([*room(20, 10), box(10, 4, 2, 2)]).visible((5, 5), 100)
    corners = [(0, 0), (20, 0), (20, 2), (10, 4), (10, 6), (20, 8), (20, 10), (0, 10)]
    assert (seen.position, sorted(seen.outline()[0])) == ((5, 5), sorted(corners))


def test_colliders_that_overlap_in_any_pose(rng):
    for _ in rounds(150):
        anchor = any_anchor(rng)
        world = World(random_collider(rng, rng.choice(STRAIGHT), anchor, 25) for _ in range(rng.randint(1, 8)))
        check_exact(world, point_in(rng, 20, anchor), *any_cone(rng))


def test_eyes_on_sides_in_corners_and_in_line_with_them(rng):
    for _ in rounds(400):
        view = any_view(rng)
        world = World(view(lattice_collider(rng, rng.choice(STRAIGHT), 4)) for _ in range(rng.randint(1, 6)))
        angle, spread = any_cone(rng)
        check_exact(world, view.point(lattice_point(rng, 4)), angle + view.angle, spread, 1e-3)


def test_an_eye_that_all_but_lies_in_the_line_of_a_side_gives_a_valid_polygon(rng):
    for _ in rounds(300):
        view = any_view(rng)
        world = World(view(lattice_collider(rng, None, 4)) for _ in range(rng.randint(2, 6)))
        eye = view.point(point_in(rng, 10 ** rng.uniform(-13, -4), lattice_point(rng, 4)))
        with case(world=world, eye=eye):
            check_valid(world.visible(eye, rng.choice([3, 5, 1000])))


@pytest.mark.parametrize("name", SHAPES)
def test_it_ends_where_rays_do(rng, name):
    for _ in rounds(40):
        anchor, radius, tolerance = any_anchor(rng), rng.uniform(5, 60), rng.choice([0.1, 0.002])
        world = World(random_collider(rng, rng.choice([name, None]), anchor, 25) for _ in range(rng.randint(1, 9)))
        eye, (angle, spread) = point_in(rng, 20, anchor), any_cone(rng)
        if rng.random() < 0.3 and (hit := world.raycast(eye, world[0].position)):
            eye = hit.point
        radians = np.radians([angle + spread * rng.uniform(-0.5, 0.5) for _ in range(200)])
        reached = world.raycast_many(eye, eye + radius * directions_of(radians)).fractions * radius
        with case(world=world, eye=eye, radius=radius, angle=angle, spread=spread, tolerance=tolerance):
            seen = world.visible(eye, radius, angle=angle, spread=spread, tolerance=tolerance)
            check_valid(seen)
            found = depths_of(seen, radians)
            assert (found >= np.minimum(reached, radius - tolerance) - 1e-4).all()
            # It goes past a ray only into the skin of something round.
            for end in (directions_of(radians) * found[:, None])[found > reached + 1e-4]:
                heights = [oracle.height(oracle.solid(each, eye), end) for each in world]
                assert any(
                    -tolerance - 1e-6 <= height <= 1e-6 and getattr(each.shape, "radius", 0) > 0
                    for each, height in zip(world, heights, strict=True)
                )


@each_view
def test_a_turned_cave_of_many_pixels(rng, view):
    noise = random_noise(rng, 90, 70)
    solid = np.kron(random_noise(rng, 9, 7) < 0.2, np.ones((10, 10), bool)) | (noise < 0.01)
    solid[30:40, 40:50] = False
    cave = view(Collider(Mask(solid), scale=(1, -1.25), origin="center"))
    check_exact(World([cave]), view.point(point_in(rng, 4)), within=1e-5)


@each_view
@pytest.mark.parametrize("form", RECTANGLES)
@pytest.mark.parametrize("gap", [0, 9e-7])
def test_sight_does_not_leak_through_seams(view, form, gap):
    """The room's walls are tiles, and only their corners meet at the room's corners."""
    places = [(x, y) for x in range(-1, 5) for y in range(-1, 5) if (x in (-1, 4)) != (y in (-1, 4))]
    world = World(view(rectangle(form, 2 * x, 2 * y, 2 - gap / 2, 2 - gap / 2)) for x, y in places)
    for eye in (4, 4), (2, 6), (1, 1), (3, 0), (0, 4), (0.3, 5.1):
        seen = world.visible(view.point(eye), 1000)
        check_valid(seen)
        assert area_of(seen) == near(64, 1e-4)
        assert max(math.hypot(*point) for point in seen.shape.points) < 11.4


@each_view
def test_sight_does_not_leak_between_pixels_that_share_a_corner(view):
    world = World([view(pixels("..#../.#.#./#...#/.#.#./..#.."))])
    for eye in (2.5, 2.5), (2, 2), (1.5, 2.5), (2.25, 2.75):
        seen = world.visible(view.point(eye), 50)
        assert area_of(seen) <= 5 + 1e-6
        assert max(math.hypot(*point) for point in seen.shape.points) < 3


@each_view
def test_a_slit_that_a_ray_passes_lets_sight_through(view):
    world = World(map(view, [box(5, -9, 1, 9), box(5, 1e-4, 1, 9)]))
    seen = world.visible(view.point((0, 5e-5)), 100, angle=view.angle, spread=20)
    assert seen.contains(view.point((90, 5e-5)))
    assert not seen.contains(view.point((90, 0.01)))


@each_view
def test_an_eye_where_two_corners_meet_sees_both_ways(view):
    world = World([view(pixels("#./.#", -50, -50, scale=50))])
    seen = world.visible(view.point((0, 0)), 10, tolerance=1e-4)
    check_valid(seen)
    assert area_of(seen) == near(50 * math.pi, 0.01)
    assert [seen.contains(view.point(point)) for point in [(3, -3), (-3, 3), (3, 3), (-3, -3)]] == [1, 1, 0, 0]


@each_view
@pytest.mark.parametrize("form", RECTANGLES)
def test_nothing_is_seen_from_inside_or_from_a_seam_or_into_a_wall(view, form):
    world = World(map(view, [rectangle(form, 0, 0, 4, 4), rectangle(form, 4, 0, 4, 4)]))
    for eye in (1, 1), (2.5, 3), (4, 2):
        assert world.visible(view.point(eye), 9) is None
    assert world.visible(view.point((4, 0)), 9, angle=view.angle + 90, spread=170) is None
    assert area_of(world.visible(view.point((4, 0)), 2, tolerance=1e-5)) == near(2 * math.pi, 1e-3)


def test_the_shadow_of_a_disc_is_exact_at_any_tolerance():
    world = World([Collider(Circle(3), (5, 0))])
    for tolerance in 1e-3, 10:
        points = world.visible((0, 0), 100, tolerance=tolerance).shape.points
        assert all(near(corner, 1e-12) in points for corner in [(3.2, 2.4), (3.2, -2.4), (80, 60), (80, -60)])


@pytest.mark.parametrize("spread", [1e-6, 0.01, 90, 180, 181, 359.999, 360])
def test_a_cone_in_the_open(spread):
    for angle in 0, 90, -33, 1e12:
        seen = World().visible((7, 8), 50, angle=angle, spread=spread, tolerance=1e-3)
        check_valid(seen)
        assert area_of(seen) == pytest.approx(math.radians(spread) * 1250, rel=1e-4)
        assert seen.contains(add((7, 8), heading(angle), 49.9))
        assert seen.contains(add((7, 8), heading(angle), -20)) is (spread == 360)


def test_a_guard_is_not_blinded_by_its_own_body():
    guard, hat, player = Collider(Circle(2)), Collider(Box(2, 2)), Collider(Circle(1), (20, 0), layer=2)
    hat.attach(guard, (3, -1))
    wall = box(10, -9, 1, 7)
    world = World([guard, hat, player, wall])
    assert world.visible((0, 0), 50) is None
    assert world.visible((0, 0), 50, sender=guard).intersects(player)
    assert not world.visible((0, 0), 50, ignore=guard, layers=1).intersects(player)
    for sender in guard, hat:
        assert world.visible((0, 0), 50, sender=sender, layers=1).overlaps(player)
    player.y = -10
    assert not world.visible((0, 0), 50, sender=guard, layers=1).intersects(player)
    wall.enabled = False
    assert world.visible((0, 0), 50, sender=guard, layers=1).overlaps(player)


def test_it_sees_through_a_hole_as_soon_as_that_is_dug():
    wall = Collider(Mask(np.ones((200, 10), bool)), (20, -100))
    world = World([wall])
    assert not world.visible((0, 0), 80).contains((60, 0))
    wall.erase(Collider(Circle(8), (25, 0)))
    assert world.visible((0, 0), 80).contains((60, 0))


def casts_at(target, other, far):
    hits = target.raycast(far, other.position), other.sweep(sub(far, other.position), target)
    return [hit.fraction if hit else 2 for hit in hits]


@pytest.mark.parametrize("mirror", [1, -1])
@pytest.mark.parametrize("angle", [135, 210])
def test_the_seam_of_a_slice_that_ends_at_a_neck_is_inside_the_view(mirror, angle):
    """The eye is at a corner of one box, and the cone leaves it two sectors. The other box's corner makes the seam."""
    world = World([box(0, 0, 1, 1, scale=(-1, -mirror)), box(4, 0, 1, 1, scale=(1, -mirror))])
    seen = world.visible((0, 0), 12, angle=angle * mirror, spread=300)
    assert seen.collision_kind(Collider(Circle(0), (2, -0.5 * mirror))) is CollisionKind.OVERLAPPING


def test_a_view_answers_as_a_polygon_made_from_its_points_does(rng):
    for _ in rounds(60):
        world = World(lattice_collider(rng, None, 8) for _ in range(rng.randint(0, 7)))
        eye, (angle, spread) = lattice_point(rng, 6), any_cone(rng)
        if (seen := world.visible(eye, 12, angle=angle, spread=spread)) is None:
            continue
        plain = twin(seen, shape=Polygon(seen.shape.points))
        on_seams = [add(eye, corner, share) for corner in rng.sample(seen.shape.points, 3) for share in (0, 0.5, 1)]
        others = [Collider(Circle(0), point) for point in on_seams] + [random_collider(rng, reach=14) for _ in range(9)]
        for other in others:
            start = point_in(rng, 20)
            with case(world=world, eye=eye, angle=angle, spread=spread, other=other, start=start):
                assert seen.collision_kind(other) in oracle.kinds(oracle.solid(plain), oracle.solid(other))
                assert seen.distance(other) == near(plain.distance(other))
                if other in others[len(on_seams) :]:
                    assert casts_at(seen, other, start) == near(casts_at(plain, other, start))
        fogs = [Collider(Mask(np.ones((60, 60), bool)), origin="center", scale=0.5) for _ in range(2)]
        fogs[0].erase(seen), fogs[1].erase(plain)
        assert (fogs[0].shape.to_array() == fogs[1].shape.to_array()).all()


def test_the_eye_is_well_inside_a_view_that_goes_all_round():
    seen = World(room(20, 10)).visible((5, 5), 100)
    assert seen.collision_kind(Collider(Circle(0), (5, 5))) is CollisionKind.OVERLAPPING


def test_the_state_of_the_trees_does_not_show(rng):
    colliders = [lattice_collider(rng, None, 40) for _ in range(150)]
    world = World(twin(each, position=point_in(rng, 40), static=rng.random() < 0.5) for each in colliders)
    world.pairs()
    for member, each in zip(world, colliders, strict=True):
        member.position = each.position
        world.at_point((0, 0))
    fresh = World(colliders)
    for _ in rounds(40):
        eye = lattice_point(rng, 40)
        seen, wanted = world.visible(eye, 60), fresh.visible(eye, 60)
        assert (seen and seen.shape.points) == (wanted and wanted.shape.points)


def test_curves_are_traced_only_where_they_are_seen():
    """Either curve would need too many corners."""
    world = World([*room(20, 10), Collider(Capsule((40, 0), (50, 0), 9))])
    assert len(world.visible((5, 5), 1e9, tolerance=0).shape.points) == 4
    planet = World([Collider(Circle(1e8), (0, 1e8 + 5))])
    assert len(planet.visible((0, 0), 100, tolerance=0.01).shape.points) < 400


def test_many_small_things_in_sight():
    places = directions_of(np.arange(5000) * 2 * math.pi / 5000) * 1000
    seen = World(Collider(Box(0.3, 0.3), place) for place in places.tolist()).visible((0, 0), 2000)
    assert 20_000 <= len(seen.shape.points) <= 25_004
    assert shapely.Polygon(seen.shape.points).is_valid


@pytest.mark.parametrize(
    ("name", "value"),
    [("radius", 0), ("spread", 0), ("spread", -5), ("spread", 361), ("spread", math.nan), ("tolerance", 0)],
)
def test_a_bad_number_is_refused_by_name(name, value):
    with pytest.raises(ValueError, match=name):
        World().visible(**{"point": (0, 0), "radius": 5, name: value})
