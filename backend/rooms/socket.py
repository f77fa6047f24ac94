"""`/ws/rooms/ID`."""

from msgspec.structs import replace

from backend.accounts.people import as_person
from backend.cluster.bus import BusMessage
from backend.cluster.rate_limits import Limit
from backend.errors import RefusedError
from backend.http.sockets import Socket, SocketHandler
from backend.rooms import chat, hosting, refunds, store, turns, viewing, visits
from backend.rooms.pause_announcer import Refunded
from backend.rooms.record import Record
from backend.rooms.topics import Reached, room_topic
from backend.rooms.viewer import Viewer
from backend.rooms.voice.roster import RoomCall, Roster
from backend.rooms.voice.signalling import SignallingHandler
from backend.wire.chat import Say
from backend.wire.errors import ErrorCode
from backend.wire.events import Event, ToRoom
from backend.wire.rooms import Act, Configure, Look, Move, Remove
from backend.wire.sockets import Hello, Pong
from backend.wire.voice import Signal, ToCall


class RoomSocketHandler(SocketHandler):
    accepts = ToRoom | ToCall
    enters_by_writing = True
    _viewer: Viewer
    # The number of the last event that the client has.
    _seq: int
    _visible: bool

    def __init__(self, socket: Socket) -> None:
        self._room = socket.parameter
        super().__init__(socket, self._room)
        self._signalling = SignallingHandler(self.node, self._room, self.id)

    @property
    def _user(self) -> str | None:
        return self.me.id if self.me else None

    def topic(self) -> str:
        return room_topic(self._room)

    async def enter(self, hello: Hello) -> None:
        self._visible = hello.visible
        # Whatever has happened since then is in the queue.
        record = await self.node.write(
            visits.arrive, self._room, self.id, self._user, visible=hello.visible
        )
        if hello.since is None or (events := await viewing.missed(record, hello.since)) is None:
            await self._show(record)
            return
        self._viewer, self._seq = await viewing.visitor_of(record, self._user), hello.since
        for event in events:
            await self.relay(event)
        await self.send(Pong(self.node.now()))
        await self.relay(record.call)

    async def refresh(self) -> None:
        stored = await store.load(self._room)
        (record,) = await refunds.refunded([stored], self.node.now(), self.node.id)
        await self._show(record)

    async def _show(self, record: Record) -> None:
        self._viewer = await viewing.visitor_of(record, self._user)
        self._seq = record.room.seq
        await self.send(await viewing.state_for(self._viewer, record, self.node.now()))
        await self.relay(record.call)

    async def relay(self, message: BusMessage) -> None:
        if isinstance(message, Signal):
            await self.send(message)
        elif isinstance(message, RoomCall):
            call = message if self._viewer.admitted else replace(message, roster=Roster())
            if state := await self._signalling.state_for(call, self._viewer):
                await self.send(state)
        elif isinstance(message, Event) and message.seq == self._seq + 1:
            self._seq = message.seq
            await self.send(self._viewer.sees(message))
        elif isinstance(message, Event | Reached) and message.seq > self._seq:
            await self._catch_up()
        elif isinstance(message, Refunded):
            await self.relay(Reached(message.record.room.seq))
            if message.record.room.seq == self._seq:
                await self.send(
                    await viewing.state_for(self._viewer, message.record, self.node.now())
                )

    def relay_at_once(self, message: BusMessage) -> bool:
        if not (isinstance(message, Event) and message.seq == self._seq + 1):
            return False
        self._seq = message.seq
        self.send_now(self._viewer.sees(message))
        return True

    async def _catch_up(self) -> None:
        """An event has been lost, or overtaken by another writer's."""
        record = await store.load(self._room)
        unchanged = await viewing.visitor_of(record, self._user) == self._viewer
        if not (unchanged and (events := await viewing.events_since(record, self._seq))):
            await self.refresh()
            return
        for event in events:
            await self.relay(event)
        await self.relay(record.call)

    async def handle(self, message: object) -> None:
        if not self.me:
            raise RefusedError(ErrorCode.SIGN_IN_NEEDED)
        node, room, user = self.node, self._room, self.me.id
        match message:
            case Move():
                await turns.move(node, room, user, message)
            case Act():
                await turns.act(node, room, user, message)
            case Say():
                await self.spend(Limit.CHAT)
                await node.write(chat.say, room, as_person(self.me), message)
            case Configure():
                await node.limits.spend(Limit.ACTIONS, user)
                await node.write(hosting.configure, room, user, message)
            case Remove():
                await node.limits.spend(Limit.ACTIONS, user)
                await node.write(hosting.remove, room, user, message.user)
            case Look(visible) if visible != self._visible:
                # Looking away is never refused, or the player would miss their notices.
                if visible:
                    await node.limits.spend(Limit.LOOKS, user)
                await node.write(visits.set_visible, room, self.id, user, visible=visible)
                self._visible = visible
            case _ if isinstance(message, ToCall):
                await self._signalling.handle(as_person(self.me), message)

    async def leave(self) -> None:
        await self.node.write(visits.leave, self.id)
