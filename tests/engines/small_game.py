"""Plays a small game and prints what happens. The modules named as arguments cannot be imported."""

import array
import copy
import fractions
import pickle
import sys
import zlib

sys.modules.update(dict.fromkeys(sys.argv[1:]))

import pygame  # noqa: E402

from abut import Box, Capsule, Character, Circle, Collider, Mask, Polygon, World  # noqa: E402
from abut.adapters.pygame import Group, blit, collide_mask, draw, groupcollide, rect_of, spritecollideany  # noqa: E402


def spelled(mask):
    return "/".join("".join(".#"[mask[x, y]] for x in range(mask.width)) for y in range(mask.height))


def picture(depth):
    surface = pygame.Surface((12, 9), pygame.SRCALPHA if depth == 32 else 0, depth)
    pygame.draw.ellipse(surface, "gold", (0, 1, 11, 8))
    surface.set_colorkey(None if depth == 32 else "black")
    return surface


def make_masks():
    for depth in (8, 16, 24, 32):
        surface = picture(depth)
        print(spelled(Mask.from_image(surface)), spelled(Mask.from_image(surface, 1.5, region=(1, 1, 9, 3))))
        print(spelled(Mask.from_image(surface.subsurface((2, 2, 9, 5)), colorkey=(1, 2, 3))))
    mask = Mask.from_text("#..#.###.#/.##.#...##")
    mask.paste([[1, 0]], (3, 1))
    print(spelled(pickle.loads(pickle.dumps(mask))), spelled(copy.deepcopy(mask)), len(mask.islands()))
    print(mask.polygons(0), mask.hull(), mask.bounding_circle())
    print(spelled(Mask(pygame.mask.from_surface(pygame.transform.scale(picture(32), (70, 3))))))

    nested = []
    nested.append(nested)
    good = [[], [[]], [[True, 0, -2.5]], ((2**63, 0),), [range(3)], [bytearray(b"\0\1")], [array.array("f", [0, 1])]]
    good += [[[1j, 0]], memoryview(b"\0\1\2\0").cast("B", (2, 2)), pygame.Mask((0, 2)), [[pygame.K_a, 0]]]
    bad = [[[1, 0], [1]], [[1, [0]]], [[1], 0], [[1, float("nan")]], [[-float("inf")]], ["#.", ".#"], [[1, "#"]]]
    bad += [[b"\0\1"], [[None]], [[2**64]], [[fractions.Fraction(1)]], [1, 0], [1, 0, 1], [[[1, 1]]], nested]
    bad += [None, 5, "ship.png", {1: 2}, [[0] * 60_000] * 60_000, range(70_000)]
    for cells in good + bad:
        try:
            print(spelled(Mask(cells)))
        except (TypeError, ValueError) as error:
            print(type(error).__name__, error)


class Thing(pygame.sprite.Sprite):
    def __init__(self, shape, position, **options):
        super().__init__()
        self.collider = Collider(shape, position, **options)


def play():
    screen, image = pygame.Surface((200, 120)), picture(32)
    ground = Collider(Mask.blank(400, 50, solid=True), (0, 100), blocks=True, static=True)
    ramp = Collider(Polygon([(0, 0), (60, 0), (60, -20)]), (60, 100), blocks=True, static=True)
    world = World([ground, ramp, Collider(Polygon.ellipse(9, 4), (190, 100), blocks=True)])
    hero, ball = Thing(Capsule((0, 0), (0, -8), 4), (10, 90)), Thing(Circle(3), (20, 20))
    movers = Group(hero, ball, world=world)
    coins = Group([Thing(Mask.from_image(image), (x, 80), angle=x) for x in range(30, 200, 25)], world=world)
    character = Character(world, hero.collider, step_height=2, snap=3)
    Collider(Box(6, 1)).attach(hero.collider, (4, -4))

    def step():
        character.move((2, 3))
        world.move(ball.collider, (3, 2))
        world.rotate(ball.collider, 5)
        ground.erase(Collider(Circle(4), (hero.collider.x - 30, 100)))
        return hero.collider.position, len(world.pairs()), len(world.events())

    for _ in range(70):
        print(step(), rect_of(hero.collider), world.raycast((5, 0), (150, 130)).fraction)
        if coin := spritecollideany(hero, coins):
            print(collide_mask(hero, coin), len(groupcollide(movers, [coin], False, False)))
        groupcollide(movers, coins, False, True)
        draw(screen, world)
        for coin in coins:
            blit(screen, image, coin.collider)
    state, checksum = world.save(), world.checksum()
    first_time = [step() for _ in range(5)], world.checksum()
    world.restore(state)
    assert world.checksum() == checksum != first_time[1]
    assert ([step() for _ in range(5)], world.checksum()) == first_time
    print(checksum, len(ground.break_off()), len(pickle.loads(pickle.dumps(world))), len(world.copy()))
    print(zlib.crc32(screen.get_buffer().raw))
    assert character.on_floor and hero.collider.x > 120 and 0 < len(coins) < 7


make_masks()
play()
