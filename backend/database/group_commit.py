"""Writes that wait for SQLite together share one commit, and so one wait for the disk."""

import asyncio
import sqlite3
import time
from collections import deque
from collections.abc import Awaitable, Callable
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass
from typing import Any, TypeVar

T = TypeVar("T")

# A batch holds the event loop, so it takes no more writes after this long.
FILLS_FOR = 0.04
# A commit takes more processor time than several moves do. So while writes come from many sides,
# batches begin at least this far apart. One client that writes in turn is never kept waiting.
GATHERS_FOR = 0.015
_FEW = 2


@dataclass(slots=True)
class _Write:
    work: Callable[[], Awaitable[Any]]
    answer: asyncio.Future[Any]
    result: Any = None
    error: Exception | None = None


class GroupCommit:
    def __init__(
        self,
        connection: sqlite3.Connection,
        transaction: Callable[[], AbstractAsyncContextManager[Any]],
    ) -> None:
        self._connection, self._transaction = connection, transaction
        self._waiting: deque[_Write] = deque()
        self._has_work = asyncio.Event()

    def add(self, work: Callable[[], Awaitable[T]]) -> asyncio.Future[T]:
        """Even a refusal waits for the commit, since it may rest on an earlier write's change."""
        write = _Write(work, asyncio.get_running_loop().create_future())
        self._waiting.append(write)
        self._has_work.set()
        return write.answer

    async def run(self) -> None:
        while True:
            await self._has_work.wait()
            self._has_work.clear()
            while self._waiting:
                began, batch = time.monotonic(), await self._commit_some()
                is_busy = len(batch) + len(self._waiting) > _FEW
                for write in batch:
                    _answer(write)
                if is_busy and (rest := began + GATHERS_FOR - time.monotonic()) > 0:
                    await asyncio.sleep(rest)

    async def _commit_some(self) -> list[_Write]:
        batch: list[_Write] = []
        try:
            async with self._transaction():
                full_at = time.monotonic() + FILLS_FOR
                while self._waiting and not (batch and time.monotonic() > full_at):
                    batch.append(self._waiting.popleft())
                    await self._try(batch[-1])
        except Exception as error:
            if not batch:
                # It could not begin. Each would wait as long again to learn the same.
                batch += self._waiting
                self._waiting.clear()
            for write in batch:
                write.error = error
        return batch

    async def _try(self, write: _Write) -> None:
        """One that fails is undone alone, unless SQLite has given up the whole transaction."""
        self._connection.execute("SAVEPOINT write")
        try:
            write.result = await write.work()
        except Exception as error:
            if not self._connection.in_transaction:
                raise
            write.error = error
            self._connection.execute("ROLLBACK TO write")
        self._connection.execute("RELEASE write")


def _answer(write: _Write) -> None:
    if write.answer.cancelled():
        return
    if write.error:
        write.answer.set_exception(write.error)
    else:
        write.answer.set_result(write.result)
