import math

import numpy as np
import pygame
import pytest
import shapely
from hypothesis import given, settings
from hypothesis import strategies as st

from abut import Box, Capsule, Circle, Collider, Mask, Polygon, World
from abut.adapters.pygame import blit, draw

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


@settings(derandomize=True, deadline=None, max_examples=120)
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


def test_draw_colours_a_world_by_kind():
    def box(x, **options):
        return Collider(Box(10, 10), (x, 0), **options)

    world = World([box(0), box(20), box(30), box(50), box(58), box(80, static=True), box(90, static=True)])
    world.add(box(110, enabled=False))
    screen = pygame.Surface((130, 20))
    draw(screen, world)
    colors = [screen.get_at((x, 0))[:3] for x in (5, 25, 35, 55, 65, 85, 115)]
    assert colors == [GREEN, YELLOW, YELLOW, RED, RED, GREEN, (0, 0, 0)]


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda screen, box: draw(screen, "box"), TypeError, "collider_or_world .* 'box'"),
        (lambda screen, box: draw(None, box), TypeError, "surface .* None"),
        (lambda screen, box: draw(screen, box, offset=3), TypeError, "offset .* 3"),
        (lambda screen, box: blit(screen, screen, box, offset=(math.nan, 0)), ValueError, "offset .*nan"),
        (lambda screen, box: blit(screen, "ship.png", box), TypeError, "image .* 'ship.png'"),
        (lambda screen, box: blit(screen, screen, (1, 2)), TypeError, r"collider .* \(1, 2\)"),
    ],
)
def test_bad_input_is_named(call, error, message):
    with pytest.raises(error, match=message):
        call(pygame.Surface((9, 9)), Collider(Box(3, 3)))
