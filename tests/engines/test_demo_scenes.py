"""The demo's scenes, played by their scripts and by held keys."""

import itertools

import pygame
import pytest

from abut import CollisionKind
from abut._demo.pixels import Pixels
from abut._demo.platformer import Platformer
from abut._demo.recording import rehearse
from abut._demo.scene import KIND_COLORS, SIZE, Controls
from abut._demo.shapes import Shapes
from abut._demo.swarm import Swarm

SEPARATED, TOUCHING, OVERLAPPING = CollisionKind


def hold(scene, seconds, *keys, rate=60, **mouse):
    """Press the keys and keep them down."""
    for step in range(round(seconds * rate)):
        scene.update(Controls(set(keys), set() if step else set(keys), **mouse), 1 / rate)


def picture(scene):
    screen = pygame.Surface(SIZE)
    scene.draw(screen)
    return screen


def test_the_player_slides_along_the_box_and_passes_through_the_rest():
    scene, seen, heights = Shapes(), set(), []
    for _ in rehearse(scene):
        seen |= {(other.data, scene.player.collision_kind(other)) for other in scene.world.colliding(scene.player)}
        if scene.player.collision_kind(scene.box) == TOUCHING:
            heights.append(scene.player.y)
    assert max(heights) - min(heights) > 50
    assert seen == {("box", TOUCHING), ("bar", OVERLAPPING), ("moving circle", OVERLAPPING)}


def test_shapes_take_the_colour_of_their_kind():
    scene = Shapes()
    hold(scene, 1, pygame.K_RIGHT)
    scene.still_circle.position = scene.bar.position
    screen = picture(scene)
    assert screen.get_at((270, 240))[:3] == KIND_COLORS[TOUCHING]
    assert screen.get_at(scene.bar.position)[:3] == KIND_COLORS[OVERLAPPING]
    assert screen.get_at(scene.moving_circle.position)[:3] == scene.colors[scene.moving_circle]


def test_the_ball_fits_the_hollow_until_it_grows():
    scene = Pixels()
    kinds = [scene.ball.collision_kind(scene.axe) for _ in rehearse(scene)]
    assert set(kinds[:90]) == {SEPARATED}
    assert [kind for kind, _ in itertools.groupby(kinds)][:3] == [SEPARATED, OVERLAPPING, SEPARATED]
    assert kinds[-1] == TOUCHING


def test_the_swarm_is_coloured_by_contact_at_any_count():
    scene = Swarm()
    hold(scene, 0.1, pygame.K_DOWN)
    assert len(scene.world) == 1000
    assert "collision" in scene.status()
    for collider in scene.world:
        overlapping = any(collider.overlaps(other) for other in scene.world.colliding(collider))
        assert (scene.kinds[collider.id] == OVERLAPPING) == overlapping
    assert 100 < (scene.kinds == OVERLAPPING).sum() < 900


def platformer_at(position):
    game = Platformer()
    game.hero.collider.position = position
    hold(game, 0.4)
    return game


def test_the_platformer_script_shows_every_feature():
    game = Platformer()
    pixels = game.level.hills.shape.count
    floors = {game.hero.body.floor.data for _ in rehearse(game) if game.hero.body.on_floor}
    assert floors >= {"tiles", "plank", "ramp", "ferry", "hills"}
    assert game.score >= 6
    assert game.level.hills.shape.count < pixels - 200


@pytest.mark.parametrize("rate", [20, 60, 240])
def test_a_held_jump_reaches_a_plank_at_any_frame_rate_and_down_drops_through(rate):
    game = platformer_at((50, 400))
    hold(game, 0.8, pygame.K_SPACE, rate=rate)
    assert game.hero.collider.y == pytest.approx(330)
    hold(game, 0.5, pygame.K_DOWN, rate=rate)
    assert game.hero.collider.y == pytest.approx(400)


def test_the_hero_runs_over_the_hills_and_back_without_leaving_the_ground():
    game = platformer_at((470, 340))
    for key, arrived in ((pygame.K_RIGHT, lambda x: x > 720), (pygame.K_LEFT, lambda x: x < 480)):
        for _ in range(100):
            if not arrived(game.hero.collider.x):
                hold(game, 1 / 60, key)
                assert game.hero.body.on_floor
        assert arrived(game.hero.collider.x)


@pytest.mark.parametrize(
    ("platform", "position"), [("ferry", (330, 335)), ("lift", (760, 280)), ("seesaw", (450, 170))]
)
def test_the_hero_rides_each_moving_platform(platform, position):
    game = platformer_at(position)
    for _ in range(360):
        hold(game, 1 / 60)
        assert game.hero.body.floor is getattr(game.level, platform)


def test_the_water_sends_the_hero_back_to_the_start():
    game = platformer_at((420, 380))
    hold(game, 0.2)
    assert game.hero.collider.position == pytest.approx((50, 400))


def test_a_grenade_bounces_downhill_and_leaves_a_hole_that_is_drawn():
    game = platformer_at((560, 280))
    hold(game, 1.3, pygame.BUTTON_LEFT, mouse=(game.hero.collider.x, 480))
    (grenade,) = game.grenades
    assert grenade.collider.x < 530
    hold(game, 0.2)
    assert not game.grenades
    assert not game.level.hills.contains((grenade.collider.x, grenade.collider.y + 20))
    assert (pygame.surfarray.array_alpha(game.picture.hills).T.astype(bool) == game.level.hills.shape.to_array()).all()
