// Runs the tests of the current folder in Pyodide. Usage: node pyodide_tests.mjs WHEEL LIBRARIES [PYTEST ARGUMENTS]
import { loadPyodide } from "pyodide";

const [wheel, libraries, ...pytestArguments] = process.argv.slice(2);
const environment = Object.fromEntries(Object.entries(process.env).filter(([name]) => name.startsWith("ABUT_")));
const pyodide = await loadPyodide({ env: environment });
pyodide.mountNodeFS("/project", process.cwd());
pyodide.mountNodeFS("/libraries", libraries);
await pyodide.loadPackage(wheel);

pyodide.globals.set("arguments", pyodide.toPy(pytestArguments));
process.exitCode = pyodide.runPython(`
import os, sys
sys.path.append("/libraries")
sys.dont_write_bytecode = True
os.chdir("/project")
import pytest

# Pyodide has no threads for a watchdog, and no file descriptors to capture.
plain = ["-p", "no:faulthandler", "-p", "no:cacheprovider", "--capture=sys", "-W", "ignore::pytest.PytestConfigWarning"]
int(pytest.main([*plain, "-p", "skip_unavailable", *arguments]))
`);
