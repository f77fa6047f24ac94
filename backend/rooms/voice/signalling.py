"""One socket's part in its room's call."""

from msgspec.structs import replace

from backend.cluster.bus import socket_topic
from backend.cluster.node import Node
from backend.cluster.rate_limits import Limit
from backend.errors import RefusedError
from backend.rooms import store
from backend.rooms.viewer import Viewer
from backend.rooms.voice import calling
from backend.rooms.voice.relay import ice_servers
from backend.rooms.voice.roster import RoomCall
from backend.wire.accounts import Person
from backend.wire.errors import ErrorCode
from backend.wire.voice import Admit, AskToCall, CallState, JoinCall, LeaveCall, Signal, ToCall


class SignallingHandler:
    def __init__(self, node: Node, room: str, socket: str) -> None:
        self._node, self._room, self._socket = node, room, socket
        self._seq = 0
        self._shown: CallState | None = None

    async def state_for(self, call: RoomCall, viewer: Viewer) -> CallState | None:
        """What to send of `call`, or None if the client knows it all."""
        if call.seq < self._seq:
            return None
        self._seq = call.seq
        user = viewer.user if viewer.admitted else None
        blocked = bool(viewer.unreached)
        # With nobody in the call, which is usual, the viewer has all that is needed.
        if user and call.allows(user) and call.company(user):
            blocked = await calling.obstacle(call, user) is not None
        state = call.seen_by(user, blocked=blocked)
        if state == self._shown:
            return None
        self._shown = state
        if member := call.roster.on_socket(self._socket):
            servers = ice_servers(self._node.settings, member.user.id, self._node.now())
            return replace(state, ice_servers=servers)
        return state

    async def handle(self, user: Person, message: ToCall) -> None:
        node, room = self._node, self._room
        match message:
            case Signal():
                await node.limits.spend(Limit.SIGNALS, user.id)
                await self._pass_on(message)
            case JoinCall():
                await node.limits.spend(Limit.CALLS, user.id)
                self._shown = None
                await node.write(calling.join, room, user, self._socket, message)
            case LeaveCall():
                await node.write(calling.leave, room, user.id, message.peer)
            case AskToCall():
                await node.limits.spend(Limit.ACTIONS, user.id)
                await node.write(calling.ask, room, user)
            case Admit():
                await node.limits.spend(Limit.ACTIONS, user.id)
                await node.write(calling.admit, room, user.id, message)

    async def _pass_on(self, signal: Signal) -> None:
        roster = (await store.load(self._room)).roster
        sender, receiver = roster.on_socket(self._socket), roster.as_peer(signal.peer)
        if not sender:
            raise RefusedError(ErrorCode.NOT_IN_CALL)
        if receiver and receiver.socket and receiver is not sender:
            self._node.bus.publish(socket_topic(receiver.socket), Signal(sender.peer, signal.data))
