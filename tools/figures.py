"""Draws the manual's figures from abut's own answers. Usage: python tools/figures.py"""

from collections.abc import Iterable, Sequence
from pathlib import Path

from abut import Box, Character, Circle, Collider, Mask, Polygon, World

Point = tuple[float, float]

FOLDER = Path(__file__).resolve().parent.parent / "docs" / "figures"
INK, PAPER, MARK = "#222b3a", "#fbfbf8", "#d9372b"
BLUE, GREY, PALE = "#8fc1f2", "#c9ccd4", "none"
SHIP = Mask.from_text("##....../.####.../..######/..#..###/..######/.####.../##......")
ROCK = Mask.from_text("..####../.######./########/#######./.#######/.######./...###..")


class Figure:
    def __init__(self, width: int, height: int) -> None:
        self.size = width, height
        self.parts = [f'<rect width="{width}" height="{height}" fill="{PAPER}"/>']

    def shape(self, collider: Collider, fill: str) -> None:
        """A shape with no fill is dashed: it shows where something was, or would be."""
        path = "".join(f"M{_coordinates(ring)}Z" for ring in collider.outline(0.2))
        dashes = ' stroke-dasharray="3 3"' if fill == PALE else ""
        self.parts.append(f'<path d="{path}" fill="{fill}" fill-opacity=".8" stroke="{INK}"{dashes}/>')

    def arrow(self, points: Sequence[Point], color: str = MARK) -> None:
        line = f'<path d="M{_coordinates(points)}" fill="none" stroke="{color}" stroke-width="1.6"'
        self.parts.append(f'{line} marker-end="url(#{color[1:]})"/>')

    def dot(self, point: Point) -> None:
        self.parts.append(f'<circle cx="{point[0]:.1f}" cy="{point[1]:.1f}" r="3" fill="{MARK}"/>')

    def label(self, x: float, y: float, text: str) -> None:
        self.parts.append(f'<text x="{x:.0f}" y="{y:.0f}">{text}</text>')

    def svg(self) -> str:
        width, height = self.size
        opening = (
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}"'
            f' font-family="sans-serif" font-size="13" text-anchor="middle" fill="{INK}">'
        )
        heads = [
            f'<marker id="{color[1:]}" markerWidth="6" markerHeight="6" refX="5" refY="3" orient="auto">'
            f'<path d="M0 0L6 3L0 6Z" fill="{color}"/></marker>'
            for color in (INK, MARK)
        ]
        return "\n".join([opening, *heads, *self.parts, "</svg>", ""])


def _coordinates(points: Iterable[Point]) -> str:
    return " ".join(f"{x:.1f},{y:.1f}" for x, y in points)


def _ahead(point: Point, direction: Point, distance: float) -> Point:
    return point[0] + direction[0] * distance, point[1] + direction[1] * distance


def pose() -> Figure:
    figure = Figure(640, 170)
    settings = {"position": {}, 'origin="center"': {"origin": "center"}, "angle=30": {"angle": 30}}
    settings["scale=(-12, 12)"] = {"scale": (-12, 12)}
    options = {"scale": 8}
    for column, (name, more) in enumerate(settings.items()):
        options |= more
        ship = Collider(SHIP, (80 + 160 * column, 70), **options)
        figure.shape(ship, BLUE)
        figure.dot(ship.position)
        figure.label(ship.x, 155, f"then {name}" if column else "at its position")
    return figure


def kinds() -> Figure:
    figure = Figure(640, 150)
    for column, shift in enumerate((-16, 0, 20)):
        rock = Collider(ROCK, (150 + 210 * column, 62), origin="center", scale=9, angle=-20)
        ship = Collider(SHIP, (rock.x - 100, 56), origin="center", scale=8, angle=12)
        ship.x += 100 * ship.sweep((100, 0), rock).fraction + shift
        figure.shape(rock, GREY)
        figure.shape(ship, BLUE)
        figure.label(rock.x - 36, 136, ship.collision_kind(rock).name.title())
    return figure


def contact() -> Figure:
    figure = Figure(420, 190)
    rock = Collider(Polygon([(200, 40), (330, 30), (350, 150), (170, 150), (215, 100)]))
    ship = Collider(SHIP, (190, 80), origin="center", scale=12, angle=15)
    found = ship.contact(rock)
    pushed = _ahead(ship.position, found.normal, found.depth)
    figure.shape(rock, GREY)
    figure.shape(ship, BLUE)
    figure.shape(Collider(SHIP, pushed, origin="center", scale=12, angle=15), PALE)
    figure.arrow([ship.position, pushed])
    figure.dot(found.point)
    figure.label(210, 176, f"the dot is point; the arrow is normal times depth, here {found.depth:.0f}")
    return figure


def sweep() -> Figure:
    figure = Figure(520, 180)
    ball, delta = Collider(Circle(20), (50, 50)), (420, 50)
    rock = Collider(ROCK, (330, 100), origin="center", scale=11, angle=25)
    hit = ball.sweep(delta, rock)
    figure.shape(rock, GREY)
    figure.shape(ball, PALE)
    figure.arrow([ball.position, _ahead(ball.position, delta, 1)], INK)
    figure.shape(Collider(ball.shape, _ahead(ball.position, delta, hit.fraction)), BLUE)
    figure.arrow([hit.point, _ahead(hit.point, hit.normal, 48)])
    figure.dot(hit.point)
    figure.label(260, 168, f"the gap closes at fraction {hit.fraction:.2f} of delta; the red arrow is normal")
    return figure


def slip() -> Figure:
    figure = Figure(640, 200)
    stairs = Mask([[x + y > 12 for x in range(18)] for y in range(12)])
    for left, allowance in (20, 0), (340, 14):
        wall = Collider(stairs, (left + 50, 24), scale=12, blocks=True)
        box = Collider(Box(20, 20), (left + 14, 144), origin="center")
        world, path = World([wall, box]), [box.position]
        figure.shape(wall, GREY)
        figure.shape(box, PALE)
        for _ in range(15):
            path.append(world.move(box, (16, 0), slip=allowance).position)
        figure.shape(box, BLUE)
        figure.arrow(list(dict.fromkeys(path)))
        figure.label(left + 140, 190, f"pushed to the right, slip={allowance}")
    return figure


def step() -> Figure:
    figure = Figure(520, 180)
    ground = Collider(
        Polygon([(10, 130), (170, 130), (170, 112), (400, 112), (400, 50), (510, 50), (510, 150), (10, 150)])
    )
    ground.blocks = True
    body = Collider(Box(26, 44), (50, 130), origin=(13, 44))
    hero = Character(World([ground, body]), body, step_height=20)
    figure.shape(ground, GREY)
    figure.shape(body, PALE)
    path = [hero.move((4, 1)).position for _ in range(100)]
    figure.shape(body, BLUE)
    figure.arrow([(x, y - 22) for x, y in dict.fromkeys(path)])
    figure.label(
        260, 170, f"with step_height={hero.step_height:g} it climbs the step of 18, and the one of 62 is a wall"
    )
    return figure


def drawn() -> dict[str, str]:
    return {f"{draw.__name__}.svg": draw().svg() for draw in (pose, kinds, contact, sweep, slip, step)}


if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    for name, svg in drawn().items():
        (FOLDER / name).write_text(svg, encoding="utf-8")
