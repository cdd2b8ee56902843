"""The demo's small scenes, played by their scripts and by held keys."""

import itertools

import pygame
import pytest

from abut import CollisionKind
from abut._demo.pixels import Pixels
from abut._demo.recording import rehearse
from abut._demo.scene import BAR_HEIGHT, HEIGHT, KIND_COLORS
from abut._demo.shapes import Shapes
from abut._demo.swarm import Swarm
from support.play import hold, picture

SEPARATED, TOUCHING, OVERLAPPING = CollisionKind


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


@pytest.mark.parametrize("key", [pygame.K_UP, pygame.K_DOWN])
def test_the_player_stays_out_from_under_the_text_as_it_turns(key):
    scene = Shapes()
    hold(scene, 1, key)
    gaps = []
    for step in range(240):
        hold(scene, 1 / 60, *[key] * (step < 120))
        _, top, _, bottom = scene.player.bounds
        gaps.append(min(top - BAR_HEIGHT, HEIGHT - BAR_HEIGHT - bottom))
    assert min(gaps) == pytest.approx(0, abs=1e-9)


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
