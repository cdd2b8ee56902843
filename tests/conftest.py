"""Seeds for the random tests, which `-m seeded` selects. See support.effort for how to vary them."""

import gc
import random

import pytest

pytest.register_assert_rewrite("support")

from support.effort import SEED  # noqa: E402


def pytest_configure(config):
    config.addinivalue_line("markers", "seeded: takes its cases from ABUT_SEED, and their number from ABUT_EFFORT")


def pytest_itemcollected(item):
    if "rng" in item.fixturenames:
        item.add_marker("seeded")


def pytest_collection_finish():
    gc.freeze()  # or each full collection would walk all that pytest has loaded


@pytest.fixture
def rng(request):
    """A generator that depends on the test's name and the seed alone, however the test is selected."""
    return random.Random(request.node.name + SEED)
