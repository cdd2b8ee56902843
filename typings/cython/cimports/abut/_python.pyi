# Written by tools/stubs.py from _python.pxd.
from typing import Any
BufferView: Any
