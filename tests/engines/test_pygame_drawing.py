import math

import numpy as np
import pygame
import pytest
import shapely
from hypothesis import given, seed, settings
from hypothesis import strategies as st

from abut import Box, Capsule, Circle, Collider, Mask, Polygon, World
from abut.adapters.pygame import blit, draw
from support.effort import SEED, scaled

GREEN, YELLOW, RED = (80, 220, 120), (255, 220, 50), (255, 70, 70)
SOLID = np.random.default_rng(0).random((7, 11)) < 0.6


def coded_image():
    """Each solid pixel's colour is its column and row."""
    image = pygame.Surface((11, 7), pygame.SRCALPHA)
    for y, x in np.argwhere(SOLID).tolist():
        image.set_at((x, y), (x, y, 255))
    return image


def lit(surface):
    """The centres of the pixels that are not black."""
    return np.argwhere(pygame.surfarray.array3d(surface).any(axis=2)) + 0.5


def pairs(numbers):
    return st.tuples(numbers, numbers)


magnitudes = st.floats(0.3, 6) | st.just(1)


@pytest.mark.seeded
@seed(SEED)
@settings(deadline=None, database=None, max_examples=scaled(120))
@given(
    position=pairs(st.floats(0, 40)),
    angle=st.floats(-720, 720) | st.sampled_from([0, 90, 180, 270]),
    scale=pairs(magnitudes | magnitudes.map(lambda size: -size)) | st.just(1),
    origin=pairs(st.floats(-4, 12)) | st.just("center"),
    offset=pairs(st.floats(-8, 8)),
)
def test_blit_draws_where_the_collider_collides(position, angle, scale, origin, offset):
    image, screen = coded_image(), pygame.Surface((40, 36))
    collider = Collider(Mask.from_image(image), position, angle=angle, scale=scale, origin=origin)
    blit(screen, image, collider, offset=offset)
    for x, y in np.ndindex(screen.get_size()):
        point = x + 0.5 - offset[0], y + 0.5 - offset[1]
        local = collider.to_local(point)
        if all(abs(value - round(value)) > 1e-5 for value in local):  # on a pixel's edge either side is right
            expected = (*map(math.floor, local), 255) if collider.contains(point) else (0, 0, 0)
            assert screen.get_at((x, y))[:3] == expected


def images_of_each_format():
    yield coded_image()
    yield pygame.image.frombytes(np.random.default_rng(1).bytes(11 * 7 * 4), (11, 7), "RGBA")
    for depth in (8, 16, 24, 32):
        keyed = pygame.Surface((11, 7), depth=depth)
        if depth == 8:
            keyed.set_palette([(0, 0, 0), (255, 0, 0)])
        keyed.fill("red", (2, 1, 6, 3))
        keyed.set_colorkey("black")
        yield keyed
    faded = coded_image()
    faded.set_alpha(128)
    yield faded
    yield coded_image().subsurface((3, 2, 6, 4))


@pytest.mark.parametrize("image", list(images_of_each_format()))
def test_blit_keeps_any_images_transparency_and_the_clip(image):
    ours, theirs = pygame.Surface((30, 30)), pygame.Surface((30, 30))
    for screen in (ours, theirs):
        screen.fill((0, 90, 0))
        screen.set_clip((8, 6, 20, 14))
    blit(ours, image, Collider(Box(*image.get_size()), (20, 4), angle=90, scale=2))
    turned = pygame.transform.rotate(pygame.transform.scale_by(image, 2), -90)
    theirs.blit(turned, turned.get_rect(topright=(20, 4)))
    assert abs(pygame.surfarray.array3d(ours).astype(int) - pygame.surfarray.array3d(theirs)).max() <= 1


def test_blit_centres_an_image_on_a_circle():
    image, screen = pygame.Surface((4, 4)), pygame.Surface((30, 30))
    image.fill("white")
    blit(screen, image, Collider(Circle(2), (10, 20), scale=2))
    assert lit(screen).mean(axis=0).tolist() == [10, 20]
    assert len(lit(screen)) == 64


def test_blit_costs_only_what_is_on_the_screen():
    image, screen = pygame.Surface((4, 4)), pygame.Surface((30, 30))
    image.fill("white")
    blit(screen, image, Collider(Box(4, 4), (1e8, -1e8), angle=10))
    assert len(lit(screen)) == 0
    blit(screen, image, Collider(Box(4, 4), origin="center", angle=10, scale=1e7))
    assert len(lit(screen)) == 900


RING = [(0, 0), (14, 0), (14, 12), (7, 9), (0, 12)], [[(3, 3), (10, 3), (6, 6)]]
PIXELS = shapely.union_all([shapely.box(x, y, x + 1, y + 1) for y, x in np.argwhere(SOLID)])


@pytest.mark.parametrize(
    ("shape", "edge"),
    [
        (Box(12, 7), shapely.box(0, 0, 12, 7).boundary),
        (Circle(8), shapely.Point(0, 0).buffer(8).boundary),
        (Capsule((1, 2), (9, 6), 3), shapely.LineString([(1, 2), (9, 6)]).buffer(3).boundary),
        (Capsule((1, 2), (9, 6), 0), shapely.LineString([(1, 2), (9, 6)])),
        (Polygon(*RING), shapely.Polygon(*RING).boundary),
        (Mask(SOLID), PIXELS.boundary),
    ],
)
@pytest.mark.parametrize("position", [(70, 60), (-15, 30)])
def test_draw_follows_the_edge(shape, edge, position):
    screen = pygame.Surface((160, 160))
    draw(screen, Collider(shape, position, angle=25, scale=(6, -6)), color="white", offset=(3, 20))
    edge = shapely.affinity.rotate(shapely.affinity.scale(edge, 6, -6, origin=(0, 0)), 25, origin=(0, 0))
    edge = shapely.affinity.translate(edge, position[0] + 3, position[1] + 20)
    assert shapely.distance(shapely.points(lit(screen)), edge).max() < 1.5
    on_screen = shapely.get_coordinates(edge.intersection(shapely.box(1, 1, 159, 159)).segmentize(1))
    assert shapely.distance(shapely.points(on_screen), shapely.multipoints(lit(screen))).max() < 1.5


def test_draw_shows_a_point_and_a_vast_box_and_no_empty_mask():
    screen = pygame.Surface((20, 20))
    draw(screen, Collider(Mask([[0]]), (5, 5)))
    assert len(lit(screen)) == 0
    draw(screen, World([Collider(Circle(0), (5, 5)), Collider(Box(1e8, 1e8), (15.5, -5e7))]))
    assert screen.get_at((5, 5))[:3] == GREEN
    assert all(screen.get_at((15, y))[:3] == GREEN for y in range(20))


@pytest.mark.parametrize("pose", [{}, {"angle": 33, "scale": (3, -2), "origin": "center"}, {"scale": 0.3}])
@pytest.mark.parametrize("position", [(-90, -40), (20, 25), (500, 0)])
def test_draw_shows_the_same_part_of_a_large_mask_as_a_larger_screen_does(pose, position):
    blocks = np.random.default_rng(4).random((25, 25)) < 0.5
    ground = Collider(Mask(blocks.repeat(8, axis=0).repeat(8, axis=1)), position, **pose)
    small, large = pygame.Surface((60, 50)), pygame.Surface((1600, 1200))
    draw(small, ground)
    draw(large, ground, offset=(600, 600))
    ours, theirs = lit(small), lit(large.subsurface((597, 597, 66, 56))) - 3
    assert (len(ours) == 0) == (position == (500, 0) or (position == (-90, -40) and pose == {"scale": 0.3}))
    inner = theirs[((theirs > 1) & (theirs < (59, 49))).all(axis=1)]
    for points, others in ((ours, theirs), (inner, ours)):
        assert (shapely.distance(shapely.points(points), shapely.multipoints(others)) < 1.5).all()


@pytest.mark.parametrize("depth", [8, 16, 24, 32])
@pytest.mark.parametrize("color", ["orange", (10, 200, 90, 77), 5])
def test_draw_sets_the_pixels_that_pygame_would_within_a_subsurfaces_clip(depth, color):
    ours, theirs = pygame.Surface((40, 30), 0, depth), pygame.Surface((40, 30), 0, depth)
    parts = [whole.subsurface((3, 2, 30, 25)) for whole in (ours, theirs)]
    for part in parts:
        part.set_clip((2, 1, 20, 22))
    draw(parts[0], Collider(Box(30, 10), (5, 4)), color=color)
    pygame.draw.lines(parts[1], color, True, [(5, 4), (35, 4), (35, 14), (5, 14)])
    assert any(ours.get_buffer().raw)
    assert ours.get_buffer().raw == theirs.get_buffer().raw
    assert not ours.get_locked()


def test_draw_asks_nothing_of_what_is_off_the_surface_and_shows_any_layer():
    class Unseen(Collider):
        def outline(self, tolerance):
            raise AssertionError("traced")

    screen = pygame.Surface((20, 20))
    draw(screen, World([Unseen(Circle(5), (40, 10)), Collider(Box(5, 5), (2, 2), layer=0)]))
    assert len(lit(screen)) == 20


def test_draw_takes_a_circle_of_any_size():
    screen = pygame.Surface((20, 20))
    draw(screen, Collider(Circle(1e9), scale=1e9))
    assert len(lit(screen)) == 0
    draw(screen, Collider(Circle(1e6), (10.5 - 1e6, 10)))
    assert lit(screen)[:, 0].tolist() == [10.5] * 20


def test_blit_takes_an_encoded_image():
    image, plain, encoded = coded_image(), pygame.Surface((30, 30)), pygame.Surface((30, 30))
    pose = Collider(Box(11, 7), (15, 2), angle=40, scale=2)
    blit(plain, image, pose)
    image.set_alpha(255, pygame.RLEACCEL)
    pygame.Surface((30, 30)).blit(image, (0, 0))
    blit(encoded, image, pose)
    assert np.array_equal(lit(plain), lit(encoded))


def test_draw_colours_a_world_by_kind():
    def box(x, **options):
        return Collider(Box(10, 10), (x, 0), **options)

    world = World([box(0), box(20), box(30), box(50), box(58), box(80, static=True), box(90, static=True)])
    world.add(box(110, enabled=False))
    screen = pygame.Surface((130, 20))
    draw(screen, world)
    colors = [screen.get_at((x, 0))[:3] for x in (5, 25, 35, 55, 65, 85, 115)]
    assert colors == [GREEN, YELLOW, YELLOW, RED, RED, GREEN, (0, 0, 0)]


@pytest.mark.parametrize("container", [list, tuple, set, iter, lambda items: dict(enumerate(items)).values()])
def test_draw_takes_any_iterable_of_colliders(container):
    colliders = [Collider(Box(10, 10), (x, 0)) for x in (0, 20, 30, 500)]
    World(colliders[1:])
    ours, theirs = pygame.Surface((50, 20)), pygame.Surface((50, 20))
    draw(ours, container(colliders))
    for collider in colliders:
        draw(theirs, collider)
    assert [ours.get_at((x, 0))[:3] for x in (5, 25, 35)] == [GREEN, YELLOW, YELLOW]
    assert ours.get_buffer().raw == theirs.get_buffer().raw


def test_draw_refuses_a_bad_item_before_it_draws_any():
    screen = pygame.Surface((20, 20))
    with pytest.raises(TypeError, match=r"each of collider_or_world .*0, 0, 5, 5"):
        draw(screen, [Collider(Box(5, 5)), pygame.Rect(0, 0, 5, 5)])
    assert len(lit(screen)) == 0


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda screen, box: draw(screen, "box"), TypeError, "collider_or_world .* 'box'"),
        (lambda screen, box: draw(screen, screen.get_rect()), TypeError, r"collider_or_world .*Collider\(Box"),
        (lambda screen, box: draw(None, box), TypeError, "surface .* None"),
        (lambda screen, box: draw(screen, box, offset=3), TypeError, "offset .* 3"),
        (lambda screen, box: draw(screen, box, color="plaid"), ValueError, "color .* 'plaid'"),
        (lambda screen, box: blit(screen, screen, box, offset=(math.nan, 0)), ValueError, "offset .*nan"),
        (lambda screen, box: blit(screen, "ship.png", box), TypeError, "image .* 'ship.png'"),
        (lambda screen, box: blit(screen, screen, (1, 2)), TypeError, r"collider .* \(1, 2\)"),
        (lambda screen, box: blit(screen, screen, screen.get_rect()), TypeError, r"collider .*Collider\(Box"),
    ],
)
def test_bad_input_is_named(call, error, message):
    with pytest.raises(error, match=message):
        call(pygame.Surface((9, 9)), Collider(Box(3, 3)))


@pytest.mark.parametrize("scale", [5e-324, 1e-300, 1])
@pytest.mark.parametrize("offset", [(-3, -3), (-2e9, 0), (1e308, -1e308)])
def test_a_speck_or_a_far_offset_draws_no_image(scale, offset):
    screen, collider = pygame.Surface((9, 9)), Collider(Mask.blank(200, 200, solid=True), (-300, -300), scale=scale)
    blit(screen, coded_image(), collider, offset=offset)
    draw(screen, collider, offset=offset)
    assert not any(screen.get_buffer().raw)
