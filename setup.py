"""Compile the kernel, joined into one module, and every other module that has a .pxd beside it."""

import os
import sys
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

sys.path.insert(0, str(Path(__file__).resolve().parent / "tools"))
from join_kernel import stage

SOURCE, JOINED, STAGED = Path("src"), Path("build/joined"), Path("build/staged")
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


def mend_cython_helpers(generated: list[Path]) -> None:
    """Stops the build if a mend applies nowhere, since Cython has then changed the helper, and may still crash."""
    unapplied = set(CYTHON_MENDS)
    for path in generated:
        mended = text = path.read_text(encoding="utf-8")
        for faulty, sound in CYTHON_MENDS.items():
            mended = mended.replace(faulty, sound)
        unapplied -= {faulty for faulty, sound in CYTHON_MENDS.items() if sound in mended}
        if mended != text:
            path.write_text(mended, encoding="utf-8")
    if unapplied:
        raise SystemExit("\n\n".join(["Cython no longer writes this, so update CYTHON_MENDS:", *sorted(unapplied)]))


def compiled_modules() -> list[Extension]:
    if os.environ.get("ABUT_BUILT"):  # the Makefile has built in place, and only wants the package linked
        return []
    kernel, modules = stage(SOURCE, JOINED, STAGED)
    extensions = cythonize(
        [extension(kernel, JOINED), *(extension(module, STAGED) for module in modules)],
        build_dir="build/c",
        include_path=[str(STAGED), str(SOURCE)],
        compiler_directives=DIRECTIVES,
        nthreads=(os.cpu_count() or 1) if sys.platform == "linux" else 0,
        quiet=True,
    )
    mend_cython_helpers([Path(module.sources[0]) for module in extensions])
    return extensions


if __name__ == "__main__":
    setup(
        ext_modules=compiled_modules(),
        cmdclass={"build_ext": Build},
        options={"build_ext": {"parallel": os.cpu_count()}},
    )
