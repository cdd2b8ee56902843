"""A mask's cover of rectangles is built when a query first needs it, and rebuilt a tile at a time after edits.

Whether a mask has a cover, and what it is, follow from its pixels. Storing it only saves time: a query that finds
another thread building it, or no memory for it, builds the nodes that it visits on its own stack and gets the same
answer. So no thread ever waits for another.

The thread that moves the state to BUILDING owns the ledger and the tree until it moves it on. A STORED tree is only
read. An edit needs no lock, since a mask cannot be edited while another thread is using it.
"""

from __future__ import annotations

import cython
from cython import NULL, address, declare, pointer
from cython.cimports.abut._kernel.base.atomic import shared_load, shared_replace, shared_store
from cython.cimports.abut._kernel.bitmap.cover import BUILDING, MAX_PUT_OFF, REFUSED, STALE, STORED
from cython.cimports.abut._kernel.bitmap.cover_layout import (
    Reach,
    TileRects,
    all_tiles,
    cost_at,
    ledger_of,
    tiles_holding,
)
from cython.cimports.abut._kernel.bitmap.cover_tree import (
    cover_budget,
    drop_tiles,
    drop_tree,
    fits_budget,
    set_cost,
    store_tree,
)
from cython.cimports.abut._kernel.bitmap.layout import Bitmap, PixelRect


def has_cover(bitmap: pointer[Bitmap]) -> bool:
    """False for noise, whose cover would take the mask past three bits a pixel. It stores the cover if it can."""
    while (state := shared_load(address(bitmap.cover_state))) < BUILDING:
        if shared_replace(address(bitmap.cover_state), state, BUILDING):
            state = update_cover(bitmap)
            shared_store(address(bitmap.cover_state), state)
            return state != REFUSED
    return fits_budget(bitmap, False) if state == BUILDING else state == STORED


def put_off_cover(bitmap: pointer[Bitmap]) -> bool:
    """For a query that can do without a cover: whether it should, as the mask may be asked too little to repay one."""
    state = shared_load(address(bitmap.cover_state))
    if state < MAX_PUT_OFF:
        shared_replace(address(bitmap.cover_state), state, state + 1)
    return state < MAX_PUT_OFF or state == BUILDING


def update_cover(bitmap: pointer[Bitmap]) -> cython.int:
    """Gives the new state, which is STALE if memory ran out. A cover that failed before is weighed first."""
    ledger = ledger_of(bitmap)
    if ledger.budget == 0:
        ledger.budget = cover_budget(bitmap)
    elif ledger.root == NULL and ledger.total > 0 and not fits_budget(bitmap, True):
        return REFUSED
    reach = declare(Reach)
    rects = declare(TileRects)
    if store_tree(bitmap, address(ledger.root), all_tiles(bitmap), address(reach), address(rects)):
        return STORED
    free_cover(bitmap)
    return STALE if fits_budget(bitmap, True) else REFUSED


def outdate_cover(bitmap: pointer[Bitmap], changed: PixelRect) -> None:
    """Forgets the tiles that hold any of the changed pixels."""
    bitmap.cover_state = STALE
    if ledger_of(bitmap).total == 0:
        return
    edited = tiles_holding(bitmap, changed)
    any_was_known: cython.bint = False
    for row in range(edited.top, edited.bottom):
        for column in range(edited.left, edited.right):
            any_was_known |= cost_at(bitmap, column, row)[0] != 0
            set_cost(bitmap, column, row, 0)
    if any_was_known:
        drop_tiles(bitmap, address(ledger_of(bitmap).root), all_tiles(bitmap), edited)


def free_cover(bitmap: pointer[Bitmap]) -> None:
    drop_tree(bitmap, address(ledger_of(bitmap).root), all_tiles(bitmap))
