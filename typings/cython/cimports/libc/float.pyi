DBL_MAX: float
DBL_MIN: float
