"""`pytest -p skip_unavailable` skips the tests that need a library, a process or a thread that the platform lacks."""

import contextlib
import sys
from importlib.util import find_spec
from types import ModuleType

import pytest

LIBRARIES = ["PIL", "PyInstaller", "arcade", "pygame", "pyglet", "scipy", "shapely"]
MISSING = [library for library in LIBRARIES if find_spec(library) is None]


class Absent(ModuleType):
    """Stands in for the oracle, which the shared helpers import, so that only the tests that call it are skipped."""

    def __getattr__(self, name):
        if name.startswith("__"):
            raise AttributeError(name)
        raise ModuleNotFoundError(f"No module named {self.__name__!r}", name=self.__name__)


if "shapely" in MISSING:
    sys.modules["shapely"] = Absent("shapely")


def what_is_lacking(error):
    """What this platform lacks, if that caused the error."""
    while error is not None:
        library = isinstance(error, ImportError) and (error.name or "").partition(".")[0]
        if library in MISSING:
            return library
        if sys.platform == "emscripten" and "does not support processes" in str(error):
            return "processes"
        if sys.platform == "emscripten" and "can't start new thread" in str(error):
            return "threads"
        error = error.__cause__ or error.__context__
    return None


@contextlib.contextmanager
def skipping():
    try:
        yield
    except Exception as error:
        if lacking := what_is_lacking(error):
            pytest.skip(f"needs {lacking}", allow_module_level=True)
        raise


class Module(pytest.Module):
    def collect(self):
        with skipping():
            return super().collect()


def pytest_pycollect_makemodule(module_path, parent):
    return Module.from_parent(parent, path=module_path)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_setup():
    with skipping():
        return (yield)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call():
    with skipping():
        return (yield)
