"""Follows a room from game to game, as a spectator with no name where it can."""

from time import monotonic

from backend.wire.errors import ErrorCode
from backend.wire.events import FromRoom, GapError
from backend.wire.sockets import Error, Hello, Pong
from backend.wire.voice import CallState, FromCall, Signal
from web.py.online.api import room_path
from web.py.online.session import Session
from web.py.online.socket import ReconnectingSocket
from web.py.online.words import PASSING
from web.py.room.session import RoomSession
from web.py.shell.app import App


class Spectator:
    """It sends no token, so that a player who left it on a wall does not count as present.

    A room that is closed to spectators is asked again with the token, which lets its players in.
    """

    def __init__(self, app: App) -> None:
        self._app = app
        self.room_session = RoomSession("")
        self._token: str | None = None
        self._socket = ReconnectingSocket(
            app, FromRoom | FromCall, self._greet, self._receive, self._dropped
        )

    def watch(self, room: str) -> None:
        self.room_session, self._token = RoomSession(room), None
        self._socket.open(self._app.shared(Session).api.socket_address(room_path(room)))

    def leave(self) -> None:
        self._socket.close()

    def now(self) -> float:
        """The time to read the clocks at."""
        return self.room_session.clock_time(self.room_session.server_time(monotonic()))

    def _greet(self) -> None:
        # Hidden, so that the player's notices still reach their phone.
        self._socket.send(Hello(self._token, visible=False))

    def _dropped(self) -> None:
        self.room_session.connected = False
        self._app.render()

    def _receive(self, message: FromRoom | FromCall) -> None:
        room_session, token = self.room_session, self._app.shared(Session).api.token
        match message:
            case Signal() | CallState():
                return
            case Pong(now):
                room_session.set_time(now, monotonic())
            case Error(ErrorCode.NO_SPECTATORS) if token != self._token:
                self._token = token
                self._socket.reconnect()
            case Error(code):
                room_session.refusal = None if code in PASSING else code
            case _:
                try:
                    room_session.take(message, monotonic())
                    room_session.connected = True
                except GapError:
                    self._socket.reconnect()
        self._app.render()
