import subprocess
from pathlib import Path

import pytest

from builder.site import DIST
from builder.steps import ROOT

# These test what the site does not carry.
NOT_SHIPPED = ["engine/gomocup", "engine/matches", "web/test_catalogues.py"]
# These run an event loop of their own, and a server.
SCREEN_TESTS = "--ignore-glob=*/test_screen*.py"
NEEDS_A_PROCESS = "needs_no_numpy"


def in_pyodide(*arguments):
    (runtime,) = DIST.glob("runtime-*")
    libraries = Path(pytest.__file__).parents[1]
    command = ["node", Path(__file__).with_name("start.mjs"), ROOT, runtime, libraries]
    return subprocess.run([*command, "-q", *arguments], capture_output=True, text=True, check=False)


@pytest.mark.parametrize("folder", ["engine", "web"])
def test_the_tests_pass_on_the_trimmed_runtime(folder):
    ignored = (f"--ignore=tests/{path}" for path in NOT_SHIPPED)
    done = in_pyodide(
        "tests/runtime/guard_check.py",
        f"tests/{folder}",
        *ignored,
        SCREEN_TESTS,
        "--no-tabs",
        "--quick",
        "-k",
        f"not {NEEDS_A_PROCESS}",
    )
    assert done.returncode == 0, done.stdout + done.stderr
