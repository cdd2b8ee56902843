"""A mask's cover of rectangles is built when a query first needs it, and rebuilt a tile at a time after edits.

What the cover is follows from the pixels. Storing it only saves time: a query that finds another thread building it, or
no memory for it, builds the nodes that it visits on its own stack and gets the same answer. So no thread ever waits.

The thread that moves the state to BUILDING owns the ledger and the tree until it moves it on. A STORED tree is only
read. An edit needs no lock, since a mask cannot be edited while another thread is using it.
"""

from __future__ import annotations

from cython import NULL, address, declare, pointer
from cython.cimports.abut._kernel.base.atomic import shared_load, shared_replace, shared_store
from cython.cimports.abut._kernel.bitmap.cover import BUILDING, MAX_PUT_OFF, STALE, STORED
from cython.cimports.abut._kernel.bitmap.cover_budget import affordable_limit, cover_budget
from cython.cimports.abut._kernel.bitmap.cover_layout import (
    MAX_TILE_RECTS,
    Reach,
    TileRects,
    all_tiles,
    ledger_of,
    tiles_holding,
)
from cython.cimports.abut._kernel.bitmap.cover_tree import (
    drop_tiles,
    drop_tree,
    store_tree,
)
from cython.cimports.abut._kernel.bitmap.layout import Bitmap, PixelRect


def prepare_cover(bitmap: pointer[Bitmap]) -> None:
    """Stores the cover, unless another thread is doing so or memory runs out."""
    while (state := shared_load(address(bitmap.cover_state))) < BUILDING:
        if shared_replace(address(bitmap.cover_state), state, BUILDING):
            shared_store(address(bitmap.cover_state), STORED if update_cover(bitmap) else STALE)
            return


def put_off_cover(bitmap: pointer[Bitmap]) -> bool:
    """For a query that can do without a cover: whether it should, as the mask may be asked too little to repay one."""
    state = shared_load(address(bitmap.cover_state))
    if state < MAX_PUT_OFF:
        shared_replace(address(bitmap.cover_state), state, state + 1)
    return state < MAX_PUT_OFF or state == BUILDING


def update_cover(bitmap: pointer[Bitmap]) -> bool:
    """False if memory ran out. It builds under the last limit, and starts over if the tiles then call for another."""
    ledger = ledger_of(bitmap)
    if ledger.limit == 0:
        ledger.budget, ledger.limit = cover_budget(bitmap), MAX_TILE_RECTS
    reach = declare(Reach)
    rects = declare(TileRects)
    while store_tree(bitmap, address(ledger.root), all_tiles(bitmap), address(reach), address(rects)):
        limit = affordable_limit(address(ledger.costs), ledger.budget)
        if limit == ledger.limit:
            return True
        free_cover(bitmap)
        ledger.limit = limit
    free_cover(bitmap)
    return False


def outdate_cover(bitmap: pointer[Bitmap], changed: PixelRect) -> None:
    """Forgets the tiles that hold any of the changed pixels."""
    bitmap.cover_state = STALE
    if ledger_of(bitmap).root != NULL:
        drop_tiles(bitmap, address(ledger_of(bitmap).root), all_tiles(bitmap), tiles_holding(bitmap, changed))


def free_cover(bitmap: pointer[Bitmap]) -> None:
    drop_tree(bitmap, address(ledger_of(bitmap).root), all_tiles(bitmap))
