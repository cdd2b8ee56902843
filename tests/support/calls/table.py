"""All the rows, but for those that need a library which this platform lacks."""

from importlib import import_module
from importlib.util import find_spec

_LIBRARIES = {"assets": "PIL", "pygame_adapter": "pygame", "arcade_adapter": "arcade"}
MODULES = ["core", "moving", "large", *(name for name, library in _LIBRARIES.items() if find_spec(library))]
SCENES = [kind for name in MODULES for kind in import_module(f"support.calls.{name}").SCENES]

# By label: the class of the row's scene, and the names of its arguments.
ROWS = {label: (kind, list(arguments)) for kind in SCENES for label, (_, arguments) in kind().calls().items()}
ARGUMENTS = [(label, name) for label, (_, names) in ROWS.items() for name in names]


def labels_of(kind):
    return [label for label in ROWS if ROWS[label][0] is kind]


def set_up(label):
    return ROWS[label][0].set_up(label)
