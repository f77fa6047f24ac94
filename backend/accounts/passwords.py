"""Argon2id, off the event loop."""

import asyncio
import unicodedata
from concurrent.futures import ThreadPoolExecutor

from argon2 import PasswordHasher
from argon2.exceptions import VerificationError

from backend.errors import require
from backend.wire.accounts import PASSWORD_MAX, PASSWORD_MIN
from backend.wire.errors import ErrorCode

# 19 MiB a hash and two at a time, so that a whole class can sign in at once on a small machine.
_HASHER = PasswordHasher(time_cost=2, memory_cost=19 * 1024, parallelism=1)
_THREADS = ThreadPoolExecutor(2, "passwords")


async def hash_password(password: str) -> str:
    require(PASSWORD_MIN <= len(password) <= PASSWORD_MAX, ErrorCode.BAD_PASSWORD)
    return await asyncio.wrap_future(_THREADS.submit(_HASHER.hash, _normal(password)))


async def is_password(password: str, hashed: str | None) -> bool:
    if hashed is None:
        return False
    try:
        return await asyncio.wrap_future(_THREADS.submit(_HASHER.verify, hashed, _normal(password)))
    except VerificationError:
        return False


def _normal(password: str) -> str:
    """Keyboards differ in how they compose the same Vietnamese letter."""
    return unicodedata.normalize("NFKC", password)
