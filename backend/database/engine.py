"""What the server needs of a database, beyond Piccolo's queries."""

from collections.abc import Collection
from contextlib import AbstractAsyncContextManager
from enum import Enum, auto
from typing import Any, NamedTuple, Protocol

from backend.settings import Settings


class Isolation(Enum):
    """How a transaction is kept apart from others."""

    # Only by the compare-and-swap on its room, so it may change nothing but that and its events.
    ROOM = auto()
    SERIALIZABLE = auto()
    # It stops all others, and so cannot lose.
    ALONE = auto()


class OverreachError(Exception):
    """A transaction went to change more than its room, and must start again as serializable."""


class Reference(NamedTuple):
    """A foreign key."""

    table: str
    column: str
    target: str


class Database(Protocol):
    # Whether several nodes may use it.
    shared: bool
    # What a transaction raises when it has lost to another.
    conflicts: tuple[type[Exception], ...]

    def connected(self, settings: Settings) -> AbstractAsyncContextManager[None]: ...

    def explained(self, settings: Settings) -> AbstractAsyncContextManager[None]:
        """Turns a failure of the database into a `SetupError`."""

    def writing(self, isolation: Isolation) -> AbstractAsyncContextManager[Any]:
        """A transaction, with at least this isolation."""

    def setting_up(self) -> AbstractAsyncContextManager[Any]:
        """A transaction that may change the schema and take long. Such ones take turns."""

    async def run_ddl(self, ddl: str) -> Any: ...

    async def references(self) -> list[Reference]: ...

    async def attend(self, node: str) -> None:
        """Show that `node` is running. It must say so again every few seconds."""

    async def absent(self, others: Collection[str]) -> set[str]:
        """Those of the other nodes that do not attend."""
