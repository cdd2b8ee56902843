"""Objects that live in another interpreter: the peers' own environment, or a fresh copy of this one.

Requests and replies are pickled over the child's standard streams. A child times its own work, so the messages
are never on the clock, and it sleeps while another side runs.
"""

import importlib
import os
import pickle
import subprocess
import sys
import traceback
import venv
from pathlib import Path
from typing import Any

VARIABLE = "ABUT_PEERS_VENV"
ROOT = Path(__file__).resolve().parent.parent
REQUIREMENTS = ROOT / "benchmarks" / "peers" / "requirements.txt"

_children: list[subprocess.Popen[bytes]] = []
_peers_used = False


class Remote:
    """What `factory(*arguments)` returns in a new process. `factory` is "module:name", within this package."""

    def __init__(
        self,
        factory: str,
        *arguments: object,
        python: str | Path = sys.executable,
        environment: dict[str, str] | None = None,
    ) -> None:
        self._child = subprocess.Popen(
            [python, "-m", __name__], cwd=ROOT, env=environment, stdin=subprocess.PIPE, stdout=subprocess.PIPE
        )
        _children.append(self._child)
        self._ask((factory, arguments))

    def _ask(self, request: object) -> Any:
        pickle.dump(request, self._child.stdin)
        self._child.stdin.flush()
        succeeded, reply = pickle.load(self._child.stdout)
        if not succeeded:
            raise RuntimeError(f"in a child process: {reply}")
        return reply

    def __getattr__(self, name: str) -> Any:
        return self._ask(name)

    def run(self) -> float:
        return self._ask("run")

    def fetch(self) -> Any:
        """A copy of the object itself."""
        return self._ask("")


def stop_all() -> None:
    while _children:
        with _children.pop() as child:
            child.kill()  # pymunk takes longer to free a large space than to build and race it


def _interpreter(environment: Path) -> Path:
    return environment / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def _peers_python() -> Path:
    if named := os.environ.get(VARIABLE):
        python = _interpreter(Path(named).absolute())
        if not python.exists():
            raise FileNotFoundError(f"{VARIABLE}={named} is not a virtual environment")
        return python
    environment = ROOT / ".venv-peers"
    installed = environment / REQUIREMENTS.name  # written last, so an interrupted installation is done again
    if not installed.exists() or installed.read_text() != REQUIREMENTS.read_text():
        print(f"Installing the peers in {environment}", file=sys.stderr)
        venv.create(environment, with_pip=True, symlinks=os.name != "nt")
        install = [_interpreter(environment), "-m", "pip", "install", "--quiet", "-r", REQUIREMENTS]
        subprocess.run(install, check=True, stdout=sys.stderr)
        installed.write_text(REQUIREMENTS.read_text())
    return _interpreter(environment)


def peer(factory: str, *arguments: object) -> Remote:
    """A `Remote` in the peers' environment."""
    global _peers_used
    remote = Remote(factory, *arguments, python=_peers_python())
    _peers_used = True
    return remote


def peer_versions() -> str | None:
    """What the peers' environment holds, if this run used it."""
    if not _peers_used:
        return None
    try:
        return peer("report:versions", ("pymunk", "pyb2d3", "Box2D", "numba", "pyvispoly")).fetch()
    finally:
        stop_all()


def _serve() -> None:
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # what a library prints must not land among the replies
    served = None
    while sys.stdin.buffer.peek(1):
        request = pickle.load(sys.stdin.buffer)
        try:
            if isinstance(request, tuple):
                module, name = request[0].split(":")
                served = getattr(importlib.import_module(f".{module}", __package__), name)(*request[1])
                reply = None
            else:
                reply = getattr(served, request) if request else served
            message = True, reply() if callable(reply) else reply
        except Exception as error:
            traceback.print_exc()
            message = False, repr(error)
        pickle.dump(message, replies)
        replies.flush()


if __name__ == "__main__":
    _serve()
