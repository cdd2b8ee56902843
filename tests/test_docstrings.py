"""Each public call's docstring lists its arguments and gives its errors, and its examples run."""

import doctest
import inspect
import re
from importlib import import_module
from pathlib import Path

import pytest

import abut
from support.public import CALLS, PASSED_ON_TO_PYGAME, public_things

FILES = Path(__file__).parent.parent / "docs" / "files"
PYGAMES_OWN = PASSED_ON_TO_PYGAME - {"pygame.Group.update"}  # Only pygame calls these.
NEVER_RAISE = {"Pairs.count", "ContactPairs.count"}
DOCSTRINGS = {name: inspect.getdoc(thing) or "" for name, thing in (*public_things(), *CALLS.items())}


def listed_arguments(docstring):
    """A line under "Args:" begins with one name or several. One that is indented further goes on from the last."""
    section = docstring.partition("\nArgs:\n")[2].partition("\n\n")[0]
    return [name for names in re.findall(r"^    (\w[\w, ]*): \S", section, re.MULTILINE) for name in names.split(", ")]


@pytest.mark.parametrize("name", [name for name in CALLS if name not in PYGAMES_OWN])
def test_a_docstring_lists_just_the_arguments_of_its_call_and_gives_its_errors(name):
    arguments = [argument for argument in inspect.signature(CALLS[name]).parameters if argument != "self"]
    assert DOCSTRINGS[name]
    assert sorted(listed_arguments(DOCSTRINGS[name])) == sorted(arguments)
    if arguments and name not in NEVER_RAISE:
        assert re.search(r"[Rr]aises .*\wError", DOCSTRINGS[name])


def names_for_example(name):
    """Those of abut, those of the call's own module, and its engine."""
    prefix = name.partition(".")[0]
    if prefix in ("pygame", "arcade"):
        return {**vars(abut), **vars(import_module(f"abut.adapters.{prefix}")), prefix: import_module(prefix)}
    return {**vars(abut), **(vars(import_module("abut.assets")) if prefix == "assets" else {})}


@pytest.mark.parametrize("name", [name for name in DOCSTRINGS if ">>>" in DOCSTRINGS[name]])
def test_an_example_gives_what_it_shows(name, monkeypatch):
    if name == "Mask.from_image":
        pytest.importorskip("PIL")
    monkeypatch.chdir(FILES)
    example = doctest.DocTestParser().get_doctest(DOCSTRINGS[name], names_for_example(name), name, None, 0)
    report = []
    results = doctest.DocTestRunner(verbose=False).run(example, out=report.append)
    assert results.attempted and not results.failed, "".join(report)
