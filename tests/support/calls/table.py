"""All the rows, but for those that need a library which this platform lacks."""

from importlib import import_module
from importlib.util import find_spec
from pathlib import Path

_LIBRARIES = {"assets": "PIL", "pygame_adapter": "pygame", "arcade_adapter": "arcade"}
_WITH_ROWS = sorted({path.stem for path in Path(__file__).parent.glob("*.py")} - {"__init__", "scene", "table"})
MODULES = [name for name in _WITH_ROWS if name not in _LIBRARIES or find_spec(_LIBRARIES[name])]
SCENES = [kind for name in MODULES for kind in import_module(f"support.calls.{name}").SCENES]

# By label: the class of the row's scene, and the names of its arguments.
ROWS = {label: (kind, list(arguments)) for kind in SCENES for label, (_, arguments) in kind().calls().items()}
ARGUMENTS = [(label, name) for label, (_, names) in ROWS.items() for name in names]


def labels_of(kind):
    return [label for label in ROWS if ROWS[label][0] is kind]


def set_up(label):
    return ROWS[label][0].set_up(label)
