"""A game frozen by PyInstaller runs."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

pytest.importorskip("PyInstaller")
pytest.importorskip("pygame")

GAME = Path(__file__).with_name("frozen_game.py")
PLAYED = ["ended at (138.0, 84.0) True True 3896", "rewound to (10.0, 20.0) 4000"]


def freeze(folder, *flags):
    command = [sys.executable, "-m", "PyInstaller", *flags, GAME]
    result = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    assert result.returncode == 0, result.stderr
    return folder / "dist" / GAME.stem


def play(bundle, *arguments):
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    environment |= {"SDL_VIDEODRIVER": "dummy", "PYGAME_HIDE_SUPPORT_PROMPT": "1"}
    program = bundle / (GAME.stem + (".exe" if sys.platform == "win32" else ""))
    result = subprocess.run([program, *arguments], cwd=bundle, env=environment, capture_output=True, text=True)
    assert result.returncode == 0, result.stderr
    return result.stdout.splitlines()


def packages_in(folder):
    """The top-level names of the modules in the bundle's archive, and of the files beside it."""
    from PyInstaller.archive.readers import ZlibArchiveReader

    (archive,) = folder.glob("build/*/*.pyz")
    names = [*ZlibArchiveReader(str(archive)).toc, *(path.name for path in folder.glob("dist/*/_internal/*"))]
    return {name.partition(".")[0].lower() for name in names}


def test_a_game_freezes_with_no_flags_and_without_cython(tmp_path):
    bundle = freeze(tmp_path)
    assert play(bundle, "--arrays") == [*PLAYED, "arrays [[0, 2], [1, 2]] 128 2", "level [(3.0, 4.0, 8.0, 10.0)]"]
    assert packages_in(tmp_path) & {"abut", "cython", "numpy"} == {"abut", "numpy"}


def test_a_small_game_runs_without_the_dependencies(tmp_path):
    bundle = freeze(tmp_path, *(f"--exclude-module={name}" for name in ("lxml", "numpy", "PIL", "shapely")))
    assert play(bundle) == PLAYED
    assert not packages_in(tmp_path) & {"lxml", "numpy", "pil", "shapely"}
    if "asan" not in os.environ.get("LD_PRELOAD", ""):  # The sanitizers' build is many times larger, and never ships.
        assert 0 < sum(path.stat().st_size for path in (bundle / "_internal" / "abut").rglob("*")) < 10_000_000
