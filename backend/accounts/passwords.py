"""Argon2id, off the event loop."""

import asyncio
import unicodedata
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar
from weakref import WeakValueDictionary

from argon2 import PasswordHasher
from argon2.exceptions import VerificationError

from backend.errors import require
from backend.wire.accounts import PASSWORD_MAX, PASSWORD_MIN
from backend.wire.errors import ErrorCode

# 19 MiB a hash and two at a time, so that a whole class can sign in at once on a small machine.
_HASHER = PasswordHasher(time_cost=2, memory_cost=19 * 1024, parallelism=1)
_AT_ONCE = 2
_THREADS = ThreadPoolExecutor(_AT_ONCE, "passwords")
_QUEUES: WeakValueDictionary[str, asyncio.Semaphore] = WeakValueDictionary()

T = TypeVar("T")


async def hash_password(password: str, queue: str = "") -> str:
    require(PASSWORD_MIN <= len(password) <= PASSWORD_MAX, ErrorCode.BAD_PASSWORD)
    return await _in_turn(queue, lambda: _HASHER.hash(_normal(password)))


async def is_password(password: str, hashed: str | None, queue: str = "") -> bool:
    if hashed is None:
        return False
    try:
        return await _in_turn(queue, lambda: _HASHER.verify(hashed, _normal(password)))
    except VerificationError:
        return False


async def _in_turn(queue: str, work: Callable[[], T]) -> T:
    """Queues take turns, so that thousands of passwords from one address delay no other."""
    async with _QUEUES.setdefault(queue, asyncio.Semaphore(_AT_ONCE)):
        return await asyncio.wrap_future(_THREADS.submit(work))


def _normal(password: str) -> str:
    """Keyboards differ in how they compose the same Vietnamese letter."""
    return unicodedata.normalize("NFKC", password)
