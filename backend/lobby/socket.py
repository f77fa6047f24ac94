"""`/ws/me`."""

from backend.bus import News, home_topic
from backend.lobby import lists, pairing
from backend.rate_limits import Limit
from backend.refusals import RefusedError
from backend.sockets import Conversation
from backend.wire.errors import ErrorCode
from backend.wire.lobby import Home, Seek, ToHome
from backend.wire.sockets import Hello


class HomeConversation(Conversation):
    accepts = ToHome
    _sent: Home | None = None

    @property
    def _user(self) -> str:
        if not self.me:
            raise RefusedError(ErrorCode.SIGN_IN_NEEDED)
        return self.me.id

    def topic(self) -> str:
        return home_topic(self._user)

    async def enter(self, hello: Hello) -> None:
        await self.refresh()

    async def refresh(self) -> None:
        home = await lists.home(self._user)
        if home != self._sent:
            self._sent = home
            await self.send(home)

    async def relay(self, news: News) -> None:
        await self.send(news)

    async def hear(self, message: object) -> None:
        if isinstance(message, Seek):
            await self.node.limits.spend(Limit.ACTIONS, self._user)
            await self.node.write(pairing.seek, self._user, self.id, message)
        else:
            await self.node.write(pairing.stop_seeking, self._user)

    async def leave(self) -> None:
        await self.node.write(pairing.stop_seeking, self._user, self.id)
