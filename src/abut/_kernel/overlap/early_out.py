"""Quick tests on two evenly scaled masks, which settle most pairs without a traversal.

They answer only when sure: Separated if their k-DOPs are well apart, and Overlapping if two of their inner discs
meet, or the centre of a solid pixel of one lies in a solid pixel of the other.
"""

from __future__ import annotations

import cython
from cython import address, cast, declare, pointer
from cython.cimports.abut._kernel.base.simd import lowest_bit
from cython.cimports.abut._kernel.base.tolerances import OVERLAPPING, SEPARATED
from cython.cimports.abut._kernel.base.vec import (
    Vec,
    cross,
    dot,
    mul_add,
    perpendicular,
    rotate,
    scaled,
)
from cython.cimports.abut._kernel.bitmap.inner_discs import has_inner_discs
from cython.cimports.abut._kernel.bitmap.kdop import KdopAxes, kdop_axes
from cython.cimports.abut._kernel.bitmap.layout import DISC_UNITS, KDOP_WINDOW, Bitmap
from cython.cimports.abut._kernel.midphase.lanes import discs_meet
from cython.cimports.abut._kernel.overlap.early_out import (
    UNSURE,
    EarlyTest,
    MaskPair,
    PairTest,
    PairTests,
    PartingSides,
    SeparatingAxis,
    Window,
    WindowBits,
    both_solid,
    circles_are_apart,
    first_pixel_in_b,
    open_mask_pair,
    posed_discs,
)
from cython.cimports.abut._kernel.shape.posed_shape import Pose, PosedShape, stretched

PER_SECTOR_SINE = declare(cython.double, 5.125830895483013)  # 1 / sin(a 32nd of a turn)
# In a's pixels. Where the k-DOPs overlap by less, probes find a shared pixel too seldom to repay their time.
LEAST_PROBED_DEPTH = declare(cython.double, 1.5)
kdop_directions = declare(pointer[KdopAxes], kdop_axes())
step_bits = declare(WindowBits)


def set_step_bits() -> None:
    step: cython.int
    for step in range(KDOP_WINDOW):
        step_bits.values[step] = cast(cython.int, 1 << step)


set_step_bits()


def early_out(a: pointer[PosedShape], b: pointer[PosedShape]) -> cython.int:
    test = declare(PairTest)
    test.a, test.b = a, b
    if circles_are_apart(address(test)):
        return SEPARATED
    if cores_meet(address(test)):
        return OVERLAPPING
    if kdops_are_apart(address(test)):
        return SEPARATED
    return OVERLAPPING if -test.axis.gap > LEAST_PROBED_DEPTH and axis_is_solid(address(test)) else UNSURE


def early_out_all(tests: pointer[PairTests]) -> None:
    """Sets the kinds that it is sure of, and leaves the other pairs in the list.

    Each test runs on all the pairs before the next. With no branch on its outcome, the processor overlaps the pairs.
    """
    filter_pairs(tests, circles_are_apart, SEPARATED)
    filter_pairs(tests, cores_meet, OVERLAPPING)
    filter_pairs(tests, kdops_are_apart, SEPARATED)
    filter_pairs(tests, axis_is_solid, OVERLAPPING)


def filter_pairs(tests: pointer[PairTests], settles: EarlyTest, kind: cython.int) -> None:
    for index in range(tests.count):
        tests.items[index].kind = kind if settles(tests.items[index]) else UNSURE
    kept: cython.int = 0
    for index in range(tests.count):
        test = tests.items[kept] = tests.items[index]
        kept += test.kind == UNSURE
    tests.count = kept


def cores_meet(test: pointer[PairTest]) -> bool:
    """By their inner discs, or for lack of those by the point between them. If not, the pair is left open."""
    if not has_inner_discs(test.a.geometry.bitmap) & has_inner_discs(test.b.geometry.bitmap):
        open_mask_pair(test)
        return solid_halfway(address(test.masks))
    a, b, offset = posed_discs(test.a), posed_discs(test.b), scaled(test.offset, DISC_UNITS)
    if discs_meet(address(a), address(b), cast(cython.float, offset.x), cast(cython.float, offset.y)):
        return True
    open_mask_pair(test)
    return False


def solid_halfway(masks: pointer[MaskPair]) -> bool:
    """Whether both are solid halfway between their centres."""
    return both_solid(masks, first_pixel_in_b(masks), scaled(masks.center, 0.5))


def kdops_are_apart(test: pointer[PairTest]) -> bool:
    separate_kdops(address(test.masks), address(test.axis))
    return test.axis.gap * abs(test.a.pose.scale.x) > test.margin


def direction_of(side: cython.int) -> Vec:
    return Vec(kdop_directions.x[side & 31], kdop_directions.y[side & 31])


def sector_of(direction: Vec) -> cython.int:
    """The last side whose direction is not past this one: folded into a quarter turn, and counted there."""
    across = cast(cython.float, abs(direction.x))
    down = cast(cython.float, abs(direction.y))
    passed: cython.int = 0
    side: cython.int
    for side in range(1, 9):  # the eighth never counts, but fills a vector
        passed += kdop_directions.x[side] * down > kdop_directions.y[side] * across
    # Each mirror counts the sectors backward, from a half turn or from a whole one.
    return passed ^ (15 & -cast(cython.int, direction.x < 0)) ^ (31 & -cast(cython.int, direction.y < 0))


def separate_kdops(masks: pointer[MaskPair], axis: pointer[SeparatingAxis]) -> None:
    """The separating axis test on the sides of a's k-DOP that face b.

    Each faces a direction between two of b's sides. It is a positive mix of the two, the same mix all round,
    so that mix of their reaches bounds b's.
    """
    facing = scaled(masks.b_x, -masks.ratio * masks.ratio)  # scaled so that the mix is in a's pixels
    sector = sector_of(facing)
    share = cast(cython.float, cross(facing, direction_of(sector + 1)) * PER_SECTOR_SINE)
    next_share = cast(cython.float, cross(direction_of(sector), facing) * PER_SECTOR_SINE)
    first: cython.int = (sector_of(masks.center) - 5) & 31
    mirrored: cython.bint = cross(masks.b_x, masks.b_y) < 0
    b_first: cython.int = (sector - first - (KDOP_WINDOW - 1) if mirrored else sector + first) & 31
    # Single precision and unbroken runs of the rings, so that the compiler turns the loops into vectors.
    x, y = cast(cython.float, masks.center.x), cast(cython.float, masks.center.y)
    b_kdop = address(masks.b.kdop[b_first])
    reaches = declare(Window)
    gaps = declare(Window)
    step: cython.int
    for step in range(KDOP_WINDOW):
        reaches.values[step] = share * b_kdop[step] + next_share * b_kdop[step + 1]
    if mirrored:
        for step in range(KDOP_WINDOW // 2):
            last: cython.int = KDOP_WINDOW - 1 - step
            reaches.values[step], reaches.values[last] = reaches.values[last], reaches.values[step]
    a_kdop, across, down = (
        address(masks.a.kdop[first]),
        address(kdop_directions.x[first]),
        address(kdop_directions.y[first]),
    )
    for step in range(KDOP_WINDOW):
        gaps.values[step] = across[step] * x + down[step] * y - a_kdop[step] - reaches.values[step]
    axis.gap, axis.gaps, axis.first, axis.b_step = greatest_in(address(gaps)), gaps, first, -1 if mirrored else 1
    axis.b_first = b_first + mirrored * (KDOP_WINDOW - 1) + (next_share > share)


def parting_sides(axis: pointer[SeparatingAxis]) -> PartingSides:
    widest = cast(cython.float, axis.gap)
    ties: cython.int = step_bits.values[KDOP_WINDOW - 1]  # so that there is always a lowest bit
    step: cython.int
    for step in range(KDOP_WINDOW):
        ties |= step_bits.values[step] & -cast(cython.int, axis.gaps.values[step] == widest)
    best = lowest_bit(ties)
    return PartingSides(axis.first + best, axis.b_first + best * axis.b_step)


def greatest_in(window: pointer[Window]) -> cython.float:
    """Folded as a tree, so that each step need not wait for the one before."""
    folded = declare(Window)
    step: cython.int
    for step in range(4):
        folded.values[step] = max(window.values[step], window.values[step + 4], window.values[step + 8])
    return max(max(folded.values[0], folded.values[1]), max(folded.values[2], folded.values[3]))


def corner_across(bitmap: pointer[Bitmap], side: cython.int) -> float:
    """Roughly where along a side of its k-DOP a mask touches it, from the slope of the reach."""
    return (bitmap.kdop[(side + 1) & 31] - bitmap.kdop[(side - 1) & 31]) * (PER_SECTOR_SINE / 2)


def kdop_width(bitmap: pointer[Bitmap], side: cython.int) -> float:
    return bitmap.kdop[side & 31] + bitmap.kdop[(side + 16) & 31]


def axis_is_solid(test: pointer[PairTest]) -> bool:
    """Probes the middle of the k-DOPs' overlap, from where one mask touches its k-DOP to where the other does."""
    masks, gap, sides = address(test.masks), test.axis.gap, parting_sides(address(test.axis))
    if -gap > min(kdop_width(masks.a, sides.side), kdop_width(masks.b, sides.b_side) * masks.ratio):
        return False  # one is right inside the other's, as a sprite is in a cave, so the probes would be blind
    normal = direction_of(sides.side)
    across = perpendicular(normal)
    middle = scaled(normal, masks.a.kdop[sides.side & 31] + 0.5 * gap)
    start = corner_across(masks.a, sides.side)
    b_across = corner_across(masks.b, sides.b_side) * masks.ratio
    end = dot(masks.center, across) - (b_across if cross(masks.b_x, masks.b_y) > 0 else -b_across)
    first_in_b = first_pixel_in_b(masks)
    for share in (0.5, 0.25, 0.75, 0.0, 1.0):
        if both_solid(masks, first_in_b, mul_add(middle, across, start + share * (end - start))):
            return True
    return False


def hulls_are_apart(test: pointer[PairTest]) -> bool:
    """The tests that can tell Separated, alone."""
    if circles_are_apart(test):
        return True
    open_mask_pair(test)
    return kdops_are_apart(test)


def kdop_depth(test: pointer[PairTest]) -> float:
    """After `kdops_are_apart`: the length of a push that surely frees the pair."""
    return test.margin - test.axis.gap * abs(test.a.pose.scale.x)


def kdop_normal(pose: pointer[Pose], side: cython.int) -> Vec:
    """The way in which that push takes `a`, given its pose and the side of the test's axis."""
    return rotate(scaled(stretched(pose, direction_of(side)), -1 / abs(pose.scale.x)), pose.rotation)
