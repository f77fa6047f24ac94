"""chardet for the browser, in an archive that the page fetches when a file is first opened."""

import re
from importlib.metadata import distribution
from pathlib import Path

from builder.archives import compile_archives, read_archive, wrap_as_wasm, write_archive
from builder.steps import NODE_MODULES
from builder.trimming import UNUSED_STDLIB

# What it needs of the standard library, and the page lacks. It tries out even codecs that it is
# told not to choose.
_STDLIB = re.compile(r"importlib/(readers\.py|resources/)|encodings/(cp|iso2022|mac_|utf_7)")
_UNUSED = re.compile(r"chardet/(__main__|cli|equivalences|evaluation)\.py")


def write_decoder(folder: Path) -> None:
    """From this environment, where pyproject.toml pins it. Its compiled modules are optional."""
    stdlib = read_archive(NODE_MODULES / "pyodide/python_stdlib.zip")
    entries = {
        name: data
        for name, data in stdlib.items()
        if _STDLIB.match(name) and UNUSED_STDLIB.match(name)
    }
    for file in distribution("chardet").files or ():
        is_needed = file.suffix in (".py", ".bin") or file.name.startswith("LICENSE")
        if is_needed and not _UNUSED.match(file.as_posix()):
            entries[file.as_posix()] = file.read_binary()
    archive = write_archive(folder / "decoder.zip", entries)
    compile_archives(archive)
    wrap_as_wasm(archive)
