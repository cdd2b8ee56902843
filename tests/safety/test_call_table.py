"""The table of calls, on which the other safety tests run, leaves out nothing that is public."""

import inspect

import pytest

from support.calls.moving import Yard
from support.calls.scene import attribute_names
from support.calls.table import ROWS
from support.public import CALLS, PASSED_ON_TO_PYGAME, public_things


@pytest.mark.parametrize("name", CALLS)
def test_every_public_call_has_a_row_and_each_of_its_arguments_is_in_one(name):
    if name == "Mask.from_image":
        pytest.importorskip("PIL")  # Its rows are among those of the assets.
    rows = [arguments for label, (_, arguments) in ROWS.items() if label.replace(",", " ").split()[0] == name]
    assert rows
    if name not in PASSED_ON_TO_PYGAME:
        parameters = inspect.signature(CALLS[name]).parameters.values()
        named = {each.name for each in parameters if each.kind is not each.VAR_KEYWORD} - {"self"}
        assert named <= set().union(*rows)


def test_the_attributes_of_every_public_class_are_read():
    classes = [name for name, thing in public_things() if isinstance(thing, type) and attribute_names(thing)]
    assert "Character" in classes
    assert [name for name in classes if f"{name} attributes" not in ROWS] == []


def test_every_attribute_that_can_be_assigned_has_a_row():
    scene, assigned = Yard(), set()
    for thing in scene.cart, scene.porter, scene.world, scene.batch, scene.mask, scene.cart.shape:
        for name in attribute_names(type(thing)):
            try:
                setattr(thing, name, getattr(thing, name))
            except AttributeError:
                continue
            assigned.add(f"{type(thing).__name__}.{name}=")
    assert assigned == {label for label in ROWS if label.endswith("=")}


def test_the_options_of_the_moving_rows_take_effect():
    scene, call, arguments = Yard.set_up("World.move")
    move = call(**arguments)
    assert (len(move.pushed), len(move.crossed), move.position[1]) == (2, 1, pytest.approx(-4.25))
    scene, call, arguments = Yard.set_up("Character.move")
    move = call(**arguments)
    assert (len(move.pushed), len(move.crossed), scene.rider.collider.x) == (2, 1, pytest.approx(117))
