import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import abut


@pytest.fixture(scope="session")
def headless():
    """The environment for a child process that has no display and imports this same abut and engines."""
    hidden = ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER")
    environment = {name: value for name, value in os.environ.items() if name not in hidden}
    paths = [Path(abut.__file__).parent.parent, *filter(None, os.environ.get("PYTHONPATH", "").split(os.pathsep))]
    search_path = os.pathsep.join(map(os.path.abspath, paths))
    return {**environment, "PYTHONPATH": search_path, "PYGAME_HIDE_SUPPORT_PROMPT": "1"}


@pytest.fixture(scope="session")
def display(headless):
    """The same, with an X server of its own."""
    if not shutil.which("Xvfb"):
        is_expected = sys.platform == "linux" and os.environ.get("CI")
        (pytest.fail if is_expected else pytest.skip)("needs Xvfb and Mesa, to open a window")
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "800x600x24", "-nolisten", "tcp", "-noreset"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            number = server.stdout.readline().strip()
            assert number, "Xvfb did not start"
            yield {**headless, "DISPLAY": f":{number}", "SDL_VIDEODRIVER": "x11"}
        finally:
            server.terminate()


@pytest.fixture
def python(tmp_path):
    """Runs Python in a scratch folder, and gives what it printed."""

    def run(environment, *arguments):
        command = [sys.executable, *map(str, arguments)]
        result = subprocess.run(command, env=environment, cwd=tmp_path, capture_output=True, text=True, timeout=120)
        assert result.returncode == 0, result.stderr
        return result.stdout

    return run
