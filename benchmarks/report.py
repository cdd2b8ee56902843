"""Results, the targets they are held to, and their Markdown."""

import math
import os
import platform
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from importlib import metadata
from pathlib import Path

Unit = Callable[[float], str]
TIMES = "\N{MULTIPLICATION SIGN}"
IN_STEP = 15  # ten times the job may cost this many times as much: room for a logarithm and a slower level of cache
COLUMNS = ("work", "abut", "peer", "ratio", "target", "result", "notes")


@dataclass(frozen=True)
class Result:
    ours: str
    peer: str = ""
    ratio: str = ""
    target: str = ""
    met: bool | None = None  # None where there is no target
    note: str = ""
    part: str = ""  # tells apart the rows of one case
    figure: float | None = None  # the ratio, as a number

    @property
    def verdict(self) -> str:
        return {True: "met", False: "missed", None: ""}[self.met]


Case = Callable[[], Iterator[Result]]
Cases = Iterator[tuple[str, Case]]


def number(value: float) -> str:
    """Two significant digits, which is all that a shared machine can tell, and never an exponent."""
    rounded = float(f"{value:.2g}")
    decimals = 1 - math.floor(math.log10(abs(rounded))) if rounded else 0
    return f"{rounded:,.{max(decimals, 0)}f}"


def _scaled(value: float, units: tuple[str, ...]) -> str:
    power = sum(abs(value) >= 1000**step for step in range(1, len(units)))
    return f"{number(value / 1000**power)} {units[power]}"


def seconds(value: float) -> str:
    return _scaled(value * 1e9, ("ns", "µs", "ms", "s"))


def size(value: float) -> str:
    return _scaled(value, ("B", "kB", "MB", "GB"))


def speedup(ours: float, peer: str, theirs: float, at_least: float | None = None, **text: str) -> Result:
    """How many times as fast as a peer abut is."""
    ratio = theirs / ours
    target, met = (f"at least {at_least:g}{TIMES}", ratio >= at_least) if at_least else ("", None)
    return Result(
        seconds(ours),
        f"{peer}: {seconds(theirs)}",
        f"{number(ratio)}{TIMES} as fast",
        target,
        met,
        figure=ratio,
        **text,
    )


def growth(ours: float, base: str, usual: float, at_most: float | None, unit: Unit = seconds, **text: str) -> Result:
    """How many times as much a harder job costs abut as its usual one."""
    ratio = ours / usual
    target, met = (f"at most {at_most:g}{TIMES}", ratio <= at_most) if at_most else ("", None)
    return Result(
        unit(ours),
        f"abut, {base}: {unit(usual)}",
        f"{number(ratio)}{TIMES} the cost",
        target,
        met,
        figure=ratio,
        **text,
    )


def within(
    ours: float, limit: float, unit: Unit = seconds, peer: tuple[str, float] | None = None, **text: str
) -> Result:
    """A figure with a limit of its own, and perhaps a peer's for scale."""
    beside, ratio = "", ""
    if peer:
        name, theirs = peer
        beside = f"{name}: {unit(theirs)}"
        ratio = (
            f"{number(theirs / ours)}{TIMES} as fast" if unit is seconds else f"{number(ours / theirs)}{TIMES} the cost"
        )
    return Result(unit(ours), beside, ratio, f"at most {unit(limit)}", ours <= limit, **text)


def median_of(runs: Sequence[Result]) -> Result:
    """One row's middle run, with the range of its ratio over them all."""
    if len(runs) == 1 or runs[0].figure is None:
        return runs[0]
    ranked = sorted(runs, key=lambda run: run.figure)
    middle = ranked[len(ranked) // 2]
    return replace(middle, ratio=f"{middle.ratio} ({number(ranked[0].figure)} to {number(ranked[-1].figure)})")


def _line(cells: Iterable[str]) -> str:
    return f"| {' | '.join(cells)} |"


def heading(title: str) -> str:
    return f"### {title}\n\n{_line(COLUMNS)}\n{'|---' * len(COLUMNS)}|"


def row(work: str, result: Result) -> str:
    name = f"{work}: {result.part}" if result.part else work
    verdict = "**missed**" if result.met is False else result.verdict
    return _line((name, result.ours, result.peer, result.ratio, result.target, verdict, result.note))


def failed_row(work: str, error: Exception) -> str:
    return _line((work, "", "", "", "", "**failed**", " ".join(f"{type(error).__name__}: {error}".split())))


def _processor() -> str:
    description = Path("/proc/cpuinfo")
    lines = description.read_text().splitlines() if description.exists() else []
    names = [line.partition(":")[2].strip() for line in lines if line.startswith("model name")]
    return names[0] if names else platform.processor() or "unknown processor"


def versions(packages: Iterable[str]) -> str:
    def version(package: str) -> str:
        try:
            return metadata.version(package)
        except metadata.PackageNotFoundError:
            return "(not installed)"

    return ", ".join(f"{package} {version(package)}" for package in packages)


def machine(peer_versions: str | None) -> str:
    lines = [
        "### Hardware and versions\n",
        f"- {_processor()}, {os.cpu_count()} logical cores, {platform.system()} on {platform.machine()}",
        f"- {platform.python_implementation()} {platform.python_version()}",
        f"- {versions(('abut', 'numpy', 'shapely', 'pygame-ce', 'arcade', 'pymunk'))}",
    ]
    if peer_versions:
        lines.append(f"- In an environment of their own: {peer_versions}")
    return "\n".join(lines)
