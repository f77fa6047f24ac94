"""The socket that brings the lobby. It is open only while something on show needs it."""

from collections.abc import Callable

from backend.wire.errors import ErrorCode
from backend.wire.lobby import Card, Counts, FromLobby, LobbyNews, OpenGame
from backend.wire.sockets import Error, Hello
from web.py.online.session import Session
from web.py.online.socket import ReconnectingSocket
from web.py.shell.app import App


class LobbyFeed:
    def __init__(self, app: App) -> None:
        self._app, self._session = app, app.shared(Session)
        self.counts: Counts | None = None
        self.best: tuple[Card, ...] | None = None
        self._open: tuple[OpenGame, ...] | None = None
        self.on_news: list[Callable[[], None]] = []
        self.refusal: ErrorCode | None = None
        self._needs = {"lobby": False, "lobby/open": False}
        self._path: str | None = None
        self._socket = ReconnectingSocket(app, FromLobby, self._greet, self._receive, app.render)
        self._socket.is_idle = True
        self._session.on_player.append(self._connect)
        app.browser.on("visibilitychange", self._follow_needs)

    @property
    def open(self) -> list[OpenGame] | None:
        """Those of other people."""
        me = self._session.user_id
        return None if self._open is None else [g for g in self._open if g.host.user.id != me]

    @property
    def is_cut_off(self) -> bool:
        return self._socket.is_cut_off

    def need_all(self, needed: bool) -> None:
        self._needs["lobby"] = needed
        self._follow_needs()

    def need_open_games(self, needed: bool) -> None:
        self._needs["lobby/open"] = needed
        self._follow_needs()

    def _follow_needs(self) -> None:
        needed = (path for path, is_needed in self._needs.items() if is_needed)
        if (path := next(needed, None)) is None:
            self.counts = self.best = self._open = None
        # Moving boards would spend the data of a phone in a pocket.
        path = None if self._app.document.is_hidden else path
        if path != self._path:
            self._path = path
            self._connect()

    def _connect(self) -> None:
        self.refusal = None
        if self._path:
            self._socket.open(self._session.api.socket_address(self._path))
        else:
            self._socket.close()

    def _greet(self) -> None:
        self._socket.send(Hello(self._session.api.token))

    def _receive(self, message: FromLobby) -> None:
        match message:
            case LobbyNews(counts, games, best):
                self.refusal = None
                self.counts = counts or self.counts
                self._open = self._open if games is None else games
                self.best = self.best if best is None else best
                for listener in self.on_news:
                    listener()
            case Error(ErrorCode.SIGN_IN_NEEDED):
                self._session.expire()
            case Error(code):
                self.refusal = code
            case _:
                return
        self._app.render()
