"""Zip archives for the browser. The same input gives the same bytes, so caches stay valid.

Their entries are not compressed: Brotli over a whole archive is a third smaller than that.
"""

import re
from collections.abc import Iterable
from pathlib import Path
from zipfile import ZipFile, ZipInfo

from builder.steps import ROOT, run

Entries = dict[str, bytes]


def read_files(base: Path, files: Iterable[Path]) -> Entries:
    return {file.relative_to(base).as_posix(): file.read_bytes() for file in files}


def read_archive(path: Path, without: re.Pattern[str] | None = None) -> Entries:
    with ZipFile(path) as archive:
        names = (name for name in archive.namelist() if not (without and without.search(name)))
        return {name: archive.read(name) for name in names}


def write_archive(path: Path, entries: Entries) -> Path:
    with ZipFile(path, "w") as archive:
        for name in sorted(entries):
            archive.writestr(ZipInfo(name), entries[name])
    return path


def compile_archives(*paths: Path) -> None:
    run("node", ROOT / "builder" / "bytecode.mjs", *paths)
