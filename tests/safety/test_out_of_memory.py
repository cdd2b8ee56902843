"""A failed allocation raises MemoryError and leaves things as they were."""

import os
import sys

import numpy as np
import pytest

from support.calls.table import MODULES
from support.processes import run_module


@pytest.mark.parametrize("module", MODULES)
def test_each_allocation_of_each_call_failing_in_turn(module, record_property):
    pytest.importorskip("_testcapi")
    if module == "assets" and np.lib.NumpyVersion(np.__version__) < "2.4.6":
        pytest.skip("an older NumPy's own cumsum crashes when an allocation fails")
    if module == "assets" and sys.version_info[:2] == (3, 15):
        pytest.skip("CPython 3.15.1's own list.append releases its item twice when an allocation fails")
    failures = int(run_module("support.starving", module, PYGAME_HIDE_SUPPORT_PROMPT="1"))
    assert failures > 50
    record_property("calls", failures)


@pytest.mark.skipif(sys.platform != "linux", reason="caps the address space through /proc and setrlimit")
@pytest.mark.skipif("asan" in os.environ.get("LD_PRELOAD", ""), reason="AddressSanitizer needs its address space")
def test_under_a_memory_cap_excess_is_refused_and_the_rest_fails_cleanly():
    assert run_module("support.strain", "capped") == "survived"
