"""`/ws/lobby` and `/ws/lobby/open`."""

from collections.abc import Collection

from backend.cluster.bus import BusMessage, Stale
from backend.cluster.node import Write
from backend.http.sockets import Socket, SocketHandler
from backend.lobby.feed import TOPIC, LobbyFeed, Snapshot
from backend.relations.hooks import RelationChanged
from backend.relations.ignoring import kept_apart
from backend.wire.lobby import ToLobby
from backend.wire.sockets import Hello


class LobbySocketHandler(SocketHandler):
    accepts = ToLobby
    _boards = True

    def __init__(self, socket: Socket) -> None:
        super().__init__(socket)
        self._feed = self.node.local(LobbyFeed)
        self._shown: Snapshot | None = None
        self._apart: Collection[str] = frozenset()
        self._is_counted = self._is_nameless = False

    def topic(self) -> str:
        return TOPIC

    def own_topics(self, person: str) -> list[str]:
        return [*super().own_topics(person), _blocks_topic(person)]

    async def enter(self, hello: Hello) -> None:
        self._is_counted, self._is_nameless = True, not self.me
        self._feed.viewers += 1
        self._feed.nameless += self._is_nameless
        await self.refresh()

    async def refresh(self) -> None:
        if self.me and (apart := await kept_apart(self.me.id)) != self._apart:
            self._apart, self._shown = apart, None
        await self._show()

    async def relay(self, message: BusMessage) -> None:
        await self._show()

    async def _show(self) -> None:
        snapshot = self._feed.snapshot or await self._feed.current()
        frame = self._feed.frame(snapshot, self._shown, self._apart, boards=self._boards)
        self._shown = snapshot
        if frame:
            await self.send_encoded(frame)

    async def handle(self, message: object) -> None:
        """A viewer sends nothing but pings."""

    async def leave(self) -> None:
        self._feed.viewers -= self._is_counted
        self._feed.nameless -= self._is_nameless


class OpenGamesSocketHandler(LobbySocketHandler):
    _boards = False


async def after_block(write: Write, hook: RelationChanged) -> None:
    """It hides each from the other, but only the one who blocks has been told."""
    write.broadcast(_blocks_topic(hook.other), Stale())


def _blocks_topic(person: str) -> str:
    return f"lobby:{person}"
