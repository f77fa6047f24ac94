import os
import subprocess
import sys

from packaging.requirements import Requirement

from builder.floors import FLOORS, floor_requirements

_VERSIONS = "import sys, importlib.metadata as m; print(*map(m.version, sys.argv[1:]))"


def test_a_server_that_is_given_the_floors_finds_each_library_at_its_oldest():
    floors = [Requirement(each) for each in floor_requirements()]
    floors = [floor for floor in floors if not floor.marker or floor.marker.evaluate()]
    assert {"cryptography", "litestar", "uvicorn"} <= {floor.name for floor in floors}
    versions = subprocess.check_output(
        [sys.executable, "-c", _VERSIONS, *(floor.name for floor in floors)],
        env=os.environ | {"PYTHONPATH": str(FLOORS)},
        text=True,
    )
    for floor, version in zip(floors, versions.split(), strict=True):
        assert version in floor.specifier, floor
