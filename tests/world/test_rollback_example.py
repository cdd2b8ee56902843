"""The rollback example, run with no array library."""

import runpy
import subprocess
import sys
from pathlib import Path

EXAMPLE = Path(__file__).parents[2] / "examples" / "rollback.py"
WITHOUT_LIBRARIES = """import runpy, sys
sys.modules.update(numpy=None, PIL=None, shapely=None)
runpy.run_path(sys.argv[1], run_name="__main__")"""


def test_both_peers_end_as_a_match_with_no_delay_does():
    example = runpy.run_path(str(EXAMPLE))
    match = example["Match"]()
    for frame, keys in enumerate(zip(*map(example["key_presses"], (1, 2)), strict=True)):
        match.step(frame, keys)
    assert match.ground.shape.count < 640 * 240 - 3000
    output = subprocess.check_output([sys.executable, "-c", WITHOUT_LIBRARIES, EXAMPLE], text=True)
    reports = [line.split() for line in output.splitlines()]
    assert [int(words[3], 16) for words in reports] == [match.world.checksum()] * 2
    assert all(int(words[5]) > 10 for words in reports)
