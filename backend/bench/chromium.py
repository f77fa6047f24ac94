"""Finding a Chromium to drive. The build imports this before any package is installed."""

import os
import shutil

_NAMES = ("chromium", "chromium-browser", "google-chrome")
# Keeps the browser itself from contacting any outside host.
QUIET_FLAGS = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]


def find_chromium() -> str | None:
    names = [os.environ["CARO_CHROMIUM"]] if "CARO_CHROMIUM" in os.environ else _NAMES
    return next(filter(None, map(shutil.which, names)), None)
