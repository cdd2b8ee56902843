"""Never Overlapping, never outside, never stopped with a free way. ABUT_EFFORT=50 walks a million steps."""

import pytest

from support.effort import rounds
from support.rooms import GridRoom, Room
from support.scenes import FAR, SHAPES, any_view


@pytest.mark.parametrize("anchor", [(0, 0), FAR], ids=["near", "far"])
@pytest.mark.parametrize("name", SHAPES)
def test_a_walk_in_a_closed_room(rng, name, anchor):
    for _ in rounds(10):
        Room(rng, name, anchor).walk(200)


@pytest.mark.parametrize("name", SHAPES)
def test_a_walk_on_a_grid(rng, name):
    for _ in rounds(10):
        GridRoom(rng, name, any_view(rng)).walk(20)
