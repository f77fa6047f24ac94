"""Running a step of the build, and telling whether it is already current."""

import hashlib
import subprocess
from collections.abc import Iterable
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
CACHE = ROOT / ".cache"
NODE_MODULES = ROOT / "node_modules"


class BuildError(Exception):
    """A failure whose message says what to do about it."""


def run(*command: str | Path, env: dict[str, str] | None = None) -> None:
    if subprocess.run(command, cwd=ROOT, env=env, check=False).returncode:
        raise BuildError(f"This command failed: {' '.join(map(str, command))}")


def files_in(*paths: Path) -> list[Path]:
    """These files and all that these folders hold, in a fixed order, without Python's caches."""
    found = (file for path in paths for file in (path.rglob("*") if path.is_dir() else [path]))
    return sorted(file for file in found if file.is_file() and "__pycache__" not in file.parts)


def digest(files: Iterable[Path], extra: str = "") -> str:
    state = hashlib.sha256(extra.encode())
    for file in files:
        state.update(file.name.encode() + hashlib.sha256(file.read_bytes()).digest())
    return state.hexdigest()[:12]


def is_stamped(stamp: Path, fingerprint: str) -> bool:
    return stamp.is_file() and stamp.read_text() == fingerprint
