"""The pygame adapter's calls."""

import copy
from typing import ClassVar

import pygame

from abut import Collider, Mask
from abut.adapters.pygame import (
    Group,
    blit,
    collide_mask,
    collider_for,
    draw,
    groupcollide,
    rect_of,
    spritecollide,
    spritecollideany,
)
from support.calls.scene import Scene, meddling
from support.scenes import box

NET = box(-999, -999, 9999, 9999)


class Thing(pygame.sprite.Sprite):
    def __init__(self, collider):
        super().__init__()
        self.collider, self.rect, self.mask = collider, rect_of(collider), pygame.Mask((3, 3), fill=True)

    def __repr__(self):
        return f"Thing({self.collider!r})"


def replace_colliders(scene):
    for sprite in scene.sprites:
        sprite.collider = Collider(sprite.collider.shape, sprite.collider.position)
    for group in scene.groups:
        group.update()


class PygameSprites(Scene):
    """Three groups keep the world. The rocks are solids too, the foes are nothing else, and the rest are in none."""

    MEDDLING: ClassVar = meddling("empties the world", "changes worlds", "swaps shapes") | {
        "kills the sprites": lambda scene: [sprite.kill() for sprite in scene.sprites],
        "fills the groups": lambda scene: (scene.rocks.add(scene.sprites), scene.solids.add(scene.sprites)),
        "replaces the colliders": replace_colliders,
    }
    # What has no collider is pygame's to judge, and pygame's error for what is no sprite is AttributeError.
    OTHER_REFUSALS: ClassVar = dict.fromkeys(
        ["sprite", "left", "right", "group", "groupa", "groupb"], (AttributeError,)
    )
    STEPWISE = (
        "pygame.Group.add_internal, as on a sprite's add",
        "pygame.Group.remove",
        "pygame.Group.empty",
        "pygame.Group.update",
        "pygame.Group.remove_internal, as on a kill",
        "pygame.spritecollide and kill",
        "pygame.groupcollide and kill",
        "pygame.groupcollide and kill the first",
        "pygame.draw",
        "pygame.draw a list",
        "pygame.blit",
        "World.raycast among latecomers",
    )
    SHORTAGES = (MemoryError, SystemError, BufferError)

    def __init__(self):
        super().__init__()
        self.screen, self.image = pygame.Surface((20, 20)), pygame.Surface((4, 4), 0, 24)
        self.image.fill("white")
        self.sprites = [Thing(box(x, 0, 3, 3, angle=10)) for x in range(11)]
        self.rocks, self.solids = (Group(self.sprites[:4], world=self.world) for _ in range(2))
        self.foes = Group(self.sprites[9:], world=self.world)
        self.groups = [self.rocks, self.solids, self.foes]

    def state(self):
        """It leaves out ids, since an `add` that runs out of memory may have used some up."""
        places = [
            ([sprite in group for group in self.groups], len(sprite.groups()), sprite.collider in self.world)
            for sprite in self.sprites
        ]
        orders = [[self.sprites.index(each) for each, _ in group._abut_members.recorded()] for group in self.groups]
        return places, orders, self.screen.get_buffer().raw, [member.bounds for member in self.world]

    def check_sound(self):
        """The index finds just the members, and their colliders leave with the last of them."""
        super().check_sound()
        assert not (self.screen.get_locked() or self.image.get_locked())
        for sprite in self.sprites:
            if sprite.collider.world not in (None, self.world):  # It could not join.
                sprite.collider.world.remove(sprite.collider)
        for group in self.groups:
            group.update()
            assert set(spritecollide(Thing(NET), group, False)) == {
                each for each in group if each.collider in self.world
            }
        groups = {*self.groups, *(group for sprite in self.sprites for group in sprite.groups())}
        members = [(group, sprite) for group in groups for sprite in group]
        for group, sprite in members:
            group.remove_internal(sprite)
        assert not (any(self.groups) or any(sprite.collider in self.world for _, sprite in members))

    def calls(self):
        rocks, solids, sprites, screen = self.rocks, self.solids, self.sprites, self.screen
        asking, judging = {"sprite": sprites[4], "group": rocks}, {"collided": collide_mask}
        both = {"groupa": rocks, "groupb": solids}
        drawing = {"surface": screen, "offset": (1, 2)}

        def update():
            sprites[0].collider = self.spare
            rocks.update()
            solids.update()

        def ask_for_latecomers():
            sprites[0].collider = self.spare
            return self.world.raycast((0, 0), (9, 9))

        return {
            "World.raycast among latecomers": (ask_for_latecomers, {}),
            "Mask.from_image of a Surface": (lambda: Mask.from_image(self.image), {}),
            "Mask of pygame's": (lambda: Mask(sprites[0].mask), {}),
            "pygame.Group": (
                lambda sprites, world: Group(sprites, world=world),
                {"sprites": sprites[3:6], "world": self.world},
            ),
            "pygame.Group.add": (lambda sprites: rocks.add(self.sprites[8], sprites), {"sprites": sprites[:8]}),
            "pygame.Group.add_internal, as on a sprite's add": (lambda: sprites[8].add(rocks), {}),
            "pygame.Group.remove": (lambda: rocks.remove(sprites), {}),
            "pygame.Group.remove_internal, as on a kill": (sprites[0].kill, {}),
            "pygame.Group.empty": (rocks.empty, {}),
            "pygame.Group.update": (update, {}),
            "pygame.Group.copy": (lambda: copy.copy(rocks), {}),
            "pygame.collider_for": (collider_for, {"thing": sprites[0], "origin": "center", "layer": 2}),
            "pygame.collider_for a rect": (lambda: collider_for(sprites[0].rect), {}),
            "pygame.rect_of": (rect_of, {"collider": self.ship}),
            "pygame.collide_mask": (collide_mask, {"left": sprites[0], "right": sprites[1]}),
            "pygame.spritecollideany": (spritecollideany, asking | judging),
            "pygame.spritecollide": (spritecollide, asking | {"dokill": False} | judging),
            "pygame.spritecollide and kill": (
                lambda group: spritecollide(sprites[8], group, True),
                {"group": self.foes},
            ),
            "pygame.groupcollide": (groupcollide, both | {"dokilla": False, "dokillb": False} | judging),
            "pygame.groupcollide with a list": (lambda: groupcollide(sprites[:3], sprites, False, False), {}),
            "pygame.groupcollide and kill": (
                lambda groupb: groupcollide(sprites[4:9], groupb, False, True),
                {"groupb": self.foes},
            ),
            "pygame.groupcollide and kill the first": (lambda: groupcollide(self.foes, sprites[4:9], True, False), {}),
            "pygame.draw": (draw, drawing | {"collider_or_world": self.world, "color": None}),
            "pygame.draw a list": (
                lambda collider_or_world: draw(screen, collider_or_world),
                {"collider_or_world": [self.ship]},
            ),
            "pygame.blit": (blit, drawing | {"image": self.image, "collider": self.ship}),
        }


SCENES = [PygameSprites]
