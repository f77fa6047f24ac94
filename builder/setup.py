"""Installing what the build and the tests need."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

from backend.bench.chromium import find_chromium
from builder.steps import CACHE, NODE_MODULES, ROOT, BuildError, digest, is_stamped, run

VENV = ROOT / ".venv"
_LEAST_NODE = 20
_INSTALL_NODE = f"Install Node {_LEAST_NODE} or later, with npm: https://nodejs.org/en/download"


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


def download_wasm_wheels(
    folder: Path, *requirements: str, python: str | Path = sys.executable
) -> None:
    run(
        *(python, "-m", "pip", "download", "--quiet", "--disable-pip-version-check"),
        *("--no-deps", "--only-binary=:all:", "--python-version=3.14"),
        *("--platform=pyemscripten_2026_0_wasm32", f"--dest={folder}", *requirements),
    )


def download_wasm_test_tools() -> None:
    """For the tests that run inside Pyodide. Hypothesis has a compiled part."""
    (pin,) = re.findall(r"hypothesis==[\d.]+", (ROOT / "pyproject.toml").read_text("utf-8"))
    folder = CACHE / "wheels"
    if not is_stamped(folder / "stamp", pin):
        shutil.rmtree(folder, ignore_errors=True)
        download_wasm_wheels(folder, pin, python=in_venv("python"))
        (folder / "stamp").write_text(pin)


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


def install_test_programs() -> None:
    """Installs those that are missing, if apt is here and needs no password."""
    if (packages := _missing_packages()) and (apt := shutil.which("apt-get")):
        sudo = [] if os.geteuid() == 0 else ["sudo", "--non-interactive"]
        if not sudo or (shutil.which("sudo") and subprocess.call([*sudo, "true"]) == 0):
            print(f"Installing {packages} for the tests", flush=True)
            env = os.environ | {"DEBIAN_FRONTEND": "noninteractive"}
            run(*sudo, apt, "update", "-qq", env=env)
            run(*sudo, apt, "install", "-qq", "--yes", *packages.split(), env=env)
    if packages := _missing_packages():
        raise BuildError(
            f"The tests need more programs. On Debian: sudo apt-get install {packages}\n"
            "To use a Chromium or Chrome that is not on the PATH, name it in CARO_CHROMIUM."
        )


def find_headless_shell() -> str | None:
    """Chromium without its own windows, which costs less for each page."""
    return shutil.which(os.environ.get("CARO_CHROMIUM", "chromium-headless-shell"))


def find_firefox() -> str | None:
    return shutil.which("firefox-esr") or shutil.which("firefox")


def find_nginx() -> str | None:
    return shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")


def find_postgres() -> Path | None:
    """The folder of the server's programs, which Debian keeps off the PATH."""
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)
    program = shutil.which("initdb") or shutil.which(
        "initdb", path=os.pathsep.join(map(str, debian))
    )
    return Path(program).resolve().parent if program else None


def _missing_packages() -> str:
    found = {
        "chromium fonts-noto-core": find_chromium(),
        "chromium-headless-shell": find_headless_shell(),
        "coturn": shutil.which("turnserver"),
        "firefox-esr": find_firefox(),
        "git": shutil.which("git"),
        "nginx": find_nginx(),
        "postgresql": find_postgres(),
        "redis-server": shutil.which("redis-server"),
        "webkit2gtk-driver": shutil.which("WebKitWebDriver"),
        "xvfb": shutil.which("Xvfb"),
    }
    return " ".join(packages for packages, program in found.items() if not program)
