"""The `abut` command."""

from __future__ import annotations

import importlib
import os
import sys
from collections.abc import Sequence

from abut._cli.arguments import parse


def main(argv: Sequence[str] | None = None) -> int:
    """Run one command and give its exit status: 0 for an answer, 1 for an error. Bad usage exits with 2."""
    arguments = parse(sys.argv[1:] if argv is None else argv)
    try:
        if arguments.command == "demo":
            importlib.import_module("abut._demo").run(arguments.scene, arguments.record)
        else:
            # Each command is a module, so that `abut --help` waits for no image library.
            importlib.import_module(f"abut._cli.{arguments.command}").run(arguments)
        sys.stdout.flush()
    except BrokenPipeError:
        # The reader has what it wanted. Python would report the pipe again when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except (ValueError, OSError, ImportError, MemoryError) as error:
        print(f"abut: {_one_line(error)}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    return 0


def _one_line(error: Exception) -> str:
    if isinstance(error, OSError) and error.filename is not None:
        return " ".join(f"{error.filename}: {error.strerror}".splitlines())
    return " ".join(str(error).splitlines()) or "out of memory"
