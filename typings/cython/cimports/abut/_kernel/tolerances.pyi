# Written by tools/stubs.py from tolerances.pxd.
TOLERANCE: float
SKIN: float
SLACK: float
NOISE: float
LONGEST_LIFT: float
PROBE: float
INSET: float
SHEER: float
LARGEST: float
INFINITY: float
SEPARATED: int
TOUCHING: int
OVERLAPPING: int
def kind_of_gap(gap: float) -> int: ...
