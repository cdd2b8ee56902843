"""ABUT_SEED picks other cases in every seeded random test, and ABUT_EFFORT multiplies their number.

To hunt for faults, run: ABUT_SEED=anything ABUT_EFFORT=10 make test TESTS="-m seeded"
"""

import os

SEED = os.environ.get("ABUT_SEED", "")
EFFORT = float(os.environ.get("ABUT_EFFORT", "1"))


def scaled(count):
    return max(1, round(count * EFFORT))


def rounds(count):
    return range(scaled(count))
