"""Trying again, on a network that comes and goes."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import TypeVar

from web.py.shell.errors import RefusalError

T = TypeVar("T")


async def retry(
    attempt: Callable[[], Awaitable[T]],
    seconds: float,
    *,
    up_to: float = 0,
    wake: asyncio.Event | None = None,
    on_error: Callable[[RefusalError], None] = lambda _error: None,
) -> T:
    """Call `attempt` until it works, or raises an error that will not pass.

    It waits `seconds` between tries. With `up_to`, each wait is twice the last until it is that
    long. Setting `wake` ends a wait. `on_error` hears of every refusal, also of a final one.
    """
    while True:
        try:
            return await attempt()
        except RefusalError as error:
            on_error(error)
            if not error.may_pass:
                raise
        with suppress(TimeoutError):
            await asyncio.wait_for((wake or asyncio.Event()).wait(), seconds)
        seconds = max(seconds, min(2 * seconds, up_to))
