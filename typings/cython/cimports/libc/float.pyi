DBL_MAX: float
DBL_MIN: float
DBL_EPSILON: float
