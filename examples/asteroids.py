"""Asteroids in pygame: ordinary sprites and groups, pixel-exact at any angle and scale.

Left and Right turn, Up thrusts, Space fires. Hold Tab to see the colliders.
"""

import random
from pathlib import Path

import pygame

from abut import Collider, Mask, World
from abut.adapters.pygame import Group, blit, draw, groupcollide, spritecollideany

FILES = Path(__file__).parent / "files"
WIDTH, HEIGHT = 800, 600

screen = pygame.display.set_mode((WIDTH, HEIGHT))
images = {name: pygame.image.load(FILES / f"{name}.png").convert_alpha() for name in ("ship", "rock")}
images["shot"] = pygame.Surface((14, 3))
images["shot"].fill("gold")
masks = {name: Mask.from_image(image) for name, image in images.items()}  # once, whatever the poses
world = World()
everything, rocks, shots = Group(world=world), Group(world=world), Group(world=world)


class Thing(pygame.sprite.Sprite):
    def __init__(self, name: str, position: tuple[float, float], scale: float = 1) -> None:
        super().__init__()
        self.image = images[name]
        self.collider = Collider(masks[name], position, origin="center", scale=scale)
        self.velocity = pygame.Vector2()
        self.spin = 0.0
        self.seconds_left = float("inf")
        everything.add(self)

    def update(self, dt: float) -> None:
        x, y = self.collider.position + self.velocity * dt
        self.collider.position = x % WIDTH, y % HEIGHT
        self.collider.angle += self.spin * dt
        self.seconds_left -= dt
        if self.seconds_left < 0:
            self.kill()


def add_rock(position: tuple[float, float], scale: float) -> None:
    rock = Thing("rock", position, scale)
    rock.velocity = pygame.Vector2(70 / scale, 0).rotate(random.uniform(0, 360))
    rock.spin = random.uniform(-60, 60)
    rocks.add(rock)


def fire(heading: pygame.Vector2) -> None:
    shot = Thing("shot", ship.collider.to_world((64, 24)))  # the pixel at the ship's nose
    shot.collider.angle = ship.collider.angle
    shot.velocity, shot.seconds_left = ship.velocity + heading * 500, 0.9
    shots.add(shot)


ship = Thing("ship", (WIDTH / 2, HEIGHT / 2), scale=0.75)
score = 0
clock = pygame.time.Clock()
while not pygame.event.get(pygame.QUIT):
    dt = min(clock.tick(60) / 1000, 0.05)
    heading = pygame.Vector2(1, 0).rotate(ship.collider.angle)
    keys = pygame.key.get_pressed()
    ship.spin = 240 * (keys[pygame.K_RIGHT] - keys[pygame.K_LEFT])
    ship.velocity += (heading * 300 * keys[pygame.K_UP] - ship.velocity / 2) * dt
    for event in pygame.event.get(exclude=pygame.QUIT):
        if event.type == pygame.KEYDOWN and event.key == pygame.K_SPACE:
            fire(heading)
    if not rocks:
        for _ in range(4):
            add_rock((ship.collider.x + WIDTH / 2, random.uniform(0, HEIGHT)), 2)
    everything.update(dt)

    for rock in groupcollide(rocks, shots, True, True):
        score += 1
        if rock.collider.scale[0] > 0.5:
            for _ in range(2):
                add_rock(rock.collider.position, rock.collider.scale[0] / 2)
    if spritecollideany(ship, rocks):
        score = 0
        for rock in rocks:
            rock.kill()

    screen.fill((12, 16, 36))
    for thing in everything:
        blit(screen, thing.image, thing.collider)
    if keys[pygame.K_TAB]:
        draw(screen, world)
    pygame.display.set_caption(f"Asteroids: {score}")
    pygame.display.flip()
pygame.quit()
