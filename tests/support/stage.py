"""A level for a character, and the bodies that play in it."""

from itertools import compress

from abut import Box, Capsule, Character, Circle, Collider, Polygon, World
from support.scenes import pixels, rectangle, twin
from support.vectors import turn

# Each is 8 wide, and its position is the middle of its feet.
BODIES = {
    "box": lambda: Collider(Box(8, 12), origin=(4, 12)),
    "capsule": lambda: Collider(Capsule((0, -8), (0, -4), 4)),
    "circle": lambda: Collider(Circle(4), origin=(0, 4)),
    "mask": lambda: pixels("/".join(["..####..", ".######.", *["########"] * 10]), origin=(4, 12)),
}


def posed(collider, attribute, values):
    """Yields one twin of a collider again and again, with each of the values in turn."""
    probe = twin(collider)
    for value in values:
        setattr(probe, attribute, value)
        yield probe


class Stage:
    """A level laid out with y down and the ground at y = 0, then turned as a whole."""

    def __init__(self, name, view):
        self.view, self.world, self.body = view, World(), view(BODIES[name]())
        self.tall = 8 if name == "circle" else 12
        self.world.add(self.body)
        self.hero = None

    def put(self, collider):
        collider.blocks = True
        self.world.add(self.view(collider))
        return collider

    def slab(self, x, y, width, height, form="box", **options):
        return self.put(rectangle(form, x, y, width, height, **options))

    def slope(self, degrees):
        """Ground through the origin that rises toward +x."""
        x, y = turn((400, 0), -degrees)
        return self.put(Collider(Polygon([(-x, -y), (x, y), (x + 1, 500), (-x, 500)])))

    def enter(self, x, y, **options):
        self.body.position = self.view.point((x, y))
        self.hero = Character(self.world, self.body, up=self.view.vector((0, -1)), **options)

    def land(self, x=0, y=-1, **options):
        self.enter(x, y, **options)
        self.move(0, 60)
        assert self.hero.on_floor

    def move(self, dx, dy, **options):
        move = self.hero.move(self.view.vector((dx, dy)), **options)
        assert move.position == self.body.position
        assert move.stuck or not self.world.blocked(self.body)
        return move

    def shift(self, collider, dx, dy):
        self.shift_all([collider], dx, dy)

    def shift_all(self, colliders, dx, dy):
        dx, dy = self.view.vector((dx, dy))
        for collider in colliders:
            collider.position = (collider.x + dx, collider.y + dy)

    @property
    def at(self):
        return self.view.back(self.body.position)

    @property
    def touches(self):
        hero = self.hero
        return set(compress(("floor", "wall", "ceiling"), (hero.on_floor, hero.on_wall, hero.on_ceiling)))
