"""Imports go one way, and `import abut` stays light."""

import ast
import graphlib
import re
import subprocess
import sys
from pathlib import Path

import pytest

PACKAGE = Path(__file__).parent.parent / "src" / "abut"
# Each may import from its own layer and those before it.
LAYERS = [
    {"_kernel"},
    {"_base", "_stored"},
    {"_shapes"},
    {"_objects", "_hints"},
    {"__init__"},
    {"assets"},
    {"adapters"},
    {"_demo"},
    {"_cli", "__main__", "_pyinstaller"},
]
PROGRAMS = {"_demo", "_cli"}
CORE = set().union(*LAYERS[:4])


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


def modules_used(path):
    """Each as its path within the package, split at the dots."""
    text = path.read_text(encoding="utf-8")
    names = re.findall(r"^from (\S+) cimport", text, re.M) if path.suffix == ".pxd" else imported_by(ast.parse(text))
    names = [name.removeprefix("cython.cimports.").split(".") for name in names]
    return [name[1:] or ["__init__"] for name in names if name[0] == "abut"]


def declared_imports(folder):
    """What a folder's docstring says that it imports, or None. A kernel folder names its siblings."""
    opening = folder / "__init__.py"
    found = re.search(r"^Imports: (.*)\.$", opening.read_text(encoding="utf-8"), re.M) if opening.exists() else None
    return found and set(found[1].split(", ")) - {"nothing"}


def is_allowed(place, module, declared):
    own = Path(place[0]).stem
    if layer_of(module[0]) > layer_of(own) or (own in PROGRAMS and module[0] in CORE):
        return False
    folder = list(place[:-1])
    return declared is None or module[: len(folder)] == folder or module[own == "_kernel"] in declared


def faults(package):
    for path in sorted([*package.rglob("*.py"), *package.rglob("*.pxd")]):
        place, declared = path.relative_to(package), declared_imports(path.parent)
        for module in modules_used(path):
            if not is_allowed(place.parts, module, declared):
                yield f"{place.as_posix()} imports {'.'.join(module)}"


def test_imports_go_one_way():
    assert list(faults(PACKAGE)) == []


def test_each_folder_of_the_core_says_what_it_imports():
    folders = {path.parent for part in CORE for path in (PACKAGE / part).rglob("*.py")} - {PACKAGE / "_kernel"}
    assert [folder for folder in folders if declared_imports(folder) is None] == []


def test_the_kernels_folders_have_no_cycle():
    graph = {path.parent.name: declared_imports(path.parent) for path in PACKAGE.glob("_kernel/*/__init__.py")}
    assert set(graphlib.TopologicalSorter(graph).static_order()) == set(graph)


@pytest.mark.parametrize(
    ("name", "line", "module"),
    [
        ("_kernel/a.py", "from cython.cimports.abut._objects.world import World", "_objects.world"),
        ("_kernel/a.pxd", "from abut._objects.world cimport World", "_objects.world"),
        ("_kernel/convex/a.pxd", "from abut._kernel.cast.cast_hit cimport CastHit", "_kernel.cast.cast_hit"),
        ("_shapes/a.py", "def late():\n    import abut._objects.world", "_objects.world"),
        ("_demo/a.py", "from abut._objects.world import World", "_objects.world"),
    ],
)
def test_an_import_against_the_layers_is_found(tmp_path, name, line, module):
    (tmp_path / "_kernel" / "convex").mkdir(parents=True)
    (tmp_path / "_kernel" / "convex" / "__init__.py").write_text('"""A job.\n\nImports: base, shape.\n"""')
    (tmp_path / name).parent.mkdir(exist_ok=True)
    (tmp_path / name).write_text(line)
    assert list(faults(tmp_path)) == [f"{name} imports {module}"]


def test_importing_abut_loads_no_array_image_or_game_library():
    program = "import sys, abut; print(*{'numpy', 'PIL', 'shapely', 'pygame', 'pyglet', 'cython'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", program], text=True).split() == []
