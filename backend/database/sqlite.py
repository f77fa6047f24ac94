"""SQLite in WAL mode, on two kept connections: one for transactions, and one to read.

Piccolo's own engine opens a connection for each query, and is about 16 times slower under load.
"""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Collection
from contextlib import asynccontextmanager
from typing import Any

import aiosqlite
from piccolo.engine.sqlite import SQLiteEngine, SQLiteTransaction, TransactionType

from backend.database.engine import Isolation, Reference
from backend.settings import Settings, SetupError, reason_for


class KeptSQLite(SQLiteEngine):
    shared = False
    conflicts: tuple[type[Exception], ...] = ()
    writer: aiosqlite.Connection
    reader: aiosqlite.Connection
    turn: asyncio.Lock

    @asynccontextmanager
    async def explained(self, settings: Settings) -> AsyncIterator[None]:
        try:
            yield
        except (OSError, sqlite3.Error) as error:
            raise SetupError(f"cannot keep data in {settings.data}: {reason_for(error)}") from None

    @asynccontextmanager
    async def connected(self, settings: Settings) -> AsyncIterator[None]:
        self.path = str(settings.file)
        self.turn = asyncio.Lock()
        async with (
            self._connection("journal_mode = WAL", "synchronous = FULL") as self.writer,
            self._connection("query_only = 1") as self.reader,
        ):
            yield

    def writing(self, isolation: Isolation) -> SQLiteTransaction:
        return self.transaction()

    def setting_up(self) -> SQLiteTransaction:
        return self.transaction()

    async def references(self) -> list[Reference]:
        rows = await self.run_ddl(
            'SELECT own.name AS "table", "from" AS "column", "table" AS target'
            " FROM sqlite_master own, pragma_foreign_key_list(own.name) WHERE own.type = 'table'"
        )
        return [Reference(**row) for row in rows]

    async def attend(self, node: str) -> None:
        """The one node has the data folder's lock."""

    async def absent(self, others: Collection[str]) -> set[str]:
        return set(others)

    @asynccontextmanager
    async def _connection(self, *pragmas: str) -> AsyncIterator[aiosqlite.Connection]:
        connection = await self.get_connection()
        try:
            for pragma in pragmas:
                await connection.execute_fetchall(f"PRAGMA {pragma}")
            yield connection
        finally:
            await connection.close()

    def transaction(
        self,
        transaction_type: TransactionType = TransactionType.immediate,
        allow_nested: bool = True,
    ) -> SQLiteTransaction:
        return _Transaction(self, transaction_type, allow_nested)

    async def _run_in_new_connection(
        self, query: str, args: Any = None, query_type: str = "generic", table: Any = None
    ) -> Any:
        return await self._run_in_existing_connection(self.reader, query, args)

    async def _run_in_existing_connection(
        self,
        connection: aiosqlite.Connection,
        query: str,
        args: Any = None,
        query_type: str = "generic",
        table: Any = None,
    ) -> Any:
        # In one step: a cursor left open would hold other readers to its old snapshot.
        return await connection.execute_fetchall(query, args)


class _Transaction(SQLiteTransaction):
    engine: KeptSQLite

    async def __aenter__(self) -> SQLiteTransaction:
        if self._parent:
            return self._parent
        await self.engine.turn.acquire()
        self.connection = self.engine.writer
        try:
            await self.connection.execute(f"BEGIN {self.transaction_type.value}")
        except BaseException:
            self.engine.turn.release()
            raise
        self.context = self.engine.current_transaction.set(self)
        return self

    async def __aexit__(self, exception_type: Any, exception: Any, traceback: Any) -> bool:
        if self._parent:
            return False
        self.engine.current_transaction.reset(self.context)
        try:
            if not exception:
                await self.connection.commit()
        finally:
            try:
                # A failed commit leaves the transaction open too.
                if self.connection.in_transaction:
                    await self.connection.rollback()
            finally:
                self.engine.turn.release()
        return False
