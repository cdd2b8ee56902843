"""Finds what would make the generated C differ between platforms. Usage: python tools/check_c.py FOLDER

Cython infers a C `long` from a plain number, and a `long` has 64 bits on Linux but 32 on Windows and in the browser,
so every such local needs an annotation. A conversion that can lose bits needs a cast, or MSVC warns of it.
"""

import re
import subprocess
import sys
import sysconfig
from bisect import bisect_right
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

SOURCE = Path(__file__).resolve().parent.parent / "src"
WARNINGS = ["-Wconversion", "-Wno-sign-conversion"]
# Cython quotes each line of source before the C that it makes of it, and puts its own helpers last.
ORIGIN = re.compile(r'\s*/\* "([^"]+)":(\d+)')
HELPERS = "/* #### Code section: utility_code_def ### */"
LONG_LOCAL = re.compile(r"  (?:CYTHON_UNUSED )?(?:unsigned )?long __pyx_v_(\w+);")
NARROWING = re.compile(r"^(\S+):(\d+):\d+: warning: (.*) \[-W(?:float-)?conversion\]", re.MULTILINE)


def faults(generated: Path, compiler_output: str) -> Iterator[str]:
    """Each as `source:line: what is wrong`."""
    lines = generated.read_text(encoding="utf-8").partition(HELPERS)[0].splitlines()
    origins = [(number, found) for number, line in enumerate(lines, 1) if (found := ORIGIN.match(line))]
    problems = [
        (number, f"`{found[1]}` is inferred to be a C long")
        for number, line in enumerate(lines, 1)
        if (found := LONG_LOCAL.match(line))
    ]
    for file, number, message in NARROWING.findall(compiler_output):
        if file.endswith(".h") and "abut/" in file:
            yield f"{file[file.rindex('abut/') :]}:{number}: {message}"
        elif Path(file).name == generated.name and int(number) <= len(lines):
            problems.append((int(number), message))
    for number, message in problems:
        earlier = bisect_right(origins, number, key=lambda origin: origin[0])
        if earlier and (origin := origins[earlier - 1][1])[1].startswith("abut/"):
            yield f"{origin[1]}:{origin[2]}: {message}"


def checked(generated: Path) -> list[str]:
    includes = [f"-I{SOURCE}", f"-I{sysconfig.get_paths()['include']}"]
    command = ["gcc", "-fsyntax-only", *WARNINGS, *includes, generated]
    return list(faults(generated, subprocess.run(command, capture_output=True, text=True, check=True).stderr))


def main() -> None:
    folder = Path(sys.argv[1])
    files = [path for path in folder.rglob("*.c") if path.relative_to(folder).with_suffix(".py").exists()]
    if not files:
        sys.exit(f"{folder} holds no generated C: build first")
    with ThreadPoolExecutor() as pool:
        found = sorted({fault for listed in pool.map(checked, files) for fault in listed})
    sys.exit("\n".join(found) or None)


if __name__ == "__main__":
    main()
