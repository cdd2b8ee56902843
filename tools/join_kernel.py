"""Stages the sources for Cython: it joins the kernel's modules into one, and declares their functions.

Cython calls between modules go through pointers, and each module costs time to compile and to import. In one module
the C compiler can inline across them all. The joined module takes the place of each of its parts in `sys.modules`,
so the rest of abut imports them by their own names. Structs and inline functions stay in their own .pxd files, which
keeps the C names of the types that Cython checks on import.
"""

import ast
import re
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path

from signatures import Signature, signature_of

COMMENTS = re.compile(r'(?s)""".*?"""|#[^\n]*')
TYPE = re.compile(r"^(?:cdef struct |ctypedef [\w*]+ (?:\(\*)?)(\w+)", re.MULTILINE)
KERNEL = Path("abut/_kernel")


@dataclass
class Part:
    """One module of the kernel."""

    name: str
    header: str  # its .pxd, if it has one
    code: str = ""  # without its imports
    imports: dict[str, str] = field(default_factory=dict)  # the module that each name comes from
    defines: set[str] = field(default_factory=set)
    functions: list[Signature] = field(default_factory=list)


def read(path: Path) -> str:
    return path.read_text(encoding="utf-8")


def read_part(path: Path, source: Path) -> Part:
    text, header = read(path), path.with_suffix(".pxd")
    part = Part(".".join(path.relative_to(source).with_suffix("").parts), read(header) if header.exists() else "")
    last_import = 0
    for statement in ast.parse(text).body:
        if isinstance(statement, ast.ImportFrom):
            part.imports |= {alias.name: statement.module for alias in statement.names}
            last_import = statement.end_lineno
        elif isinstance(statement, ast.FunctionDef):
            part.defines.add(statement.name)
            part.functions.append(signature_of(statement, part.name))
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
    lines += [
        "used = cython.declare(cython.p_void)",
        *(f"used = cython.cast(cython.p_void, {function.name})" for part in parts for function in part.functions),
    ]
    lines += [f"sys.modules.update(dict.fromkeys({[part.name for part in parts]}, sys.modules[__name__]))", ""]
    return "\n".join(lines)


def cimports(part: Part, functions: list[Signature]) -> set[tuple[str, str]]:
    """The types in the signatures of some functions of a part, each with its module."""
    types = set().union(*(function.types for function in functions))
    if unknown := types - part.imports.keys():
        raise SystemExit(f"{part.name} does not import {', '.join(sorted(unknown))}")
    return {(part.imports[name].removeprefix("cython.cimports."), name) for name in types}


def cimport_lines(types: set[tuple[str, str]], into: str) -> list[str]:
    return [f"from {module} cimport {name}" for module, name in sorted(types) if module != into]


def c_declaration(function: Signature) -> str:
    return function.declaration(f"abut_kernel_{function.name}")


def joined_header(parts: list[Part]) -> str:
    types = set().union(*(cimports(part, part.functions) for part in parts))
    declarations = [f"cdef {c_declaration(function)}" for part in parts for function in part.functions]
    return "\n".join([*cimport_lines(types, ""), *declarations, ""])


def part_headers(part: Part, wanted: set[str]) -> tuple[str, str]:
    """A part's .pxd for the joined module, where inline functions call compiled ones by C name, and for the rest.

    Only the `wanted` functions are declared, so that a change to any other recompiles the kernel alone.
    """
    functions = [function for function in part.functions if function.name in wanted]
    opening = [part.header, *cimport_lines(cimports(part, functions), part.name)]
    inner = [f"cdef extern from *:\n    {c_declaration(function)}" for function in functions]
    outer = [f"cdef {function.declaration()}" for function in functions]
    return "\n".join([*opening, *inner, ""]), "\n".join([*opening, *outer, ""])


def mirror(folder: Path, files: dict[Path, str]) -> None:
    """Makes the folder hold just these files. One that has not changed keeps its date, so it is not compiled again."""
    for path in folder.rglob("*"):
        if path.is_file() and path.relative_to(folder) not in files:
            path.unlink()
    for place, text in files.items():
        path = folder / place
        if not path.exists() or read(path) != text:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text, encoding="utf-8")


def stage(source: Path, joined: Path, staged: Path) -> tuple[Path, list[Path]]:
    """Writes the kernel under `joined` and the other compiled modules under `staged`, and gives the paths of both."""
    packages = {path.relative_to(source): "" for path in source.rglob("__init__.py")}
    headers = {path.relative_to(source): read(path) for path in sorted(source.rglob("*.pxd"))}
    beside = [place.with_suffix(".py") for place in headers if KERNEL not in place.parents]
    modules = {place: read(source / place) for place in beside if (source / place).exists()}
    wanted = set(re.findall(r"\w+", COMMENTS.sub("", "\n".join([*headers.values(), *modules.values()]))))
    parts = [read_part(path, source) for path in sorted((source / KERNEL).rglob("*.py")) if path.stem != "__init__"]
    refuse_clashes(parts)
    inner = packages | {place: text for place, text in headers.items() if KERNEL in place.parents}
    outer = packages | headers | modules
    for part in parts:
        place = Path(*part.name.split(".")).with_suffix(".pxd")
        inner[place], outer[place] = part_headers(part, wanted)
    mirror(joined, inner | {KERNEL / "joined.py": joined_code(parts), KERNEL / "joined.pxd": joined_header(parts)})
    mirror(staged, outer)
    return joined / KERNEL / "joined.py", [staged / place for place in modules]
