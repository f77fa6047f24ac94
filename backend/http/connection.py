"""An open WebSocket, as its handler uses it.

ASGI carries only the request that opens it. Its layers would double the cost of each message.
"""

from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import Protocol

# Its key in `scope["state"]`.
CONNECTION = "connection"


class GoneError(Exception):
    """The client has left."""


class Connection(Protocol):
    longest_message: int
    """In bytes. A longer one ends the connection."""
    answer_at_once: Callable[[bytes], bool] | None
    """Offered each message that `receive` is waiting for. True if it has dealt with it."""

    @property
    def is_writable(self) -> bool: ...

    def accept(self) -> None: ...

    async def receive(self) -> bytes:
        """The next message, or else `GoneError`."""

    async def until_writable(self) -> None:
        """Or else `GoneError`."""

    def send(self, text: bytes) -> None:
        """Only while it is writable."""

    def together(self) -> AbstractContextManager[None]:
        """What is sent meanwhile goes at the end, in one write."""

    def close(self, code: int, reason: str) -> None: ...
