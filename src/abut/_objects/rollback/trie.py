# cython: annotation_typing=False
"""A persistent radix trie from whole numbers to leaves, with a hash at each node, as in a Merkle tree.

A change copies the path to its leaf and shares the rest. So a version costs what changed, and two versions are
compared by skipping the nodes that they share. A run of changes has an edition, and may write in place to the
nodes that it made itself. After that a node never changes. An empty trie, like a missing child, is None.
"""

from __future__ import annotations

import cython
from cython import cast, declare
from cython.cimports.abut._objects.rollback.trie import BRANCH_BITS, BRANCH_WIDTH
from cython.cimports.libc.stdint import int64_t, uint64_t

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class Node:
    level: int  # 0 in a leaf
    measured: bool
    known_digest: int
    edition: int

    def measure(self) -> int:
        """A leaf's hash takes in its key, since its place in the trie does not count."""
        return 0


class Branch(Node):
    children: list[Any]

    def measure(self) -> int:
        """A sum, which does not depend on how tall the trie has grown."""
        total = declare(uint64_t, 0)
        for child in self.children:
            total += digest_under(child)
        return total


editions = declare(int64_t, 0)


def new_edition() -> int:
    global editions
    editions += 1
    return editions


def level_of(node: Node | None) -> int:
    return 0 if node is None else node.level


def digest_under(node: Node | None) -> int:
    """Worked out when first asked for, so that a game that asks for no checksums pays for none."""
    if node is None:
        return 0
    if not node.measured:
        node.known_digest, node.measured = node.measure(), True
    return node.known_digest


def find_leaf(root: Any, key: int) -> Any:
    if root is None or key >> (BRANCH_BITS * root.level):
        return None
    while root is not None and root.level > 0:
        root = cast(Node, cast(Branch, root).children[child_index(key, root.level)])
    return root


def with_leaf(root: Any, key: int, leaf: Node | None, edition: int) -> Any:
    """The root of a version that has this leaf, or none, at a key below 2^60."""
    level = declare(cython.int, level_of(root))
    while key >> (BRANCH_BITS * level):
        level += 1
        if root is not None:
            taller = editable_branch(None, level, edition)
            taller.children[0] = root
            root = taller
    return with_leaf_under(root, level, key, leaf, edition)


def with_leaf_under(node: Node | None, level: int, key: int, leaf: Node | None, edition: int) -> Node | None:
    if level == 0:
        return leaf
    branch, index = editable_branch(node, level, edition), child_index(key, level)
    branch.children[index] = with_leaf_under(branch.children[index], level - 1, key, leaf, edition)
    if leaf is not None:
        return branch
    for child in branch.children:
        if child is not None:
            return branch
    return None


def editable_branch(node: Node | None, level: int, edition: int) -> Branch:
    if node is not None and node.edition == edition:
        return cast(Branch, node)
    branch = cast(Branch, Branch.__new__(Branch))
    branch.level, branch.edition = level, edition
    branch.children = [None] * BRANCH_WIDTH if node is None else cast(Branch, node).children[:]
    return branch


def child_index(key: int, level: int) -> int:
    return cast(cython.int, (key >> (BRANCH_BITS * (level - 1))) & (BRANCH_WIDTH - 1))


def list_differences(old: Node | None, new: Node | None, differences: list[Any]) -> None:
    """Appends (old leaf, new leaf), either of which may be None, for each key whose leaf they do not share."""
    if old is new:
        return
    level = max(level_of(old), level_of(new))
    if level == 0:
        differences.append((old, new))
        return
    index = declare(cython.int)
    for index in range(BRANCH_WIDTH):
        list_differences(child_at(old, level, index), child_at(new, level, index), differences)


def child_at(node: Node | None, level: int, index: int) -> Node | None:
    """A node below `level` is the root of a shorter trie, and stands for a branch with it as the first child."""
    if node is None or node.level < level:
        return node if index == 0 else None
    return cast(Node, cast(Branch, node).children[index])
