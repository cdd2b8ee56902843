from math import copysign as copysign
from math import fmod as fmod
from math import isfinite as isfinite
from math import sqrt as sqrt

def ceil(value: float) -> float: ...
def floor(value: float) -> float: ...
