"""pymunk's step, for discs that a press drives against the end of a room."""

from time import perf_counter

import pymunk


class Jam:
    """The press is a heavy body whose speed is set in each frame, as a kinematic one would crush the discs flat."""

    def __init__(
        self, places: list[tuple[float, float]], width: float, height: float, speed: float, frames: int
    ) -> None:
        self.scene, self.best, self.answer = (places, width, height, speed, frames), [], None

    def run(self) -> float:
        places, width, height, speed, frames = self.scene
        space, press, times = pymunk.Space(), pymunk.Body(10, float("inf")), []
        space.add(press, pymunk.Poly.create_box_bb(press, pymunk.BB(-16, 1, 0, height - 1)))
        for box in (-16, -16, width + 16, 0), (-16, height, width + 16, height + 16), (width, 0, width + 16, height):
            space.add(pymunk.Poly.create_box_bb(space.static_body, pymunk.BB(*box)))
        discs = [pymunk.Body(1, float("inf")) for _ in places]
        for disc, place in zip(discs, places, strict=True):
            disc.position = place
            space.add(disc, pymunk.Circle(disc, 8))
        for _ in range(frames):
            press.velocity = (60 * speed, 0)
            start = perf_counter()
            space.step(1 / 60)
            times.append(perf_counter() - start)
        self.best = list(map(min, self.best or times, times))
        self.answer = max(16 - a.position.get_distance(b.position) for a in discs for b in discs if a is not b)
        return max(self.best)
