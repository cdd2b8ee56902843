"""The calls that move one collider or character, where every option has something to act on."""

from abut import Box, Character, Circle, Collider
from support.calls.scene import Scene, assigning, reading
from support.scenes import box

CRATES, COINS = 2, 4
SETTINGS = {"up": (0, -1), "max_slope": 40, "step_height": 2, "snap": 2, "slip": 1, "slide_on_ceiling": False}


class Yard(Scene):
    """A lane with a coin, a post to slip round and two crates; and a porter, who carries a rider toward the crates.

    Only the world holds the coin, the post and the crates, so they are freed if they leave it.
    """

    def __init__(self):
        super().__init__()
        self.cart, self.lamp = box(100, -4.5, 4, 4), Collider(Circle(1))
        porter, rider = box(109, -4, 2, 4, blocks=True), box(109, -6, 2, 2, blocks=True)
        self.lamp.attach(self.cart, (2, -3))
        self.colliders += [self.cart, self.lamp, porter, rider]
        self.world.add(self.cart, self.lamp, porter, rider, box(90, 0, 60, 4, blocks=True))
        self.world.add(box(105, -6.25, 1, 2, blocks=True), Collider(Circle(0.5), (112, -2), layer=COINS))
        self.world.add(box(x, -3, 2, 3, layer=CRATES, blocks=True) for x in (114, 117))
        self.porter, self.rider = Character(self.world, porter), Character(self.world, rider)
        self.characters += [self.porter, self.rider]
        self.porter.move((0, 1))
        self.rider.move((0, 1))

    def calls(self):
        world, cart, porter = self.world, self.cart, self.porter
        meeting = {"push": CRATES, "sense": COINS}
        passing = {"ignore": [porter.collider, self.rider.collider], "slip": 1}
        driving = {"collider": cart, "delta": (14, 0), "slide": True} | passing | meeting
        walking = {"delta": (8, 1), "drop_through": False, "ignore": [cart]} | meeting
        table = {
            "World.move": (world.move, driving),
            "World.test_move": (world.test_move, driving),
            "World.rotate": (world.rotate, {"collider": cart, "degrees": 170, "push": CRATES} | passing),
            "Collider.detach": (self.lamp.detach, {}),
            "Collider attributes": (lambda: (reading(cart)[0](), self.lamp.parent), {}),
            "Character": (Character, {"world": world, "collider": cart} | SETTINGS),
            "Character attributes": reading(porter),
            "Character.move": (porter.move, walking),
            "Character.resize": (porter.resize, {"shape": Box(2, 3)}),
            "Collider.position= of a character": assigning(porter.collider, "position", (130, -4)),
            "Collider.x= of a character": assigning(porter.collider, "x", 130),
            "Collider.y= of a character": assigning(self.rider.collider, "y", 6),
            "World.move of a character": (lambda delta: world.move(self.rider.collider, delta), {"delta": (20, 0)}),
        }
        return table | {f"Character.{name}=": assigning(porter, name, value) for name, value in SETTINGS.items()}


class Wreck(Scene):
    """The ship is a mask that overlaps a concave blocker, and the hero is round."""

    def calls(self):
        world, ship = self.world, self.ship
        return {
            "World.move out of a blocker": (
                lambda delta: world.move(ship, delta, slip=1, push=1, sense=1),
                {"delta": (4, 30)},
            ),
            "World.rotate a mask": (lambda degrees: world.rotate(ship, degrees, slip=1), {"degrees": 170}),
            "Character.move a round one": (lambda delta: self.hero.move(delta, push=1, sense=1), {"delta": (30, 1)}),
        }


class Depot(Scene):
    """A heap that outgrows the solver's own room, on a lift that has risen, and beside a piston that has come."""

    def __init__(self):
        super().__init__()
        lift, piston = box(200, 0, 90, 4, blocks=True), box(205, -30, 4, 29, blocks=True)
        crates = [box(210 + 4 * (i % 8), -4 - 4 * (i // 8), 4, 4, layer=CRATES, blocks=True) for i in range(32)]
        self.paddle = box(243, -17, 1, 16)
        self.colliders += [*crates, self.paddle]
        self.world.add(lift, piston, *crates, self.paddle, box(236, -1.5, 0.5, 0.5, layer=COINS))
        self.heap = [Character(self.world, crate, step_height=1) for crate in crates]
        self.characters += self.heap
        for character in self.heap:
            character.move((0, 1))
        lift.y, piston.x = -0.5, 206.5

    def calls(self):
        world, paddle, first = self.world, self.paddle, self.heap[0]
        return {
            "Character.move a heap": (lambda delta: first.move(delta, push=CRATES, sense=COINS), {"delta": (1, -1)}),
            "World.move a heap": (lambda delta: world.move(paddle, delta, push=CRATES), {"delta": (-3, 0)}),
            "World.rotate a heap": (lambda degrees: world.rotate(paddle, degrees, push=CRATES), {"degrees": 10}),
        }


SCENES = [Yard, Wreck, Depot]
