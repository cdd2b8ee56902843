"""A game that leaves out NumPy, Pillow and shapely."""

from pathlib import Path

import pytest

GAME = Path(__file__).with_name("small_game.py")

# Prints each call that does not name the missing library.
WITHOUT = """
import io, sys
module, name, *calls = sys.argv[1:]
sys.modules[module] = None
from abut import *
mask, box = Mask.from_text("#"), Collider(Box(1, 1))
world = World([box])
for call in calls:
    try:
        exec(call)
        print(call, "needs nothing")
    except Exception as error:
        if not (isinstance(error, ImportError) and error.name == module and f"abut needs {name}," in str(error)):
            print(call, repr(error))
"""
NEEDS = {
    ("numpy", "NumPy"): [
        "mask.to_array()",
        "Mask.from_image('ship.png')",
        "from PIL import Image; Mask(Image.new('L', (1, 1)))",
        "world.pairs().ids",
        "world.raycast_many([(0, 0)], [(1, 1)])",
        "world.sweep_many(Batch([box]), [(1, 1)])",
        "Batch([box]).positions()",
        "Batch([box]).place([(1, 1)])",
        "Batch([box]).rows([0])",
        "import abut.assets",
    ],
    ("PIL", "Pillow"): ["Mask.from_image('ship.png')", "Mask.from_image(io.BytesIO())", "import abut.assets"],
}


def test_a_small_game_plays_the_same_without_them(python, headless):
    without = python(headless, GAME, "numpy", "PIL", "shapely").splitlines()
    assert len(without) > 100
    assert without == python(headless, GAME).splitlines()


@pytest.mark.parametrize("library", NEEDS, ids=lambda library: library[1])
def test_a_call_that_needs_one_says_which(python, headless, library):
    assert python(headless, "-c", WITHOUT, *library, *NEEDS[library]) == ""
