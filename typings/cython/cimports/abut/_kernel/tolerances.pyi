# Written by tools/stubs.py from tolerances.pxd.
TOLERANCE: float
SKIN: float
SLACK: float
NOISE: float
LONGEST_LIFT: float
INFINITY: float
SEPARATED: int
TOUCHING: int
OVERLAPPING: int
def kind_of_gap(gap: float) -> int: ...
