"""`Group` and `rect_of`. Collisions are checked against the installed pygame, on twin sets of sprites."""

import copy
import gc
import pickle
import weakref

import pygame
import pytest
from test_pygame_sprites import Armoured, Splitting, Thing, names, random_thing, square

from abut import Box, Capsule, Circle, Collider, Mask, World
from abut.adapters import pygame as adapter
from abut.adapters.pygame import Group, groupcollide, rect_of, spritecollide, spritecollideany
from support.effort import rounds
from support.leaks import steady_growth


def test_a_collider_stays_until_its_sprite_has_left_all_the_worlds_groups():
    world, sprite = World(), square("one", 0)
    first, second, plain = Group(sprite, world=world), Group(world=world), pygame.sprite.Group(sprite)
    assert isinstance(first, pygame.sprite.Group)
    sprite.add(second)
    first.add(sprite, [sprite])
    assert (list(world), sprite.collider.id) == ([sprite.collider], 0)
    first.remove(sprite)
    assert sprite.collider in world
    second.empty()
    assert len(world) == 0 and sprite in plain
    sprite.add(first, second)
    sprite.kill()
    assert len(world) == 0 and not sprite.alive()


@pytest.mark.parametrize("duplicate", [Group.copy, copy.copy, lambda group: group.copy().copy()])
def test_a_copy_keeps_no_collider_in_the_world(duplicate):
    world = World()
    bullets = Group([square(name, name) for name in range(3)], world=world)
    twin = duplicate(bullets)
    for bullet in twin:
        bullets.remove(bullet)
    twin.update()
    assert (type(twin), len(twin.copy()), len(world)) == (Group, 3, 0)
    assert world.raycast((-9, 5), (99, 5)) is None
    loaded = pickle.loads(pickle.dumps(twin))
    assert names(spritecollide(square("shot", 0), loaded, False)) == (list, [0, 1, 2])
    assert [sprite.collider.world for sprite in loaded.copy()] == [None] * 3


def test_a_copy_collides_and_takes_sprites_as_any_group_does():
    world, shot, (one, two, ghost, late) = World(), square("shot", 0), (square(name, name) for name in range(4))
    group = Group(one, two, ghost, world=world)
    twin, ghost.collider.enabled = group.copy(), False
    group.remove(one)
    twin.add(late)
    assert list(world) == [two.collider, ghost.collider, late.collider]
    assert spritecollide(shot, twin, False) == groupcollide([shot], twin, False, False)[shot] == [one, two, late]
    twin.remove(one, two)
    twin.add(one)
    assert one.collider in world and two.collider in world
    assert groupcollide([shot], twin, False, True) == {shot: [late, one]}
    assert list(world) == [two.collider, ghost.collider]


def test_sprites_may_share_a_collider():
    world, (one, two, three) = World(), (square(name, 0) for name in range(3))
    two.collider = three.collider = one.collider
    group, _ = Group(one, two, world=world), Group(three, world=world)
    assert spritecollide(square("shot", 5), group, True) == [one, two]
    assert list(world) == [one.collider]
    three.kill()
    assert len(world) == 0


@pytest.mark.parametrize(
    ("bad", "error", "words"),
    [
        (lambda: Thing("bad", collider="box"), TypeError, "must be a Collider or None, not 'box'"),
        (lambda: next(iter(Group(square("taken", 0), world=World()))), ValueError, "another world"),
        (lambda: Thing("unmade", collider=Collider.__new__(Collider)), ValueError, "never initialised"),
        (lambda: "ship", TypeError, "sprites .* 'ship'"),
        (lambda: None, TypeError, "sprites .* None"),
    ],
)
def test_a_bad_sprite_is_named_and_none_is_added(bad, error, words):
    world, good = World(), square("good", 0)
    group = Group(world=world)
    with pytest.raises(error, match=words):
        group.add(good, [[bad()]])
    assert (len(group), len(world), good.alive()) == (0, 0, False)


def test_a_sprite_that_has_an_attribute_named_groups_gets_the_same_error():
    group = Group(world=World())
    sprite = Thing("bad", collider="box", groups=(group,))
    with pytest.raises(TypeError, match="must be a Collider or None"):
        sprite.add(sprite.groups)
    assert not (group or sprite.alive())


def test_a_group_needs_a_world():
    with pytest.raises(TypeError, match=r"world .* None"):
        Group(world=None)
    stranger = square("stranger", 0)
    World([stranger.collider])
    with pytest.raises(ValueError, match="another world"):
        stranger.add(Group(world=World()))
    assert not stranger.alive()


@pytest.mark.parametrize(
    "use",
    [
        Group.update,
        lambda group: spritecollideany(square("shot", 0), group),
        lambda group: groupcollide([], group, 0, 0),
        lambda group: groupcollide(group, [], 0, 0),
    ],
)
def test_a_collider_that_is_assigned_after_its_sprite_joined_is_taken_in(use):
    world = World()
    group = Group(world=world)
    sprite = pygame.sprite.Sprite(group)
    for _ in range(2):
        sprite.collider = Collider(Box(10, 10))
        use(group)
        assert list(world) == [sprite.collider]
    sprite.kill()
    assert len(world) == 0


def test_layers_and_attachments_play_no_part_but_enabled_does():
    world, (ship, shield, rock, ghost) = World(), (square(name, name) for name in range(4))
    group = Group(ship, shield, rock, ghost, world=world)
    world.add(Collider(Box(50, 50)))
    shield.collider.attach(ship.collider)
    rock.collider.layer = rock.collider.collides_with = 0
    ghost.collider.enabled = False
    assert spritecollide(ship, group, False) == [ship, shield, rock]
    assert spritecollide(Thing("plain", rect=ship.rect), group, False) == [ship, shield, rock]
    assert spritecollideany(ghost, group) is None
    assert list(groupcollide(group, group, False, False)) == [ship, shield, rock]
    assert list(groupcollide(group, [ship], False, False)) == [ship, shield, rock]
    assert spritecollide(ship, group, False, pygame.sprite.collide_rect) == [ship, shield, rock, ghost]


def test_one_sprite_against_a_group_looks_only_at_its_neighbours():
    class Counted(pygame.sprite.Sprite):
        def __getattribute__(self, name):
            asked.add(id(self))
            return super().__getattribute__(name)

    asked, sprites = set(), []
    for index in range(200):
        sprites.append(Counted())
        sprites[-1].collider = Collider(Box(10, 10), (20 * index, 0))
    group = Group(sprites, world=World())
    asked.clear()
    assert spritecollide(square("shot", 105), group, False) == [sprites[5]]
    assert asked == {id(sprites[5])}


def test_a_subclass_may_order_its_sprites():
    class ByDepth(Group):
        def sprites(self):
            return sorted(super().sprites(), key=lambda sprite: -sprite.name)

    group, shot = ByDepth([square(name, name) for name in range(3)], world=World()), square(9, 0)
    assert names(spritecollide(shot, group, False)) == (list, [2, 1, 0])
    assert names(groupcollide([shot], group, False, False)) == [(9, (list, [2, 1, 0]))]


class Shoving(Thing):
    """Its death moves the last sprite of each of its groups out of the way."""

    def kill(self):
        for group in self.groups():
            last = group.sprites()[-1]
            last.rect.x += 1000
            if hasattr(last, "collider"):
                last.collider.x += 1000
        super().kill()


CALLBACKS = [None, pygame.sprite.collide_mask, lambda a, b: b.alive() and pygame.sprite.collide_rect(a, b)]


def test_groups_match_pygame_in_answers_order_and_kills(rng):
    def play(module, make_a, make_b):
        rng.setstate(start)
        things = [random_thing(rng, name, share, collided is None) for name in range(24)]
        for thing in things[::3]:
            thing.__class__ = kind
        world = World(thing.collider for thing in reversed(things) if hasattr(thing, "collider"))
        first = make_a(things[:14], world)
        second = first if against_itself else make_b(things[10:], world)
        found = module.groupcollide(first, second, dokilla, dokillb, collided)
        any_hit = module.spritecollideany(things[0], second, collided)
        return names([found, any_hit, module.spritecollide(things[1], second, dokillb, collided), [*first], [*second]])

    def plain(sprites, world):
        return pygame.sprite.Group(sprites)

    def kept(sprites, world):
        return Group(sprites, world=world)

    def copied(sprites, world):
        return Group(sprites, world=world).copy()

    for _ in rounds(100):
        share, collided, kind = rng.choice([1, 1, 0.6]), rng.choice(CALLBACKS), rng.choice([Thing, Armoured, Shoving])
        against_itself, dokilla, dokillb = (rng.random() < chance for chance in (0.3, 0.5, 0.5))
        # A plain group's poses are read once, so only a `Group` sees what a `kill` moves.
        makers = (kept, kept) if kind is Shoving else (rng.choice([plain, kept]), rng.choice([plain, kept, copied]))
        start = rng.getstate()
        assert play(adapter, *makers) == play(pygame.sprite, plain, plain)


@pytest.mark.parametrize("dokilla", [False, True])
def test_later_sprites_meet_what_a_kill_spawns(dokilla):
    def play(module, container):
        shots = container([square("first", 0), square("second", 2), square("third", 100)])
        return names(module.groupcollide(shots, container([square("target", 5, Splitting)]), dokilla, True))

    world = World()
    assert play(adapter, lambda sprites: Group(sprites, world=world)) == play(pygame.sprite, pygame.sprite.Group)


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda value: pickle.loads(pickle.dumps(value))])
def test_a_copied_game_keeps_its_own_world(clone):
    world, sprite = World(), square("one", 0)
    sprite.collider.data = sprite
    groups = Group(sprite, world=world), Group(sprite, world=world)
    new_world, (first, second) = clone((world, groups))
    (twin,) = spritecollide(square("shot", 5), first, False)
    first.remove(twin)
    assert list(new_world) == [twin.collider]
    second.remove(twin)
    assert (len(new_world), len(world)) == (0, 1)


def test_groups_roll_back_as_the_manual_says():
    world, old, new = World(), square("old", 0), square("new", 0)
    group = Group(old, world=world)
    state, sprites, checksum = world.save(), group.sprites(), world.checksum()
    old.kill()
    group.add(new)
    group.empty()
    world.restore(state)
    group.add(sprites)
    assert world.checksum() == checksum
    assert spritecollide(new, group, True) == [old]
    assert len(world) == 0


@pytest.mark.parametrize(
    "call",
    [lambda group: spritecollide(square("shot", 0), group, True), lambda group: groupcollide(group, group, 1, 1)],
)
def test_a_sprite_may_empty_its_group_while_it_is_asked_for_its_collider(call):
    class Wrecker(pygame.sprite.Sprite):
        armed = False

        @property
        def collider(self):
            if self.armed:
                self.armed = False
                group.empty()
                gc.collect()
            return own

    world, own, wrecker = World(), Collider(Box(10, 10)), Wrecker()
    group = Group(wrecker, [square(name, name) for name in range(5)], world=world)
    wrecker.armed = True
    call(group)
    assert (len(group), len(world), wrecker.armed) == (0, 0, False)


def test_frames_of_a_game_leave_no_memory_behind():
    world, screen, image = World(), pygame.Surface((40, 40)), pygame.Surface((9, 9), 0, 24)
    shots, rocks = Group(world=world), Group(world=world)

    def frame(index):
        shots.add(square("shot", 0))
        rocks.add(rock := Thing("rock", collider=Collider(Mask.from_image(image), angle=10)))
        adapter.draw(screen, world)
        adapter.blit(screen, image, rock.collider)
        assert groupcollide(shots, rocks, True, True)

    assert steady_growth(frame, 300) < 1600
    assert not (screen.get_locked() or image.get_locked())


def test_a_dropped_game_is_freed():
    world = World()
    Group(square("one", 0), world=world)
    watched = weakref.ref(world)
    del world
    gc.collect()
    assert watched() is None


@pytest.mark.parametrize(
    ("collider", "rect"),
    [
        (Collider(Box(10, 20), (3, 4)), (3, 4, 10, 20)),
        (Collider(Box(10, 20), (-3.5, 4.25)), (-4, 4, 11, 21)),
        (Collider(Box(10, 20), (3 - 1e-13, 4 + 1e-13)), (3, 4, 10, 20)),
        (Collider(Box(10, 10), angle=45, origin="center"), (-8, -8, 16, 16)),
        (Collider(Capsule((0, 0), (6, 0), 1), angle=90), (-1, -1, 2, 8)),
        (Collider(Circle(0), (2, 3)), (2, 3, 0, 0)),
    ],
)
def test_rect_of(collider, rect):
    assert rect_of(collider) == pygame.Rect(rect)
    assert type(rect_of(collider)) is pygame.Rect


def test_rect_of_refuses_what_no_rect_holds():
    with pytest.raises(TypeError, match=r"collider .* 'box'"):
        rect_of("box")
    with pytest.raises(ValueError, match="no Rect can hold"):
        rect_of(Collider(Box(1e9, 1), scale=3))
