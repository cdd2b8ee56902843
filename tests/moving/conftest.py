import pytest

from support.scenes import FAR, View
from support.stage import BODIES, Stage

STAGES = [(body, view) for body in BODIES for view in (View(), View(180), View(90), View(33, FAR))]


@pytest.fixture(params=STAGES, ids=lambda param: "{}-{}".format(*param))
def stage(request):
    return Stage(*request.param)
