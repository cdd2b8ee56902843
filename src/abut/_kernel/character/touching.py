"""The floors and the wall that a character is Touching at the end of a move, and the ceiling that it ran into."""

from __future__ import annotations

import cython
from cython import NULL, address, bint, cast, declare, pointer
from cython.cimports.abut._kernel.base.buffer import Buffer, buffer_close, buffer_open
from cython.cimports.abut._kernel.base.tolerances import EPSILON, GROUND_PROBE, INFINITY, TOLERANCE
from cython.cimports.abut._kernel.base.vec import (
    Aabb,
    Path,
    Vec,
    aabb_center,
    aabb_grown,
    add,
    dot,
    mul_add,
    negated,
    path_of,
    perpendicular,
    same_direction,
    scaled,
)
from cython.cimports.abut._kernel.broadphase.bvh_query import append_body, bodies_in
from cython.cimports.abut._kernel.cast.cast_hit import CastHit
from cython.cimports.abut._kernel.cast.shape_cast import ShapeCast, first_hit, is_exposed, is_free, resolve_normal
from cython.cimports.abut._kernel.character.steps import Landing, met_surface_kind
from cython.cimports.abut._kernel.character.touching import Wall
from cython.cimports.abut._kernel.midphase.support import extent
from cython.cimports.abut._kernel.mover.mover import Mover, select_obstacles
from cython.cimports.abut._kernel.mover.slide import hit_at
from cython.cimports.abut._kernel.mover.slopes import CEILING, FLOOR, LEDGE, WALL, slope_at, slope_kind, surface_kind_of
from cython.cimports.abut._kernel.overlap.contact_faces import ContactFace, ContactFaces, touching_faces
from cython.cimports.abut._kernel.overlap.distance import shapes_distance
from cython.cimports.abut._kernel.overlap.near_pixels import may_hold_pixels
from cython.cimports.abut._kernel.shape.body import Body, Obstacles, one_obstacle
from cython.cimports.abut._kernel.shape.posed_shape import (
    BOX,
    PIXELS,
    Geometry,
    PosedShape,
    frame_aabb,
    point_shape,
    relative_to,
)

# More than the rounding in a normal, and less than any difference in slope that a game could mean.
RANK_TIE_BREAK = declare(cython.double, 1e-6)


def find_touching(mover: pointer[Mover], landing: pointer[Landing], delta: Vec, floors: pointer[Buffer]) -> Wall:
    """Lists the floors, in order of id, and gives the wall. A body that is no higher than the sole is no wall."""
    up, bounds = mover.settings.up, frame_aabb(address(mover.shape))
    sole = -top_of(bounds, negated(up))
    wall = Wall(NULL, Vec(0, 0), False, 0)
    select_obstacles(mover, bounds)
    for index in range(mover.obstacles.count):
        body = mover.obstacles.bodies[index]
        is_low: bint = top_of(frame_aabb(address(body.shape)), up) <= sole + TOLERANCE
        if body == landing.hit.body or (landing.hit.body != NULL and holds_up(mover, index, landing, is_low)):
            append_body(floors, body)
        if not (is_low or has_no_pixels_beside(body, bounds, up, landing)):
            find_wall(mover, index, landing, delta, address(wall))
    return wall


def has_no_pixels_beside(body: pointer[Body], bounds: Aabb, up: Vec, landing: pointer[Landing]) -> bool:
    """Whether the body is a mask that can touch only the sole of an upright character on a floor."""
    if body.shape.geometry.shape_type != PIXELS or landing.surface_kind != FLOOR or up.x * up.y != 0:
        return False
    raised = Aabb(mul_add(bounds.low, up, 4 * TOLERANCE), mul_add(bounds.high, up, 4 * TOLERANCE))
    return not may_hold_pixels(address(body.shape), aabb_grown(raised, 2 * TOLERANCE))


def top_of(box: Aabb, up: Vec) -> float:
    return max(box.low.x * up.x, box.high.x * up.x) + max(box.low.y * up.y, box.high.y * up.y)


def rests_on(shape: pointer[PosedShape], obstacles: pointer[Obstacles], up: Vec) -> bool:
    """Whether the obstacles would stop the shape at once if it fell."""
    return not is_free(shape, obstacles, scaled(up, -GROUND_PROBE), 2 * TOLERANCE)


def holds_up(mover: pointer[Mover], index: cython.Py_ssize_t, landing: pointer[Landing], is_low: bint) -> bool:
    """Whether a character that stands also stands on this obstacle. In a wedge, it stands on every side."""
    alone, sweep = one_obstacle(address(mover.obstacles), index), declare(ShapeCast)
    down = Path(negated(mover.settings.up), GROUND_PROBE)
    if not first_hit(address(mover.shape), address(alone), down, address(sweep)) or sweep.hit.distance > TOLERANCE:
        return False
    if is_low or landing.surface_kind > LEDGE:
        return True
    resolve_normal(address(mover.shape), address(mover.obstacles), address(sweep))
    return surface_kind_of(mover, address(mover.shape), address(sweep.hit)) <= LEDGE


def find_wall(
    mover: pointer[Mover], index: cython.Py_ssize_t, landing: pointer[Landing], delta: Vec, wall: pointer[Wall]
) -> None:
    """Keeps the best wall among an obstacle's faces."""
    shape, side, alone = address(mover.shape), mover.settings.side, one_obstacle(address(mover.obstacles), index)
    body = alone.bodies[0]
    faces = declare(ContactFaces)
    touching_faces(shape, address(alone), address(faces))
    place: cython.int
    for place in range(faces.count):
        face = address(faces.items[place])
        if (
            body == landing.hit.body
            and landing.surface_kind == FLOOR
            and same_direction(face.normal, landing.hit.normal)
        ):
            continue
        hit = CastHit(body, 0, 0, add(shape.pose.position, face.point), face.normal, True)
        slope = slope_at(mover, address(hit))
        facing, rank = dot(slope.normal, side), wall_rank(mover, slope.normal, delta)
        if rank <= wall.rank + EPSILON or slope_kind(mover, shape, address(hit), address(slope)) != WALL:
            continue
        inward = mover.footing.heading = scaled(side, -GROUND_PROBE if facing > 0 else GROUND_PROBE)
        if body.is_one_way and is_free(shape, address(alone), inward, 2 * TOLERANCE):
            continue
        if slope.is_drawn or not face.maybe_internal or is_wall_at_corner(mover, face, inward):
            wall[0] = Wall(body, slope.normal, slope.is_drawn, rank)


def ran_into_wall(mover: pointer[Mover], wall: pointer[Wall], delta: Vec) -> bool:
    """It may fall past a whole riser of a drawn slope, and hit nothing, while it presses on that slope."""
    if met_surface_kind(mover, WALL, WALL):
        return True
    return wall.is_drawn and not met_surface_kind(mover, FLOOR, LEDGE) and dot(delta, wall.normal) < -EPSILON


def wall_rank(mover: pointer[Mover], normal: Vec, delta: Vec) -> float:
    """A wall that the character moved toward comes first, and then the sheerest.

    So that no tie is left to the order of the blockers, the one along `side` comes next, and then one that faces up.
    """
    facing = dot(normal, mover.settings.side)
    rank: float = abs(facing) + (1 if facing * dot(delta, mover.settings.side) < -EPSILON else 0)
    if facing < 0:
        rank += 2 * RANK_TIE_BREAK
    return rank + RANK_TIE_BREAK if dot(normal, mover.settings.up) > RANK_TIE_BREAK else rank


def is_wall_at_corner(mover: pointer[Mover], face: pointer[ContactFace], inward: Vec) -> bool:
    """Where corner meets corner, a steep side is a wall if it is no seam, and the character cannot go past it.

    A side that ends at the sole is no wall when it is only the floor above that side that is in the way.
    """
    shape, obstacles, sweep = address(mover.shape), address(mover.obstacles), declare(ShapeCast)
    if not is_exposed(shape, obstacles, face) or not first_hit(shape, obstacles, path_of(inward), address(sweep)):
        return False
    if sweep.hit.distance > 2 * TOLERANCE:
        return False
    up = mover.settings.up
    if dot(face.point, up) > dot(middle_of_sole(shape, up), up) + TOLERANCE:
        return True
    resolve_normal(shape, obstacles, address(sweep))
    return dot(sweep.hit.normal, up) < mover.settings.cos_max_slope


def middle_of_sole(shape: pointer[PosedShape], up: Vec) -> Vec:
    """The middle of the bottom of a shape's tight bounds along `up`, as seen from its position."""
    centered, side = relative_to(shape, shape.pose.position), perpendicular(up)
    if shape.geometry.shape_type == BOX:  # it is symmetric, which spares two searches
        across = dot(aabb_center(frame_aabb(address(centered))), side)
    else:
        across = (extent(address(centered), side) - extent(address(centered), negated(side))) / 2
    return mul_add(scaled(side, across), up, -extent(address(centered), negated(up)))


def middle_ceiling(mover: pointer[Mover]) -> pointer[Body]:
    """Of the ceilings that it met at its first hit on one, the nearest to the middle of its head then; or NULL."""
    first: cython.Py_ssize_t = 0
    while first < mover.hits.count and hit_at(mover, first).surface_kind != CEILING:
        first += 1
    if first == mover.hits.count:
        return cast(pointer[Body], NULL)
    end, mover.shape.pose.position = mover.shape.pose.position, hit_at(mover, first).position
    settings, mover.settings = mover.settings, address(mover.character.settings)  # a crushed one has not walked
    ceilings = declare(Buffer)
    buffer_open(address(ceilings))
    select_obstacles(mover, frame_aabb(address(mover.shape)))
    for index in range(mover.obstacles.count):
        if mover.obstacles.bodies[index] == hit_at(mover, first).body or holds_down(mover, index):
            append_body(address(ceilings), mover.obstacles.bodies[index])
    nearest = nearest_middle(mover, address(ceilings), negated(mover.settings.up))
    mover.shape.pose.position, mover.selected.failed = end, mover.selected.failed or ceilings.failed
    mover.settings = settings
    buffer_close(address(ceilings))
    return hit_at(mover, first).body if nearest == NULL else nearest


def holds_down(mover: pointer[Mover], index: cython.Py_ssize_t) -> bool:
    alone, sweep = one_obstacle(address(mover.obstacles), index), declare(ShapeCast)
    up = Path(mover.settings.up, GROUND_PROBE)
    if not first_hit(address(mover.shape), address(alone), up, address(sweep)) or sweep.hit.distance > TOLERANCE:
        return False
    resolve_normal(address(mover.shape), address(mover.obstacles), address(sweep))
    return surface_kind_of(mover, address(mover.shape), address(sweep.hit)) == CEILING


def nearest_middle(mover: pointer[Mover], bodies: pointer[Buffer], up: Vec) -> pointer[Body]:
    """The body that is nearest the middle of the mover's underside along `up`, or NULL if there is none."""
    if bodies.count < 2:
        return bodies_in(bodies)[0] if bodies.count == 1 else cast(pointer[Body], NULL)
    geometry = declare(Geometry)
    point = point_shape(address(geometry), add(mover.shape.pose.position, middle_of_sole(address(mover.shape), up)))
    nearest, least = bodies_in(bodies)[0], INFINITY
    for index in range(bodies.count):
        distance = shapes_distance(address(point), address(bodies_in(bodies)[index].shape), least)
        if distance < least - TOLERANCE:
            nearest, least = bodies_in(bodies)[index], distance
        if least == 0:
            break
    return nearest
