"""Memory as the operating system counts it, so that no allocator's share is missed. Use it in a fresh process."""

import ctypes
import gc
import os
import subprocess
from collections.abc import Callable
from pathlib import Path


def resident() -> int:
    """The bytes of this process that are in memory, once it has given back what it can."""
    gc.collect()
    pages = Path("/proc/self/statm")
    if not pages.exists():
        return 1024 * int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(os.getpid())]))
    if trim := getattr(ctypes.CDLL(None), "malloc_trim", None):
        trim(0)
    _, in_memory, from_files = map(int, pages.read_text().split()[:3])
    return (in_memory - from_files) * os.sysconf("SC_PAGE_SIZE")


def held_by(make: Callable[[], object], copies: int = 1) -> float:
    """The bytes that one result of `make` holds. Small things need many copies to fill whole pages."""
    kept = [make()] if copies > 1 else []  # the first may import a library
    before = resident()
    kept.extend(make() for _ in range(copies))
    return (resident() - before) / copies
