"""What a character stands on and has let go of, as its mover takes them."""

from __future__ import annotations

from cython import NULL, address, pointer
from cython.cimports.abut._kernel.base.buffer import Buffer
from cython.cimports.abut._kernel.base.tolerances import EPSILON, INFINITY
from cython.cimports.abut._kernel.base.vec import Vec, dot, scaled
from cython.cimports.abut._kernel.broadphase.bvh_query import append_body
from cython.cimports.abut._kernel.cast.one_way import Footing
from cython.cimports.abut._kernel.mover.character_state import CharacterState, is_settled
from cython.cimports.abut._kernel.mover.mover import Mover
from cython.cimports.abut._kernel.shape.body import Body
from cython.cimports.abut._kernel.store.body_store import store_find


def take_character(mover: pointer[Mover], character: pointer[CharacterState]) -> None:
    """Makes a mover that character's. It passes the floors that the character has let go of."""
    mover.character, mover.footing = character, footing_for(character, NULL)
    list_dropped(character, address(mover.passed))


def footing_for(character: pointer[CharacterState], floor: pointer[Body]) -> Footing:
    up = character.settings.up
    height = -INFINITY if floor == NULL else dot(character.ground.point, up)
    return Footing(up, character.settings.cos_max_slope, Vec(0, 0), False, floor, height)


def list_dropped(character: pointer[CharacterState], bodies: pointer[Buffer]) -> None:
    for index in range(character.dropped_count if is_settled(character) else 0):
        body = store_find(character.store, character.dropped[index])
        if body != NULL and body.is_one_way:
            append_body(bodies, body)


def set_footing(mover: pointer[Mover], floor: pointer[Body], delta: Vec) -> None:
    """Before a character slides by `delta`. `floor` is the body that its ground names, or NULL."""
    footing, side = address(mover.footing), mover.character.settings.side
    footing.heading = scaled(side, dot(delta, side))
    footing.rising = dot(delta, footing.up) > EPSILON
    footing.floor, footing.ground_height = NULL, -INFINITY
    if floor != NULL and not footing.rising:
        footing.floor, footing.ground_height = floor, dot(mover.character.ground.point, footing.up)
