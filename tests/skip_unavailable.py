"""`pytest -p skip_unavailable` skips the tests that need a library, a process or a thread that the platform lacks."""

import sys
from importlib.util import find_spec
from types import ModuleType

import pytest

LIBRARIES = ["PIL", "PyInstaller", "arcade", "lxml", "pygame", "pyglet", "scipy", "shapely"]
MISSING = [library for library in LIBRARIES if find_spec(library) is None]
BROWSER_REFUSALS = {
    "does not support processes": "processes",
    "lacks multiprocessing": "processes",
    "No module named '_multiprocessing'": "processes",
    "can't start new thread": "threads",
}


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
        imported = isinstance(error, ImportError) and (error.name or "").partition(".")[0]
        for library in MISSING:
            if library == imported or f"No module named {library!r}" in str(error):  # the latter in a child's output
                return library
        if "Python shared library (" in str(error) and "was not found" in str(error):  # in PyInstaller's output
            return "a shared libpython"
        for words, feature in BROWSER_REFUSALS.items():
            if sys.platform == "emscripten" and words in str(error):
                return feature
        error = error.__cause__ or error.__context__
    return None


class Module(pytest.Module):
    def collect(self):
        try:
            return super().collect()
        except Exception as error:
            if lacking := what_is_lacking(error):
                pytest.skip(f"needs {lacking}", allow_module_level=True)
            raise


def pytest_pycollect_makemodule(module_path, parent):
    return Module.from_parent(parent, path=module_path)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item, call):
    report = yield
    if report.failed and call.excinfo and (lacking := what_is_lacking(call.excinfo.value)):
        report.outcome, report.longrepr = "skipped", (str(item.path), item.location[1] + 1, f"needs {lacking}")
    return report
