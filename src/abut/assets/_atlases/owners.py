"""Deals the tags and slices of an Aseprite export out to its sprites, which the file does not mark."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeVar

from abut.assets._node import Node

_Item = TypeVar("_Item")


class Tag(NamedTuple):
    node: Node
    name: str
    first: int
    last: int


def read_tag(node: Node) -> Tag:
    tag = Tag(node, node.text("name"), node.integer("from"), node.integer("to"))
    if tag.first > tag.last:
        raise node.error(f"it runs backwards, from frame {tag.first} to {tag.last}")
    return tag


def is_listed_before(before: Tag, after: Tag) -> bool:
    """Whether one sprite would list them in this order: by their first frame, and the longer first."""
    return (before.first, -before.last) < (after.first, -after.last)


def tag_owners(
    tags: list[Tag], count: int, fits: Callable[[Tag, int], bool], lengths: Sequence[int] = ()
) -> list[list[Tag]] | None:
    """The tags of each of `count` sprites, or `None` unless there is just one way to deal them.

    The next sprite has begun where a tag starts before the one above it, or with it and is no shorter. A shorter one
    may instead be nested. That is ruled out if the sprite would have a name twice, or if the `lengths` all differ and
    each sprite's tags end with it. Two tags with one range are one sprite's only if nothing else can be.
    """

    def starts_later(before: Tag, after: Tag) -> bool:
        return before.first < after.first

    def is_in_order(before: Tag, after: Tag) -> bool:
        return (before.first, -before.last) <= (after.first, -after.last)

    if deals := _extreme_deals(tags, count, fits, starts_later, id):
        ends = [max((tag.last + 1 for tag in hand), default=0) for hand in deals[0]]
        if ends != list(lengths) or len(set(ends)) < count:
            deals += _extreme_deals(tags, count, fits, is_listed_before, lambda tag: tag.name)
    else:
        deals = _extreme_deals(tags, count, fits, is_in_order, id)
    return deals[0] if deals and all(deal == deals[0] for deal in deals) else None


def slice_owners(slices: list[Node], count: int, fits: Callable[[Node, int], bool]) -> list[list[Node]] | None:
    """Likewise for slices, where a name that comes again begins the next sprite."""
    deals = _extreme_deals(slices, count, fits, lambda before, after: True, lambda piece: piece.text("name"))
    return deals[0] if deals and deals[0] == deals[1] else None


def _extreme_deals(
    items: list[_Item],
    count: int,
    fits: Callable[[_Item, int], bool],
    follows: Callable[[_Item, _Item], bool],
    key: Callable[[_Item], object],
) -> list[list[list[_Item]]]:
    """The deals that give each item to the earliest sprite that can have it, and to the latest. Empty if there is none.

    Every other deal lies between the two, so there is no other if they agree. Within a sprite each item `follows` the
    one before it, and no two have one `key`. Each pass moves through the items and the sprites once.
    """
    if count == 1:
        return [[items], [items]]
    deals = []
    for direction in (1, -1):
        hands: list[list[_Item]] = [[] for _ in range(count)]
        sprite, keys = 0 if direction == 1 else count - 1, set[object]()
        for item in items[::direction]:
            hand = hands[sprite]
            if key(item) in keys or (hand and not follows(*(hand[-1], item)[::direction])):
                sprite, keys = sprite + direction, set()
            while 0 <= sprite < count and not fits(item, sprite):
                sprite, keys = sprite + direction, set()
            if not 0 <= sprite < count:
                return []
            hands[sprite].append(item)
            keys.add(key(item))
        deals.append([hand[::direction] for hand in hands])
    return deals
