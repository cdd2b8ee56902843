"""`abut demo`: six scenes, played in a window or recorded from a script."""

from __future__ import annotations

import os

_DEFAULT_RECORDING = "abut-demo.gif"


def run(scene: str | None, record: str | None) -> None:
    """Open a window on `scene`, or on the first. With `record` or no display, film its script, or every scene's."""
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    import abut.adapters.pygame  # noqa: F401 (without pygame, its error names the extra)
    from abut._demo import recording, window
    from abut._demo.stage import SCENES

    if scene is not None and scene not in SCENES:
        raise ValueError(f"scene must be one of {', '.join(SCENES)}, not {scene!r}")
    names = list(SCENES) if scene is None else [scene]
    if record is not None:
        recording.record(names, record)
    elif window.has_display():
        window.play(names[0])
    else:
        print("No display: playing a scripted run instead.")
        recording.record(names, _DEFAULT_RECORDING)
