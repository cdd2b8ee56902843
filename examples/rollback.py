"""Rollback netcode, with no window and no network: two peers play one match, and hear of each other's keys late.

A peer guesses that the other still holds the same keys. When it learns better, it goes back and plays again.
"""

import random
from typing import NamedTuple

from abut import Box, Character, Circle, Collider, Mask, World

FRAMES = 600
MOST_DELAY = 8  # frames
SOLID, PLAYER, GRENADE = 1, 2, 4  # layers
GRAVITY, JUMP_SPEED = 0.3, 5  # in pixels and frames


class Keys(NamedTuple):
    run: int = 0  # -1, 0 or 1
    jump: bool = False
    throw: bool = False


class Match:
    """The rules. The same keys always give the same bits."""

    def __init__(self) -> None:
        self.ground = Collider(Mask.blank(640, 240, solid=True), (0, 120), blocks=True, static=True)
        self.lift = Collider(Box(60, 4), (290, 100), blocks=True, one_way=(0, -1))
        bedrock = Collider(Box(640, 10), (0, 360), blocks=True)
        walls = [Collider(Box(10, 400), (x, 0), blocks=True) for x in (-10, 640)]
        # `restore` puts back which object `data` is, so the game keeps its own numbers there, in values that never
        # change: a player's speed of fall, and a grenade's velocity.
        self.players = [Collider(Box(8, 14), (x, 80), layer=PLAYER, collides_with=SOLID, data=0.0) for x in (300, 332)]
        self.world = World([self.ground, self.lift, bedrock, *walls, *self.players])
        self.characters = [Character(self.world, player, step_height=3, snap=3) for player in self.players]

    def step(self, frame: int, keys: list[Keys]) -> None:
        self.lift.x += 1 if frame % 120 < 60 else -1
        for player, character, held in zip(self.players, self.characters, keys, strict=True):
            if character.on_floor:
                player.data = -JUMP_SPEED if held.jump else GRAVITY
            else:
                player.data += GRAVITY
            character.move((1.5 * held.run, player.data))
            if held.throw and frame % 10 == 0:
                velocity = 3 * held.run, -3
                self.world.add(Collider(Circle(2), player.position, layer=GRENADE, collides_with=SOLID, data=velocity))
        for grenade in [collider for collider in self.world if collider.layer == GRENADE]:
            grenade.data = (grenade.data[0], grenade.data[1] + GRAVITY)
            if self.world.move(grenade, grenade.data, slide=False).hits:
                self.ground.erase(Collider(Circle(14), grenade.position))
                self.world.remove(grenade)


class Peer:
    def __init__(self, player: int) -> None:
        self.player, self.match = player, Match()
        self.own: list[Keys] = []
        self.heard: list[Keys] = []  # the other's keys, as far as they are known
        self.guessed: list[Keys] = []  # the other's keys, as each frame was played
        self.states = {0: self.match.world.save()}  # at the start of each frame that may be played again
        self.rollbacks = 0

    def hear(self, keys: Keys) -> None:
        frame = len(self.heard)
        self.heard.append(keys)
        if frame < len(self.guessed) and self.guessed[frame] != keys:
            self.match.world.restore(self.states[frame])
            del self.guessed[frame:]
            self.rollbacks += 1

    def catch_up(self) -> None:
        for frame in range(len(self.guessed), len(self.own)):
            other = self.heard[min(frame, len(self.heard) - 1)] if self.heard else Keys()
            self.guessed.append(other)
            self.match.step(frame, [self.own[frame], other] if self.player == 0 else [other, self.own[frame]])
            self.states[frame + 1] = self.match.world.save()
        self.states = {frame: state for frame, state in self.states.items() if frame >= len(self.heard)}


def key_presses(seed: int) -> list[Keys]:
    """A player who changes keys several times a second."""
    rng, presses = random.Random(seed), [Keys()]
    while len(presses) < FRAMES:
        presses += [Keys(rng.randint(-1, 1), rng.random() < 0.3, rng.random() < 0.4)] * rng.randint(3, 25)
    return presses[:FRAMES]


def play_online(presses: list[list[Keys]]) -> list[Peer]:
    peers, network = [Peer(0), Peer(1)], random.Random(0)
    for frame in range(FRAMES + MOST_DELAY):
        for peer in peers:
            peer.own = presses[peer.player][: frame + 1]
            arrived = max(0, frame + 1 - network.randint(1, MOST_DELAY))
            for keys in presses[1 - peer.player][len(peer.heard) : arrived]:
                peer.hear(keys)
            peer.catch_up()
    return peers


if __name__ == "__main__":
    for peer in play_online([key_presses(1), key_presses(2)]):
        print(f"peer {peer.player}: checksum {peer.match.world.checksum():016x} after {peer.rollbacks} rollbacks")
