import pytest

WITHOUT_ENGINES = """
import sys
sys.modules["pygame"] = sys.modules["arcade"] = None
try:
    {}
except ImportError as error:
    print(error)
"""


@pytest.mark.parametrize(
    ("statement", "extra"),
    [
        ("import abut.adapters.pygame", "demo"),
        ("import abut.adapters.arcade", "arcade"),
        ("from abut._demo import run; run(None, None)", "demo"),
    ],
)
def test_a_missing_engine_names_its_extra(python, headless, statement, extra):
    assert f"abut[{extra}]" in python(headless, "-c", WITHOUT_ENGINES.format(statement))
