"""Errors that say what was meant, for the calls that people who know other libraries make with shapes."""

from __future__ import annotations

import reprlib
from collections.abc import Sized
from contextlib import suppress
from numbers import Real
from os import PathLike
from types import UnionType

from abut._shapes.shape import Shape

PLACED = "A shape has no position of its own: write Collider({}, (x, y))"
FOR_A_RECT = ". For a rect, write Collider(Box(width, height), (x, y))"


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


def advice_on_shape(value: object, collider_class: type) -> str:
    """The rest of the message for what was given as a shape and is none. It may be empty."""
    if isinstance(value, collider_class):
        return ". For another collider's shape, give its .shape"
    if is_rect(value):
        return FOR_A_RECT
    if is_list_of(value, Shape | collider_class):
        return (
            ". A collider has one shape. For a body of several, make a collider of each and join them with "
            "part.attach(body, solid=True). For separate colliders, write World(colliders)"
        )
    if isinstance(value, type) and issubclass(value, Shape):
        return ". Call the class to make a shape, as in Box(width, height)"
    if is_point(value):
        return ". The shape comes first and then the position, as in Collider(Box(width, height), (x, y))"
    if isinstance(value, list | tuple) and len(value) > 2 and all(map(is_point, value)):
        return ". For an outline, write Collider(Polygon(points))"
    if isinstance(value, str | PathLike) or hasattr(value, "get_bytesize") or hasattr(value, "getpixel"):
        return ". For an image, write Collider(Mask.from_image(image))"
    if hasattr(value, "overlap_mask") or hasattr(value, "__array__"):
        return ". For its pixels, write Collider(Mask(pixels))"
    return advice_on_sprite(value)


def advice_on_collider(value: object, collider_class: type) -> str:
    """The rest of the message for what was given as a collider and is none. It may be empty."""
    if isinstance(value, Shape):
        return ". " + PLACED.format("shape")
    if is_rect(value):
        return FOR_A_RECT
    if is_point(value):
        return ". For a point, use world.at_point(point) or collider.contains(point)"
    if is_list_of(value, collider_class):
        return ". Give them one at a time"
    if isinstance(getattr(value, "collider", None), collider_class):
        return ". Give its .collider"
    return advice_on_sprite(value)


def advice_on_sprite(value: object) -> str:
    if hasattr(value, "rect") or hasattr(value, "hit_box"):
        return ". For a sprite, write collider_for(sprite), from abut.adapters.pygame or abut.adapters.arcade"
    return ""


def is_list_of(value: object, kind: type | UnionType) -> bool:
    return isinstance(value, list | tuple) and len(value) > 0 and all(isinstance(item, kind) for item in value)


def is_numbers(value: object, count: int) -> bool:
    """pygame's rects and vectors are sequences, though not registered as such."""
    if not (isinstance(value, Sized) and hasattr(value, "__getitem__")):
        return False
    with suppress(TypeError, LookupError):
        return len(value) == count and all(isinstance(value[index], Real) for index in range(count))
    return False


def is_point(value: object) -> bool:
    return is_numbers(value, 2) and not isinstance(value, bytes)


def is_rect(value: object) -> bool:
    """pygame's and arcade's, or four numbers, or a corner and a size.."""
    if isinstance(value, Sized) and hasattr(value, "left") and hasattr(value, "bottom"):
        return True
    return is_numbers(value, 4) or (isinstance(value, list | tuple) and len(value) == 2 and all(map(is_point, value)))
