"""Seeds for the random tests. ABUT_SEED picks other cases; ABUT_EFFORT (see support.effort) runs more of them."""

import os
import random

import pytest

pytest.register_assert_rewrite("support")


@pytest.fixture
def rng(request):
    """A generator that depends on the test's name alone, so a test sees the same cases however it is selected."""
    return random.Random(request.node.name + os.environ.get("ABUT_SEED", ""))
