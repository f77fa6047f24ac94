"""Installing what the build and the tests need."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from backend.bench.chromium import find_chromium
from builder.steps import NODE_MODULES, ROOT, BuildError, digest, is_stamped, run

VENV = ROOT / ".venv"
_LEAST_NODE = 20
_INSTALL_NODE = f"Install Node {_LEAST_NODE} or later, with npm: https://nodejs.org/en/download"
_CHROMIUM_PACKAGES = ("chromium", "fonts-noto-core")


def in_venv(program: str) -> Path:
    return VENV / "Scripts" / f"{program}.exe" if os.name == "nt" else VENV / "bin" / program


def install_python_packages(*extras: str) -> None:
    fingerprint = digest([ROOT / "pyproject.toml"], str(ROOT))
    if not in_venv("pip").exists():
        try:
            run(sys.executable, "-m", "venv", "--clear", VENV)
        except BuildError as error:
            raise BuildError(f"{error}\nOn Debian or Ubuntu, install python3-venv.") from None
    stamps = [VENV / f"{extra}.stamp" for extra in extras]
    if not all(is_stamped(stamp, fingerprint) for stamp in stamps):
        print("Installing Python packages into .venv", flush=True)
        pip = ["-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
        run(in_venv("python"), *pip, "--editable", f".[{','.join(extras)}]")
        for stamp in stamps:
            stamp.write_text(fingerprint)


def install_node_packages() -> None:
    node, npm = shutil.which("node"), shutil.which("npm")
    if not node or not npm:
        raise BuildError(f"{'npm' if node else 'Node'} was not found. {_INSTALL_NODE}")
    version = subprocess.check_output([node, "--version"], text=True).strip()
    if int(version.lstrip("v").split(".")[0]) < _LEAST_NODE:
        raise BuildError(f"Node {version} is too old. {_INSTALL_NODE}")
    stamp, fingerprint = NODE_MODULES / ".stamp", digest([ROOT / "package-lock.json"])
    if not is_stamped(stamp, fingerprint):
        print("Installing npm packages", flush=True)
        run(npm, "ci", "--ignore-scripts", "--no-audit", "--no-fund", "--loglevel=error")
        stamp.write_text(fingerprint)


def install_chromium() -> None:
    """Installs it if it is missing, and apt is here and needs no password."""
    if not find_chromium() and (apt := shutil.which("apt-get")):
        sudo = [] if os.geteuid() == 0 else ["sudo", "--non-interactive"]
        if not sudo or (shutil.which("sudo") and subprocess.call([*sudo, "true"]) == 0):
            print("Installing Chromium for the browser tests", flush=True)
            env = os.environ | {"DEBIAN_FRONTEND": "noninteractive"}
            run(*sudo, apt, "update", "-qq", env=env)
            run(*sudo, apt, "install", "-qq", "--yes", *_CHROMIUM_PACKAGES, env=env)
    if not find_chromium():
        raise BuildError(
            "The browser tests need Chromium. Install it (on Debian: sudo apt-get install "
            f"{' '.join(_CHROMIUM_PACKAGES)}), or set CARO_CHROMIUM to a Chromium or Chrome."
        )
