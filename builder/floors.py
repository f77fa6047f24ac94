"""The oldest version of each library that `pyproject.toml` allows, for the tests to run on."""

import re
import shutil
import tomllib

from builder.setup import in_venv
from builder.steps import CACHE, ROOT, is_stamped, run

# First on the `PYTHONPATH`, these take the place of the newest versions.
FLOORS = CACHE / "floors"
_FLOOR = re.compile(r"(?P<name>[\w-]+)(\[.*\])?>=(?P<version>[\d.]+)[^;]*(?P<marker>;.*)?")


def floor_requirements() -> list[str]:
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    floors = filter(None, map(_FLOOR.fullmatch, project["dependencies"]))
    return [floor.expand(r"\g<name>==\g<version>\g<marker>") for floor in floors]


def install_floors() -> None:
    requirements = floor_requirements()
    stamp, fingerprint = FLOORS / "stamp", "\n".join(requirements)
    if not is_stamped(stamp, fingerprint):
        print("Installing the oldest allowed libraries", flush=True)
        shutil.rmtree(FLOORS, ignore_errors=True)
        run(
            *(in_venv("python"), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"),
            *("--no-deps", f"--target={FLOORS}", *requirements),
        )
        stamp.write_text(fingerprint)
