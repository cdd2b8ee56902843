"""Every argument of every call, given values of the wrong sort: a clear error and no change, or a sound result."""

import contextlib
import decimal
import fractions
import math

import numpy as np
import pytest

from abut import Box, Character, Collider, Mask, World
from support.calls.scene import Scene, exercise
from support.calls.table import ARGUMENTS, ROWS, set_up

pytestmark = pytest.mark.filterwarnings(
    "ignore::RuntimeWarning", "ignore::DeprecationWarning", "ignore:.*masked element"
)


class Liar:
    """Claims two items and has one."""

    def __len__(self):
        return 2

    def __getitem__(self, index):
        return [1.0][index]


def odd_arrays():
    unaligned = np.zeros(33, np.uint8)[1:].view(np.float64)
    shapes = [(), (0,), (1,), (2,), (3,), (0, 2), (2, 0), (1, 2), (2, 1), (2, 2), (3, 2), (2, 3), (2, 2, 2)]
    types = [bool, np.int8, np.uint64, np.float16, np.longdouble, complex, ">f8", object, "U1", "M8[s]", "f8,f8"]
    return [
        *(np.ones(shape) for shape in shapes),
        *(np.ones(shape, kind) for kind in types for shape in [(2,), (2, 2)]),
        *(np.full(shape, bad) for bad in (np.nan, -np.inf, 1e300, None) for shape in [(2,), (2, 2)]),
        *(np.broadcast_to(1.0, shape) for shape in [(2,), (2, 2), (1, 65_536)]),
        *(unaligned[:2], unaligned.reshape(2, 2), np.ones((4, 6))[::-2, ::3], np.ones((2, 2), order="F")),
        *(np.ma.masked_all((2, 2)), memoryview(b"ab")),
    ]


NOT_FINITE = [math.nan, math.inf, -math.inf]
TOO_LARGE = [1.1e9, -1e10, 1e308, 2**64, 10**400]
EXTREME = [0, -0.0, -1, 0.5, 5e-324, 1e-300, -1e-160, 1e-9, 1e9, -1e9, 2**31, 2**63, -(2**63) - 1]
NOT_NUMBERS = [None, "1", "ab", b"ab", 1j, object(), (), [[]]]
NUMBERS = [*NOT_FINITE, *TOO_LARGE, *EXTREME]
VALUES = [
    *NUMBERS,
    *NOT_NUMBERS,
    *(pair for bad in NUMBERS + NOT_NUMBERS for pair in [(bad, 1), [1, bad], (bad, bad)]),
    *([(0, 0), (bad, 0), (0, bad)] for bad in NUMBERS + NOT_NUMBERS),
    *((0, 0, bad, 1) for bad in NUMBERS),
    *((bad, 0, 1, 1) for bad in NUMBERS),
    *(True, "", "center", "\ud800", (1,), (1, 2, 3), [[1], [1, 2]], {}, {1, 2}, {0: 1, 1: 2}, range(2), Liar(), Box),
    *(decimal.Decimal(2), fractions.Fraction(1, 3), np.float32(2), np.int64(2), np.True_, Box(0, 0), World()),
    *odd_arrays(),
]
SPELLINGS = [ascii(value) for value in VALUES]


@pytest.mark.parametrize(("label", "name"), ARGUMENTS)
def test_any_value_is_refused_cleanly_or_used_soundly(label, name, record_property):
    scene, before = None, set_up(label)[0].state()
    for value, spelling in zip(VALUES, SPELLINGS, strict=True):
        if scene is None:
            scene, call, arguments = set_up(label)
        print(name, "=", spelling)
        try:
            result = call(**arguments | {name: value})
        except scene.refusals(name):
            assert scene.state() == before
        else:
            assert "nan" not in repr(result).lower() or name == "data"
            with contextlib.suppress(ValueError):  # A move may lead out of range.
                exercise(result)
                if label.endswith("="):
                    exercise(scene.ship if label.startswith("Collider") else scene.porter)
            scene.check_sound()
            scene = None
    record_property("calls", len(VALUES))


BAD_COORDINATES = [*NOT_FINITE, *TOO_LARGE, "1", None]
BAD_POINTS = [5, "ab", (1,), (1, 2, 3), *((bad, 1) for bad in BAD_COORDINATES), *((1, bad) for bad in BAD_COORDINATES)]
REFUSED = {
    "x y turn": BAD_COORDINATES,
    "angle degrees": [*NOT_FINITE, "1", None],
    "width height radius radius_x radius_y step_height snap slip tolerance": [*BAD_COORDINATES, -1],
    "max_distance max_slope threshold margin spacing": [math.nan, -1, "1", None],
    "max_area": [*NOT_FINITE, -1, "1"],
    "position point start end delta origin": [*BAD_POINTS, None],
    "offset": [None, 5, "ab", (1,), (1, math.nan), (math.inf, 1), (10**400, 1)],
    "one_way up": [5, (0, 0), (math.nan, 1), (1, math.inf)],
    "scale": [*BAD_COORDINATES, 0, (1, 0), (-0.0, 1), (1, math.nan), (1, 2, 3)],
    "layer collides_with layers push sense": [1.5, "1", 2**64],
    "threads": [0, -1, 1.5, None],
    "iterations": [-1, 10_001, 1.5, None],
    "between": [5, "ab", (1,), (1, 1.5), (2**64, 1)],
    "at frame_size": [None, "ab", (1,), (1, 0.5), (math.nan, 1), (1, 1e10)],
    "region": [5, (0, 0, 1), (0, 0, -1, 1), (0, 0, 1, math.inf)],
    "color colorkey": [object(), "no colour", (1, 2), (1, 2, 300), (1, 2, math.nan)],
    "tiles levels": [5, "no such thing"],
    "collided": [5, "circle"],
    "shape collider other brush world parent state batch source path text": [None, 5],
    "surface collider_or_world group groupa groupb": [None, 5],
    "image": [5, object()],
    "colliders ignore sprites": [5, [None]],
    "positions starts ends deltas": [np.ones((2, 3)), np.ones(4), np.full((2, 2), np.nan), np.full((2, 2), 1e10)],
    "ids": [None, [0.5], [[1], [1, 2]]],
    "weights": [np.ones(3), np.zeros(2), np.full(2, np.nan)],
    "angles": [np.ones(3), np.ones((2, 2)), np.full(2, np.inf)],
    "points": [None, 5, *([(0, 0), (bad, 0), (0, 9)] for bad in (math.nan, math.inf, 1e10))],
    "array": [None, 5, [1, 0], [[1], [1, 0]], np.ones((2, 2, 2))],
}
# Here the name has another meaning, for which some of those values are good.
TAKEN_OTHERWISE = [("Mask.from_image", "threshold"), ("assets.load_ldtk", "world")]
TAKEN_OTHERWISE += [(label, name) for label, name in ARGUMENTS if name == "one_way" and label.startswith("World.")]


@pytest.mark.parametrize(
    ("label", "name", "values"),
    [
        pytest.param(label, name, values, id=f"{label}-{name}")
        for label, name in ARGUMENTS
        for names, values in REFUSED.items()
        if name in names.split() and (label, name) not in TAKEN_OTHERWISE
    ],
)
def test_errors_name_the_argument_and_the_value(label, name, values):
    _, call, arguments = set_up(label)
    for value in values:
        print(name, "=", value)
        with pytest.raises((TypeError, ValueError), match=name) as raised:
            call(**arguments | {name: value})
        if isinstance(value, float | str):
            assert str(value) in str(raised.value)


@pytest.mark.parametrize("shape", [(1, 65_536), (65_536, 1)])
def test_a_mask_side_past_the_limit_is_refused(shape):
    with pytest.raises(ValueError, match=r"65,?53[56]"):
        Mask(np.ones(shape, bool))
    longest = Collider(Mask(np.ones(np.minimum(shape, 65_535), bool)))
    assert longest.contains(longest.bounds[2:])
    assert max(longest.bounds) == longest.shape.count == 65_535


def test_attributes_cannot_be_deleted_into_a_crash():
    scene = Scene()
    for thing in scene.ship, scene.world, scene.hero, scene.batch, scene.mask:
        for name in dir(thing):
            if not name.startswith("_"):
                with contextlib.suppress(AttributeError, NotImplementedError, TypeError):
                    delattr(thing, name)
    with pytest.raises((NotImplementedError, TypeError)):
        del scene.mask[0, 0]
    scene.check_sound()


@pytest.mark.parametrize("label", ROWS)
def test_the_good_arguments_are_good(label):
    scene, call, arguments = set_up(label)
    exercise(call(**arguments))
    scene.check_sound()


def test_a_character_whose_collider_has_left_its_world():
    scene = Scene()
    scene.world.remove(scene.body)
    with contextlib.suppress(ValueError):
        assert scene.hero.move((0, 5)).position == (-9, 8)
    World([scene.body])
    with contextlib.suppress(ValueError):
        assert Character(scene.world, scene.body).move((0, 5)).position == (-9, 8)
    scene.check_sound()
