"""`licences.txt`: the licences of all that the browser downloads and we did not write."""

import json
import re
import sysconfig
from collections.abc import Iterator
from importlib.metadata import distribution
from pathlib import Path
from zipfile import ZipFile

import qrcodegen

from builder.steps import NODE_MODULES, ROOT

# The build runs these, and the browser gets nothing of them.
_NOT_SHIPPED = ("@resvg/resvg-wasm", "@types/emscripten", "ws")
_LICENCE_FILE = re.compile(r"licen[cs]e|copying|notice", re.IGNORECASE)
_INSIDE_PYODIDE = """\
Pyodide is under the Mozilla Public License 2.0, whose text is below, under micropip. Its source is
at https://github.com/pyodide/pyodide. Its WebAssembly also holds:

- CPython, whose licence is next. The notices of the code that CPython itself takes in, such as
  Expat, libmpdec and zlib, are at https://docs.python.org/3/license.html
- Emscripten's runtime and musl (MIT), and LLVM's libc++ and compiler-rt (Apache 2.0 with the LLVM
  exception): https://github.com/emscripten-core/emscripten
- hiwire (MPL 2.0): https://github.com/pyodide/hiwire
- libffi (MIT): https://github.com/libffi/libffi
- bzip2 (its own, BSD-style): https://sourceware.org/bzip2/
- Zstandard (BSD): https://github.com/facebook/zstd
- liblzma (0BSD or public domain): https://tukaani.org/xz/
- SQLite (public domain): https://sqlite.org/copyright.html
"""


def licences(runtime: Path) -> str:
    """`runtime` is the folder with the Python archives."""
    python = Path(sysconfig.get_path("stdlib"), "LICENSE.txt")
    # On Windows it lies beside the library's folder.
    python = python if python.is_file() else python.parent.with_name(python.name)
    parts = [
        ("Pyodide", _INSIDE_PYODIDE),
        ("CPython", python.read_text("utf-8")),
        *_of_archives(runtime),
        *_of_other_python(),
        *_of_npm_packages(),
    ]
    return f"\n{'-' * 80}\n".join(f"{name}\n\n{text.strip()}\n" for name, text in parts)


def _of_archives(runtime: Path) -> Iterator[tuple[str, str]]:
    for file in sorted([*runtime.glob("*.whl.wasm"), runtime / "libraries.zip.wasm"]):
        with ZipFile(file) as archive:
            for name in archive.namelist():
                if _LICENCE_FILE.search(name.rpartition("/")[2]) and not name.endswith(".pyc"):
                    yield name, archive.read(name).decode()


def _of_other_python() -> Iterator[tuple[str, str]]:
    header = Path(qrcodegen.__file__).read_text("utf-8").partition("\n\n")[0]
    yield "qrcodegen", re.sub(r"(?m)^# ?", "", header)
    for file in distribution("chardet").files or ():
        if _LICENCE_FILE.match(file.name):
            yield "chardet", file.read_text("utf-8")
    for file in distribution("babel").files or ():
        if _LICENCE_FILE.match(file.name):
            yield (
                f"Number and date formats, from Babel and CLDR: {file.name}",
                file.read_text("utf-8"),
            )


def _of_npm_packages() -> Iterator[tuple[str, str]]:
    """PyScript's one file has its own dependencies inside it."""
    packages = json.loads((ROOT / "package-lock.json").read_bytes())["packages"]
    for path, package in packages.items():
        name = path.rpartition("node_modules/")[2]
        if name in ("", "pyodide", *_NOT_SHIPPED) or package.get("dev"):
            continue
        folder = NODE_MODULES.parent / path
        files = sorted(file for file in folder.iterdir() if _LICENCE_FILE.match(file.name))
        texts = [file.read_text("utf-8") for file in files if file.is_file()]
        author = json.loads((folder / "package.json").read_bytes()).get("author")
        declared = f"By {author}, under the {package.get('license')} licence."
        yield f"{name} {package['version']}", "\n".join(texts) or declared
