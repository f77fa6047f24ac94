"""`/ws/friends`."""

import asyncio
from contextlib import ExitStack

from backend.cluster.bus import BusMessage, MessageQueue, socket_topic
from backend.errors import RefusedError
from backend.friends import activity, following
from backend.friends.updates import FollowedChanged, followers_topic, list_topic
from backend.http.sockets import Socket, SocketHandler
from backend.wire.errors import ErrorCode
from backend.wire.friends import Friend, FriendChanged, Friends, ToFriends
from backend.wire.sockets import Hello


class FriendsSocketHandler(SocketHandler):
    accepts = ToFriends

    def __init__(self, socket: Socket) -> None:
        super().__init__(socket)
        self._shown: dict[str, Friend] | None = None
        self._listening = ExitStack()

    @property
    def _user(self) -> str:
        if not self.me:
            raise RefusedError(ErrorCode.SIGN_IN_NEEDED)
        return self.me.id

    def topic(self) -> str:
        return list_topic(self._user)

    async def enter(self, hello: Hello) -> None:
        await self.refresh()

    async def refresh(self) -> None:
        # Before the read, so that nothing falls between the two.
        followed = await following.followed_by(self._user)
        await self._listen([followers_topic(one.id) for one in followed])
        friends = await activity.friends_of(self._user, self.node.now())
        before, self._shown = self._shown, {friend.user.id: friend for friend in friends}
        if self._shown != before:
            await self.send(Friends(tuple(friends)))

    async def _listen(self, topics: list[str]) -> None:
        self._listening.close()
        queue = self._listening.enter_context(self.node.bus.subscribe(topics))
        self._listening.callback(asyncio.create_task(self._pass_on(queue)).cancel)
        await self.node.bus.confirm(queue)

    async def _pass_on(self, queue: MessageQueue) -> None:
        """To the socket's own queue, whose topics are fixed for its life."""
        while True:
            self.node.bus.deliver(socket_topic(self.id), await queue.take())

    async def relay(self, message: BusMessage) -> None:
        if not isinstance(message, FollowedChanged) or self._shown is None:
            return
        found = await activity.friends_of(self._user, self.node.now(), message.person)
        if not (found and message.person in self._shown):
            await self.refresh()
        elif found[0] != self._shown[message.person]:
            self._shown[message.person] = found[0]
            await self.send(FriendChanged(found[0]))

    async def handle(self, message: object) -> None:
        raise RefusedError(ErrorCode.MALFORMED)

    async def leave(self) -> None:
        self._listening.close()
