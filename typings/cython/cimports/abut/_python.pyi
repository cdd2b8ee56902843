# Written by tools/stubs.py from _python.pxd.
from typing import Any
from typing import TypeAlias
BufferView: TypeAlias = Any
