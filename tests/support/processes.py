"""Runs test code in a fresh interpreter, where it may change the environment, the allocator or its own limits."""

import os
import subprocess
import sys


def run_module(module, *arguments, **environment):
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path), "OPENBLAS_NUM_THREADS": "1"} | environment
    command = [sys.executable, "-X", "faulthandler", "-m", module, *arguments]
    result = subprocess.run(command, env=environment, capture_output=True, text=True, timeout=600, check=False)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout.strip()
