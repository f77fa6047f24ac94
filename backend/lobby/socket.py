"""`/ws/me`."""

from backend.accounts.topics import ANNOUNCEMENTS, home_topic
from backend.cluster.bus import BusMessage
from backend.cluster.node import Write
from backend.cluster.rate_limits import Limit
from backend.errors import RefusedError
from backend.http.sockets import SocketHandler
from backend.lobby import lists, presence, seeks
from backend.lobby.home_updates import Progressed
from backend.wire.errors import ErrorCode
from backend.wire.lobby import Sanctioned, Seek, ToHome
from backend.wire.maintenance import Announcement
from backend.wire.sockets import Hello


class HomeSocketHandler(SocketHandler):
    accepts = ToHome
    _shown: lists.HomeState | None = None
    _hears_announcements = False

    @property
    def _user(self) -> str:
        if not self.me:
            raise RefusedError(ErrorCode.SIGN_IN_NEEDED)
        return self.me.id

    def topic(self) -> str:
        return home_topic(self._user)

    def own_topics(self, person: str) -> list[str]:
        return [*super().own_topics(person), ANNOUNCEMENTS]

    async def enter(self, hello: Hello) -> None:
        self._hears_announcements = hello.announcements
        await self.node.write(presence.arrive, self._user, self.id)
        await self.refresh()

    async def refresh(self) -> None:
        await self._show(await lists.home_state(self.node, self._user))
        if self._hears_announcements and self.me and self.me.unseen_sanction:
            await self.send(Sanctioned())

    async def relay(self, message: BusMessage) -> None:
        if isinstance(message, Announcement) and not self._hears_announcements:
            return
        if not isinstance(message, Progressed):
            await self.send(message)
        elif state := self._shown and self._shown.after(message.record):
            await self._show(state)
        else:
            await self.refresh()

    async def _show(self, state: lists.HomeState) -> None:
        before, self._shown = self._shown, state
        if not before or state.home != before.home:
            await self.send(state.home)

    async def handle(self, message: object) -> None:
        if isinstance(message, Seek):
            await self.spend(Limit.ACTIONS)
            await self.node.write(seeks.seek, self._user, self.id, message)
        else:
            await self.node.write(seeks.stop_seeking, self._user)

    async def leave(self) -> None:
        await self.node.write(self._depart)

    async def _depart(self, write: Write) -> None:
        await seeks.after_socket(write, self._user, self.id)
        await presence.leave(write, self.id)
