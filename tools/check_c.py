"""Has clang read the generated C and the headers as MSVC would. Usage: python tools/check_c.py FOLDER

It finds what would not compile on Windows, such as a method named like one of MSVC's keywords, and what would differ
there. Cython infers a C `long` from a plain number, and a `long` has 64 bits on Linux but 32 on Windows and in the
browser, so every such local needs an annotation. A conversion that can lose bits needs a cast, or MSVC warns of it.
"""

import os
import re
import shutil
import subprocess
import sys
import sysconfig
from bisect import bisect_right
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory

TOOLS = Path(__file__).resolve().parent
SOURCE = TOOLS.parent / "src"
WINDOWS_HEADERS = Path(os.environ.get("MINGW_INCLUDE", "/usr/share/mingw-w64/include"))

# MSVC takes AVX2 intrinsics with no flag. The last two let MinGW's headers be read, as msvc/prelude.h explains.
MSVC_MODE = ["--target=x86_64-pc-windows-msvc", "-std=c99", "-mavx2", "-fgnuc-version=10", "-D__declspec=__declspec"]
REFUSED = ["gnu", "vla", "pointer-arith", "zero-length-array", "c11-extensions", "implicit-function-declaration"]
WARNINGS = ["-Wconversion", "-Wno-sign-conversion", *(f"-Werror={name}" for name in REFUSED)]
# clang knows these words even in MSVC's mode.
GCC_WORD = re.compile(
    r"\b(?:__(?:builtin|atomic|sync)_\w+|__(?:attribute|asm|inline|typeof)__|__int128|__thread|restrict)\b"
)

# Cython quotes each line of source before the C that it makes of it, and puts its own helpers last.
ORIGIN = re.compile(r'\s*/\* "([^"]+)":(\d+)')
HELPERS = "/* #### Code section: utility_code_def ### */"
LONG_LOCAL = re.compile(r"  (?:CYTHON_UNUSED )?(?:unsigned )?long __pyx_v_(\w+);")
DIAGNOSTIC = re.compile(r"^(.+?):(\d+):\d+: (?:fatal )?(error|warning): (.*)", re.MULTILINE)
NARROWING = re.compile(r"\[-W(?:(?:implicit-[a-z-]+|float|constant|literal)-conversion|shorten-64-to-32)\]")


def is_installed() -> bool:
    return shutil.which("clang") is not None and WINDOWS_HEADERS.is_dir()


def set_up_clang(scratch: Path) -> list[str]:
    """Gives the command that checks a file. All that comes before the file is compiled here, once."""
    python_headers = shutil.copytree(sysconfig.get_path("include"), scratch / "python")
    shutil.copy(TOOLS / "msvc" / "pyconfig.h", python_headers)
    includes = ["-nostdlibinc", f"-isystem{WINDOWS_HEADERS}", f"-isystem{python_headers}", f"-I{SOURCE}"]
    clang, prelude = ["clang", *MSVC_MODE, *includes], str(scratch / "prelude.pch")
    subprocess.run([*clang, "-w", "-x", "c-header", TOOLS / "msvc" / "prelude.h", "-o", prelude], check=True)
    return [*clang, "-include-pch", prelude, "-fsyntax-only", *WARNINGS]


def complaints(clang: list[str], file: Path) -> Iterator[tuple[Path, int, bool, str]]:
    """The file, the line, whether it is an error, and the message, of each error and each narrowing conversion."""
    result = subprocess.run([*clang, file], capture_output=True, text=True)
    found = DIAGNOSTIC.findall(result.stderr)
    if result.returncode and not any(severity == "error" for _, _, severity, _ in found):
        raise SystemExit(result.stderr)
    for place, line, severity, message in found:
        if severity == "error" or NARROWING.search(message):
            message = message.replace("attempt to use a poisoned identifier", "MSVC reserves or lacks a word here")
            yield Path(place), int(line), severity == "error", message


def header_faults(clang: list[str], headers: list[Path], scratch: Path) -> set[str]:
    """A header with no guard is a template, which another includes."""
    texts = {header: header.read_text(encoding="utf-8") for header in headers}
    words = sorted({word for text in texts.values() for word in GCC_WORD.findall(text)})
    lines = [f"#pragma GCC poison {word}" for word in words]
    lines += [f'#include "{header}"' for header, text in texts.items() if "\n#ifndef " in f"\n{text}"]
    together = scratch / "headers.c"
    together.write_text("\n".join([*lines, ""]), encoding="utf-8")
    return {f"{place}:{line}: {message}" for place, line, _, message in complaints(clang, together)}


def module_faults(clang: list[str], generated: Path) -> set[str]:
    """Each is given at its line of Python. Cython's own code may convert as it likes, but it too must compile."""
    text = generated.read_text(encoding="utf-8")
    lines, own_lines = text.splitlines(), text.partition(HELPERS)[0].splitlines()
    origins = [(number, found) for number, line in enumerate(own_lines, 1) if (found := ORIGIN.match(line))]

    def origin_of(number: int) -> str | None:
        earlier = bisect_right(origins, number, key=lambda origin: origin[0])
        if earlier and number <= len(own_lines) and (origin := origins[earlier - 1][1])[1].startswith("abut/"):
            return f"{origin[1]}:{origin[2]}"
        return None

    faults = {
        f"{origin}: `{found[1]}` is inferred to be a C long"
        for number, line in enumerate(own_lines, 1)
        if (found := LONG_LOCAL.match(line)) and (origin := origin_of(number))
    }
    for place, number, is_error, message in complaints(clang, generated):
        if place != generated:
            faults.add(f"{place}:{number}: {message}")
        elif is_error:
            faults.add(f"{origin_of(number) or f'{place}:{number}'}: {message}, in `{lines[number - 1].strip()[:200]}`")
        elif origin := origin_of(number):
            faults.add(f"{origin}: {message}")
    return faults


def main() -> None:
    if not is_installed():
        sys.exit("This needs clang, and MinGW's headers: apt install clang mingw-w64-common, or set MINGW_INCLUDE")
    folder = Path(sys.argv[1])
    # The folder also keeps the C of modules that have since been removed.
    files = [path for path in folder.glob("build/**/*.c") if path.relative_to(folder).with_suffix(".py").exists()]
    if not files:
        sys.exit(f"{folder} holds no generated C: build first")
    with TemporaryDirectory() as scratch, ThreadPoolExecutor(os.cpu_count()) as pool:
        clang = set_up_clang(Path(scratch))
        faults = header_faults(clang, sorted(SOURCE.rglob("*.h")), Path(scratch))
        faults = faults.union(*pool.map(lambda file: module_faults(clang, file), files))
    sys.exit("\n".join(sorted(faults)) or None)


if __name__ == "__main__":
    main()
