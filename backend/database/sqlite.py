"""SQLite in WAL mode, on kept connections: one for transactions, two to read, one for checkpoints.

Statements run on the event loop, since nearly all take less time than handing them to a thread
would. A commit waits for the disk, and so runs in a thread, as does a read that turns out long.
Piccolo's own engine opens a connection for each query.
"""

import asyncio
import sqlite3
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Collection, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import AsyncExitStack, asynccontextmanager, closing, suppress
from typing import Any, TypeVar

from piccolo.engine.sqlite import SQLiteEngine, SQLiteTransaction, TransactionType

from backend.database.engine import Isolation, Reference, Values
from backend.database.group_commit import GroupCommit
from backend.settings import ServerSettings, SetupError, reason_for

T = TypeVar("T")

# For another process, such as `caro moderator`, to finish its write.
_LOCKED_FOR_MAX = 5
_WRITER = (
    "journal_mode = WAL",
    "synchronous = FULL",
    "foreign_keys = 1",
    # Or else what would undo a write goes to a file.
    "temp_store = MEMORY",
    # In KiB: enough for the rooms of a few thousand games.
    "cache_size = -16384",
    # In pages. Only between two commits can the log be emptied, so the writer does the last of it.
    "wal_autocheckpoint = 4000",
    # It would wait on the event loop. `_begin` waits in its place.
    "busy_timeout = 0",
)
_READER = ("query_only = 1", "synchronous = FULL")
# In seconds. A read that takes longer is given up on the event loop, and starts again in a thread.
QUICK_READ = 0.002
_STEPS_BETWEEN_LOOKS = 1000
# Left to the writer, a checkpoint of a thousand pages holds up every move for about 100 ms.
_CHECKPOINT_EVERY = 0.2

# Piccolo's own make two calls of Python for each value.
sqlite3.register_converter("INTEGER", int)
sqlite3.register_converter("BOOLEAN", b"1".__eq__)


class Connection:
    """With a thread of its own, for what must not hold up the event loop."""

    def __init__(self, options: dict[str, Any]) -> None:
        self.direct: sqlite3.Connection = sqlite3.connect(**options, check_same_thread=False)
        self._thread = ThreadPoolExecutor(1)

    def run(self, query: str, args: Any = None) -> list[Any]:
        # In one step: a cursor left open would hold other readers to its old snapshot.
        cursor = self.direct.execute(query, args or ())
        if not (rows := cursor.fetchall()):
            return rows
        names = [column[0] for column in cursor.description]
        return [dict(zip(names, row, strict=True)) for row in rows]

    def run_aside(self, query: str, args: Any = None) -> Awaitable[list[Any]]:
        return asyncio.get_running_loop().run_in_executor(self._thread, self.run, query, args)

    def close(self) -> None:
        self._thread.shutdown(cancel_futures=True)
        self.direct.close()


class SQLiteDatabase(SQLiteEngine):
    shared = False
    conflicts: tuple[type[Exception], ...] = ()
    writer: Connection
    reader: Connection
    turn: asyncio.Lock
    _slow_reader: Connection
    _read_until = 0.0
    _batches: GroupCommit

    @asynccontextmanager
    async def explained(self, settings: ServerSettings) -> AsyncIterator[None]:
        try:
            yield
        except (OSError, sqlite3.Error) as error:
            raise SetupError(f"cannot keep data in {settings.data}: {reason_for(error)}") from None

    @asynccontextmanager
    async def connected(self, settings: ServerSettings) -> AsyncIterator[None]:
        self.path = str(settings.file)
        self.turn = asyncio.Lock()
        async with AsyncExitStack() as stack:
            self.writer = await stack.enter_async_context(self._connection(_WRITER))
            self._slow_reader = await stack.enter_async_context(self._connection(_READER))
            impatient = self._connection((*_READER, "busy_timeout = 0"))
            self.reader = await stack.enter_async_context(impatient)
            self.reader.direct.set_progress_handler(
                lambda: time.monotonic() > self._read_until, _STEPS_BETWEEN_LOOKS
            )
            self._batches = GroupCommit(self.writer.direct, self.transaction)
            copier = await stack.enter_async_context(self._connection(_READER))
            for task in map(asyncio.create_task, (self._batches.run(), _checkpoints(copier))):
                stack.push_async_callback(asyncio.wait, [task])
                stack.callback(task.cancel)
            yield

    def write(self, work: Callable[[], Awaitable[T]], isolation: Isolation) -> Awaitable[T]:
        return self._batches.add(work)

    async def run(self, statement: str, *values: object) -> list[Any]:
        if self.current_transaction.get():
            return self.writer.run(statement, values)
        return await self._read(statement, values)

    async def _read(self, query: str, args: Any) -> list[Any]:
        self._read_until = time.monotonic() + QUICK_READ
        with suppress(sqlite3.OperationalError):
            return self.reader.run(query, args)
        return await self._slow_reader.run_aside(query, args)

    async def run_each(self, statement: str, rows: Sequence[Values]) -> list[Any]:
        return [found for values in rows for found in self.writer.run(statement, values)]

    async def change_each(self, statement: str, rows: Sequence[Values]) -> int:
        return self.writer.direct.executemany(statement, rows).rowcount

    def setting_up(self) -> SQLiteTransaction:
        return self.transaction()

    async def references(self) -> list[Reference]:
        rows = await self.run_ddl(
            'SELECT own.name AS "table", "from" AS "column", "table" AS target'
            " FROM sqlite_master own, pragma_foreign_key_list(own.name) WHERE own.type = 'table'"
        )
        return [Reference(**row) for row in rows]

    async def renew_lease(self, node: str) -> None:
        """The one node has the data folder's lock."""

    async def end_frozen_writes(self) -> int:
        return 0

    async def without_lease(self, others: Collection[str]) -> set[str]:
        return set(others)

    @asynccontextmanager
    async def _connection(self, pragmas: tuple[str, ...]) -> AsyncIterator[Connection]:
        with closing(Connection(self.connection_kwargs)) as connection:
            for pragma in pragmas:
                await connection.run_aside(f"PRAGMA {pragma}")
            yield connection

    def transaction(
        self,
        transaction_type: TransactionType = TransactionType.immediate,
        allow_nested: bool = True,
    ) -> SQLiteTransaction:
        return _Transaction(self, transaction_type, allow_nested)

    async def _run_in_new_connection(
        self, query: str, args: Any = None, query_type: str = "generic", table: Any = None
    ) -> Any:
        # Or a long series of reads, such as an export, would keep the event loop to itself.
        await asyncio.sleep(0)
        return await self._read(query, args)

    async def _run_in_existing_connection(
        self,
        connection: Connection,
        query: str,
        args: Any = None,
        query_type: str = "generic",
        table: Any = None,
    ) -> Any:
        return connection.run(query, args)


async def _checkpoints(connection: Connection) -> None:
    while True:
        await asyncio.sleep(_CHECKPOINT_EVERY)
        # The log still has everything, and the writer will meet the same fault and report it.
        with suppress(sqlite3.Error):
            await connection.run_aside("PRAGMA wal_checkpoint(PASSIVE)")


class _Transaction(SQLiteTransaction):
    engine: SQLiteDatabase
    connection: Any

    async def __aenter__(self) -> SQLiteTransaction:
        if self._parent:
            return self._parent
        await self.engine.turn.acquire()
        self.connection = self.engine.writer
        try:
            await self._begin()
        except BaseException:
            self.engine.turn.release()
            raise
        self.context = self.engine.current_transaction.set(self)
        return self

    async def _begin(self) -> None:
        deadline = time.monotonic() + _LOCKED_FOR_MAX
        while True:
            try:
                self.connection.run(f"BEGIN {self.transaction_type.value}")
                return
            except sqlite3.OperationalError as error:
                if "SQLITE_BUSY" not in error.sqlite_errorname or time.monotonic() > deadline:
                    raise
            await asyncio.sleep(0.01)

    async def __aexit__(self, exception_type: Any, exception: Any, traceback: Any) -> bool:
        if self._parent:
            return False
        self.engine.current_transaction.reset(self.context)
        try:
            if not exception:
                await self.connection.run_aside("COMMIT")
        finally:
            try:
                # A failed commit leaves the transaction open too.
                if self.connection.direct.in_transaction:
                    await self.connection.run_aside("ROLLBACK")
            finally:
                self.engine.turn.release()
        return False
