"""The compiled core: numbers in, numbers out, with no Python objects. Each folder names what it may import.

The build joins all of its modules into one, which stands in for each of them once it is imported.
"""

from importlib import import_module

import_module("abut._kernel.joined")
