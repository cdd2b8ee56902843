"""pygame-ce's quickest way to ask what one rectangle meets: one call in C over a list of them all."""

import pygame

from ..scene import Frames, Scene


def one_by_one(scene: Scene, kind: type[pygame.Rect | pygame.FRect]) -> Frames:
    """Upright rectangles, which neither turn nor have round corners. Each answer is a list of indices."""
    sizes = [
        (width, width if is_round else height)
        for is_round, (width, height) in zip(scene.round, scene.sizes, strict=True)
    ]
    rects = [
        kind((0, 0), size).move_to(center=centre)
        for size, centre in zip(sizes, scene.poses(0)[0].tolist(), strict=True)
    ]

    def step(centres: list) -> list[list[int]]:
        answers = []
        for rect, centre in zip(rects, centres, strict=True):
            rect.center = centre
            answers.append(rect.collidelistall(rects))
        return answers

    return Frames(scene, 1, lambda centres, _: (centres.tolist(),), step)
