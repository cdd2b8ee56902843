"""Playing the scenes' scripts without a window, into a GIF."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence

import pygame
from PIL import Image

from abut import Event
from abut._demo.scene import HEIGHT, KIND_COLORS, SIZE, WIDTH, Scene
from abut._demo.stage import Stage

STEPS_A_SECOND = 60
_STEPS_A_FRAME = 3
_PALETTE_SAMPLES = 6


def record(names: Sequence[str], path: str) -> None:
    """Film each scene's script in turn, and print the changes of kind."""
    with open(path, "wb") as file:  # first, so that a bad path fails at once
        first, *rest = (frame for name in names for frame in _film(name))
        duration = 1000 * _STEPS_A_FRAME // STEPS_A_SECOND
        first.save(file, "GIF", save_all=True, append_images=rest, duration=duration, loop=0)
    print(f"Wrote {path}")


def rehearse(scene: Scene) -> Iterator[int]:
    """Play the scene's script, giving the number of each step once it is done."""
    held: set[int] = set()
    for step in range(round(scene.script_seconds * STEPS_A_SECOND)):
        controls = scene.script(step / STEPS_A_SECOND)
        controls.pressed, held = controls.held - held, controls.held
        scene.update(controls, 1 / STEPS_A_SECOND)
        yield step


def _film(name: str) -> Iterator[Image.Image]:
    """With one palette and no dithering, what stands still costs nothing after the first frame."""
    stage, palette = Stage(name), _palette_of(name)
    for step in rehearse(stage.scene):
        for line in _describe(stage.scene.changes()):
            print(f"{name} {step / STEPS_A_SECOND:5.2f} s  {line}")
        if step % _STEPS_A_FRAME == 0:
            yield _photograph(stage).quantize(palette=palette, dither=Image.Dither.NONE)


def _photograph(stage: Stage) -> Image.Image:
    screen = pygame.Surface(SIZE, depth=32)
    stage.draw(screen, None)
    return Image.frombytes("RGB", SIZE, pygame.image.tobytes(screen, "RGB"))


def _describe(events: Sequence[Event]) -> list[str]:
    """A line for each change. Changes that read the same, as a swarm's do, share a line with their count."""
    lines = Counter(
        f"{event.a.data} and {event.b.data}: {event.before.name.title()} -> {event.after.name.title()}"
        for event in events
    )
    return [line if count == 1 else f"{line} (x{count})" for line, count in lines.items()]


def _palette_of(name: str) -> Image.Image:
    """From a few moments of a run of its own, so that the film is never held in full colour."""
    stage, samples = Stage(name), Image.new("RGB", (WIDTH, HEIGHT * _PALETTE_SAMPLES))
    steps = stage.scene.script_seconds * STEPS_A_SECOND
    rows = {int((row + 0.5) * steps / _PALETTE_SAMPLES): row for row in range(_PALETTE_SAMPLES)}
    for step in rehearse(stage.scene):
        if step in rows:
            samples.paste(_photograph(stage), (0, rows[step] * HEIGHT))
    for row, color in enumerate(KIND_COLORS.values()):  # a kind may be too brief to be in any sample
        samples.paste(color, (0, row * 8, WIDTH, row * 8 + 8))
    samples = samples.resize((WIDTH // 3, samples.height // 3), Image.Resampling.NEAREST)
    # Median cut serves the wide gradients, and maximum coverage the small bright things.
    common, rare = samples.quantize(160, Image.Quantize.MEDIANCUT), samples.quantize(95, Image.Quantize.MAXCOVERAGE)
    palette = Image.new("P", (1, 1))
    palette.putpalette((common.getpalette() or []) + (rare.getpalette() or []))
    return palette
