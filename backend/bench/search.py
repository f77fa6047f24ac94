"""How long a search by name takes among many people: `python -m backend.bench.search [PEOPLE]`.

It uses SQLite, or the empty database at `CARO_DATABASE_URL`. Searches are called with no HTTP.
"""

import asyncio
import sys
import time
from collections.abc import Iterator
from contextlib import AsyncExitStack
from dataclasses import replace
from itertools import islice
from pathlib import Path
from random import Random
from statistics import median, quantiles
from tempfile import TemporaryDirectory

from backend.accounts.names import name_key
from backend.bench.load.servers import _own_schema
from backend.database.current import DB
from backend.database.migrations.m0012_friends import index_names
from backend.database.opening import open_database
from backend.friends.search import find
from backend.settings import ServerSettings

TYPED_NAMES = 100
# Few words, so that each beginning is shared by very many people.
_WORDS = (
    "Nguyễn Trần Lê Phạm Đặng Văn Thị Tuấn Hương Đức Minh Sài Gòn Huế",
    "Nguyen Tran Anh Linh Long Mai Nam Caro Pro King Noy Keo",
    "ສົມ ສຸກ ແກ້ວ ຄຳ ວົງ ຈັນ ໄຊ ນ້ອຍ ບຸນ ມາ",
)
_ADD = (
    "INSERT INTO person (id, name, name_key, moderator, banned, joined_at, seen_at)"
    " VALUES (?, ?, ?, FALSE, ?, 0, 0)"
)


def _name(number: int) -> str:
    random = Random(number)
    return f"{' '.join(random.sample(random.choice(_WORDS).split(), 2))} {number}"


def _people(count: int) -> Iterator[tuple[object, ...]]:
    for number in range(count):
        name = _name(number)
        yield f"{number:016}", name, name_key(name), number % 100 == 99


async def fill(count: int) -> float:
    """Gives the seconds that the migration takes to index the names."""
    async with DB.setting_up():
        people = _people(count)
        while some := list(islice(people, 10_000)):
            await DB.change_each(_ADD, some)
        began = time.perf_counter()
        await index_names()
    return time.perf_counter() - began


async def _type_names(count: int) -> list[float]:
    """Each name letter by letter, from its first word and from its second."""
    times = []
    for number in Random(0).choices(range(count), k=TYPED_NAMES):
        name = _name(number)
        for whole in (name, name.partition(" ")[2]):
            for length in range(1, len(whole) + 1):
                began = time.perf_counter()
                await find(whole[:length], f"{0:016}")
                times.append(1000 * (time.perf_counter() - began))
    return times


async def main(count: int) -> None:
    async with AsyncExitStack() as stack:
        folder = Path(stack.enter_context(TemporaryDirectory(prefix="caro-bench-")))
        settings = replace(ServerSettings.from_environment(), data=folder)
        if settings.database_url:
            url = await stack.enter_async_context(_own_schema(settings.database_url))
            settings = replace(settings, database_url=url)
        await stack.enter_async_context(open_database(settings, serving=True))
        print(f"{count:,} names indexed in {await fill(count):.0f} s", flush=True)
        began = time.process_time()
        times = await _type_names(count)
        busy = 1000 * (time.process_time() - began) / len(times)
    print(
        f"{len(times):,} searches: median {median(times):.1f} ms,"
        f" 99% within {quantiles(times, n=100)[-1]:.1f} ms, longest {max(times):.1f} ms;"
        f" each {busy:.1f} ms of this process's processor time"
    )


if __name__ == "__main__":
    asyncio.run(main(int(sys.argv[1]) if sys.argv[1:] else 1_000_000))
