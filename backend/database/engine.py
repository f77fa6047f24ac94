"""What the server needs of a database, beyond Piccolo's queries."""

from collections.abc import Awaitable, Callable, Collection, Sequence
from contextlib import AbstractAsyncContextManager
from enum import Enum, auto
from typing import Any, NamedTuple, Protocol, TypeVar

from backend.settings import ServerSettings

T = TypeVar("T")
Values = tuple[object, ...]


class Isolation(Enum):
    """How a transaction is kept apart from others."""

    # Only by its own compare-and-swap, so it may change nothing that this does not guard.
    READ_COMMITTED = auto()
    SERIALIZABLE = auto()
    # It stops all others, and so cannot lose.
    ALONE = auto()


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

    def connected(self, settings: ServerSettings) -> AbstractAsyncContextManager[None]: ...

    def explained(self, settings: ServerSettings) -> AbstractAsyncContextManager[None]:
        """Turns a failure of the database into a `SetupError`."""

    def write(self, work: Callable[[], Awaitable[T]], isolation: Isolation) -> Awaitable[T]:
        """Do all of `work` or none, with at least this isolation. It ends once that is on disk."""

    async def run(self, statement: str, *values: object) -> list[Any]:
        """SQL that suits both databases, with `?` for each value.

        It is for what every move or socket does: Piccolo takes far longer to build a query than
        SQLite does to answer it.
        """

    async def run_each(self, statement: str, rows: Sequence[Values]) -> list[Any]:
        """In a transaction, `run` for each of `rows`. Gives all that they give, in order."""

    async def change_each(self, statement: str, rows: Sequence[Values]) -> int:
        """The same for a change. Gives the number of rows changed."""

    def setting_up(self) -> AbstractAsyncContextManager[Any]:
        """A transaction that may change the schema and take long. Such ones take turns."""

    async def run_ddl(self, ddl: str) -> Any: ...

    async def references(self) -> list[Reference]: ...

    async def renew_lease(self, node: str) -> None:
        """Show that `node` is running. It must say so again every few seconds."""

    async def end_frozen_writes(self) -> int:
        """Roll back the writes of any other node that is silent while it holds this one up.

        Gives their number.
        """

    async def without_lease(self, others: Collection[str]) -> set[str]:
        """Those of the other nodes that hold no lease."""
