"""Brotli copies of the site's files, for servers that can send them."""

from pathlib import Path

import brotli

from builder.steps import files_in

_ALREADY_PACKED = {".png", ".whl", ".woff2", ".zip"}
# On the interpreter, quality 11 takes over ten times as long.
_QUALITY = 9


def precompress(*paths: Path) -> None:
    for file in files_in(*paths):
        if file.suffix not in _ALREADY_PACKED:
            packed = brotli.compress(file.read_bytes(), quality=_QUALITY)
            file.with_name(f"{file.name}.br").write_bytes(packed)
