"""What holds for every character, over random bodies, grounds, speeds, settings and directions of `up`."""

import functools
import itertools
import math
import random

import pytest

from abut import Collider, Polygon
from support import grounds
from support.effort import rounds
from support.report import case
from support.scenes import RECTANGLES, View, any_angle
from support.stage import BODIES, Stage, posed
from support.vectors import add, dot, length, mul, near, sub

each_body = pytest.mark.parametrize("name", BODIES)


def any_settings(rng):
    return {"step_height": rng.choice([0, 2.5, 4]), "snap": rng.choice([0, 2, 2.5]), "max_slope": rng.choice([30, 45])}


def play(stage, seed, frames, each_frame=lambda: None):
    """Runs and jumps under gravity, as a game would, and yields each delta with its move.

    Half of the games use round numbers, which bring corners exactly onto corners and seams.
    """
    keys, fall = random.Random(seed), 0
    is_round = keys.random() < 0.5

    def any_speed():
        return keys.choice([0.5, 1, 2, 4]) if is_round else keys.uniform(0.3, 6)

    speed = any_speed()
    for _ in range(frames):
        each_frame()
        if keys.random() < 0.05:
            speed = keys.choice([1, 1, 1, -1, 0]) * any_speed()
        jump, jumps = 1 + any_speed(), keys.random() < 0.1
        if stage.hero.on_floor or stage.hero.on_ceiling:
            fall = -jump if jumps and stage.hero.on_floor else 0
        fall += 0.5 if is_round else 0.47
        yield (speed, fall), stage.move(speed, fall)


@each_body
@pytest.mark.parametrize("moving", [False, True], ids=["still", "moving"])
def test_the_same_ground_in_any_form_gives_the_same_path(rng, name, moving):
    for _ in rounds(20):
        pixels = rng.random() < 0.4
        points, view, settings = grounds.random_outline(rng, pixels=pixels), View(any_angle(rng)), any_settings(rng)
        motion = (rng.choice([0, 1, rng.uniform(-5, 5)]), rng.choice([-1, 1, rng.uniform(-5, 2)])) if moving else None
        seed, paths = rng.random(), {}
        for form in [grounds.polygon, grounds.tiles, grounds.segments, *[grounds.mask] * pixels]:
            stage = Stage(name, view)
            ground = grounds.lay(rng, stage, form, points)
            stage.land(**settings)
            shift = functools.partial(stage.shift_all, ground, *motion) if motion else lambda: None
            paths[form.__name__] = [
                (stage.at, stage.touches, move.stuck, stage.hero.wall is None)
                for _, move in play(stage, seed, 50, shift)
            ]
        expected = [(near(place, 1e-3), *flags) for place, *flags in paths.pop("polygon")]
        for form, path in paths.items():
            with case(form=form, points=points, view=view, settings=settings, motion=motion, seed=seed):
                assert path == expected


@each_body
def test_a_one_way_floor_is_solid_to_whoever_stands_on_it(rng, name):
    for _ in rounds(25):
        gradient, view, settings = (
            rng.choice([0, 0, 0.3, -0.3, rng.uniform(-0.5, 0.5)]),
            View(any_angle(rng)),
            any_settings(rng),
        )
        form, speed = rng.choice([grounds.polygon, grounds.tiles, grounds.segments]), rng.uniform(0.2, 6)
        threat, lift = rng.choice(["wall", "lid", "roof", "block"]), rng.choice([0, 0, rng.uniform(-3, 3)])
        points, seed, paths = [(x, gradient * x) for x in range(-160, 161, 16)], rng.random(), []
        for one_way in None, (0, -1):
            stage = Stage(name, view)
            ground = grounds.lay(random.Random(seed), stage, form, points, one_way=one_way)
            pusher = stage.slab(-30, -150, 25, 300) if threat == "wall" else stage.slab(-99, -61, 198, 40)
            stage.land(y=-5, **settings)
            paths.append([])
            for frame in range(12):
                stage.shift_all(ground, 0, -speed / 2 if threat == "roof" else lift * (threat == "wall"))
                stage.shift(pusher, speed * (threat == "wall"), speed / 3 * (threat == "lid"))
                if threat == "block" and frame == 3:
                    stage.slab(stage.at[0] - 2, stage.at[1] - stage.tall - 9, 30, 10)
                stuck = stage.move(0, 0.5).stuck
                paths[-1].append((stage.at, stage.hero.on_floor, stuck))
        with case(threat=threat, form=form, gradient=gradient, speed=speed, lift=lift, view=view, settings=settings):
            assert paths[1] == [(near(place, 1e-4), *flags) for place, *flags in paths[0]]


@each_body
def test_bumpy_ground_of_one_way_pieces_is_walked_as_solid_ground_is(rng, name):
    for _ in rounds(20):
        points, view = grounds.random_outline(rng, pixels=False, steep=False), View(any_angle(rng))
        settings, speed, paths = any_settings(rng) | {"max_slope": 45, "snap": 4}, rng.uniform(1, 4), []
        for form, one_way in (grounds.polygon, None), (rng.choice([grounds.tiles, grounds.segments]), (0, -1)):
            stage = Stage(name, view)
            grounds.lay(rng, stage, form, points, one_way=one_way)
            stage.land(**settings)
            paths.append([view.back(stage.move(speed, 0.5).position) for _ in range(int(70 / speed))])
        with case(world=stage.world, view=view, settings=settings, speed=speed):
            assert paths[1] == [near(place, 1e-4) for place in paths[0]]


@each_body
def test_a_slowed_character_says_why_and_no_floor_cuts_a_rise_short(rng, name):
    for _ in rounds(40):
        stage, pixels = Stage(name, View(any_angle(rng))), rng.random() < 0.3
        points, settings = grounds.random_outline(rng, pixels=pixels), any_settings(rng)
        grounds.lay(rng, stage, rng.choice([grounds.polygon, grounds.tiles, grounds.segments]), points)
        for x, y in rng.sample(points[2:], 3):
            stage.slab(
                x + rng.choice([4, 8]),
                y - stage.tall - rng.choice([8, 9, 11]),
                8,
                8,
                rng.choice(RECTANGLES),
                smooth=False,
            )
        stage.land(**settings)
        before = stage.at
        steepest_floor = math.cos(math.radians(settings["max_slope"])) - 1e-10
        for (dx, dy), move in play(stage, rng.random(), 60):
            gone = sub(stage.at, before)
            ups = [-stage.view.back(hit.normal)[1] for hit in move.hits]
            with case(world=stage.world, view=stage.view, before=before, settings=settings, delta=(dx, dy)):
                assert not move.stuck
                if abs(gone[0] - dx) > 1e-4:
                    assert stage.touches & {"wall", "ceiling"}
                    assert any(up < steepest_floor for up in ups)
                if dy < 0 and gone[1] > dy + 1e-4:
                    assert stage.touches & {"wall", "ceiling"}
                    assert any(up < 0 for up in ups)
                if dy > 0 and gone[1] < dy - 1e-4:
                    assert stage.touches or any(up > 0 for up in ups)
            before = stage.at


def crosses(body, start, end, blocker):
    steps = math.ceil(length(sub(end, start)) * 4) + 1
    poses = posed(body, "position", (add(start, sub(end, start), step / steps) for step in range(steps + 1)))
    return any(pose.overlaps(blocker) and pose.contact(blocker).depth > 1e-3 for pose in poses)


@each_body
def test_a_blocker_never_sends_it_through_itself_or_another(rng, name):
    for _ in rounds(60):
        stage, direction = Stage(name, View(any_angle(rng))), rng.choice([(1, 0), (-1, 0), (0, 1), (0, -1)])
        thickness, speed, gap = rng.choice([0.01, 1, 4, 30]), rng.uniform(0.2, 7.5), rng.uniform(0, 9)
        center, half = (0, -stage.tall / 2), abs(dot(direction, (4, stage.tall / 2)))

        def plate(start, end, direction=direction, center=center):
            """It lies across the direction, between two distances along it."""
            reach = [sign * rng.choice([0.5, 3, 40]) for sign in (-1, 1)]
            corners = [(start, reach[0]), (end, reach[0]), (end, reach[1]), (start, reach[1])]
            return Collider(Polygon([add(add(center, direction, a), direction[::-1], b) for a, b in corners]))

        blockers = [plate(-half - gap - thickness, -half - gap), plate(half + 9, half + 9 + rng.choice([0.01, 5]))]
        pusher, backstop = blockers
        for blocker in rng.sample(blockers, 2):
            stage.put(blocker)
        stage.enter(0, 0, **any_settings(rng))
        stage.move(0, 0)
        for frame in itertools.takewhile(lambda frame: frame * speed < gap + 20, itertools.count(1)):  # noqa: B023
            stage.shift(pusher, *mul(direction, speed))
            start, overlapped = stage.body.position, stage.body.overlaps(pusher)
            rides = stage.hero.floor is pusher
            move = stage.move(0, 0)
            with case(world=stage.world, direction=direction, speed=speed, frame=frame):
                assert not crosses(stage.body, start, move.position, backstop)
                assert move.stuck == (pusher in move.stuck_in) == stage.body.overlaps(pusher)
                if rides:
                    assert stage.at == near(mul(direction, min(frame * speed - gap, 9)), 1e-5)
                elif move.stuck or not overlapped:
                    assert move.position == start
                else:
                    assert stage.at == near(mul(direction, frame * speed - gap), 1e-5)


@each_body
def test_a_blocker_that_is_teleported_clean_past_does_nothing(rng, name):
    for _ in rounds(20):
        stage = Stage(name, View(any_angle(rng)))
        lift = stage.slab(-20, rng.uniform(0.1, 9), 40, 2, one_way=rng.choice([None, (0, -1)]))
        stage.enter(0, 0)
        stage.move(0, 0)
        stage.shift(lift, 0, -rng.choice([41, 60, 500]))
        assert not stage.move(0, 0).stuck
        assert stage.at == near((0, 0))
