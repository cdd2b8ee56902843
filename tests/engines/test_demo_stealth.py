"""The burglary, played by held keys."""

import pygame
import pytest

from abut._demo.recording import rehearse
from abut._demo.stealth import Stealth
from abut._demo.stealth.level import SOLID, START
from support.play import hold, picture


@pytest.fixture
def vault():
    return Stealth()


def is_lit(vault, place, point):
    (view,) = [light.view for light in vault.lights if light.lamp.place == place]
    return view.contains(point)


def test_a_hole_lets_through_the_player_and_the_light_and_lifts_the_fog(vault):
    lamp, beyond = (170, 400), (230, 400)
    vault.player.position = (185, 400)
    hold(vault, 0.3, pygame.K_RIGHT)
    assert vault.player.x == pytest.approx(193)
    assert (is_lit(vault, lamp, beyond), vault.fog.contains(beyond)) == (False, True)
    dark = picture(vault).get_at(beyond).b
    hold(vault, 0.4, pygame.K_RIGHT, pygame.K_SPACE)
    assert vault.player.x > 216
    vault.player.position = START
    hold(vault, 0.02)
    assert (is_lit(vault, lamp, beyond), vault.fog.contains(beyond)) == (True, False)
    assert picture(vault).get_at(beyond).b > dark + 60


def test_the_outer_rock_cannot_be_dug(vault):
    before = vault.walls.shape.count
    hold(vault, 0.6, pygame.K_LEFT, pygame.K_SPACE)
    assert (vault.player.x, vault.walls.shape.count) == (pytest.approx(19), before)


def test_a_turning_fan_makes_the_light_behind_it_flicker(vault):
    lit = set()
    for _ in range(12):
        hold(vault, 0.2, rate=5)
        lit.add(is_lit(vault, (344, 150), (460, 108)))
    assert (lit, len(vault.lights)) == ({True, False}, 20)


def test_a_guard_catches_a_player_in_the_open_but_not_one_behind_a_pillar(vault):
    guard = vault.guards[0]
    guard.collider.position, guard.collider.angle = (240, 110), 0
    vault.player.position = (320, 110)
    guard.look_for(vault.player)
    assert not guard.is_alert
    vault.player.y = 135
    hold(vault, 0.8, rate=20)
    assert (vault.caught, vault.player.position) == (1, START)


def test_the_guards_walk_their_rounds_clear_of_everything(vault):
    for guard in vault.guards:
        start, farthest = guard.collider.position, 0
        for _ in range(300):
            guard.walk(vault.player, 0.1)
            farthest = max(farthest, pygame.Vector2(start).distance_to(guard.collider.position))
            assert vault.world.colliding(guard.collider, layers=SOLID) == []
        assert farthest > 100


def test_gems_are_counted(vault):
    for gem in list(vault.gems):
        assert vault.status().startswith(f"{vault.taken} of 5 gems")
        vault.player.position = gem.position
        hold(vault, 0.02)
    assert vault.status().startswith("All the gems!")


def test_the_script_digs_through_a_wall_and_is_not_caught(vault):
    for _ in rehearse(vault):
        pass
    assert (vault.world.raycast((190, 370), (226, 370), layers=SOLID), vault.caught) == (None, 0)
