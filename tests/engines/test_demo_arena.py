"""The arena, with its fewest enemies unless a test needs the crowd."""

import numpy as np
import pygame
import pytest

from abut._demo.arena import Arena
from abut._demo.arena.level import ENEMY, WALL
from abut._demo.arena.weapons import SWING_ARC
from abut._demo.scene import Controls
from support.play import hold, picture


@pytest.fixture
def arena():
    arena = Arena()
    arena.update(Controls(wheel=-2), 0)
    return arena


def gather(arena, places):
    """Puts the first few enemies at these places, and gives their ids."""
    for enemy, place in zip(arena.horde.colliders, places, strict=False):
        enemy.position = place
    return [enemy.id for enemy in arena.horde.colliders[: len(places)]]


def test_thousands_close_in_without_piling_up_or_entering_walls():
    arena = Arena()
    far = np.hypot(*(arena.horde.batch.positions() - arena.player.position).T).mean()
    hold(arena, 3, rate=30)
    assert np.hypot(*(arena.horde.batch.positions() - arena.player.position).T).mean() < far - 40
    assert (arena.world.pairs(between=(ENEMY, ENEMY), contacts=True).depths > 3).sum() < 40
    assert not arena.world.pairs(between=(ENEMY, WALL), contacts=True).depths.any()
    assert arena.status().startswith("2,000 enemies")
    assert "collision" in arena.status()


def test_an_enemy_behind_a_wall_finds_its_way_round(arena):
    gather(arena, [(180, 240)])
    enemy, horde = arena.horde.colliders[0], arena.horde
    arena.player.position = (230, 240)
    for _ in range(120):
        horde.advance(horde.steps_toward(arena.player.position, 0.1))
        if enemy.x > 210:
            break
    assert enemy.x > 210


def test_bullets_hit_at_any_speed_and_stop_at_walls(arena):
    near, sheltered = gather(arena, [(500, 240), (620, 240)])
    hit = set()
    for _ in range(20):
        arena.gun.fire(arena.player.position, 0, 0.5)
        hit |= set(arena.gun.fly(0.5).tolist())
    assert near in hit
    assert sheltered not in hit


def test_a_whole_swing_in_one_frame_hits_all_in_its_arc_and_none_behind(arena):
    arena.player.angle = 0
    places = [arena.player.position + pygame.Vector2(60, 0).rotate(angle) for angle in (-70, -30, 0, 45, 70, 120, 180)]
    ids = gather(arena, places)
    arena.sword.start_swing()
    assert sorted(arena.sword.swing(1)) == ids[:5]
    assert arena.sword.collider.angle == pytest.approx(SWING_ARC / 2)


def test_the_sword_follows_the_player(arena):
    hold(arena, 0.3, pygame.K_RIGHT, mouse=(466, 480))
    assert arena.player.x > 450
    assert arena.sword.collider.position == pytest.approx(arena.player.position)
    assert arena.sword.collider.angle == pytest.approx(arena.player.angle - SWING_ARC / 2)


def test_the_slain_are_counted_and_come_back_at_the_edge(arena):
    gather(arena, [arena.player.position, (400, 295)])
    hold(arena, 0.15, pygame.K_SPACE, mouse=(800, 400))
    assert arena.slain >= 2
    assert all(enemy.distance(arena.player) > 150 for enemy in arena.horde.colliders[:2])
    assert len(arena.horde.batch) == 500


def test_an_enemy_is_drawn_on_the_pixels_that_collide(arena):
    empty = pygame.surfarray.array3d(picture(arena))
    gather(arena, [(300.5, 240)])
    enemy = arena.horde.colliders[0]
    changed = (pygame.surfarray.array3d(picture(arena)) != empty).any(axis=2)
    assert (enemy.shape.to_array() == changed[297:304, 237:243].T).all()


@pytest.mark.parametrize(("scrolls", "count"), [([0.25] * 3, 500), ([0.25] * 4, 1000), ([1, -3], 500)])
def test_the_wheel_adds_up_fractions_and_stops_at_the_last_count(arena, scrolls, count):
    for wheel in scrolls:
        arena.update(Controls(wheel=wheel), 0)
    assert len(arena.horde.batch) == count
