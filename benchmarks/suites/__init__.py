"""One module a table. Its docstring gives the title, then the method; `cases()` yields each row's name and function."""

import pkgutil

NAMES = tuple(module.name for module in pkgutil.iter_modules(__path__))
