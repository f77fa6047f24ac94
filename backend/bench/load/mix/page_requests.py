"""What the page asks by HTTP, beside its sockets: on entering the lobby, and after each game."""

import asyncio
import time
from datetime import UTC, datetime
from typing import Any

from backend.bench.load.clients import call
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
        for path in ("tournaments", "me/following", "me/opponents"):
            await self._ask("GET", path)

    async def sync_game(self) -> None:
        """The page counts the game for its quests, and adds it to its history."""
        self._games += 1
        marks = frozenset({self._games})
        news = Progress({"games": marks}, {datetime.now(UTC).date(): {"games": marks}})
        if page := await self._ask("GET", f"games?user={self._account.id}{self._until}"):
            self._until = "".join(f"&until={game['id']}" for game in page["games"][:1])
        await self._ask("GET", "me/quests")
        await self._ask("POST", "me/quests", news)
        if page := await self._ask("GET", f"me/history?after={self._cursor}"):
            self._cursor = page["next"]

    async def _ask(self, method: str, path: str, body: object = None) -> Any:
        """None if it fails. That is an error, unless the site was unreachable during the storm."""
        scene, origin = self._scene, self._origin
        if not scene.servers:
            return None
        route, token = f"{method} /api/{path}", self._account.token
        try:
            async with asyncio.timeout(GIVES_UP_AFTER):
                answer = await call(scene.port_for(origin), route, token, body, origin.address)
        except CommandError:
            scene.errors[f"request refused ({path.partition('?')[0]})"] += 1
        except OSError:
            scene.fail("request not answered")
        else:
            scene.done["requests"] += 1
            return answer
        return None
