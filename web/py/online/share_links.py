"""The addresses that the page hands out."""

from urllib.parse import quote

from web.py.i18n import language
from web.py.shell.app import App

# Each route that the server has a preview of, and its name there.
KINDS = {
    "room": "room",
    "game": "game",
    "puzzle": "puzzle",
    "puzzles/daily": "daily",
    "tournament": "tournament",
}


def share_link(app: App, route: str) -> str:
    """The address to give to others for `#/route`."""
    own, server = app.router.full_address(route), app.browser.launcher.server_address
    screen, _slash, key = route.rpartition("/")
    if not server or screen not in KINDS:
        return own
    link = f"{server}{KINDS[screen]}/{key}?lang={language.current()}"
    site = own.partition("#")[0].removesuffix("index.html")
    # A site on a static host must be named, or its players would land on the server's own copy,
    # where they are not signed in.
    return link if site == server else f"{link}&site={quote(site, safe=':/')}"
