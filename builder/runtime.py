"""The third-party part of the site: Pyodide, PyScript and Python libraries.

It changes only when a pinned version does, so it is built once and has a folder of its own.
"""

import hashlib
import json
import shutil
import sys
from importlib.metadata import distribution
from pathlib import Path
from tempfile import TemporaryDirectory

from builder.archives import Entries, compile_archives, read_archive, write_archive
from builder.compression import precompress
from builder.steps import CACHE, NODE_MODULES, ROOT, digest, run
from builder.trimming import UNUSED_LIBRARIES, UNUSED_NUMPY, UNUSED_STDLIB

# The untrimmed Pyodide and NumPy, which benchmarks and tests compare the site's with.
STOCK = CACHE / "stock"
# Taken from this environment, where pyproject.toml pins them. MarkupSafe has no wheel for the
# browser, but its Python files work alone.
_PURE_LIBRARIES = ("htpy", "markupsafe", "qrcodegen")
_PYODIDE = NODE_MODULES / "pyodide"
# PyScript imports its plugins whether or not they are used.
_PYSCRIPT = (
    "core",
    "deprecations-manager",
    "donkey",
    "error",
    "py-editor",
    "py-game",
    "py-terminal",
)
_INPUTS = (
    "web/requirements.txt",
    "builder/archives.py",
    "builder/bytecode.mjs",
    "builder/bytecode.py",
    "builder/compression.py",
    "builder/runtime.py",
    "builder/trimming.py",
)


def build_runtime() -> Path:
    versions = [distribution(name).version for name in _PURE_LIBRARIES]
    inputs = [*(ROOT / name for name in _INPUTS), _PYODIDE / "package.json", *_scripts()]
    folder = CACHE / f"runtime-{digest(inputs, str(versions))}"
    if not folder.is_dir():
        print("Preparing Python for the browser; this is done once", flush=True)
        for stale in CACHE.glob("runtime-*"):
            shutil.rmtree(stale)
        CACHE.mkdir(exist_ok=True)
        with TemporaryDirectory(dir=CACHE) as temporary:
            draft = Path(temporary, "runtime")
            draft.mkdir()
            for file in _scripts():
                shutil.copy(file, draft)
            _pack_python(draft)
            precompress(draft)
            draft.rename(folder)
    return folder


def _scripts() -> list[Path]:
    pyscript = NODE_MODULES / "@pyscript/core/dist"
    return [
        *(_PYODIDE / name for name in ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm")),
        *(file for name in _PYSCRIPT for file in sorted(pyscript.glob(f"{name}*.js"))),
        NODE_MODULES / "idiomorph/dist/idiomorph.esm.js",
        ROOT / "web/js/interpreter.js",
    ]


def _pack_python(folder: Path) -> None:
    run(
        *(sys.executable, "-m", "pip", "download", "--quiet", "--disable-pip-version-check"),
        *("--no-deps", "--only-binary=:all:", "--python-version=3.14"),
        *("--platform=pyemscripten_2026_0_wasm32", "--requirement=web/requirements.txt"),
        f"--dest={folder}",
    )
    micropip, msgspec, numpy = sorted(folder.glob("*.whl"))
    shutil.rmtree(STOCK, ignore_errors=True)
    shutil.copy(numpy, shutil.copytree(_PYODIDE, STOCK))
    write_archive(numpy, read_archive(numpy, UNUSED_NUMPY))
    entries = read_archive(msgspec) | _pure_libraries()
    used = {name: data for name, data in entries.items() if not UNUSED_LIBRARIES.search(name)}
    libraries = write_archive(folder / "libraries.zip", used)
    msgspec.unlink()
    stdlib = folder / "python_stdlib.zip"
    write_archive(stdlib, read_archive(_PYODIDE / stdlib.name, UNUSED_STDLIB))
    compile_archives(stdlib, libraries, micropip, numpy)

    # The stock lock file lists packages that this site does not serve, under other hashes.
    lock = json.loads((_PYODIDE / "pyodide-lock.json").read_bytes())
    sha256 = hashlib.sha256(micropip.read_bytes()).hexdigest()
    entry = lock["packages"]["micropip"] | {"file_name": micropip.name, "sha256": sha256}
    (folder / "pyodide-lock.json").write_text(json.dumps(lock | {"packages": {"micropip": entry}}))


def _pure_libraries() -> Entries:
    return {
        file.as_posix(): file.read_binary()
        for name in _PURE_LIBRARIES
        for file in distribution(name).files or ()
        if file.suffix == ".py" or file.name.startswith("LICENSE")
    }
