"""ABUT_EFFORT multiplies the number of cases in every seeded random test."""

import os

EFFORT = float(os.environ.get("ABUT_EFFORT", "1"))


def scaled(count):
    return max(1, round(count * EFFORT))


def rounds(count):
    return range(scaled(count))
