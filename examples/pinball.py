"""Pinball in pygame: the table is a painting, the ball bounces off the curves that it draws, and the flippers shove.

Left and Right work the flippers, and Space launches the ball. Hold Tab to see the colliders.
"""

import pygame
from pygame import Vector2

from abut import Capsule, Circle, Collider, Mask, World
from abut.adapters.pygame import draw

WIDTH, HEIGHT = 440, 700
TICKS = 4  # in a frame, so that a flipper meets the ball about when it should. Speeds are in pixels a tick.
GRAVITY, BOUNCE, LAUNCH, KICK = Vector2(0, 0.012), 0.5, Vector2(0, -4.6), 1.6
SWING, FLIPPER_SPEED, FLIPPER_LENGTH = 28, 3, 62  # degrees each way, and a tick
PLUNGER = (411, 671)
BALL = 2  # its layer
FELT, RAIL, GOLD = (18, 22, 54), (70, 110, 200), (255, 200, 70)


def paint_table() -> pygame.Surface:
    """Whatever is opaque is solid."""
    table, clear = pygame.Surface((WIDTH, HEIGHT), pygame.SRCALPHA), (0, 0, 0, 0)
    table.fill(RAIL)
    pygame.draw.circle(table, clear, (220, 220), 204)
    pygame.draw.polygon(table, clear, [(16, 220), (390, 220), (390, 520), (284, 598), (122, 598), (16, 520)])
    for opening in (122, 598, 163, 102), (390, 220, 34, 30), (399, 250, 25, 430):  # the drain, and the plunger's lane
        table.fill(clear, opening)
    table.fill(RAIL, (390, 250, 9, 270))
    for x, inward in (56, 1), (350, -1):
        pygame.draw.polygon(table, (230, 90, 140), [(x, 430), (x, 510), (x + 52 * inward, 548)])
    for bulge in (-16, 290, 64, 110), (366, 290, 33, 110):
        pygame.draw.ellipse(table, RAIL, bulge)
    return table


screen = pygame.display.set_mode((WIDTH, HEIGHT))
picture = paint_table()
table = Collider(Mask.from_image(picture), blocks=True, static=True)
gate = Collider(Capsule((394, 250), (424, 226), 2), blocks=True, one_way=(-1, -1))  # shuts the lane behind the ball
bumpers = [Collider(Circle(24), place, blocks=True) for place in [(140, 190), (270, 170), (205, 280)]]
flippers = {
    key: Collider(Capsule((0, 0), (FLIPPER_LENGTH, 0), 8), (x, 608), scale=(side, 1), angle=side * SWING, blocks=True)
    for key, x, side in [(pygame.K_LEFT, 122, 1), (pygame.K_RIGHT, 284, -1)]
}
ball = Collider(Circle(9), PLUNGER, layer=BALL)
world = World([table, gate, *bumpers, *flippers.values(), ball])
velocity, score = Vector2(), 0
lit = dict.fromkeys(bumpers, 0)  # frames of glow


def swing(flipper: Collider, held: bool) -> None:
    """A flipper shoves the ball out of its way, and the ball leaves at least as fast as it was shoved."""
    global velocity
    target, before = flipper.scale[0] * (-SWING if held else SWING), Vector2(ball.position)
    degrees = pygame.math.clamp(target - flipper.angle, -FLIPPER_SPEED, FLIPPER_SPEED)
    world.rotate(flipper, degrees, ignore=table, push=BALL)
    if shove := ball.position - before:
        normal = shove.normalize()
        velocity += normal * max((1 + BOUNCE) * shove.length() - velocity.dot(normal), 0)


def roll() -> None:
    global velocity, score
    move = world.move(ball, velocity + GRAVITY, bounce=BOUNCE)
    velocity = Vector2(move.velocity)
    for hit in move.hits:
        if hit.collider in bumpers:
            velocity += Vector2(hit.normal) * KICK
            score, lit[hit.collider] = score + 100, 8
    if ball.y > HEIGHT + 40:
        ball.position, velocity = PLUNGER, Vector2()


clock = pygame.time.Clock()
while not pygame.event.get(pygame.QUIT):
    clock.tick(60)
    pygame.event.get(exclude=pygame.QUIT)
    keys = pygame.key.get_pressed()
    if keys[pygame.K_SPACE] and Vector2(ball.position).distance_to(PLUNGER) < 4:
        velocity = LAUNCH.copy()
    for _ in range(TICKS):
        for key, flipper in flippers.items():
            swing(flipper, keys[key])
        roll()

    screen.fill(FELT)
    screen.blit(picture, (0, 0))
    for part in gate, *flippers.values():
        pygame.draw.polygon(screen, GOLD, part.outline()[0])
    for bumper in bumpers:
        lit[bumper] = max(lit[bumper] - 1, 0)
        pygame.draw.circle(screen, "white" if lit[bumper] else (90, 220, 190), bumper.position, 24)
        pygame.draw.circle(screen, FELT, bumper.position, 16, 3)
    pygame.draw.aacircle(screen, (235, 238, 250), ball.position, 9)
    if keys[pygame.K_TAB]:
        draw(screen, world)
    pygame.display.set_caption(f"Pinball: {score}")
    pygame.display.flip()
pygame.quit()
