"""Those whom the player follows, and what they are doing."""

from backend.wire.friends import Friend, FriendChanged, Friends, FromFriends, by_presence
from backend.wire.sockets import Hello
from web.py.online.session import Session
from web.py.online.socket import ReconnectingSocket
from web.py.shell.app import App


class Following:
    """It is kept up to date only while it is watched, and there is someone to hear of."""

    def __init__(self, app: App) -> None:
        self._app, self._api = app, app.shared(Session).api
        self._friends: dict[str, Friend] = {}
        self._changes = 0
        self._is_watched = self._is_listening = False
        self._socket = ReconnectingSocket(app, FromFriends, self._greet, self._receive, app.render)
        app.shared(Session).on_player.append(self._change_player)

    @property
    def friends(self) -> list[Friend]:
        return sorted(self._friends.values(), key=by_presence)

    @property
    def is_cut_off(self) -> bool:
        return self._socket.is_cut_off

    def has(self, user: str) -> bool:
        return user in self._friends

    def set_watched(self, is_watched: bool) -> None:
        self._is_watched = is_watched
        self._keep_up()

    async def load(self) -> None:
        while self._api.token:
            changes = self._changes
            friends = await self._api.get("me/following", list[Friend])
            # Or else the answer may be older than what is known already.
            if changes == self._changes:
                self._friends = {friend.user.id: friend for friend in friends}
                break
        self._keep_up()

    async def set_followed(self, user: str, *, followed: bool) -> None:
        await self._api.send("PUT" if followed else "DELETE", f"me/following/{user}")
        self._changes += 1
        await self.load()

    def _change_player(self) -> None:
        self._changes += 1
        self._friends = {}
        self._keep_up()

    def _keep_up(self) -> None:
        listens = self._is_watched and bool(self._friends)
        if listens and not self._is_listening:
            self._socket.open(self._api.socket_address("friends"))
        elif not listens:
            self._socket.close()
        self._is_listening = listens

    def _greet(self) -> None:
        self._socket.send(Hello(self._api.token))

    def _receive(self, message: FromFriends) -> None:
        match message:
            case Friends(friends):
                self._friends = {friend.user.id: friend for friend in friends}
            case FriendChanged(friend):
                self._friends[friend.user.id] = friend
            case _:
                return
        self._changes += 1
        self._app.render()
