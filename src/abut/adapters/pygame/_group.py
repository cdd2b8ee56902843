"""A sprite group that keeps a world."""

from __future__ import annotations

import reprlib
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import TYPE_CHECKING, Any

import pygame

from abut import World
from abut.adapters.pygame._members import Members, colliders_of

if TYPE_CHECKING:
    from typing_extensions import Self

    _Base = pygame.sprite.Group[Any]
else:
    _Base = pygame.sprite.Group


class Group(_Base):
    """A `pygame.sprite.Group` that keeps its sprites' colliders in a world.

    Adding a sprite adds its `.collider`. The collider leaves when the sprite has left all of that world's groups. A
    sprite may join first, as in `super().__init__(group)`: the world takes in its collider when next asked.

    Args:
        sprites: Sprites and iterables of them.
        world: The `World` that their colliders join.

    Raises TypeError if `world` is of another type, and whatever `add` does.

    >>> world, rock = World(), pygame.sprite.Sprite()
    >>> rock.collider = Collider(Circle(9))
    >>> rocks = Group(rock, world=world)
    >>> len(world), rock.kill(), len(world)
    (1, None, 0)
    """

    __module__ = "abut.adapters.pygame"

    def __init__(self, *sprites: Any, world: World) -> None:
        if hasattr(self, "_abut_members"):
            raise TypeError(f"a {type(self).__name__} cannot be initialised twice")
        self._abut_members = Members(world)  # a name that no subclass will use by chance
        self._abut_guests: set[Any] = set()  # in a copy, the sprites that came with it, which are not among its members
        super().__init__(*sprites)
        self._abut_members.settle()

    def add(self, *sprites: Any) -> None:
        """Adds sprites, and their colliders to the world.

        Args:
            sprites: Sprites and iterables of them.

        Raises TypeError for anything else, and ValueError if a collider is in another world. None is then added.
        """
        newcomers = [sprite for sprite in _flattened(sprites) if not self.has_internal(sprite)]
        world = self._abut_members.world
        colliders = colliders_of([sprite for sprite in newcomers if sprite not in self._abut_guests])
        joining = {id(each): each for each in colliders if each is not None and each.world is not world}
        if joining:
            world.add(joining.values())
        try:
            super().add(*newcomers)
        except BaseException:
            for sprite in newcomers:
                _take_back(self, sprite)
            self._abut_members.take_out(joining.values())
            raise

    def add_internal(self, sprite: Any, layer: int | None = None) -> None:
        super().add_internal(sprite, layer)
        try:
            if sprite not in self._abut_guests:
                self._abut_members.add(sprite)
        except BaseException:
            _take_back(self, sprite)
            raise

    def remove_internal(self, sprite: Any) -> None:
        """A `kill` that failed part of the way comes again to the groups that it had left."""
        is_listed, unlist = self.has_internal(sprite), super().remove_internal  # first, since this needs memory
        self._abut_members.remove(sprite)
        self._abut_guests.discard(sprite)
        if is_listed:
            unlist(sprite)

    def update(self, *args: Any, **kwargs: Any) -> None:
        """Updates each sprite. Before and after, the world follows any sprite whose collider has been replaced.

        Args:
            args, kwargs: They go to each sprite's `update`.

        Raises ValueError if a new collider is in another world.
        """
        self._abut_members.refresh()
        super().update(*args, **kwargs)
        self._abut_members.refresh()

    def copy(self) -> Self:
        """Another group of the same sprites and world. It does not keep their colliders in the world."""
        sprites, clone = self.sprites(), type(self)([], world=self._abut_members.world)  # type: ignore[arg-type]
        clone._abut_guests = set(sprites)
        clone.add(sprites)
        return clone

    def __copy__(self) -> Self:
        return self.copy()

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "_abut_members": (self._abut_members.world, self._abut_members.recorded())}

    def __setstate__(self, state: dict[str, Any]) -> None:
        """The sprites and the world may not be whole yet, so neither is asked anything."""
        world, recorded = state["_abut_members"]
        vars(self).update({"_abut_guests": set(), **state}, _abut_members=Members(world))
        for sprite, collider in recorded:
            self._abut_members.record(sprite, collider)


def _take_back(group: Group, sprite: Any) -> None:
    """Undoes however much of adding a sprite was done, but for the world's part."""
    group._abut_members.forget(sprite)
    group.spritedict.pop(sprite, None)
    with suppress(KeyError):  # Many games hide a sprite's `groups` method under an attribute, so it is not asked.
        sprite.remove_internal(group)


def _flattened(sprites: Iterable[Any]) -> Iterator[Any]:
    """pygame's own `add` would hide an error from a sprite in a list."""
    for item in sprites:
        if hasattr(item, "add_internal") and not isinstance(item, pygame.sprite.AbstractGroup):
            yield item
        elif isinstance(item, Iterable) and not isinstance(item, str):
            yield from _flattened(item)
        else:
            raise TypeError(f"each of sprites must be a Sprite or an iterable of them, not {reprlib.repr(item)}")
