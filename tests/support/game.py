"""A small game for the state machine. Each action checks itself against a brute-force model, and gives its result.

An action depends on its arguments alone, so the same actions can be played on a second game.
"""

import contextlib
import copy
import math
import random

import numpy as np

from abut import Batch, Box, Character, Circle, Collider, Mask, World
from support import brute
from support.report import source
from support.scenes import box, lattice_collider, point_in, twin
from support.vectors import add, dot, length, mul, near, sub

FIXTURES = 5  # the members that are there from the start, and never leave
# Row by row, as they lie on a shape's bounds.
PLACES = ["topleft", "midtop", "topright", "midleft", "center", "midright", "bottomleft", "midbottom", "bottomright"]


def described(collider):
    """All that can be read of a collider, as plain values."""
    names = "id", "layer", "collides_with", "static", "enabled", "solid", "data"
    flags = [getattr(collider, name) for name in names]
    relatives = [relative and (relative.id, relative.position) for relative in (collider.parent, *collider.children)]
    return source(collider), flags, relatives, collider.bounds


def described_move(move):
    hits = [(hit.collider.id, hit.fraction, hit.point, hit.normal, hit.pixel) for hit in (*move.hits, *move.crossed)]
    return move.position, move.velocity, move.stuck, hits, [other.id for other in (*move.pushed, *move.stuck_in)]


def described_character(character):
    touched = [other and other.id for other in (character.floor, character.wall, character.ceiling, *character.floors)]
    surfaces = ["floor_normal", "wall_normal", "on_wall", "on_ceiling", "carried"]
    settings = ["up", "max_slope", "step_height", "snap", "slip", "slide_on_ceiling"]
    return touched, [getattr(character, name) for name in surfaces + settings]


def ancestors(collider):
    return [] if collider is None else [collider, *ancestors(collider.parent)]


def check_velocity(move, delta):
    assert length(move.velocity) <= length(delta) + 1e-9
    if not move.hits and not move.stuck:
        assert move.velocity == delta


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

    def redraw(self, index, text):
        """Gives a prop the shape of a level in text."""
        prop, rows = self.prop(index), text.split("/")
        prop.shape = Mask.from_text(text, solid="X#")
        solid = [[y, x] for y, row in enumerate(rows) for x, character in enumerate(row) if character in "X#"]
        assert np.argwhere(prop.shape.to_array()).tolist() == solid
        assert (prop.shape.width, prop.shape.height) == (max(map(len, rows)), len(rows))

    def name_origin(self, index, place):
        """The origin follows its place from one shape to the next."""
        prop, (down, across) = self.prop(index), divmod(PLACES.index(place), 3)
        shape, prop.shape, prop.origin = prop.shape, Box(6, 4), place
        assert prop.origin == (3 * across, 2 * down)
        prop.shape = shape
        frame = Box(shape.width, shape.height) if isinstance(shape, Mask) else shape
        left, top, right, bottom = Collider(frame).bounds
        assert prop.origin == near((left + (right - left) * across / 2, top + (bottom - top) * down / 2))

    def assign_smooth(self, smooth):
        """It changes how masks are moved on, and none of their geometry."""
        before = self.world.pairs(contacts=True), self.world.raycast_all((-12, 3), (12, 11))
        for member in self.world:
            member.smooth = smooth
            assert member.smooth is smooth
        assert (self.world.pairs(contacts=True), self.world.raycast_all((-12, 3), (12, 11))) == before

    def attach(self, index, parent_index, seed, solid=False):
        rng, child, choices = random.Random(seed), self.prop(index), [*self.world, self.pivot, self.shadow]
        parent, position = choices[-1 - parent_index % len(choices)], point_in(rng, 4)
        if child not in ancestors(parent):
            pose = {"angle": rng.choice([0, 90, 20]), "scale": rng.choice([1, (-1, 1), 0.5])}
            child.attach(parent, position, solid=solid, **pose)
            assert (child.parent, child.position, child.solid) == (parent, parent.to_world(position), solid)

    def grow_part(self, index, seed):
        """Gives a prop or a character a new solid part, which may be in the world or in none."""
        rng, bodies = random.Random(seed), [*self.props(), *self.bodies]
        body = bodies[index % len(bodies)]
        part = lattice_collider(rng, thin=False, data=seed, **brute.random_flags(rng))
        part.attach(body, point_in(rng, 3), solid=True)
        if rng.random() < 0.8 or isinstance(part.shape, Mask):
            self.enter(part)
        brute.check_overlap_queries(self.world, body, None)
        brute.check_sweeps(self.world, body, point_in(rng, 10), None)

    def detach(self, index):
        before = source(self.prop(index))
        self.prop(index).detach()
        assert (source(self.prop(index)), self.prop(index).parent, self.prop(index).solid) == (before, None, False)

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

    def paste_hill(self, run):
        """Ground that rises by one pixel in every `run`, from the middle of the terrain."""
        self.pixels[:] = np.arange(12)[:, None] >= 8 - np.maximum(np.arange(24) - 12, 0) // run
        return self.terrain.shape.paste(self.pixels)

    def loose_islands(self, region, max_area, anchors):
        """The areas of the islands that `break_off` must take, largest first."""
        left, top, width, height = region or (0, 0, 24, 12)
        shores, terrain, areas = box(left - 1, top - 1, width + 2, height + 2), self.terrain, []
        for island, place in terrain.shape.islands():
            posed = twin(terrain, shape=island, origin=sub(terrain.origin, place))
            if shores.overlaps(Collider(island, place)) and not any(map(posed.intersects, anchors)):
                areas.append(island.count)
        return [area for area in (areas if anchors else areas[1:]) if max_area is None or area <= max_area]

    def break_off(self, region, max_area, anchored):
        anchors = [*self.bodies, *self.props()][:anchored]
        areas = self.loose_islands(region, max_area, anchors)
        pieces = self.terrain.break_off(region, max_area=max_area, anchors=anchors)
        assert [piece.shape.count for piece in pieces] == areas
        for piece in pieces:
            for y, x in np.argwhere(piece.shape.to_array()):
                column, row = self.terrain.to_local(piece.to_world((x + 0.5, y + 0.5)))
                self.pixels[int(row), int(column)] = False
        self.enter(*pieces)

    def dig_prop(self, index):
        prop = self.prop(index)
        if isinstance(prop.shape, Mask) and prop.shape is not self.terrain.shape:
            prop.shape[0, 0] = not prop.shape[0, 0]

    def is_sunk(self, body, push):
        """Whether it is inside a blocker. After a push, the children that followed with no sweep do not count."""
        unswept = [member for member in self.world if not all(each.solid for each in ancestors(member)[:-1])]
        return brute.is_blocked(self.world, body, unswept if push else ())

    @contextlib.contextmanager
    def pushing(self, pusher, layers):
        """Nothing static is pushed, and nothing is pushed into a blocker.

        A blocker may enter a one-way collider, or crush a rider that does not block, as the first character is.
        A push may also leave alone a part that is in no world, or that the pusher or a pushed body starts inside.
        """
        roots = [member for member in self.world if member.parent is None and member is not pusher]
        passed = self.world.overlapping(pusher, layers=layers)
        others = [
            root for root in roots if all(part in self.world and part not in passed for part in brute.parts_of(root))
        ]
        before = [(other, other.position, brute.is_blocked(self.world, other)) for other in others]
        holders = {other: [brute.root_of(each) for each in self.world.overlapping(other)] for other in others}
        places = {root: root.position for root in roots}
        yield
        for other, position, was_blocked in before:
            if other.position != position:
                assert layers and not other.static
                if not other.blocks and any(each.position != places.get(each) for each in holders[other]):
                    continue
                assert was_blocked or other.one_way or other is self.bodies[0] or not self.is_sunk(other, layers)

    def move(self, index, delta, slide, slip, push, bounce):
        prop = self.prop(index)
        options = {"slide": slide, "slip": slip, "push": push, "sense": 3, "bounce": bounce if slide else None}
        start, foreseen = prop.position, self.world.test_move(prop, delta, **options)
        with self.pushing(prop, push):
            move = self.world.move(prop, delta, **options)
        check_velocity(move, delta)
        assert move == foreseen
        assert move.position == prop.position
        assert move.position == start if move.stuck else not self.is_sunk(prop, push)
        return described_move(move)

    def throw(self, index, velocity, bounce):
        """A few frames under gravity, which leave the prop with a memory of its flight."""
        return [velocity := self.move(index, add(velocity, (0, 0.5)), True, 0, 0, bounce)[1] for _ in range(4)]

    def bowl(self, seed, bounce):
        """Balls fall from above. One that meets a single true surface gets back that share of its speed into it."""
        rng, moves = random.Random(seed), []
        for _ in range(4):
            ball, delta = Collider(Circle(0.5), point_in(rng, 4, (4, -8))), point_in(rng, 6, (0, 16))
            move = self.world.test_move(ball, delta, bounce=bounce)
            check_velocity(move, delta)
            if len(move.hits) == 1 and not move.hits[0].collider.smooth and not self.world.blocked(ball):
                normal = move.hits[0].normal
                assert move.velocity == near(add(delta, normal, -(1 + (bounce or 0)) * dot(delta, normal)))
            moves.append(described_move(move))
        return moves

    def skid(self, size, x, delta):
        """By default a mask is smooth to a mover of 8 pixels or more. The sledge is dropped, and then shoved."""
        sledge, own = Collider(Box(size, 1), self.terrain.to_world((x, -1))), self.terrain.smooth
        self.world.move(sledge, (0, 12), slide=False)
        moves = []
        for self.terrain.smooth in None, size >= 8:
            moves.append(self.world.test_move(sledge, delta))
        self.terrain.smooth = own
        assert moves[0] == moves[1]
        return described_move(moves[0])

    def rotate(self, index, degrees, slip, push):
        prop = self.prop(index)
        was_blocked = brute.is_blocked(self.world, prop)
        with self.pushing(prop, push):
            turned = self.world.rotate(prop, degrees, slip=slip, push=push)
        assert min(0, degrees) <= turned <= max(0, degrees)
        assert turned == 0 if was_blocked else not self.is_sunk(prop, push)
        return turned

    def sweep_all_props(self, delta, together, one_way):
        props = self.props()
        deltas = np.outer([(-1) ** row for row in range(len(props))], delta).reshape(-1, 2)
        sweeps = self.world.sweep_many(Batch(props), deltas, together=together, one_way=one_way)
        if not together:
            hits = [
                prop.enabled and self.world.sweep(prop, step, one_way=one_way)
                for prop, step in zip(props, deltas, strict=True)
            ]
            expected = [(hit.fraction, hit.collider.id) if hit else (1, -1) for hit in hits]
            assert list(zip(sweeps.fractions, sweeps.ids, strict=True)) == expected
        pairs = self.world.pairs(contacts=True)
        return sweeps, pairs.normals.tolist(), pairs.depths.tolist()

    def move_all_props(self, delta, slip, bounce):
        props, spare = self.props(), self.world.copy()
        moves = self.world.move_many(Batch(props), np.tile(delta, (len(props), 1)), slip=slip, bounce=bounce)
        for prop, position, velocity in zip(props, moves.positions, moves.velocities, strict=True):
            if prop.enabled:
                single = spare.move(spare[prop.id], delta, slip=slip, bounce=bounce)
                assert (tuple(position), tuple(velocity)) == (single.position, single.velocity)
        return moves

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
        assert move.stuck or not self.is_sunk(body, push)
        assert length(move.velocity) <= length(delta) + 1e-9
        assert character.on_ceiling is (character.ceiling is not None)
        if character.on_ceiling:
            assert character.ceiling.blocks or character.ceiling.layer & push
            assert any(dot(hit.normal, character.up) < 0 or hit.pixel for hit in move.hits)  # a mask may be smooth
            assert dot(move.velocity, character.up) < 1e-6
        assert character.on_floor is (character.floor is not None)
        if character.on_floor:
            assert any(map(character.floor.intersects, brute.parts_of(body)))
            assert dot(move.velocity, character.up) > -1e-6
            assert dot(character.floor_normal, character.up) > math.cos(math.radians(character.max_slope)) - 1e-6
        return described_move(move)

    def ride(self, who, delta):
        """Lands on the lift, which then moves. With no other blocker near, it is carried just as far."""
        character, body, lift = self.characters[who], self.bodies[who], self.pivot.children[0]

        def is_alone():
            others = [other for other in self.world if other.blocks and other not in (lift, body)]
            return brute.parts_of(body) == [body] and all(body.distance(other) > 2 for other in others)

        body.position = add(lift.position, (0, -body.shape.height - 1))
        self.walk(who, (0, 3), drop=False)
        start, rides_freely = body.position, character.floor is lift and is_alone()
        self.move_lift(delta, 0)
        self.walk(who, (0, 0), drop=False)
        if rides_freely and is_alone():
            assert character.carried == near(mul(delta, 0.1), 1e-5)
            assert body.position == near(add(start, character.carried), 1e-5)

    def bump_head(self, who, seam):
        """Jumps at two flush roofs, far above all else. The ceiling is the one over the middle of its head."""
        character, body, start = self.characters[who], self.bodies[who], self.bodies[who].position
        roofs = [box(seam + left, -1003, 9, 1, blocks=True) for left in (-9, 0)]
        self.enter(*roofs)
        body.position = (-1, -1000)
        self.walk(who, (0, -5), drop=False)
        if character.up == (0, -1) and brute.parts_of(body) == [body]:
            assert character.ceiling is roofs[seam < 0]
        body.position = start
        self.leave(*roofs)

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

    def sender(self, rng):
        return rng.choice([None, self.pivot, *self.world])

    def shoot(self, seed, radius, one_way):
        rng = random.Random(seed)
        return [
            brute.check_shot(self.world, point_in(rng, 12), point_in(rng, 12), self.sender(rng), radius, one_way)
            for _ in range(4)
        ]

    def look(self, seed, spread):
        rng = random.Random(seed)
        return brute.check_view(rng, self.world, point_in(rng, 10), self.sender(rng), spread)

    def query(self, seed):
        rng = random.Random(seed)
        brute.check_queries(rng, self.world, (0, 0), 12)
        brute.check_pairs(self.world)
        brute.check_pairs(self.annex)
        contacts = [a.contact(b) for a, b, _ in self.world.pairs()]
        hits = self.world.raycast_all(point_in(rng, 12), point_in(rng, 12))
        return contacts, [(hit.collider.id, hit.fraction, hit.normal) for hit in hits]
