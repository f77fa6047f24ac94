"""What the page asks of the start-up scripts."""

from collections.abc import Awaitable
from typing import Protocol

from backend.wire.site import SiteIdentity


class Engine(Protocol):
    """The engine's worker. Requests and answers are JSON."""

    def ask(self, request: str) -> Awaitable[str]: ...
    def cancel(self) -> None: ...
    def keep(self, needed: bool) -> None:
        """While it is not needed, an idle worker is let go. A request brings it back."""


class Launcher(Protocol):
    """The start-up script, which has run before Python."""

    server_address: str
    """Ends with a slash. Empty on a site with no server."""
    site: SiteIdentity
    language: str
    app_folder: str
    puzzles_folder: str
    archives: dict[str, list[str]]
    """The code that each screen needs beyond the page's own."""

    def engine(self) -> Awaitable[Engine]: ...
    def take_first_moves(self) -> list[str]: ...
    def mark_started(self) -> None: ...
    def fetch_update(self) -> Awaitable[None]: ...
    async def prompt_install(self) -> bool: ...
