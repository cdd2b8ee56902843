"""Compile every module that has a .pxd beside it."""

import os
import sys
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup

SOURCE = Path("src")

# No contraction and no fast-math: results must have the same bits on every machine.
if sys.platform == "win32":
    FLAGS = ["/O2", "/fp:precise"]
else:
    FLAGS = ["-O3", "-g0", "-ffp-contract=off", "-fno-math-errno", "-Wno-unused-function"]

DIRECTIVES = {
    "language_level": 3,
    "cdivision": True,
    "infer_types": True,
    "auto_pickle": False,
}


def extension(module: Path) -> Extension:
    return Extension(
        ".".join(module.relative_to(SOURCE).with_suffix("").parts),
        [module.as_posix()],
        include_dirs=[str(SOURCE)],
        depends=[header.as_posix() for header in SOURCE.rglob("*.h")],
        extra_compile_args=FLAGS + os.environ.get("ABUT_FLAGS", "").split(),
    )


def compiled_modules() -> list[Extension]:
    if os.environ.get("ABUT_BUILT"):  # the Makefile has built in place, and only wants the package linked
        return []
    modules = [header.with_suffix(".py") for header in sorted(SOURCE.rglob("*.pxd"))]
    return cythonize(
        [extension(module) for module in modules if module.exists()],
        build_dir="build",
        include_path=[str(SOURCE)],
        compiler_directives=DIRECTIVES,
        nthreads=(os.cpu_count() or 1) if sys.platform == "linux" else 0,
        quiet=True,
    )


if __name__ == "__main__":
    setup(ext_modules=compiled_modules(), options={"build_ext": {"parallel": os.cpu_count()}})
