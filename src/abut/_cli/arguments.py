"""The command line's grammar."""

from __future__ import annotations

import argparse
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NoReturn

_NUMBER = re.compile(r"[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?$")


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {' '.join(message.splitlines())} (see {self.prog} --help)\n")


class _Version(argparse.Action):
    def __call__(self, parser: argparse.ArgumentParser, *_: object, **__: object) -> NoReturn:
        from importlib import metadata

        try:
            print("abut", metadata.version("abut"))
        except metadata.PackageNotFoundError:
            print("abut (a source tree that is not installed)")
        parser.exit()


def parse(argv: Sequence[str]) -> argparse.Namespace:
    parser = _Parser(prog="abut", description="Exact 2D collision for games.")
    parser.add_argument("--version", action=_Version, nargs=0, help="show the version and exit")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND", required=True)

    def command(name: str, summary: str) -> argparse.ArgumentParser:
        return commands.add_parser(name, help=summary, description=f"{summary[0].upper()}{summary[1:]}.")

    check = command("check", "pose image B against image A, and print the kind and the gap or push")
    check.add_argument("a", type=Path, metavar="A.png", help="stays with its top left corner at (0, 0)")
    check.add_argument("b", type=Path, metavar="B.png", help="takes the pose")
    check.add_argument("--at", type=number, nargs=2, default=(0, 0), metavar=("X", "Y"), help="where B's origin goes")
    check.add_argument("--angle", type=number, default=0, metavar="DEG", help="turn B clockwise about its origin")
    check.add_argument("--scale", type=scale, default=(1, 1), metavar="S [SY]", help="scale B; negative mirrors")
    check.add_argument(
        "--origin", type=number, nargs=2, default=(0, 0), metavar=("X", "Y"), help="in B's pixels (default: 0 0)"
    )
    check.add_argument("--threshold", type=int, default=20, metavar="N", help="alpha above N is solid (default: 20)")
    check.add_argument("--picture", type=Path, metavar="OUT.png", help="draw both, and where they meet")
    check.add_argument("--json", action="store_true", help="print JSON")

    trace = command("trace", "print the polygons around an image's solid pixels as JSON")
    trace.add_argument("image", type=Path, metavar="IMAGE")
    trace.add_argument("--tolerance", type=number, default=1.0, metavar="PX", help="the error allowed (default: 1)")
    trace.add_argument("--convex", action="store_true", help="split the polygons into convex parts")
    trace.add_argument("--picture", type=Path, metavar="OUT.png", help="draw the polygons over the image")

    show = command(
        "show", "draw what would collide in an image, atlas, Aseprite file, Tiled map or LDtk project, over its art"
    )
    show.add_argument("file", type=Path, metavar="FILE")
    show.add_argument("-o", "--output", type=Path, metavar="OUT.png", help="default: NAME-collision.png, here")
    show.add_argument(
        "--tiles", choices=("auto", "shapes", "cell", "pixels"), default="auto", help="what of a map's tiles is solid"
    )
    show.add_argument(
        "--layer", action="append", metavar="NAME", help="a layer of a map or Aseprite file; may be given again"
    )
    show.add_argument("--world", metavar="NAME", help="a world of an LDtk project (default: the first)")
    show.add_argument("--depth", type=int, metavar="N", help="the depth of an LDtk project's levels (default: 0)")

    demo = command("demo", "play a demo (needs the 'demo' extra)")
    demo.add_argument("scene", nargs="?", choices=("shapes", "pixels", "swarm", "platformer", "arena", "stealth"))
    demo.add_argument("--record", metavar="OUT.gif", help="play a scripted run and write it as a GIF")
    return parser.parse_args(list(_unambiguous(argv)))


# argparse puts the names of these two functions in its errors.
def number(text: str) -> float:
    return float(text)


def scale(text: str) -> tuple[float, float]:
    first, _, second = text.strip().partition(" ")
    return float(first), float(second or first)


def _unambiguous(argv: Sequence[str]) -> Iterator[str]:
    """Join the one or two numbers of --scale, and pad a number like -1e-3, which argparse would take for an option."""
    words = list(argv)
    while words:
        word = words.pop(0)
        if word == "--scale" and len(words) > 1 and _NUMBER.match(words[0]) and _NUMBER.match(words[1]):
            words[:2] = [f" {words[0]} {words[1]}"]
        yield f" {word}" if word.startswith("-") and _NUMBER.match(word) else word
