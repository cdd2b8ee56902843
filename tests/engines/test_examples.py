"""Each example is played, unchanged, until its collisions have had an effect."""

import runpy
from pathlib import Path

DRIVER = Path(__file__).with_name("example_driver.py")
EXAMPLES = Path(__file__).parents[2] / "examples"


def test_asteroids_split_when_shot(python, display):
    sizes = "score > 0, min(rock.collider.scale[0] for rock in rocks) < 2"
    assert python(display, DRIVER, EXAMPLES / "asteroids.py", 80, sizes, "SPACE", "TAB") == "(True, True)\n"


def test_the_arcade_ship_takes_gold_and_is_stopped_by_a_rock(python, display):
    state = "len(GOLD) - len(game.gold), 150 < game.ship.data.center_x < 270"
    assert python(display, DRIVER, EXAMPLES / "arcade_salvage.py", 50, state, "RIGHT", "TAB") == "(1, True)\n"


def test_the_pyglet_ball_breaks_bricks_and_stays_between_the_walls(python, display):
    state = "len(bricks) < 50, 0 < ball.x < WIDTH, paddle.x"
    assert python(display, DRIVER, EXAMPLES / "pyglet_breakout.py", 600, state) == "(True, True, 150.0)\n"


def test_the_tiled_player_runs_over_the_hill_to_the_far_edge(python, display):
    state = "gems, round(player.x), round(player.y)"
    assert python(display, DRIVER, EXAMPLES / "tiled_level.py", 220, state, "RIGHT", "TAB") == "(3, 395, 160)\n"


def test_the_pinball_is_launched_scores_and_stays_on_the_table(python, display):
    state = "score > 0, world.blocked(ball), [round(flipper.angle) for flipper in flippers.values()]"
    shown = python(display, DRIVER, EXAMPLES / "pinball.py", 400, state, "SPACE", "LEFT", "TAB")
    assert shown == "(True, False, [-28, -28])\n"


def test_lidar_workers_match_one_process(python, headless):
    lidar = runpy.run_path(EXAMPLES / "lidar.py")
    metres, sightings, bumps = lidar["drive"](lidar["warehouse"](), 30)
    assert metres > 20 * lidar["ROBOTS"]
    assert sightings > 100
    lines = python(headless, EXAMPLES / "lidar.py").splitlines()
    assert len(lines) == 4
    assert lines[2] == f"heading 30: {metres:.3f} m, {sightings} beams met a robot, {bumps} bumps"
