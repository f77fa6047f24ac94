"""The third-party part of the site: Pyodide, PyScript, Python libraries and fonts.

It changes only when a pinned version does, so it is built once and has a folder of its own.
"""

import hashlib
import json
import re
import shutil
import sys
from importlib.metadata import distribution
from pathlib import Path
from tempfile import TemporaryDirectory

from builder.archives import Entries, compile_archives, read_archive, write_archive
from builder.compression import precompress
from builder.steps import CACHE, NODE_MODULES, ROOT, digest, run

FONTS = {"nunito": ("latin-ext", "vietnamese", "latin"), "noto-sans-lao": ("lao",)}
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
_UNUSED_STDLIB = re.compile(
    r"^(_pyrepl|multiprocessing|unittest|wsgiref|xml|xmlrpc)/"
    r"|^(bdb|doctest|ftplib|imaplib|mailbox|optparse|pdb|pickletools|pydoc|smtplib|trace)\.py"
)
_UNUSED_NUMPY = re.compile(
    r"^numpy/(f2py|fft|ma|polynomial|random|testing|_pyinstaller|_core/include|_core/lib)/"
    r"|/tests/|_tests\.|lapack_lite|\.(pyi|pxd)$"
)
_INPUTS = (
    "package-lock.json",
    "web/requirements.txt",
    "web/js/interpreter.js",
    "builder/bytecode.py",
    "builder/compression.py",
    "builder/runtime.py",
)


def build_runtime() -> Path:
    versions = [distribution(name).version for name in _PURE_LIBRARIES]
    folder = CACHE / f"runtime-{digest([ROOT / name for name in _INPUTS], str(versions))}"
    if not folder.is_dir():
        print("Preparing Python for the browser; this is done once", flush=True)
        for stale in CACHE.glob("runtime-*"):
            shutil.rmtree(stale)
        CACHE.mkdir(exist_ok=True)
        with TemporaryDirectory(dir=CACHE) as temporary:
            draft = Path(temporary, "runtime")
            draft.mkdir()
            _copy_scripts_and_fonts(draft)
            _pack_python(draft)
            precompress(draft)
            draft.rename(folder)
    return folder


def _copy_scripts_and_fonts(folder: Path) -> None:
    pyscript = NODE_MODULES / "@pyscript/core/dist"
    for file in (
        *(_PYODIDE / name for name in ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm")),
        *(file for name in _PYSCRIPT for file in pyscript.glob(f"{name}*.js")),
        NODE_MODULES / "idiomorph/dist/idiomorph.esm.js",
        ROOT / "web/js/interpreter.js",
    ):
        shutil.copy(file, folder)
    for family, subsets in FONTS.items():
        for subset in subsets:
            name = f"{family}-{subset}-wght-normal.woff2"
            shutil.copy(NODE_MODULES / "@fontsource-variable" / family / "files" / name, folder)


def _pack_python(folder: Path) -> None:
    run(
        *(sys.executable, "-m", "pip", "download", "--quiet", "--disable-pip-version-check"),
        *("--no-deps", "--only-binary=:all:", "--python-version=3.14"),
        *("--platform=pyemscripten_2026_0_wasm32", "--requirement=web/requirements.txt"),
        f"--dest={folder}",
    )
    micropip, msgspec, numpy = sorted(folder.glob("*.whl"))
    write_archive(numpy, read_archive(numpy, _UNUSED_NUMPY))
    libraries = write_archive(folder / "libraries.zip", read_archive(msgspec) | _pure_libraries())
    msgspec.unlink()
    stdlib = folder / "python_stdlib.zip"
    write_archive(stdlib, read_archive(_PYODIDE / stdlib.name, _UNUSED_STDLIB))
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


def font_faces(runtime_url: str) -> str:
    """The `@font-face` rules. Each names its letters, so a font loads only when it is needed."""
    rules = []
    for family, subsets in FONTS.items():
        sheet = (NODE_MODULES / "@fontsource-variable" / family / "wght.css").read_text()
        faces = re.findall(r"@font-face \{.*?\}", sheet, re.DOTALL)
        for subset in subsets:
            rules += [face for face in faces if f"/{family}-{subset}-wght-" in face]
    return "\n".join(rules).replace("./files/", f"{runtime_url}/")
