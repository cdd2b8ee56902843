"""Errors that say what was meant, for the calls that people who know other libraries make of the shape classes."""

from __future__ import annotations

import reprlib
from collections.abc import Sized
from contextlib import suppress
from numbers import Real

PLACED = "A shape has no position of its own: write Collider({}, (x, y))"


def is_several(value: object) -> bool:
    with suppress(TypeError):  # an array of no dimensions has no length
        return isinstance(value, Sized) and not isinstance(value, str | bytes) and len(value) > 1
    return False


def mistake(call: str, arguments: tuple[object, ...], advice: str) -> TypeError:
    try:
        given = reprlib.repr(arguments)[1:-1].removesuffix(",")
    except ValueError:  # an int too long to print
        given = "..."
    return TypeError(f"{call} cannot take ({given}). {advice}")


def check_box(arguments: tuple[object, ...]) -> None:
    call, first = "Box(width, height)", arguments[0]
    if len(arguments) == 1 and isinstance(first, Sized) and is_several(first) and len(first) == 2:
        raise mistake(call, arguments, "Give the two numbers apart, as in Box(*size)")
    if len(arguments) > 2 or is_several(first):
        raise mistake(call, arguments, PLACED.format(call))


def check_circle(arguments: tuple[object, ...]) -> None:
    if len(arguments) > 1:
        raise mistake("Circle(radius)", arguments, PLACED.format("Circle(radius)"))
    if is_several(arguments[0]):
        raise mistake("Circle(radius)", arguments, "For two radii, write Polygon.ellipse(radius_x, radius_y)")


def check_capsule(arguments: tuple[object, ...]) -> None:
    if len(arguments) > 3 or isinstance(arguments[0], Real):
        advice = "Each end is a point, as in Capsule((0, -6), (0, 6), 4), which is 8 wide and 20 high"
        raise mistake("Capsule(start, end, radius)", arguments, advice)


def loose_points(arguments: tuple[object, ...]) -> TypeError:
    advice = "Give the points as one list, as in Polygon([(0, 0), (4, 0), (0, 4)])"
    return mistake("Polygon(points, holes=())", arguments, advice)


def number_in_ring(name: str, number: str) -> TypeError:
    if name == "holes":
        advice = "holes is a list of outlines, so one hole is holes=[[(1, 1), (2, 1), (1, 2)]]"
    else:
        advice = "pair the numbers, as in Polygon([(0, 0), (4, 0), (0, 4)])"
    return TypeError(f"each of {name} must be a pair of numbers, not {number}: {advice}")


def several_for_mask(arguments: tuple[object, ...]) -> TypeError:
    if isinstance(arguments[0], Real):
        return mistake("Mask(array)", arguments, "For a mask of that size, write Mask.blank(width, height)")
    return mistake("Mask(array)", arguments, "For an image, write Mask.from_image(source, threshold)")
