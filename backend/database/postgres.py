"""PostgreSQL, on two pools: one for transactions, and one to read.

Transactions are serializable, so code that is right for SQLite's one writer is right here.
"""

import asyncio
import logging
import re
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Collection, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from functools import cache
from itertools import count
from typing import Any, TypeVar

import asyncpg
from piccolo.engine.postgres import PostgresEngine, PostgresTransaction
from piccolo.querystring import QueryString

from backend.codes import new_id
from backend.database.engine import Isolation, Reference, Values
from backend.database.postgres_url import CONNECT_WITHIN, read_url
from backend.settings import ServerSettings, SetupError, reason_for

T = TypeVar("T")
_log = logging.getLogger(__name__)

OLDEST = 14
POOL_SIZE = 8
ANSWER_WITHIN = 30
# A node that freezes, or is cut off, loses its locks after this long, if nobody needs them.
_SILENCE = "20s"
_SESSION = {
    "application_name": "caro",
    "idle_in_transaction_session_timeout": _SILENCE,
    # To scan a table, however small, is to conflict with everyone who writes to it.
    "enable_seqscan": "off",
    # The setting above makes some plans look dear enough to compile.
    "jit": "off",
}
# LOCK, unlike an advisory lock, is taken before the snapshot. Any table would do.
_BEGIN = "BEGIN ISOLATION LEVEL {}; LOCK migration IN {} MODE"
_LEVEL_AND_LOCK = {
    Isolation.READ_COMMITTED: ("READ COMMITTED", "ROW SHARE"),
    Isolation.SERIALIZABLE: ("SERIALIZABLE", "ROW SHARE"),
    Isolation.ALONE: ("SERIALIZABLE", "EXCLUSIVE"),
}
# If another node waits for them, after this long: less than what that node would count as a stall.
BLOCKS_FOR = 0.5
_WRITER = "caro writer "
# A node's writes all go together, or each in turn would take over the locks of the last.
_END_FROZEN_WRITES = f"""
WITH sessions AS (
    SELECT * FROM pg_stat_activity
    WHERE datname = current_database() AND usename = session_user AND xact_start IS NOT NULL
), frozen AS (
    SELECT application_name FROM sessions
    WHERE starts_with(application_name, '{_WRITER}') AND application_name != $1
        AND wait_event_type = 'Client' AND state_change < now() - make_interval(secs => $2)
        AND pid IN (
            SELECT unnest(pg_blocking_pids(pid)) FROM sessions WHERE wait_event_type = 'Lock')
)
SELECT pg_terminate_backend(pid) FROM sessions WHERE application_name IN (TABLE frozen)
"""
_FAILURES = (
    OSError,
    ValueError,
    asyncpg.PostgresError,
    asyncpg.InterfaceError,
    asyncpg.InternalClientError,
)


class _RolledBackError(Exception):
    """The connection ended before the commit was sent, so the write can safely start again."""


class PostgresDatabase(PostgresEngine):
    shared = True
    conflicts: tuple[type[Exception], ...] = (
        asyncpg.SerializationError,
        asyncpg.DeadlockDetectedError,
        asyncpg.UniqueViolationError,
        _RolledBackError,
    )

    def __init__(self) -> None:
        super().__init__({})
        self._lease: asyncpg.Connection[Any] | None = None
        self._writer_name = _WRITER + new_id()
        # When each open write began, the oldest first.
        self._writing_since: dict[object, float] = {}

    async def check_version(self) -> None:
        """Piccolo would connect as soon as this is made. `connected` checks."""

    @asynccontextmanager
    async def explained(self, settings: ServerSettings) -> AsyncIterator[None]:
        try:
            yield
        except _FAILURES as error:
            raise SetupError(f"cannot use CARO_DATABASE_URL: {reason_for(error)}") from None

    @asynccontextmanager
    async def connected(self, settings: ServerSettings) -> AsyncIterator[None]:
        url = read_url(settings.database_url)
        self.config = url.arguments
        async with AsyncExitStack() as stack:
            self.pool = await stack.enter_async_context(self._pool())
            self._writers = await stack.enter_async_context(self._pool(self._writer_name))
            stack.callback(self._drop_lease)
            if int(await self.pool.fetchval("SHOW server_version_num")) < OLDEST * 10_000:
                raise SetupError(f"CARO_DATABASE_URL needs PostgreSQL {OLDEST} or later")
            if await self.pool.fetchval("SHOW server_encoding") != "UTF8":
                raise SetupError("CARO_DATABASE_URL needs a database whose encoding is UTF8")
            if url.warning:
                _log.warning(url.warning)
            yield

    async def write(self, work: Callable[[], Awaitable[T]], isolation: Isolation) -> T:
        begin = _BEGIN.format(*_LEVEL_AND_LOCK[isolation])
        async with _borrowed(self._writers) as connection:
            self._writing_since[connection] = time.monotonic()
            try:
                async with self._transaction(connection, begin):
                    try:
                        return await work()
                    except _FAILURES as error:
                        if isinstance(error, TimeoutError) or _is_open(connection):
                            raise
                        raise _RolledBackError from error
            finally:
                del self._writing_since[connection]

    async def end_frozen_writes(self) -> int:
        oldest = next(iter(self._writing_since.values()), None)
        if oldest is None or time.monotonic() - oldest < BLOCKS_FOR / 5:
            return 0
        return len(await self._run_in_pool(_END_FROZEN_WRITES, [self._writer_name, BLOCKS_FOR]))

    async def run(self, statement: str, *values: object) -> Any:
        return await self._fetch(_numbered(statement), values)

    async def run_each(self, statement: str, rows: Sequence[Values]) -> Any:
        transaction = self.current_transaction.get()
        assert transaction
        return await transaction.connection.fetchmany(_numbered(statement), rows) if rows else []

    async def change_each(self, statement: str, rows: Sequence[Values]) -> int:
        return len(await self.run_each(f"{statement} RETURNING 1", rows))

    async def run_querystring(self, querystring: QueryString, in_pool: bool = True) -> Any:
        return await self._fetch(*querystring.compile_string(self.engine_type))

    async def _fetch(self, query: str, args: Sequence[Any]) -> Any:
        if transaction := self.current_transaction.get():
            return await transaction.connection.fetch(query, *args)
        return await self._run_in_pool(query, args)

    @asynccontextmanager
    async def setting_up(self) -> AsyncIterator[Any]:
        """Read committed, so that it sees what was done while it waited for its turn."""
        begin = "BEGIN ISOLATION LEVEL READ COMMITTED; SELECT pg_advisory_xact_lock(0, 0)"
        connection = await self.get_new_connection()
        try:
            async with self._transaction(connection, begin):
                yield connection
        finally:
            await connection.close()

    async def references(self) -> list[Reference]:
        rows = await self.run_ddl(
            "SELECT own.relname, attname, target.relname FROM pg_constraint"
            " JOIN pg_class own ON own.oid = conrelid"
            " JOIN pg_class target ON target.oid = confrelid"
            " JOIN pg_attribute ON attrelid = conrelid AND attnum = conkey[1]"
            " WHERE contype = 'f' AND pg_table_is_visible(conrelid)"
        )
        return [Reference(*row) for row in rows]

    async def renew_lease(self, node: str) -> None:
        """By a lock that PostgreSQL lets go of when the node's connection ends, or falls silent."""
        try:
            if self._lease and not self._lease.is_closed():
                await self._lease.execute("SELECT", timeout=CONNECT_WITHIN)
                return
            self._lease = await asyncpg.connect(
                **self.config, server_settings=_SESSION | {"idle_session_timeout": _SILENCE}
            )
            lock = "SELECT pg_advisory_lock_shared(hashtextextended($1, 0))"
            await self._lease.execute(lock, node, timeout=CONNECT_WITHIN)
        except Exception:
            self._drop_lease()
            raise

    async def without_lease(self, others: Collection[str]) -> set[str]:
        rows = await self._run_in_pool(
            "SELECT id FROM unnest($1::text[]) AS id"
            " WHERE pg_try_advisory_xact_lock(hashtextextended(id, 0))",
            [list(others)],
        )
        return {row["id"] for row in rows}

    def _drop_lease(self) -> None:
        if self._lease:
            self._lease.terminate()

    async def _run_in_pool(self, query: str, args: Sequence[Any] | None = None) -> Any:
        async with _borrowed(self.pool) as connection:
            return await connection.fetch(query, *args or ())

    @asynccontextmanager
    async def _transaction(self, connection: Any, begin: str) -> AsyncIterator[None]:
        transaction = PostgresTransaction(self, allow_nested=False)
        transaction.connection = connection
        context = self.current_transaction.set(transaction)
        try:
            await connection.execute(begin)
            yield
            # After an error that was caught, COMMIT rolls back and raises nothing.
            if await connection.execute("COMMIT") != "COMMIT":
                raise asyncpg.InFailedSQLTransactionError
        except Exception as error:
            if not isinstance(error, TimeoutError) and _is_open(connection):
                await connection.execute("ROLLBACK")
            raise
        finally:
            self.current_transaction.reset(context)

    @asynccontextmanager
    async def _pool(self, name: str = "caro") -> AsyncIterator["asyncpg.Pool[Any]"]:
        pool = await asyncpg.create_pool(
            **self.config,
            min_size=1,
            max_size=POOL_SIZE,
            command_timeout=ANSWER_WITHIN,
            server_settings=_SESSION | {"application_name": name},
            reset=_keep_session,
        )
        try:
            yield pool
        finally:
            try:
                await asyncio.wait_for(pool.close(), CONNECT_WITHIN)
            except _FAILURES:
                pool.terminate()


@asynccontextmanager
async def _borrowed(pool: Any) -> AsyncIterator[Any]:
    async with pool.acquire(timeout=ANSWER_WITHIN) as connection:
        try:
            yield connection
        except TimeoutError:
            # The pool would wait for an answer from a server that gives none.
            connection.terminate()
            raise


@cache
def _numbered(statement: str) -> str:
    numbers = count(1)
    return re.sub(r"\?", lambda _: f"${next(numbers)}", statement)


def _is_open(connection: Any) -> bool:
    """Whether it has a transaction to end. A pool takes back a connection that is lost."""
    try:
        return not connection.is_closed() and connection.is_in_transaction()
    except asyncpg.InterfaceError:
        return False


async def _keep_session(_: object) -> None:
    """Nothing here changes a session, so resetting it would only cost a round trip."""
