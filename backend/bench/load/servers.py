"""The processes under test, and what Linux says that they use."""

import asyncio
import os
import sys
import time
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import urlsplit

import asyncpg

from backend.codes import new_id
from backend.database.postgres_url import read_url
from backend.errors import CommandError
from backend.settings import ServerSettings, reason_for

_SERVE = "from backend.cli import main; raise SystemExit(main(['serve', '--port', '0']))"


@dataclass(frozen=True)
class Server:
    process: int
    port: int

    @property
    def busy_seconds(self) -> float:
        """Processor time so far, in all its threads."""
        # The id that `clock_getcpuclockid` gives on Linux. /proc counts only in hundredths.
        return time.clock_gettime(~self.process << 3 | 2)

    @property
    def resident_bytes(self) -> int:
        pages = Path(f"/proc/{self.process}/statm").read_text().split()[1]
        return int(pages) * os.sysconf("SC_PAGE_SIZE")


@asynccontextmanager
async def running_relay() -> AsyncIterator[Server]:
    async with _running(["-m", "backend.bench.load.relay"], {}) as server:
        yield server


@asynccontextmanager
async def running_site(nodes: int | None) -> AsyncIterator[list[Server]]:
    """An empty one: so many nodes on PostgreSQL and Redis, or with None, one on SQLite."""
    async with new_site(nodes) as site, running_nodes(site, nodes) as servers:
        yield servers


@asynccontextmanager
async def new_site(nodes: int | None, *, limits: bool = False) -> AsyncIterator[dict[str, str]]:
    """A place for a site's data, as the variables that its nodes need."""
    async with AsyncExitStack() as stack:
        data = stack.enter_context(TemporaryDirectory(prefix="caro-bench-"))
        site = {"CARO_DATA": data, "CARO_RATE_LIMITS": "on" if limits else "off"}
        if nodes:
            given = ServerSettings.from_environment()
            if not given.redis_url:
                raise CommandError("--nodes needs CARO_DATABASE_URL and CARO_REDIS_URL")
            url = await stack.enter_async_context(_own_schema(given.database_url))
            site |= {"CARO_DATABASE_URL": url, "CARO_REDIS_URL": given.redis_url}
        yield site


@asynccontextmanager
async def running_nodes(site: dict[str, str], nodes: int | None) -> AsyncIterator[list[Server]]:
    """They are killed at the end, with no warning."""
    async with AsyncExitStack() as stack:
        yield [
            await stack.enter_async_context(_running(["-c", _SERVE], site))
            for _ in range(nodes or 1)
        ]


def settings_from(site: dict[str, str]) -> ServerSettings:
    """For opening the site's database in this process."""
    return replace(
        ServerSettings.from_environment(),
        data=Path(site["CARO_DATA"]),
        database_url=site.get("CARO_DATABASE_URL", ""),
        redis_url="",
    )


@asynccontextmanager
async def _own_schema(url: str) -> AsyncIterator[str]:
    """Gives the URL of a part of the database that is dropped afterwards."""
    schema = f"bench_{new_id()}"
    async with AsyncExitStack() as stack:
        try:
            connection = await asyncpg.connect(**read_url(url).arguments)
            stack.push_async_callback(connection.close)
            if await connection.fetchval("SELECT to_regclass('person')"):
                raise CommandError("CARO_DATABASE_URL has a site; give the bench an empty database")
            await connection.execute(f"CREATE SCHEMA {schema}")
        except (OSError, asyncpg.PostgresError) as error:
            raise CommandError(f"cannot use CARO_DATABASE_URL: {reason_for(error)}") from None
        stack.push_async_callback(connection.execute, f"DROP SCHEMA {schema} CASCADE")
        yield f"{url}{'&' if urlsplit(url).query else '?'}search_path={schema}"


@asynccontextmanager
async def _running(arguments: list[str], settings: dict[str, str]) -> AsyncIterator[Server]:
    inherited = {key: value for key, value in os.environ.items() if not key.startswith("CARO_")}
    process = await asyncio.create_subprocess_exec(
        sys.executable, "-P", *arguments, env=inherited | settings, stdout=asyncio.subprocess.PIPE
    )
    try:
        assert process.stdout
        if not (line := await process.stdout.readline()):
            raise CommandError("a server did not start")
        yield Server(process.pid, int(line.rstrip(b"/\n").rpartition(b":")[2]))
    finally:
        if process.returncode is None:
            process.kill()
        await process.wait()
