"""Joins the kernel's modules into one, for the build.

Cython calls between modules go through pointers, and each module costs time to compile and to import. In one module
the C compiler can inline across them all. The joined module takes the place of each of its parts in `sys.modules`,
so the rest of abut imports them by their own names. Structs and inline functions stay in their own .pxd files, which
keeps the C names of the types that Cython checks on import.
"""

import ast
import re
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

COMMENTS = re.compile(r'(?s)""".*?"""|#[^\n]*')
CIMPORT = re.compile(r"^from (\S+) cimport (\([^)]*\)|.*)", re.MULTILINE)
DECLARATION = re.compile(r"^cdef (?!inline|struct|enum|extern)[^(]*\([^)]*\).*", re.MULTILINE)
TYPE = re.compile(r"^(?:cdef struct |ctypedef [\w*]+ (?:\(\*)?)(\w+)", re.MULTILINE)


@dataclass
class Part:
    """One module of the kernel."""

    name: str
    code: str  # without its imports
    imports: dict[str, str]  # the module that each name comes from
    defines: set[str]
    header: str


def read_part(path: Path, source: Path) -> Part:
    text = path.read_text(encoding="utf-8")
    header = COMMENTS.sub("", path.with_suffix(".pxd").read_text(encoding="utf-8"))
    part = Part(".".join(path.relative_to(source).with_suffix("").parts), "", {}, set(), header)
    last_import = 0
    for statement in ast.parse(text).body:
        if isinstance(statement, ast.ImportFrom):
            part.imports |= {alias.name: statement.module for alias in statement.names}
            last_import = statement.end_lineno
        elif isinstance(statement, ast.FunctionDef):
            part.defines.add(statement.name)
        elif isinstance(statement, ast.Assign):
            part.defines.add(statement.targets[0].id)
    part.code = "\n".join([f"# {path.as_posix()}", *text.splitlines()[last_import:]])
    return part


def refuse_clashes(parts: list[Part]) -> None:
    homes = defaultdict(set)
    for part in parts:
        for name in part.defines | set(TYPE.findall(part.header)):
            homes[name].add(part.name)
        for name, module in part.imports.items():
            homes[name].add(module.removeprefix("cython.cimports."))
    if clashes := [f"{name}: {', '.join(sorted(found))}" for name, found in sorted(homes.items()) if len(found) > 1]:
        raise SystemExit("\n".join(["A name may have only one meaning in the kernel:", *clashes]))


def joined_code(parts: list[Part]) -> str:
    defined = set().union(*(part.defines for part in parts))
    imports = {(module, name) for part in parts for name, module in part.imports.items() if name not in defined}
    lines = ["from __future__ import annotations", "import sys", "import cython"]
    lines += [f"from {module} import {name}" for module, name in sorted(imports) if module != "__future__"]
    lines += [part.code for part in parts]
    # Cython writes a prototype only for a function that is used, and does not count the uses in inline functions.
    functions = [name for part in parts for name in re.findall(r"^def (\w+)", part.code, re.MULTILINE)]
    lines += [
        "used = cython.declare(cython.p_void)",
        *(f"used = cython.cast(cython.p_void, {name})" for name in functions),
    ]
    lines += [f"sys.modules.update(dict.fromkeys({[part.name for part in parts]}, sys.modules[__name__]))", ""]
    return "\n".join(lines)


def joined_header(parts: list[Part]) -> str:
    declarations = [declaration for part in parts for declaration in DECLARATION.findall(part.header)]
    mentioned = set(re.findall(r"([A-Za-z_]\w*)[* ]+\w+ *[(,)\n]", "\n".join(declarations)))
    known = {name: part.name for part in parts for name in TYPE.findall(part.header)}
    for part in parts:
        known |= {name: module for module, names in CIMPORT.findall(part.header) for name in re.findall(r"\w+", names)}
    imports = [f"from {known[name]} cimport {name}" for name in sorted(mentioned & known.keys())]
    return "\n".join([*imports, *map(with_c_name, declarations), ""])


def with_c_name(declaration: str) -> str:
    return re.sub(r"(\w+)\(", r'\1 "abut_kernel_\1"(', declaration, count=1)


def inner_header(path: Path) -> str:
    """A .pxd as the joined module sees it: its inline functions call compiled ones directly, by their C names."""
    text = path.read_text(encoding="utf-8")
    if not path.with_suffix(".py").exists():
        return text
    return DECLARATION.sub(
        lambda found: f"cdef extern from *:\n    {with_c_name(found[0]).removeprefix('cdef ')}", text
    )


def join(source: Path, target: Path) -> Path:
    """Writes the joined module and its headers under `target`, if they have changed, and gives the module's path."""
    kernel = source / "abut" / "_kernel"
    headers = sorted(kernel.rglob("*.pxd"))
    parts = [read_part(path.with_suffix(".py"), source) for path in headers if path.with_suffix(".py").exists()]
    refuse_clashes(parts)
    files = dict.fromkeys([kernel.with_name("__init__.py"), *kernel.rglob("__init__.py")], "")
    files |= {path: inner_header(path) for path in headers}
    files |= {kernel / "joined.py": joined_code(parts), kernel / "joined.pxd": joined_header(parts)}
    for place, text in files.items():
        path = target / place.relative_to(source)
        if not path.exists() or path.read_text(encoding="utf-8") != text:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text, encoding="utf-8")
    return target / "abut" / "_kernel" / "joined.py"
