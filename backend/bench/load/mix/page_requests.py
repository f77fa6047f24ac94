"""What the page asks by HTTP, beside its sockets: on entering the lobby, and after each game."""

import asyncio
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from typing import Any

from backend.bench.load.clients import Caller
from backend.bench.load.mix.population import Account
from backend.bench.load.mix.scene import Origin, Scene
from backend.errors import CommandError
from backend.wire.quests import Progress

# In seconds, as in the page.
GIVES_UP_AFTER = 20


class PageRequests:
    def __init__(self, scene: Scene, origin: Origin, account: Account) -> None:
        self._scene, self._origin, self._account = scene, origin, account
        # The device already has the games from before the test.
        self._cursor = f"0_{time.time():.3f}_"
        self._until = f"&until={account.last_game}"
        self._games = 0

    async def enter_lobby(self) -> None:
        """Each list asks for itself, so they do not wait for each other."""

        async def read(path: str) -> None:
            with self._connection() as caller:
                await self._ask(caller, "GET", path)

        await asyncio.gather(*map(read, ("tournaments", "me/following", "me/opponents")))

    async def sync_game(self) -> None:
        """The page counts the game for its quests, and adds it to its history."""
        self._games += 1
        marks = frozenset({self._games})
        news = Progress({"games": marks}, {datetime.now(UTC).date(): {"games": marks}})
        with self._connection() as caller:
            if page := await self._ask(
                caller, "GET", f"games?user={self._account.id}{self._until}"
            ):
                self._until = "".join(f"&until={game['id']}" for game in page["games"][:1])
            await self._ask(caller, "POST", "me/quests", news)
            if page := await self._ask(caller, "GET", f"me/history?after={self._cursor}"):
                self._cursor = page["next"]

    @contextmanager
    def _connection(self) -> Iterator[Caller]:
        """A failure ends the requests on it. It is an error, except during the storm."""
        scene, origin = self._scene, self._origin
        with closing(Caller(scene.port_for(origin), self._account.token, origin.address)) as caller:
            try:
                yield caller
            except OSError:
                scene.fail("request not answered")

    async def _ask(self, caller: Caller, method: str, path: str, body: object = None) -> Any:
        """None if it is refused."""
        try:
            async with asyncio.timeout(GIVES_UP_AFTER):
                answer = await caller.call(f"{method} /api/{path}", body)
        except CommandError:
            self._scene.errors[f"request refused ({path.partition('?')[0]})"] += 1
            return None
        self._scene.done["requests"] += 1
        return answer
