"""The library that tells a file's encoding. It is large, so it comes with the first file."""

import encodings
import importlib
from pathlib import Path

from web.py.shell.app import App

# Its name among the release's archives.
DECODER = "decoder"


async def load_decoder(app: App) -> None:
    """Raises `DownloadError`."""
    await app.code.fetch(DECODER)
    # The parts of these packages that the page lacks have come with it.
    for package in (encodings, importlib):
        folder = Path(package.__name__).resolve()
        if folder.is_dir() and str(folder) not in package.__path__:
            package.__path__.append(str(folder))
