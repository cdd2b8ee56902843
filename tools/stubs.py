"""Writes the stubs under typings/ through which mypy sees the .pxd files and the kernel."""

import re
import shutil
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
SOURCE = ROOT / "src"
KERNEL = SOURCE / "abut" / "_kernel"
STUBS = ROOT / "typings" / "cython" / "cimports"

PLAIN = {"void": "None", "double": "float", "float": "float", "bint": "bool", "Py_buffer": "Any"}
WHOLE = re.compile(r"u?int\d*(_t)?|unsigned|Py_ssize_t")
DECLARATION = r"(?:const )?(\w+)(\**)(\[[^]]*\])? (\w+)(\[[^]]*\])?"
FUNCTION = re.compile(r"(?:cdef (?:inline )?)?(\w+)(\**) (\w+)\((.*?)\)")
CALLBACK = re.compile(r"ctypedef (\w+)(\**) \(\*(\w+)\)\((.*?)\)")


def python_type(name: str, depth: int) -> str:
    """A struct and a pointer to it are one type, as they are one syntax in Cython."""
    if name == "void" and depth:
        return "Any"
    plain = "int" if WHOLE.fullmatch(name) else PLAIN.get(name)
    inner = plain or name
    for _ in range(depth if plain else depth - 1):
        inner = f"Array[{inner}]"
    return inner


def typed(declaration: str) -> tuple[str, str]:
    found = re.match(DECLARATION, declaration.strip())
    assert found, declaration
    kind, stars, before, name, after = found.groups()
    return name, python_type(kind, len(stars) + bool(before or after))


def parameters(text: str) -> list[tuple[str, str]]:
    return [typed(part) for part in text.split(",") if part.strip()]


def blocks(lines: list[str]) -> Iterator[tuple[str, list[str]]]:
    """Each line at the outer level, with the lines indented under it."""
    starts = [number for number, line in enumerate(lines) if not line.startswith(" ")]
    for start, stop in pairwise([*starts, len(lines)]):
        yield lines[start], [line[4:] for line in lines[start + 1 : stop]]


def stub_lines(lines: list[str], module: str, external: bool = False) -> Iterator[str]:
    for head, body in blocks(lines):
        if found := re.match(r"from (\S+) cimport", head):
            names = re.findall(r"\b[A-Z][a-z]\w*", " ".join([head.partition("cimport")[2], *body]))
            yield from [f"from cython.cimports.{found[1]} import {', '.join(names)}"] if names else []
        elif head.startswith("cdef extern"):
            yield from stub_lines(body, module, external=True)
        elif found := re.match(r"c(?:type)?def struct (\w+)", head):
            yield f"@dataclass\nclass {found[1]}(Struct):"
            yield from ("    {}: {}".format(*typed(field)) for field in body)
        elif head.endswith("enum:"):
            yield from (f"{line.split()[0]}: int" for line in body)
        elif found := CALLBACK.match(head):
            kinds = ", ".join(kind for _, kind in parameters(found[4]))
            yield f"{found[3]}: TypeAlias = Callable[[{kinds}], {python_type(found[1], len(found[2]))}]"
        elif found := re.match(r"ctypedef (\w+)(\**) (\w+)$", head):
            yield f"{found[3]}: TypeAlias = {python_type(found[1], len(found[2]))}"
        elif (found := FUNCTION.match(head)) and (external or " inline " in head):
            arguments = ", ".join(f"{name}: {kind}" for name, kind in parameters(found[4]))
            yield f"def {found[3]}({arguments}) -> {python_type(found[1], len(found[2]))}: ..."
        elif head.startswith("const "):
            yield "{}: {}".format(*typed(head))
        elif found := re.match(r"cdef \w+\** (\w+)", head):  # defined in the module's own .py
            yield f"from {module} import {found[1]} as {found[1]}"


def text_of(path: Path) -> str:
    return path.read_text(encoding="utf-8") if path.exists() else ""


def stub_for(module: Path) -> str:
    """What a module's .pxd declares and, in the kernel, every function of its .py."""
    name = ".".join(module.relative_to(SOURCE).parts)
    text = re.sub(r'(?s)""".*?"""|#[^\n]*', "", text_of(module.with_suffix(".pxd")))
    text = re.sub(r"\(\n([^()]*)\n\)", lambda found: f"({' '.join(found[1].split())})", text)
    lines = [line.rstrip() for line in text.splitlines() if line.strip()]
    functions = re.findall(r"^def (\w+)", text_of(module.with_suffix(".py")), re.M) if KERNEL in module.parents else []
    body = "\n".join([*stub_lines(lines, name), *(f"from {name} import {each} as {each}" for each in functions)])
    sources = {"collections.abc": ["Callable"], "dataclasses": ["dataclass"], "typing": ["Any", "TypeAlias"]}
    sources["cython"] = ["Array", "Struct"]
    imports = [f"from {module} import {name}" for module, names in sources.items() for name in names if name in body]
    return "\n".join([f"# Written by tools/stubs.py from {name}.", *imports, body, ""])


def main() -> None:
    modules = {path.with_suffix("") for path in [*SOURCE.rglob("*.pxd"), *KERNEL.rglob("*.py")]}
    wanted = {STUBS / path.relative_to(SOURCE).with_suffix(".pyi"): stub_for(path) for path in modules}
    wanted |= {STUBS / path.relative_to(SOURCE).with_suffix(".pyi"): "" for path in SOURCE.rglob("__init__.py")}
    shutil.rmtree(STUBS / "abut", ignore_errors=True)
    for path, text in wanted.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")


if __name__ == "__main__":
    main()
