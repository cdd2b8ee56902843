"""The solver of piles alone, on plain planes, against linear programming."""

import numpy as np
import pytest

from abut._objects.plain_planes import solve
from support.effort import rounds
from support.vectors import dot, heading, length, mul, near, sub

STILL = (0, 0)


def pushed(count, delta):
    return [(STILL, 0, delta)] * count


def row(count, delta, gaps):
    return [(place, place + 1, (1, 0), gaps[place], delta[0] if place == 0 else 0) for place in range(count)]


def least_slack(planes, gain, shifts):
    return min(gap + dot(normal, sub(shifts[b], shifts[a])) - rate * gain for a, b, normal, gap, rate in planes)


def best_gain(count, planes):
    linprog = pytest.importorskip("scipy.optimize").linprog
    rows = np.zeros((len(planes), count + 1, 2))
    for each, (back, front, normal, _, _) in zip(rows, planes, strict=True):
        each[back] += normal
        each[front] -= normal
    matrix = np.column_stack([rows[:, 1:].reshape(len(planes), -1), [plane[4] for plane in planes]])
    bounds = [(None, None)] * (2 * count) + [(0, 1)]
    return -linprog([0] * (2 * count) + [-1], matrix, [plane[3] for plane in planes], bounds=bounds).fun


def random_planes(rng, count, delta, walls):
    planes = []
    for _ in range(3 * count):
        back, front = rng.sample(range(count + 1), 2) if count > 1 else (0, 1)
        normal = heading(rng.choice([0, 90, 180, rng.uniform(0, 360)]))
        rate = dot(normal, delta) * ((back == 0) - (front == 0))
        planes.append((back, front, normal, rng.choice([0, 0, rng.uniform(0, 2)]), rate))
    for _ in range(walls):
        planes.append((0, rng.randint(1, count), heading(rng.uniform(0, 360)), rng.choice([0, rng.uniform(0, 2)]), 0))
    return planes


@pytest.mark.parametrize("count", [1, 2, 5, 40])
def test_every_plane_holds_and_the_gain_is_one_that_there_is_room_for(rng, count):
    for _ in rounds(40):
        delta = mul(heading(rng.uniform(0, 360)), rng.uniform(0.1, 9))
        planes = random_planes(rng, count, delta, rng.randint(1, count + 1))
        groups = [(rng.choice([STILL, delta]), rng.choice([0, 0, rng.randint(0, count)]), delta) for _ in range(count)]
        gain, shifts = solve(groups, planes)
        assert shifts[0] == STILL and least_slack(planes, gain, shifts) >= -2.5e-7
        assert 0 <= gain <= best_gain(count, planes) + 1e-4


@pytest.mark.parametrize("count", [1, 3, 30, 300])
def test_groups_that_nothing_fixed_holds_give_way_wholly_however_they_interlock(rng, count):
    for _ in rounds(20):
        delta = mul(heading(rng.uniform(0, 360)), rng.uniform(0.1, 9))
        planes = random_planes(rng, count, delta, 0)
        gain, shifts = solve(pushed(count, delta), planes)
        assert gain == 1 and least_slack(planes, gain, shifts) >= -2.5e-7


@pytest.mark.parametrize("count", [1, 2, 7, 300])
def test_a_row_closes_its_gaps_and_no_group_goes_farther_than_it_is_pushed(rng, count):
    for _ in rounds(20):
        gaps, delta = [rng.choice([0, rng.uniform(0, 9 / count)]) for _ in range(count + 1)], (rng.uniform(1, 9), 0)
        gain, shifts = solve(pushed(count, delta), [*row(count, delta, gaps), (0, count, (-1, 0), gaps[-1], 0)])
        gone = min(delta[0], sum(gaps))
        assert gain * delta[0] == near(gone, 1e-6)
        assert shifts[1:] == [near((max(gone - closed, 0), 0), 1e-5) for closed in np.cumsum(gaps[:-1])]


@pytest.mark.parametrize("count", [1, 2, 6])
@pytest.mark.parametrize("tilt", [60, 20, 3, 0.1])
def test_the_end_of_a_row_slides_out_of_a_wedge(count, tilt):
    wall = heading(180 + tilt)
    gain, shifts = solve(pushed(count, (1, 0)), [*row(count, (1, 0), [0] * count), (0, count, wall, 0, 0)])
    assert gain == 1 and shifts[1:] == [*[near((1, 0), 1e-5)] * (count - 1), near((1, -wall[0] / wall[1]), 1e-3)]


def test_groups_that_interlock_but_are_not_reached_stay_where_they_are():
    planes = [(0, 1, (1, 0), 0, 2), (1, 2, (1, 0), 3, 0), (2, 3, (1, 0), 0, 0), (3, 2, (1, 0), 0, 0)]
    assert solve(pushed(3, (2, 0)), planes) == (1, [STILL, (2, 0), STILL, STILL])


def test_a_wall_holds_back_only_the_rider_and_a_ceiling_its_carrier_too():
    groups, lift, lid = [((3, -2), 0, (3, -2)), (STILL, 1, (3, -2))], (0, 1, (0, -1), 0, 2), (1, 2, (0, -1), 0, 0)
    assert solve(groups, [lift, lid, (0, 2, (-1, 0), 1, 0)]) == (1, [STILL, (3, -2), (1, -2)])
    assert solve(groups, [lift, lid, (0, 2, (0, 1), 1, 0)]) == (0.5, [STILL, (1.5, -1), (1.5, -1)])


def test_a_rider_pushes_nothing():
    gain, shifts = solve([((3, 0), 0, (3, 0)), (STILL, 0, (3, 0))], [(1, 2, (1, 0), 1, 0)])
    assert (gain, shifts[1], length(shifts[2])) == (1, (1, 0), 0)
