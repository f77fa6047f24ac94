import asyncio

import pytest

from web.py.shell.errors import RefusalError
from web.py.shell.retry import retry


class PassingError(RefusalError):
    may_pass = True


def test_a_retry_waits_longer_each_time_and_ends_at_an_error_that_will_not_pass(monkeypatch):
    errors, heard, waits = [RefusalError(), *(PassingError() for _ in range(4))], [], []

    async def attempt():
        raise errors.pop()

    async def wait_for(waiting, seconds):
        waiting.close()
        waits.append(seconds)

    monkeypatch.setattr(asyncio, "wait_for", wait_for)
    with pytest.raises(RefusalError):
        retry(attempt, 4, up_to=20, on_error=heard.append).send(None)
    assert (waits, len(heard)) == ([4, 8, 16, 20], 5)
