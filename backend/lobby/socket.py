"""`/ws/me`."""

from backend.bus import News, Progressed, home_topic
from backend.lobby import lists, pairing
from backend.rate_limits import Limit
from backend.refusals import RefusedError
from backend.sockets import Conversation
from backend.wire.errors import ErrorCode
from backend.wire.lobby import Seek, ToHome
from backend.wire.sockets import Hello


class HomeConversation(Conversation):
    accepts = ToHome
    _shown: lists.Household | None = None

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
        await self._show(await lists.household(self.node, self._user))

    async def relay(self, news: News) -> None:
        if not isinstance(news, Progressed):
            await self.send(news)
        elif household := self._shown and self._shown.after(news.record):
            await self._show(household)
        else:
            await self.refresh()

    async def _show(self, household: lists.Household) -> None:
        before, self._shown = self._shown, household
        if not before or household.home != before.home:
            await self.send(household.home)

    async def hear(self, message: object) -> None:
        if isinstance(message, Seek):
            await self.node.limits.spend(Limit.ACTIONS, self._user)
            await self.node.write(pairing.seek, self._user, self.id, message)
        else:
            await self.node.write(pairing.stop_seeking, self._user)

    async def leave(self) -> None:
        await self.node.write(pairing.stop_seeking, self._user, self.id)
