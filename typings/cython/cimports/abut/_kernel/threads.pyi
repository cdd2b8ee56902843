# Written by tools/stubs.py from threads.pxd.
from collections.abc import Callable
from typing import Any
from typing import TypeAlias
MAX_THREADS: int
PartTask: TypeAlias = Callable[[Any, int, int], None]
def run_parts(task: PartTask, context: Any, parts: int) -> None: ...
BODIES_PER_THREAD: int
RAYS_PER_THREAD: int
BODIES_WORTH_RELEASE: int
RAYS_WORTH_RELEASE: int
def parts_for(items: int, least_per_part: int, threads: int) -> int: ...
def part_start(items: int, part: int, parts: int) -> int: ...
