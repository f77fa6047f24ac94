"""What the start-up script is told of a release."""

from base64 import b64encode
from hashlib import sha256
from pathlib import Path

from builder.archives import read_files, wrap_as_wasm, write_archive
from builder.bundles import ENGINE, PAGE
from builder.compression import originals
from builder.steps import ROOT, files_in
from web.py.i18n.language import LANGUAGES

VERSION_TO_COME = "VERSION-TO-COME"
# The page keeps what it downloads from these.
_FETCHED_FOLDERS = ("app", "code", "data", "decoder", "puzzles", "runtime")


def write_engine_data(folder: Path) -> None:
    files = [file for file in files_in(ROOT / "engine") if file.suffix != ".py"]
    wrap_as_wasm(write_archive(folder / "engine.zip", read_files(ROOT, files)))


def release_of(site: Path, runtime: Path, bundles: dict[str, list[Path]]) -> dict[str, object]:
    """What the start-up script loads."""

    def paths(*files: Path) -> list[str]:
        return [file.relative_to(site).as_posix() for file in files]

    (numpy,) = paths(*runtime.glob("numpy-*.wasm"))
    libraries = runtime / "libraries.zip.wasm"
    installer = [runtime / "engine_stdlib.zip.wasm", *runtime.glob("micropip-*.wasm")]
    return {
        "version": VERSION_TO_COME,
        "runtime": runtime.name,
        "numpy": numpy,
        "languages": list(LANGUAGES),
        "page": paths(libraries, *bundles[PAGE]),
        "engine": paths(libraries, *installer, *bundles[ENGINE]),
        "screens": {name: paths(*bundles[name]) for name in bundles if name not in (PAGE, ENGINE)},
        "files": {
            folder.name: {file.name: _size_and_hash(file) for file in _fetched(folder)}
            for folder in sorted(site.iterdir())
            if folder.name.partition("-")[0] in _FETCHED_FOLDERS
        },
    }


def _fetched(folder: Path) -> list[Path]:
    return [file for file in originals(folder) if file.suffix != ".css"]


def _size_and_hash(file: Path) -> tuple[int, str]:
    """The size makes the progress bar real. The hash guards against mishaps, so it can be short."""
    data = file.read_bytes()
    return len(data), b64encode(sha256(data).digest()).decode()[:6]
