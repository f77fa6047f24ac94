"""A client of `/ws/lobby`."""

from msgspec.structs import asdict, replace

from backend.wire.lobby import FromLobby, LobbyNews
from tests.backend.clients import Socket


class LobbySocket(Socket):
    """Its `state` has the latest of each part."""

    def __init__(self, user, path="/ws/lobby"):
        super().__init__(user.site.connect(path), FromLobby)
        self.send("hello", token=user.token)

    def receive(self):
        if isinstance(message := super().receive(), LobbyNews):
            parts = {name: part for name, part in asdict(message).items() if part is not None}
            self.state = replace(self.state or message, **parts)
        return message

    def game_of(self, host):
        """Waits for it."""

        def theirs(lobby):
            return [game for game in lobby.open if game.host.user.id == host.id]

        return theirs(self.until(theirs))[0]

    def until_without(self, host):
        return self.until(lambda lobby: all(one.host.user.id != host.id for one in lobby.open))
