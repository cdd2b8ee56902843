"""The scripted run: once round the level."""

import pygame

SECONDS = 20.15
MOUSE = (544, 480)
PRESSES = [
    # Up on a plank, down through it, and over the ramp to the ferry.
    (0.0, 0.15, pygame.K_RIGHT),
    (0.05, 0.4, pygame.K_SPACE),
    (0.8, 0.9, pygame.K_DOWN),
    (1.2, 2.3, pygame.K_RIGHT),
    (3.8, 4.1, pygame.K_RIGHT),
    # A grenade, the hills and the lift.
    (4.6, 4.65, pygame.K_x),
    (5.0, 5.4, pygame.K_SPACE),
    (5.0, 6.8, pygame.K_RIGHT),
    (6.9, 7.25, pygame.K_SPACE),
    # Over two crates, and back to push one on top of the other.
    (9.6, 9.8, pygame.K_LEFT),
    (9.6, 9.95, pygame.K_SPACE),
    (10.15, 10.45, pygame.K_LEFT),
    (10.6, 11.1, pygame.K_RIGHT),
    (11.4, 11.7, pygame.K_RIGHT),
    # A grenade cuts the shelf in two, and then time runs backward.
    (11.85, 12.65, pygame.K_LEFT),
    (12.75, 12.8, pygame.BUTTON_LEFT),
    (12.8, 13.35, pygame.K_LEFT),
    (13.1, 13.2, pygame.K_SPACE),
    (14.75, 15.65, pygame.K_r),
    # Under the crusher, and down the wall.
    (15.65, 16.55, pygame.K_LEFT),
    (16.15, 16.45, pygame.K_SPACE),
    (16.75, 17.2, pygame.K_LEFT),
    (16.75, 18.3, pygame.K_DOWN),
    (17.95, 18.95, pygame.K_LEFT),
    (18.45, 18.65, pygame.K_SPACE),
    (19.05, 20.15, pygame.K_LEFT),
]
