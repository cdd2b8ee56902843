"""A level made in Tiled, played in pygame. Open files/level.tmx in the editor to change it.

The arrow keys run, Space jumps, Down drops through a plank. Hold Tab to see the colliders.
"""

from pathlib import Path

import pygame

from abut import Box, Character, Collider, World
from abut.adapters.pygame import draw
from abut.assets import load_tiled

FILES = Path(__file__).parent / "files"
TILE = 16

world = World(load_tiled(FILES / "level.tmx"))
start = next(collider for collider in world if collider.data.name == "start").bounds[:2]
for collider in world:  # the map's classes and custom properties give the rules
    if collider.data.properties.get("one_way"):
        collider.one_way = (0, -1)
    if collider.data.type == "gem":
        collider.blocks = False
tiles = [collider for collider in world if collider.data.cell is not None]

player = Collider(Box(10, 14), start, origin=(5, 14))
world.add(player)
hero = Character(world, player, max_slope=50, snap=6)
fall_speed = 0.0
gems = 0

window = pygame.display.set_mode((25 * TILE * 2, 12 * TILE * 2))
screen = pygame.Surface((25 * TILE, 12 * TILE))
tileset = pygame.image.load(FILES / "tiles.png").convert_alpha()
clock = pygame.time.Clock()
while not pygame.event.get(pygame.QUIT):
    dt = min(clock.tick(60) / 1000, 0.05)
    pressed = [event.key for event in pygame.event.get(exclude=pygame.QUIT) if event.type == pygame.KEYDOWN]
    keys = pygame.key.get_pressed()
    fall_speed = -300 if hero.on_floor and pygame.K_SPACE in pressed else fall_speed + 800 * dt
    run_speed = 110 * (keys[pygame.K_RIGHT] - keys[pygame.K_LEFT])
    hero.move((run_speed * dt, fall_speed * dt), drop_through=pygame.K_DOWN in pressed)
    if hero.on_floor or hero.on_ceiling:
        fall_speed = 0.0

    for other in world.colliding(player):
        if other.data.type == "gem":
            world.remove(other)
            tiles.remove(other)
            gems += 1

    screen.fill((40, 44, 88))
    for tile in tiles:
        column, row = tile.data.cell
        screen.blit(tileset, (column * TILE, row * TILE), ((tile.data.gid - 1) * TILE, 0, TILE, TILE))
    pygame.draw.rect(screen, "tomato", (round(player.x) - 5, round(player.y) - 14, 10, 14), border_radius=2)
    if keys[pygame.K_TAB]:
        draw(screen, world)
    pygame.transform.scale(screen, window.get_size(), window)
    pygame.display.set_caption(f"Gems: {gems}")
    pygame.display.flip()
pygame.quit()
