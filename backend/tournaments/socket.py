"""`/ws/tournament/ID`."""

from msgspec import Struct
from msgspec.structs import replace

from backend.cluster.bus import BusMessage
from backend.cluster.rate_limits import Limit
from backend.http.sockets import Socket, SocketHandler
from backend.tournaments import wall
from backend.tournaments.audience import Audience, Changed, viewer_topic
from backend.tournaments.snapshots import Snapshot, Snapshots
from backend.wire.lobby import Paired
from backend.wire.rooms import Room
from backend.wire.sockets import Hello
from backend.wire.tournaments import ToTournament, Tournament, Wall, Watch


class _Wished(Struct, frozen=True):
    socket: str
    wish: Watch


class TournamentSocketHandler(SocketHandler):
    accepts = ToTournament

    def __init__(self, socket: Socket) -> None:
        super().__init__(socket)
        self._tournament = socket.parameter
        self._audience = self.node.local(Audience)
        self._arrived_on: str | None = None
        self._wish = Watch()
        self._view: Tournament | None = None
        self._boards: tuple[Room, ...] | None = None

    def topic(self) -> str:
        return viewer_topic(self._tournament, self.me.id if self.me else None)

    async def enter(self, hello: Hello) -> None:
        self._arrived_on = self.topic()
        self._audience.arrive(self._tournament, self._arrived_on)
        await self.refresh()

    async def refresh(self) -> None:
        snapshot = await self.node.local(Snapshots).latest(self._tournament)
        await self._show(snapshot)
        if self._wish.wall:
            await self._show_wall(await wall.top_boards(self.node, snapshot))

    async def relay(self, message: BusMessage) -> None:
        if isinstance(message, Paired):
            await self.send(message)
        elif isinstance(message, _Wished) and message.socket == self.id:
            self._wish, self._view, self._boards = message.wish, None, None
            self._audience.set_wall(self._tournament, self.id, wanted=self._wish.wall)
            await self.refresh()
        elif isinstance(message, Changed):
            await self._show(message.snapshot)
            if self._wish.wall and message.boards is not None:
                await self._show_wall(message.boards)

    async def handle(self, message: object) -> None:
        """The wish goes through the socket's queue, so that one task sends all views, in order."""
        assert isinstance(message, Watch)
        await self.spend(Limit.WATCHES)
        self.node.bus.deliver(self.topic(), _Wished(self.id, message))

    async def leave(self) -> None:
        if self._arrived_on:
            self._audience.leave(self._tournament, self._arrived_on, self.id)

    async def _show(self, snapshot: Snapshot) -> None:
        view = await snapshot.view(self.me.id if self.me else None, self._wish, self.node.now())
        before, self._view = self._view, view
        if not before or replace(before, seq=view.seq, now=view.now) != view:
            await self.send(view)

    async def _show_wall(self, boards: tuple[Room, ...]) -> None:
        before, self._boards = self._boards, boards
        if boards != before:
            await self.send(Wall(boards, self.node.now()))
