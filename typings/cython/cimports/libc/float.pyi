DBL_MAX: float
