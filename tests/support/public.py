"""The classes and calls that are public, by their labels in the table of calls."""

from importlib import import_module

from support.calls.table import MODULES

# By the module of rows that covers it: a public module, and what its labels begin with.
PUBLIC = {
    "core": ("abut", ""),
    "assets": ("abut.assets", "assets."),
    "pygame_adapter": ("abut.adapters.pygame", "pygame."),
    "arcade_adapter": ("abut.adapters.arcade", "arcade."),
}
ONLY_GIVEN = {"Contact", "Event", "Hit", "Move", "Pair", "assets.Frame"}  # A caller reads these, and makes none.
ONLY_GIVEN |= {"Pairs", "ContactPairs", "Sweeps", "Moves", "Rays", "WorldState", "Shape"}
ONLY_GIVEN |= {"assets.Atlas", "assets.TiledData", "assets.LdtkData"}
PLAIN_PYTHON = {"AssetError", "CollisionKind"}
PASSED_ON_TO_PYGAME = {"pygame.Group.add_internal", "pygame.Group.remove_internal", "pygame.Group.update"}


def public_things():
    for module, prefix in (PUBLIC[name] for name in MODULES if name in PUBLIC):
        for name in import_module(module).__all__:
            if callable(thing := getattr(import_module(module), name)) and name not in PLAIN_PYTHON:
                yield prefix + name, thing


def public_calls():
    for name, thing in public_things():
        if name not in ONLY_GIVEN:
            yield name, thing
        own_bases = [base for base in getattr(thing, "__mro__", ()) if base.__module__.startswith("abut")]
        for method in (method for base in own_bases for method in vars(base) if not method.startswith("_")):
            if callable(getattr(thing, method)):
                yield f"{name}.{method}", getattr(thing, method)


CALLS = dict(public_calls())
