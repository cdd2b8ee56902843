"""Compile every module that has a .pxd beside it. The kernel's are joined into one first."""

import os
import runpy
import sys
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

SOURCE, JOINED = Path("src"), Path("build/joined")
KERNEL = "abut._kernel.joined"

# No contraction and no fast-math: results must have the same bits on every machine.
MSVC_FLAGS = ["/O2", "/fp:precise"]
GCC_AND_CLANG_FLAGS = ["-O3", "-g0", "-ffp-contract=off", "-fno-math-errno", "-Wno-unused-function"]

DIRECTIVES = {
    "language_level": 3,
    "cdivision": True,
    "infer_types": True,
    "auto_pickle": False,
}

# Two of Cython 3.3's helpers crash when an allocation fails.
APPEND = "int result = PyList_Append(list, x);\n    "
NAMES = "kwnames = PyTuple_New(k_size);\n        if (unlikely(!kwnames)) "
CYTHON_MENDS = {
    # When a comprehension's list cannot grow, the item is freed both here and in the caller.
    f"{APPEND}Py_DECREF(x);": f"{APPEND}if (result == 0) Py_DECREF(x);",
    # When a constructor gets no tuple for the names of its keywords, it frees values that it has not yet taken.
    f"{NAMES}goto cleanup;": f"{NAMES}{{ total_size = a_size; goto cleanup; }}",
}


class Build(build_ext):
    def run(self) -> None:
        super().run()
        if self.extensions:
            self.list_core_for_nuitka()

    def build_extensions(self) -> None:
        """Chooses flags by the compiler, since Windows has MinGW as well as MSVC. ABUT_FLAGS adds to them."""
        flags = MSVC_FLAGS if self.compiler.compiler_type == "msvc" else GCC_AND_CLANG_FLAGS
        for module in self.extensions:
            module.extra_compile_args = flags + os.environ.get("ABUT_FLAGS", "").split()
        super().build_extensions()

    def list_core_for_nuitka(self) -> None:
        """Nuitka cannot see the imports that are made from C, but it follows those in a compiled module's stub."""
        core = [module.name for module in self.extensions if module.name.startswith("abut._") and module.name != KERNEL]
        stub = Path(self.get_ext_fullpath(KERNEL)).with_name("joined.pyi")
        stub.write_text("".join(f"import {name}\n" for name in core), encoding="utf-8")


def extension(module: Path, root: Path) -> Extension:
    return Extension(
        ".".join(module.relative_to(root).with_suffix("").parts),
        [module.as_posix()],
        include_dirs=[str(SOURCE)],
        depends=[header.as_posix() for header in SOURCE.rglob("*.h")],
    )


def mend_cython_helpers(generated: Path) -> None:
    mended = text = generated.read_text(encoding="utf-8")
    for faulty, sound in CYTHON_MENDS.items():
        mended = mended.replace(faulty, sound)
    if mended != text:
        generated.write_text(mended, encoding="utf-8")


def compiled_modules() -> list[Extension]:
    if os.environ.get("ABUT_BUILT"):  # the Makefile has built in place, and only wants the package linked
        return []
    kernel = runpy.run_path("tools/join_kernel.py")["join"](SOURCE, JOINED)
    modules = [header.with_suffix(".py") for header in sorted(SOURCE.rglob("*.pxd")) if "_kernel" not in header.parts]
    extensions = cythonize(
        [extension(kernel, JOINED), *(extension(module, SOURCE) for module in modules if module.exists())],
        build_dir="build/c",
        include_path=[str(SOURCE)],
        compiler_directives=DIRECTIVES,
        nthreads=(os.cpu_count() or 1) if sys.platform == "linux" else 0,
        quiet=True,
    )
    for module in extensions:
        mend_cython_helpers(Path(module.sources[0]))
    return extensions


if __name__ == "__main__":
    setup(
        ext_modules=compiled_modules(),
        cmdclass={"build_ext": Build},
        options={"build_ext": {"parallel": os.cpu_count()}},
    )
