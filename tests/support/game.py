"""A small game for the state machine. Each action checks itself against a brute-force model, and gives its result.

An action depends on its arguments alone, so the same actions can be played on a second game.
"""

import copy
import math
import random

import numpy as np

from abut import Batch, Box, Character, Collider, Mask, World
from support import brute
from support.report import source
from support.scenes import box, lattice_collider, point_in
from support.vectors import add, dot

FIXTURES = 5  # the members that are there from the start, and never leave


def described(collider):
    """All that can be read of a collider, as plain values."""
    flags = [getattr(collider, name) for name in ("id", "layer", "collides_with", "static", "enabled", "data")]
    relatives = [relative and (relative.id, relative.position) for relative in (collider.parent, *collider.children)]
    return source(collider), flags, relatives, collider.bounds


def described_move(move):
    hits = [(hit.collider.id, hit.fraction, hit.point, hit.normal) for hit in (*move.hits, *move.crossed)]
    return move.position, move.stuck, hits, [other.id for other in (*move.pushed, *move.stuck_in)]


def described_character(character):
    touched = [other and other.id for other in (character.floor, character.wall, *character.floors)]
    surfaces = ["floor_normal", "wall_normal", "on_wall", "on_ceiling", "carried"]
    settings = ["up", "max_slope", "step_height", "snap", "slip", "slide_on_ceiling"]
    return touched, [getattr(character, name) for name in surfaces + settings]


def ancestors(collider):
    return [] if collider is None else [collider, *ancestors(collider.parent)]


class Game:
    """Terrain, two characters, a lift that hangs from a pivot in no world, and props that come and go.

    A second world, the annex, shares the terrain's mask, and holds a shadow that is attached to the hero.
    """

    def __init__(self):
        self.pixels = np.zeros((12, 24), bool)
        self.pixels[8:] = True
        self.terrain, self.pivot = Collider(Mask(self.pixels), (-12, 0), blocks=True), box(6, 5, 1, 1)
        self.bodies = [box(0, 0, 2, 3), box(7, 1, 2, 3, blocks=True)]
        lift, rail, self.shadow = box(0, 0, 6, 1, blocks=True), box(0, 0, 1, 1, blocks=True), box(0, 0, 2, 1)
        lift.attach(self.pivot)
        rail.attach(lift, (5, -1))
        self.shadow.attach(self.bodies[0], (0, 3))
        self.world = World([self.terrain, *self.bodies, lift, rail])
        self.annex = World([Collider(self.terrain.shape, (-12, 1)), self.shadow])
        self.characters = [Character(self.world, body, step_height=1, snap=1) for body in self.bodies]
        self.ids, self.next_id, self.known = list(range(FIXTURES)), FIXTURES, {}

    def model(self):
        """What the game itself must save to go back."""
        return {name: copy.copy(getattr(self, name)) for name in ("pixels", "ids", "next_id", "known")}

    def description(self):
        colliders = [described(collider) for collider in (*self.world, *self.annex, self.pivot)]
        return colliders, [described_character(character) for character in self.characters]

    def props(self):
        return list(self.world)[FIXTURES:]

    def prop(self, index):
        return self.props()[index % len(self.props())]

    def check(self):
        assert [member.id for member in self.world] == self.ids
        assert all(self.world[member.id] is member and member.world is self.world for member in self.world)
        assert np.array_equal(self.terrain.shape.to_array(), self.pixels)
        assert self.terrain.shape.count == self.pixels.sum()
        self.world._validate()
        self.annex._validate()

    def enter(self, *props):
        self.world.add(props)
        self.ids += range(self.next_id, self.next_id + len(props))
        self.next_id += len(props)

    def leave(self, *props):
        leaving = {prop.id for prop in props}
        self.ids = [id for id in self.ids if id not in leaving]
        self.world.remove(props)

    def add(self, seed, shares_terrain):
        rng = random.Random(seed)
        prop = lattice_collider(rng, reach=8, thin=False, data=seed, **brute.random_flags(rng))
        if shares_terrain:
            prop.shape = self.terrain.shape
        self.enter(prop)

    def remove(self, index):
        self.leave(self.prop(index))

    def add_again(self, index):
        prop = self.prop(index)
        self.leave(prop)
        self.enter(prop)

    def start_over(self):
        """Clears the world, and puts back all but the props."""
        fixtures, self.ids = list(self.world)[:FIXTURES], []
        self.world.clear()
        assert len(self.world) == 0 and all(fixture.world is None for fixture in fixtures)
        self.enter(*fixtures)

    def churn(self, count):
        """Uses up ids and slots, so that the world compacts."""
        sparks = [box(x, -9, 1, 1) for x in range(count)]
        self.enter(*sparks)
        self.leave(*sparks)

    def assign(self, index, seed):
        brute.change(random.Random(seed), self.prop(index), (0, 0), 10)

    def assign_data(self, index, data):
        self.prop(index).data = data

    def attach(self, index, parent_index, seed):
        rng, child, choices = random.Random(seed), self.prop(index), [*self.world, self.pivot, self.shadow]
        parent, position = choices[-1 - parent_index % len(choices)], point_in(rng, 4)
        if child not in ancestors(parent):
            child.attach(parent, position, angle=rng.choice([0, 90, 20]), scale=rng.choice([1, (-1, 1), 0.5]))
            assert (child.parent, child.position) == (parent, parent.to_world(position))

    def detach(self, index):
        before = source(self.prop(index))
        self.prop(index).detach()
        assert (source(self.prop(index)), self.prop(index).parent) == (before, None)

    def move_lift(self, delta, turn):
        self.pivot.position = add(self.pivot.position, delta, 0.1)
        self.pivot.angle += turn

    def place_all(self, offset, turn):
        batch = Batch(self.props())
        positions = batch.positions() + offset
        batch.place(positions, batch.angles() + turn)
        assert np.array_equal(batch.positions(), positions)

    def paint(self, x, y, size, solid, from_annex):
        self.pixels[y : y + size, x : x + size] = solid
        ground = self.annex[0] if from_annex else self.terrain
        if size == 1:
            ground.shape[x, y] = solid
        else:
            (ground.fill if solid else ground.erase)(box(*ground.to_world((x, y)), size, size))

    def paste(self, x, y, size):
        pattern = np.eye(size, dtype=bool)
        self.pixels[y : y + size, x : x + size] = pattern[: 12 - y, : 24 - x]
        return self.terrain.shape.paste(pattern, (x, y))

    def break_off(self, region, max_area):
        pieces = self.terrain.break_off(region, max_area=max_area)
        for piece in pieces:
            for y, x in np.argwhere(piece.shape.to_array()):
                column, row = self.terrain.to_local(piece.to_world((x + 0.5, y + 0.5)))
                self.pixels[int(row), int(column)] = False
        self.enter(*pieces)

    def dig_prop(self, index):
        prop = self.prop(index)
        if isinstance(prop.shape, Mask) and prop.shape is not self.terrain.shape:
            prop.shape[0, 0] = not prop.shape[0, 0]

    def move(self, index, delta, slide, slip, push):
        prop = self.prop(index)
        options = {"slide": slide, "slip": slip, "push": push, "sense": 3}
        start, foreseen = prop.position, self.world.test_move(prop, delta, **options)
        move = self.world.move(prop, delta, **options)
        assert move == foreseen
        assert move.position == prop.position
        assert move.position == start if move.stuck else not self.world.blocked(prop)
        return described_move(move)

    def rotate(self, index, degrees, slip, push):
        prop = self.prop(index)
        was_blocked, turned = self.world.blocked(prop), self.world.rotate(prop, degrees, slip=slip, push=push)
        assert min(0, degrees) <= turned <= max(0, degrees)
        assert turned == 0 if was_blocked else not self.world.blocked(prop)
        return turned

    def sweep_all_props(self, delta, together):
        props = self.props()
        deltas = np.outer([(-1) ** row for row in range(len(props))], delta).reshape(-1, 2)
        sweeps, pairs = self.world.sweep_many(Batch(props), deltas, together=together), self.world.pairs(contacts=True)
        return sweeps, pairs.normals.tolist(), pairs.depths.tolist()

    def move_all_props(self, delta, slip):
        props = self.props()
        return self.world.move_many(Batch(props), np.tile(delta, (len(props), 1)), slip=slip)

    def separate_props(self, weighted):
        props = self.props()
        return self.world.separate(Batch(props), weights=np.arange(len(props)) + 1 if weighted else None)

    def pair_layers(self, first, second):
        ids = self.world.pairs(between=(first, second)).ids
        assert all(self.world[a].layer & first and self.world[b].layer & second for a, b in ids)
        return ids.tolist(), Batch(self.props()).rows(ids).tolist()

    def measure(self, index):
        prop = self.prop(index)
        islands = [(island.count, place) for island, place in self.terrain.shape.islands()]
        assert sum(count for count, _ in islands) == self.pixels.sum()
        return islands, prop.outline(), [prop.overlap_area(other) for other in self.world.overlapping(prop)]

    def pass_through_terrain(self, index, delta):
        prop = self.prop(index)
        move = self.world.move(prop, delta, ignore=self.terrain)
        assert move.stuck or not self.world.blocked(prop, ignore=self.terrain)
        assert self.terrain not in [hit.collider for hit in move.hits]
        return described_move(move)

    def probe_clearance(self, index, point):
        return self.world.blocked_many(self.prop(index), [point, (0, 0)]).tolist()

    def swing(self, index, delta, turn):
        hits = self.world.sweep_all(self.prop(index), delta, turn=turn)
        assert all(brute.root_of(hit.collider) is not brute.root_of(self.prop(index)) for hit in hits)
        return [(hit.collider.id, hit.fraction, hit.point, hit.normal) for hit in hits]

    def walk(self, who, delta, drop, push=0):
        character, body = self.characters[who], self.bodies[who]
        move = character.move(delta, drop_through=drop, push=push, sense=3)
        assert move.position == body.position
        assert move.stuck or not self.world.blocked(body)
        assert character.on_floor is (character.floor is not None)
        if character.on_floor:
            assert body.intersects(character.floor)
            assert dot(character.floor_normal, character.up) > math.cos(math.radians(character.max_slope)) - 1e-6
        return described_move(move)

    def resize(self, who, height):
        return self.characters[who].resize(Box(2, height))

    def tune(self, who, length, slides):
        character = self.characters[who]
        character.step_height = character.snap = character.slip = length
        character.slide_on_ceiling = slides

    def tilt(self, who, up, max_slope):
        self.characters[who].up, self.characters[who].max_slope = up, max_slope

    def respawn(self, who, point):
        self.bodies[who].position = point

    def read_events(self):
        self.known = brute.check_events(self.world, self.known)
        return {ids: kind for ids, (_, _, kind) in self.known.items()}

    def query(self, seed):
        rng = random.Random(seed)
        brute.check_queries(rng, self.world, (0, 0), 12)
        brute.check_pairs(self.world)
        brute.check_pairs(self.annex)
        contacts = [a.contact(b) for a, b, _ in self.world.pairs()]
        hits = self.world.raycast_all(point_in(rng, 12), point_in(rng, 12))
        return contacts, [(hit.collider.id, hit.fraction, hit.normal) for hit in hits]
