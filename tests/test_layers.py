"""Imports go one way, and `import abut` stays light."""

import ast
import re
import subprocess
import sys
from pathlib import Path

import pytest

PACKAGE = Path(__file__).parent.parent / "src" / "abut"
# Each may import from its own layer and those before it.
LAYERS = [
    {"_kernel"},
    {"_python", "_errors", "_arguments", "_stored", "_kinds"},
    {"_shapes"},
    {"_results", "_posed", "_collider"},
    {"_pairs", "_roster", "_selecting", "_moving", "_world"},
    {"_batch", "_character", "_hints"},
    {"__init__"},
    {"assets"},
    {"adapters"},
    {"_demo"},
    {"_cli", "__main__"},
]
PROGRAMS = {"_demo", "_cli"}
CORE = set().union(*LAYERS[:6])


def layer_of(part):
    return next(number for number, layer in enumerate(LAYERS) if part in layer)


def imported_by(node):
    """The modules imported under a node, except for the type checker alone."""
    if isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING":
        return []
    if isinstance(node, ast.ImportFrom):
        assert node.level == 0, "imports are absolute"
        return [node.module]
    if isinstance(node, ast.Import):
        return [alias.name for alias in node.names]
    return [name for child in ast.iter_child_nodes(node) for name in imported_by(child)]


def parts_used(path):
    text = path.read_text(encoding="utf-8")
    names = re.findall(r"^from (\S+) cimport", text, re.M) if path.suffix == ".pxd" else imported_by(ast.parse(text))
    names = [name.removeprefix("cython.cimports.").split(".") for name in names]
    return {[*name, "__init__"][1] for name in names if name[0] == "abut"}


def faults(package):
    for path in sorted([*package.rglob("*.py"), *package.rglob("*.pxd")]):
        own = Path(path.relative_to(package).parts[0]).stem
        for part in parts_used(path):
            if layer_of(part) > layer_of(own) or (own in PROGRAMS and part in CORE):
                yield f"{path.relative_to(package).as_posix()} imports {part}"


def test_imports_go_one_way():
    assert list(faults(PACKAGE)) == []


@pytest.mark.parametrize(
    ("name", "line"),
    [
        ("_kernel/a.py", "from cython.cimports.abut._world import World"),
        ("_kernel/a.pxd", "from abut._world cimport World"),
        ("_shapes/a.py", "def late():\n    import abut._world"),
        ("_demo/a.py", "from abut._world import World"),
    ],
)
def test_an_import_against_the_layers_is_found(tmp_path, name, line):
    (tmp_path / name).parent.mkdir()
    (tmp_path / name).write_text(line)
    assert list(faults(tmp_path)) == [f"{name} imports _world"]


def test_importing_abut_loads_no_array_image_or_game_library():
    program = "import sys, abut; print(*{'numpy', 'PIL', 'shapely', 'pygame', 'pyglet', 'cython'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", program], text=True).split() == []
