"""Measure abut beside its peers, check the answers, and print the results as Markdown.

The sides of a row take turns for several rounds, and each is given its best pass, which is the one that the rest
of the machine disturbed least. Nothing is subtracted: the Python loop around the calls counts on both sides.
Where a peer can do the work in several ways, the fastest is shown. The exit status is 1 if an answer is wrong or
a row cannot run; a missed target is only reported. Use an idle machine: on a busy one a long pass is always
interrupted and a short one is not, which flatters the quicker side.
"""

import argparse
import importlib
import os
import sys
import time
import traceback
from collections import Counter

from . import process, report
from .suites import NAMES


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="python -m benchmarks",
        description=__doc__,
        epilog=f"The peers are installed in .venv-peers when first needed; {process.VARIABLE} names another.",
    )
    parser.add_argument("suites", nargs="*", metavar="SUITE", help=f"any of {', '.join(NAMES)} (default: all)")
    parser.add_argument("-k", dest="text", default="", help="run only the rows whose name contains TEXT")
    parser.add_argument("--runs", type=int, default=1, help="measure each row this often; show the median and range")
    parser.add_argument("--list", action="store_true", help="print the rows' names and measure nothing")
    arguments = parser.parse_args()
    for name in arguments.suites:
        if name not in NAMES:
            parser.error(f"no suite is called {name!r}: choose from {', '.join(NAMES)}")
    return arguments


def measure(case: report.Case) -> list[report.Result]:
    try:
        return list(case())
    finally:
        process.stop_all()


def run_case(work: str, case: report.Case, runs: int) -> list[str]:
    """Print a case's rows, and return their verdicts."""
    verdicts = []
    try:
        for result in map(report.median_of, zip(*(measure(case) for _ in range(runs)), strict=True)):
            print(report.row(work, result), flush=True)
            verdicts.append(result.verdict)
    except Exception as error:
        traceback.print_exc()
        print(report.failed_row(work, error), flush=True)
        verdicts.append("failed")
    return verdicts


def main() -> int:
    arguments = parse_arguments()
    os.environ["SDL_VIDEODRIVER"] = "dummy"
    os.environ["SDL_NO_SIGNAL_HANDLERS"] = "1"  # or SDL turns a request to stop into an event that nobody reads
    os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # NumPy's idle threads would compete with the ones being timed
    started = time.perf_counter()
    verdicts: Counter[str] = Counter()
    selected = 0
    for name in arguments.suites or NAMES:
        suite = importlib.import_module(f".suites.{name}", __package__)
        cases = [(work, case) for work, case in suite.cases() if arguments.text.lower() in work.lower()]
        selected += len(cases)
        if arguments.list:
            print("".join(f"{name}: {work}\n" for work, _ in cases), end="")
        elif cases:
            print(report.heading(suite.__doc__.splitlines()[0].rstrip(".")), flush=True)
            for work, case in cases:
                verdicts.update(run_case(work, case, arguments.runs))
            print()
    if not selected:
        sys.exit(f"no row's name contains {arguments.text!r}")
    if not arguments.list:
        print(report.machine(process.peer_versions()))
        print(
            f"\nTargets: {verdicts['met']} met, {verdicts['missed']} missed. Rows that failed: {verdicts['failed']}."
            f" The run took {time.perf_counter() - started:.0f} s."
        )
    return 1 if verdicts["failed"] else 0


if __name__ == "__main__":
    sys.exit(main())
