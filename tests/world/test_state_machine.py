"""Hypothesis drives a world, its masks and a character against a brute-force model."""

import copy
import pickle
import random

import numpy as np
from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule

from abut import Batch, Character, Collider, Mask, World
from support import brute
from support.effort import scaled
from support.scenes import box, lattice_collider
from support.vectors import dot

seeds = st.integers(0, 2**16).map(random.Random)
coordinates = st.integers(-24, 24).map(lambda halves: halves / 2)
points = st.tuples(coordinates, coordinates)
indices = st.integers(0, 50)
has_props = precondition(lambda game: game.props)


class Game(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.pixels = np.zeros((12, 24), bool)
        self.pixels[8:] = True
        self.terrain, self.body = Collider(Mask(self.pixels), (-12, 0), blocks=True), box(0, 0, 2, 3)
        self.world = World([self.terrain, self.body])
        self.hero = Character(self.world, self.body, step_height=1, snap=1)
        self.props, self.ids, self.known = [], [0, 1], {}
        self.next_id = 2

    def prop(self, index):
        return self.props[index % len(self.props)]

    @rule(rng=seeds, shares_terrain=st.booleans())
    def add(self, rng, shares_terrain):
        prop = lattice_collider(rng, reach=8, thin=False, **brute.random_flags(rng))
        if shares_terrain:
            prop.shape = self.terrain.shape
        self.world.add(prop)
        self.props.append(prop)
        self.ids.append(self.next_id)
        self.next_id += 1

    @has_props
    @rule(index=indices)
    def remove(self, index):
        prop = self.prop(index)
        self.ids.remove(prop.id)
        self.props.remove(prop)
        self.world.remove(prop)

    @has_props
    @rule(index=indices, rng=seeds)
    def assign(self, index, rng):
        brute.change(rng, self.prop(index), (0, 0), 10)

    @rule(offset=points, turn=st.sampled_from([0, 90, 7]))
    def place_all(self, offset, turn):
        batch = Batch(self.props)
        batch.place(batch.positions() + offset, batch.angles() + turn)

    @rule(x=st.integers(0, 23), y=st.integers(0, 11), size=st.integers(1, 9), solid=st.booleans())
    def paint(self, x, y, size, solid):
        self.pixels[y : y + size, x : x + size] = solid
        if size == 1:
            self.terrain.shape[x, y] = solid
        else:
            (self.terrain.fill if solid else self.terrain.erase)(box(x - 12, y, size, size))

    @has_props
    @rule(index=indices, delta=points, slide=st.booleans())
    def move(self, index, delta, slide):
        prop = self.prop(index)
        start, move = prop.position, self.world.move(prop, delta, slide=slide)
        assert move.position == prop.position
        assert move.position == start if move.stuck else not self.world.blocked(prop)

    @has_props
    @rule(index=indices, degrees=st.integers(-400, 400))
    def rotate(self, index, degrees):
        prop = self.prop(index)
        was_blocked, turned = self.world.blocked(prop), self.world.rotate(prop, degrees)
        assert min(0, degrees) <= turned <= max(0, degrees)
        assert turned == 0 if was_blocked else not self.world.blocked(prop)

    @rule(delta=points, drop=st.booleans())
    def walk(self, delta, drop):
        move = self.hero.move(delta, drop_through=drop)
        assert move.position == self.body.position
        assert move.stuck or not self.world.blocked(self.body)
        assert self.hero.on_floor is (self.hero.floor is not None)
        if self.hero.on_floor:
            assert self.body.intersects(self.hero.floor)
            assert dot(self.hero.floor_normal, (0, -1)) > 0.707

    @rule(point=points)
    def respawn(self, point):
        self.body.position = point

    @rule(by_pickle=st.booleans())
    def go_on_as_a_copy(self, by_pickle):
        state = (self.world, self.terrain, self.body, self.hero, self.props, self.known)
        state = pickle.loads(pickle.dumps(state)) if by_pickle else copy.deepcopy(state)
        self.world, self.terrain, self.body, self.hero, self.props, self.known = state

    @rule()
    def read_events(self):
        self.known = brute.check_events(self.world, self.known)

    @rule(rng=seeds)
    def query(self, rng):
        brute.check_queries(rng, self.world, (0, 0), 12)
        brute.check_pairs(self.world)

    @invariant()
    def members_and_pixels_match(self):
        assert list(self.world) == [self.terrain, self.body, *self.props]
        assert [member.id for member in self.world] == self.ids
        assert np.array_equal(self.terrain.shape.to_array(), self.pixels)


TestGame = Game.TestCase
TestGame.settings = settings(
    max_examples=scaled(40),
    stateful_step_count=40,
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
