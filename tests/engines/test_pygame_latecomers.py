"""Sprites that join their groups before they have their colliders, as pygame's usual constructor has them do."""

import copy
import gc
import pickle
import weakref

import pygame
import pytest

from abut import Batch, Character, World
from abut.adapters.pygame import Group, draw, groupcollide
from support.calls.scene import described
from support.calls.table import ROWS, set_up
from support.scenes import box


class Wall(pygame.sprite.Sprite):
    def __init__(self, x, *groups):
        super().__init__(*groups)
        self.collider = box(x, 0, 10, 10, blocks=True)


class Hedge(pygame.sprite.Sprite):
    """Its base class has a default, and it looks for a place before it has a collider."""

    collider = None

    def __init__(self, x, group):
        super().__init__()
        group.add(self)
        assert not WORLD_OF[group].at_point((x, 5))
        self.collider = box(x, 0, 10, 10, blocks=True)


class Door(pygame.sprite.Sprite):
    """Its collider is a property, which asks the world."""

    def __init__(self, x, group):
        self.world = WORLD_OF[group]
        super().__init__(group)
        self.body = box(x, 0, 10, 10, blocks=True)

    @property
    def collider(self):
        self.world.at_point((0, 0))
        return self.body


class Gate(Wall):
    """It replaces the collider that it joined with."""

    def __init__(self, x, group):
        super().__init__(5)
        self.add(group)
        self.collider = box(x, 0, 10, 10, blocks=True)


class Fence(Wall):
    """It adds its collider itself."""

    def __init__(self, x, group):
        super().__init__(x, group)
        WORLD_OF[group].add(self.collider)


WORLD_OF = weakref.WeakKeyDictionary()


@pytest.fixture
def world():
    return World()


@pytest.fixture
def walls(world):
    walls = Group(world=world)
    WORLD_OF[walls] = world
    yield walls
    del WORLD_OF[walls]


@pytest.mark.parametrize("kind", [Wall, Hedge, Door, Gate, Fence])
def test_a_wall_blocks_though_its_group_is_never_updated(kind, world, walls):
    wall = kind(20, walls)
    assert world.move(box(0, 0, 4, 4), (50, 0)).position == pytest.approx((16, 0))
    assert list(world) == [wall.collider]
    wall.kill()
    assert len(world) == 0


ADDING = ("World.add", "World.add an iterable")  # A game may add such a collider itself.
ASKING = [
    label
    for label, (kind, _) in ROWS.items()
    if label.startswith(("World.", "Character.move", "Character.resize"))
    and kind.__module__.endswith(("core", "moving"))
    and label not in (*ADDING, "World.pairs result")
]


@pytest.mark.parametrize("label", ASKING)
def test_every_call_of_a_world_finds_a_latecomer_as_it_would_a_member(label):
    def play(is_late):
        scene, call, arguments = set_up(label)
        collider, sprite = box(1, 3, 3, 3, blocks=True), pygame.sprite.Sprite(Group(world=scene.world))
        if is_late:
            sprite.collider = collider
        else:
            scene.world.add(collider)
        return described(call(**arguments)), collider.id

    assert play(True) == play(False)


@pytest.mark.parametrize("ask", [len, repr, copy.deepcopy, lambda world: draw(pygame.Surface((9, 9)), world)])
def test_so_do_pythons_own_calls_and_draw(ask, world, walls):
    wall = Wall(0, walls)
    ask(world)
    assert wall.collider.world is world


def test_a_batch_and_a_character_may_be_made_of_latecomers(world, walls):
    first, second, hero = Wall(0, walls), Wall(30, walls), Wall(60, walls)
    character, batch = Character(world, hero.collider), Batch([first.collider])
    assert world.move_many(batch, [(50, 0)]).positions[0] == pytest.approx((20, 0))
    assert character.move((-50, 0)).hits[0].collider is second.collider


def test_ids_follow_the_order_of_making_across_groups(world):
    groups = Group(world=world), Group(world=world)
    made = [Wall(20 * index, groups[index % 2], *groups[: index % 3]) for index in range(9)]
    assert list(world) == [wall.collider for wall in made]


def test_a_sprite_that_dies_first_never_enters(world, walls):
    Wall(0, walls).kill()
    Gate(0, walls).kill()
    assert len(world) == 0


def test_a_collider_may_be_replaced_in_an_update_or_taken_away_and_given_back(world, walls):
    wall = Wall(0, walls)
    assert len(world) == 1
    for collider in box(0, 0, 1, 1), None:
        wall.update = lambda collider=collider: setattr(wall, "collider", collider)
        walls.update()
        assert list(world) == [collider] * (collider is not None)
    wall.collider = box(0, 0, 2, 2)
    assert list(world) == [wall.collider]


def test_a_bad_collider_is_named_until_it_is_mended(world, walls):
    sprite, wall = pygame.sprite.Sprite(walls), Wall(0, walls)
    for bad, error, words in [("box", TypeError, "not 'box'"), (World([box(0, 0, 1, 1)])[0], ValueError, "another")]:
        sprite.collider = bad
        with pytest.raises(error, match=words):
            world.at_point((0, 0))
    sprite.kill()
    assert list(world) == [wall.collider]


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda value: pickle.loads(pickle.dumps(value))])
@pytest.mark.parametrize("step", [1, -1])
def test_a_copied_game_has_its_latecomers_and_awaits_the_rest(clone, step, world, walls):
    parts = world, walls, Wall(0, walls), pygame.sprite.Sprite(walls)
    new_world, _, wall, bare = clone(parts[::step])[::step]
    bare.collider = box(0, 0, 1, 1)
    assert list(new_world) == [wall.collider, bare.collider]
    wall.kill()
    assert (len(new_world), len(world)) == (1, 1)


def test_only_sprites_without_colliders_are_asked_again_and_not_for_each_of_a_group(world, walls):
    class Counted(pygame.sprite.Sprite):
        def __getattribute__(self, name):
            if name == "collider":
                asked.append(self)
            return super().__getattribute__(name)

    asked = []
    solid, bare = Counted(walls), Counted(Group(world=world))
    solid.collider = box(0, 0, 1, 1)
    shots = Group([Wall(20 * index) for index in range(1, 9)], world=world)
    len(world)
    asked.clear()
    world.at_point((0, 0))
    assert asked == [bare]
    groupcollide(shots, shots, True, False)
    assert asked == [bare]


def test_a_dropped_game_that_awaits_a_collider_is_freed():
    world = World()
    pygame.sprite.Sprite(Group(world=world))
    watched = weakref.ref(world)
    del world
    gc.collect()
    assert watched() is None
