"""The platformer, played by its script and by held keys."""

import itertools

import pygame
import pytest

from abut import CollisionKind
from abut._demo.platformer import Platformer
from abut._demo.platformer.hero import WALL_SLIDE_SPEED
from abut._demo.platformer.level import PIXEL
from abut._demo.recording import rehearse
from support.play import hold, picture


def platformer_at(position):
    game = Platformer()
    game.hero.collider.position = position
    hold(game, 0.4)
    return game


def test_the_platformer_script_shows_every_feature():
    game = Platformer()
    pixels = game.level.hills.shape.count
    floors = {game.hero.character.floor.data for _ in rehearse(game) if game.hero.character.on_floor}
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
                assert game.hero.character.on_floor
        assert arrived(game.hero.collider.x)


@pytest.mark.parametrize(
    ("platform", "position"), [("ferry", (330, 335)), ("lift", (760, 280)), ("seesaw", (450, 170))]
)
def test_the_hero_rides_each_moving_platform(platform, position):
    game = platformer_at(position)
    for _ in range(360):
        hold(game, 1 / 60)
        assert game.hero.character.floor is getattr(game.level, platform)


def test_the_hero_collides_by_the_frame_that_is_shown_and_animates_against_a_wall():
    game, poses = platformer_at((40, 400)), set()
    hero = game.hero
    for _ in range(60):
        hold(game, 1 / 60, pygame.K_LEFT)
        poses.add(hero.pose)
        assert hero.collider.shape.count == pygame.mask.from_surface(game.picture.hero[hero.pose]).count()
        assert hero.collider.y == 400 and not game.world.blocked(hero.collider)
    assert poses == {"stride", "pass"} and hero.collider.distance(game.level.tower) <= PIXEL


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
    assert (
        pygame.surfarray.array_alpha(game.picture.earth.surface_of(game.level.hills)).T.astype(bool)
        == game.level.hills.shape.to_array()
    ).all()


def test_the_script_stacks_crates_rewinds_a_fall_ducks_the_crusher_and_slides_down_the_wall():
    game, pieces, ducked = Platformer(), [], False
    level, hero = game.level, game.hero
    for _ in rehearse(game):
        pieces.append((len(level.earth) > 2, game.rewinding))
        ducked |= hero.crouched and hero.collider.distance(level.crusher) < 6
    assert [state for state, _ in itertools.groupby(pieces)] == [
        (False, False), (True, False), (True, True), (False, True), (False, False), (True, False)
    ]  # fmt: skip
    assert ducked
    floors = {thing.collider: thing.character.floor for thing in level.falling}
    assert (floors[level.crates[1]], floors[level.crates[2]]) == (level.crates[2], level.lift)
    assert hero.character.wall is level.tower


def test_a_pushed_crate_slows_the_hero_and_falls_off_its_plank():
    game = platformer_at((150, 270))
    crate = game.level.crates[0]
    hold(game, 0.3, pygame.K_RIGHT)
    assert 170 < crate.x < 190
    assert game.hero.collider.distance(crate) <= PIXEL  # its frames differ in width
    hold(game, 0.2, pygame.K_RIGHT)
    hold(game, 1)
    assert crate.collision_kind(game.level.ramp) == CollisionKind.TOUCHING


def test_a_stack_and_the_hero_on_it_ride_the_lift_with_no_gap():
    game = platformer_at((779, 250))
    for _ in range(420):
        hold(game, 1 / 60)
        heights = [game.level.lift.y - thing.y for thing in (*game.level.crates[3:], game.hero.collider)]
        assert heights == pytest.approx([22, 44, 44])


@pytest.mark.parametrize(("keys", "sole"), [((), (50, 400)), ((pygame.K_DOWN,), (226, 180))])
def test_the_crusher_spares_only_a_hero_who_crouches(keys, sole):
    game = platformer_at((226, 180))
    hold(game, 1.5, *keys)
    assert game.hero.collider.position == pytest.approx(sole)


def test_the_hero_stands_up_only_when_there_is_room():
    game = platformer_at((226, 180))
    hold(game, 0.8, pygame.K_DOWN)
    hold(game, 0.1)
    assert game.hero.crouched
    hold(game, 0.5)
    assert not game.hero.crouched


def test_leaning_on_a_wall_slows_a_fall():
    falls = []
    for keys in ((pygame.K_LEFT,), ()):
        game = Platformer()
        game.hero.collider.position = (19, 100)
        hold(game, 0.5, *keys)
        falls.append(game.hero.collider.y - 100)
    assert falls[0] < 1.5 * WALL_SLIDE_SPEED * 0.5 < 200 < falls[1]


def cut_the_shelf(game):
    hold(game, 2.5, pygame.BUTTON_LEFT, mouse=(game.hero.collider.x, 480))


def test_earth_that_is_cut_loose_falls_on_the_hills_and_is_drawn_there():
    game = platformer_at((540, 176))
    cut_the_shelf(game)
    piece = game.level.earth[2]
    assert piece.shape.count > 50
    assert piece.collision_kind(game.level.hills) == CollisionKind.TOUCHING
    drawn = picture(game)
    game.world.remove(piece)
    assert drawn.get_buffer().raw != picture(game).get_buffer().raw


def test_rewinding_undoes_craters_falls_and_coins_and_the_same_keys_then_do_the_same():
    def moment():
        return game.world.checksum(), game.score, game.level.time, tuple(game.hero.velocity), len(game.level.earth)

    def play():
        cut_the_shelf(game)
        hold(game, 1, pygame.K_RIGHT)
        return moment()

    game = platformer_at((540, 176))
    before, view = moment(), picture(game)
    after = play()
    assert after[1] > before[1]
    picture(game)
    hold(game, 3.5, pygame.K_r)
    assert moment() == before
    game.rewinding = False
    assert picture(game).get_buffer().raw == view.get_buffer().raw
    assert play() == after


def test_rewinding_stops_at_the_start():
    game = platformer_at((150, 270))
    hold(game, 1, pygame.K_r)
    assert game.level.time == 0
