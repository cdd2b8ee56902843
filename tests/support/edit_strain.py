"""Fails each allocation of each edit of a mask in turn, in a process of its own."""

import itertools

from abut import Box, Collider, Mask
from support.starving import settle, starved

SIDE = 700  # Python keeps the small numbers ready, so only a large change needs memory to be reported
BRUSH = Collider(Box(300, 300), (300, 300))
PATCH = Mask.blank(300, 300)
EDITS = {
    "erase": (True, lambda ground: ground.erase(BRUSH)),
    "fill": (False, lambda ground: ground.fill(BRUSH)),
    "paste": (True, lambda ground: ground.shape.paste(PATCH, (300, 300))),
}


def count_failures(solid, edit):
    edit(Collider(Mask.blank(1, 1)))  # it imports what it needs
    settle()
    failures = survived = 0
    for nth in itertools.count():
        ground = Collider(Mask.blank(SIDE, SIDE, solid=solid))
        before = ground.shape.count
        try:
            changed = starved(nth, edit, {"ground": ground})
        except MemoryError:
            failures, survived = failures + 1, 0
            assert ground.shape.count == before
        else:
            survived += 1
            assert changed == (300, 300, 300, 300)
        if survived > 5:
            return failures


if __name__ == "__main__":
    print(sum(count_failures(solid, edit) for solid, edit in EDITS.values()))
