"""Hypothesis plays a game against a brute-force model, and saves, restores and copies it in any order.

Every action is also played on a twin that is never saved, restored or copied, and the two must agree to the bit.
After a restore the twin is made anew, by playing the actions that led to the save.
"""

import copy
import pickle

import pytest
from hypothesis import HealthCheck, seed, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from support.effort import SEED, scaled
from support.game import PLACES, Game

seeds = st.integers(0, 2**16)
coordinates = st.integers(-24, 24).map(lambda halves: halves / 2)
points = st.tuples(coordinates, coordinates)
indices = st.integers(0, 50)
flags = st.booleans()
columns, rows, sizes, characters = st.integers(0, 23), st.integers(0, 11), st.integers(1, 9), st.integers(0, 1)
lengths, layer_sets = st.sampled_from([0, 0, 1, 2.5]), st.sampled_from([0, 0, 1, 2])
regions = st.tuples(columns, rows, sizes, sizes)
turns, ups = st.sampled_from([0, 90, 7]), st.sampled_from([(0, -1), (0, 1), (1, 0), (0.6, -0.8)])
bounces = st.sampled_from([None, None, 0, 0.5, 1])
levels = st.lists(st.text("X#. P", min_size=1, max_size=5), min_size=1, max_size=4).map("/".join)

pytestmark = pytest.mark.seeded


def action(name, **arguments):
    """A rule that plays one of the game's actions. One that takes an index needs a prop."""

    def play(self, **given):
        self.actions.append((name, given))
        assert getattr(self.game, name)(**given) == getattr(self.twin, name)(**given)

    play.__name__ = name
    return precondition(lambda self: "index" not in arguments or self.game.props())(rule(**arguments)(play))


@seed(SEED)
class Session(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.game, self.twin, self.actions, self.saves = Game(), Game(), [], []

    add = action("add", seed=seeds, shares_terrain=flags)
    remove = action("remove", index=indices)
    add_again = action("add_again", index=indices)
    start_over = action("start_over")
    churn = action("churn", count=st.sampled_from([3, 30, 300]))
    assign = action("assign", index=indices, seed=seeds)
    assign_data = action("assign_data", index=indices, data=seeds)
    assign_smooth = action("assign_smooth", smooth=st.sampled_from([True, False, None]))
    redraw = action("redraw", index=indices, text=levels)
    name_origin = action("name_origin", index=indices, place=st.sampled_from(PLACES))
    attach = action("attach", index=indices, parent_index=indices, seed=seeds, solid=flags)
    grow_part = action("grow_part", index=indices, seed=seeds)
    detach = action("detach", index=indices)
    move_lift = action("move_lift", delta=points, turn=st.sampled_from([0, 0, 3]))
    place_all = action("place_all", offset=points, turn=turns)
    paint = action("paint", x=columns, y=rows, size=sizes, solid=flags, from_annex=flags)
    paste = action("paste", x=columns, y=rows, size=sizes)
    paste_hill = action("paste_hill", run=st.integers(1, 4))
    break_off = action("break_off", region=st.none() | regions, max_area=st.none() | sizes, anchored=st.integers(0, 4))
    dig_prop = action("dig_prop", index=indices)
    move = action("move", index=indices, delta=points, slide=flags, slip=lengths, push=layer_sets, bounce=bounces)
    throw = action("throw", index=indices, velocity=points, bounce=bounces)
    bowl = action("bowl", seed=seeds, bounce=bounces)
    skid = action("skid", size=st.sampled_from([7.5, 8]), x=columns, delta=points)
    rotate = action(
        "rotate", index=indices, degrees=st.integers(-400, 400), slip=lengths, push=st.sampled_from([0, 1, 3])
    )
    sweep_all_props = action("sweep_all_props", delta=points, together=flags, one_way=flags)
    move_all_props = action("move_all_props", delta=points, slip=lengths, bounce=bounces)
    separate_props = action("separate_props", weighted=flags)
    pair_layers = action("pair_layers", first=st.integers(1, 3), second=st.integers(1, 3))
    measure = action("measure", index=indices)
    pass_through_terrain = action("pass_through_terrain", index=indices, delta=points)
    probe_clearance = action("probe_clearance", index=indices, point=points)
    swing = action("swing", index=indices, delta=points, turn=turns)
    walk = action("walk", who=characters, delta=points, drop=flags, push=layer_sets)
    ride = action("ride", who=characters, delta=points)
    bump_head = action("bump_head", who=characters, seam=st.sampled_from([-0.5, 0.5]))
    resize = action("resize", who=characters, height=st.sampled_from([1, 3, 5]))
    tune = action("tune", who=characters, length=lengths, slides=flags)
    tilt = action("tilt", who=characters, up=ups, max_slope=st.sampled_from([0, 45, 80]))
    respawn = action("respawn", who=characters, point=points)
    read_events = action("read_events")
    shoot = action("shoot", seed=seeds, radius=st.sampled_from([0, 0, 0.75]), one_way=flags)
    look = action("look", seed=seeds, spread=st.sampled_from([360, 90, 200]))
    query = action("query", seed=seeds)

    @initialize(props=st.lists(seeds, min_size=2, max_size=5), saved=flags)
    def begin(self, props, saved):
        for prop in props:
            self.add(seed=prop, shares_terrain=False)
        if saved:
            self.save()

    @rule()
    def save(self):
        world = self.game.world
        self.saves.append((world.save(), self.game.model(), list(self.actions), [id(member) for member in world]))

    @precondition(lambda self: self.saves)
    @rule(index=indices)
    def restore(self, index):
        state, model, actions, addresses = self.saves[index % len(self.saves)]
        self.game.world.restore(state)
        vars(self.game).update({name: copy.copy(value) for name, value in model.items()})
        assert [id(member) for member in self.game.world] == addresses
        self.twin, self.actions = Game(), list(actions)
        for name, given in actions:
            getattr(self.twin, name)(**given)

    @precondition(lambda self: self.saves)
    @rule(index=indices)
    def go_back_and_return(self, index):
        self.save()
        self.restore(index=index)
        self.the_game_matches_its_model_and_its_twin()
        self.restore(index=-1)

    @rule()
    def compare_checksums(self):
        """The twin's are taken from copies, so they are worked out from nothing."""
        assert self.game.world.checksum() == self.twin.world.copy().checksum()
        assert self.game.annex.checksum() == self.twin.annex.copy().checksum()

    @rule(by_pickle=flags)
    def go_on_as_a_copy(self, by_pickle):
        self.game = pickle.loads(pickle.dumps(self.game)) if by_pickle else copy.deepcopy(self.game)
        while self.saves:
            with pytest.raises(ValueError, match="another world"):
                self.game.world.restore(self.saves.pop()[0])

    def teardown(self):
        """Every run ends by going back through all its states."""
        for index in range(len(self.saves)):
            self.restore(index=index)
            self.the_game_matches_its_model_and_its_twin()
            self.compare_checksums()

    @invariant()
    def the_game_matches_its_model_and_its_twin(self):
        self.game.check()
        assert self.game.description() == self.twin.description()


TestGame = Session.TestCase
TestGame.settings = settings(
    max_examples=scaled(40),
    stateful_step_count=50,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
