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
    FLAGS = ["-O2", "-g0", "-ffp-contract=off", "-fno-math-errno", "-Wno-unused-function"]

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
        extra_compile_args=FLAGS,
    )


modules = [header.with_suffix(".py") for header in sorted(SOURCE.rglob("*.pxd"))]
setup(
    ext_modules=cythonize(
        [extension(module) for module in modules if module.exists()],
        build_dir="build",
        include_path=[str(SOURCE)],
        compiler_directives=DIRECTIVES,
    ),
    options={"build_ext": {"parallel": os.cpu_count()}},
)
