"""A user's type checker sees exact types, without Cython or the stubs under typings/."""

import inspect
import re
import shutil
from pathlib import Path

import pytest

import abut

SETTINGS = """
[mypy]
follow_imports = silent
[mypy-cython.*]
follow_imports = skip
ignore_missing_imports = true
"""
CLASSES = [kind for name in abut.__all__ if inspect.isclass(kind := getattr(abut, name))]
ANNOTATED = """
def play(world: abut.World, batch: abut.Batch, shape: abut.Shape) -> None:
    body = abut.Collider(shape, origin="midbottom")
    body.shape, shape = shape, body.shape
    state: abut.WorldState = world.save()
    pairs: abut.Pairs = world.pairs()
    contacts: abut.ContactPairs = world.pairs(contacts=True)
    sweeps: abut.Sweeps = world.sweep_many(batch, [])
    moves: abut.Moves = world.move_many(batch, [])
"""
PROTOCOLS = {"__init__", "__iter__", "__getitem__"}
# What takes any object or array by design.
LOOSE = {"Collider.data", "Collider.__init__", "Mask.__init__", "Mask.from_image", "Batch.place", "World.raycast_many"}
LOOSE |= {"Batch.rows", "World.sweep_many", "World.move_many", "World.separate", "World.blocked_many"}
LOOSE |= {"Pairs.index", "Pairs.count", "ContactPairs.index", "ContactPairs.count"}


def members(kind):
    ours = [base for base in kind.__mro__ if base.__module__.startswith("abut")]
    names = {name for base in ours for name in vars(base)}
    return sorted(name for name in names if not name.startswith("_") or name in PROTOCOLS)


@pytest.fixture(scope="module")
def revealed(tmp_path_factory):
    """The type of each public member of each class, by name."""
    mypy = pytest.importorskip("mypy.api")
    folder = tmp_path_factory.mktemp("user")
    shutil.copytree(Path(abut.__file__).parent, folder / "abut", ignore=shutil.ignore_patterns("*.so", "*.pyc"))
    names = [(kind.__name__, member) for kind in CLASSES for member in members(kind)]
    asked = [f"abut.{kind}" if member == "__init__" else f"cast(abut.{kind}, 0).{member}" for kind, member in names]
    lines = ["from typing import cast", *(f"reveal_type({expression})" for expression in asked)]
    (folder / "game.py").write_text("\n".join(["import abut", ANNOTATED, *lines]))
    (folder / "mypy.ini").write_text(SETTINGS)
    output, _, status = mypy.run([f"--config-file={folder}/mypy.ini", f"--cache-dir={folder}", f"{folder}/game.py"])
    assert status == 0, output
    return dict(zip(map(".".join, names), re.findall(r'Revealed type is "(.*)"', output), strict=True))


def test_no_member_is_of_unknown_type(revealed):
    # NumPy itself leaves the shape of an array open.
    shapeless = {name: re.sub(r"ndarray\[(tuple\[Any, ...\]|Any)", "", kind) for name, kind in revealed.items()}
    assert {name: kind for name, kind in shapeless.items() if "Any" in kind and name not in LOOSE} == {}


def test_results_and_arguments_name_their_classes(revealed):
    plain = {name: re.sub(r"(\w+\.)+", "", kind) for name, kind in revealed.items()}
    assert plain["Collider.overlaps"] == "def (other: Collider) -> bool"
    assert plain["Collider.contact"] == "def (other: Collider) -> Contact | None"
    assert plain["World.events"] == "def () -> list[Event]"
    assert plain["Batch.__init__"] == "def (colliders: Iterable[Collider]) -> Batch"
    assert plain["Move.hits"] == "tuple[Hit, ...]"
