"""For a command that changes a site's database, while a server may be running on it."""

import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from backend.cluster.node import Node
from backend.database.current import DB
from backend.database.opening import open_database
from backend.settings import ServerSettings


@asynccontextmanager
async def command_node() -> AsyncIterator[Node]:
    """It has no features, and its messages reach no socket."""
    settings = ServerSettings.from_environment()
    if not settings.database_url:
        settings.existing_file()
    async with open_database(settings), DB.explained(settings):
        yield Node(settings, time.time)
