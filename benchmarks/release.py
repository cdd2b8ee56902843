"""abut 0.2.0, built from this repository's history beside the present code, as a peer for the rows that compare them.

A factory that runs there may use only the interface of that release.
"""

import os
import subprocess
import sys
import tarfile
from collections.abc import Callable
from io import BytesIO
from pathlib import Path
from typing import Any

import numpy as np

from .oracle import require
from .process import ROOT, Remote
from .report import Result, speedup
from .timing import Side, race

NAME = "abut 0.2.0"
COMMIT = "c8f22c7"
VARIABLE = "ABUT_RELEASE_TREE"


def _built_tree() -> Path:
    if named := os.environ.get(VARIABLE):
        return Path(named).absolute()
    tree = ROOT / "build" / f"release-{COMMIT}"
    built = tree / "built"  # written last, so an interrupted build is done again
    if not built.exists():
        print(f"Building {NAME} in {tree}", file=sys.stderr)
        with tarfile.open(fileobj=BytesIO(subprocess.check_output(["git", "archive", COMMIT], cwd=ROOT))) as archive:
            archive.extractall(tree, filter="data")
        build = [sys.executable, "setup.py", "--quiet", "build_ext", "--inplace"]
        subprocess.run(build, cwd=tree, check=True, stdout=sys.stderr)
        built.touch()
    return tree


def released(factory: str, *arguments: object) -> Remote:
    """A `Remote` in which `import abut` finds the release."""
    return Remote(factory, *arguments, environment={**os.environ, "PYTHONPATH": str(_built_tree() / "src")})


def agree(mine: Any, theirs: Any) -> bool:
    return np.allclose(np.array(mine, float), np.array(theirs, float), rtol=0, atol=1e-6, equal_nan=True)


def versus(
    make: Callable[..., Side],
    *arguments: object,
    at_least: float,
    check: Callable[[Any, Any], object] = agree,
    rounds: int = 5,
    **text: str,
) -> Result:
    """Races the side that a function of this package makes, here and in the release. Its answers are plain values."""
    mine, theirs = make(*arguments), released(f"{make.__module__.partition('.')[2]}:{make.__name__}", *arguments)
    our_time, their_time = race(mine, theirs, rounds=rounds)
    require(check(mine.answer, theirs.answer), "the release's answers differ")
    return speedup(our_time, NAME, their_time, at_least, **text)
