"""A tournament's socket, and the requests that change the tournament."""

from collections.abc import Callable
from time import monotonic
from urllib.parse import quote

import msgspec

from backend.wire.errors import ErrorCode
from backend.wire.lobby import Paired
from backend.wire.rooms import Room
from backend.wire.sockets import Error, Hello, Pong
from backend.wire.tournaments import FromTournament, Tournament, Wall, Watch
from web.py.online.session import Session
from web.py.online.share_links import share_link
from web.py.online.socket import ReconnectingSocket
from web.py.online.words import PASSING
from web.py.shell.app import App

_FIRST_PAGES = Watch()


class TournamentFeed:
    def __init__(
        self,
        app: App,
        on_news: Callable[[Tournament], None] = lambda _tournament: None,
        on_paired: Callable[[str], None] = lambda _room: None,
    ) -> None:
        self._app, self._session = app, app.shared(Session)
        self._on_news, self._on_paired = on_news, on_paired
        self._socket = ReconnectingSocket(
            app, FromTournament, self._greet, self._receive, app.render
        )
        self.id = ""
        self.tournament: Tournament | None = None
        self.wall: tuple[Room, ...] = ()
        self.watched = _FIRST_PAGES
        self.refusal: ErrorCode | None = None
        self._is_open = False
        self._offset = 0.0

    @property
    def path(self) -> str:
        return f"tournaments/{quote(self.id, safe='')}"

    @property
    def address(self) -> str:
        return share_link(self._app, f"tournament/{self.id}")

    @property
    def is_organiser(self) -> bool:
        organiser = self.tournament.organiser if self.tournament else None
        return organiser is not None and organiser.id == self._session.user_id

    @property
    def is_cut_off(self) -> bool:
        return self._socket.is_cut_off

    def now(self) -> float:
        """The server's time."""
        return monotonic() + self._offset

    def open(self, tournament: str, watched: Watch = _FIRST_PAGES) -> None:
        # A messenger may add to the end of a link as if it were a query.
        self.id, self.watched = tournament.partition("&")[0] or "-", watched
        self.tournament, self.wall = None, ()
        self.connect()

    def connect(self) -> None:
        """As whoever the player now is."""
        self.refusal, self._is_open = None, True
        shown = self.tournament
        if shown and shown.me and shown.me.user.id != self._session.user_id:
            self.tournament = msgspec.structs.replace(shown, me=None)
        self._socket.open(self._session.api.socket_address(f"tournament/{quote(self.id, safe='')}"))

    def close(self) -> None:
        self._is_open = False
        self._socket.close()

    def watch(self, watched: Watch) -> None:
        if watched != self.watched:
            self.watched = watched
            self._socket.send(watched)

    async def change(self, method: str, what: str, body: object = None) -> None:
        """Shows the answer at once, since the socket may take a second."""
        api = self._session.api
        token, text = api.token, await api.send(method, f"{self.path}/{what}", body)
        answer = msgspec.json.decode(text, type=Tournament)
        is_wanted = self._is_open and answer.id == self.id and token == api.token
        # An answer has the first pages only.
        if is_wanted and self.watched == _FIRST_PAGES:
            self._take(answer)

    def _greet(self) -> None:
        self._socket.send(Hello(self._session.api.token))
        if self.watched != _FIRST_PAGES:
            self._socket.send(self.watched)

    def _receive(self, message: FromTournament) -> None:
        match message:
            case Tournament():
                self._offset = message.now - monotonic()
                self._take(message)
            case Wall(rooms):
                self.wall = rooms
            case Pong(now):
                self._offset = now - monotonic()
            case Paired(room):
                self._on_paired(room)
            case Error(ErrorCode.SIGN_IN_NEEDED) if self._session.api.token:
                self._session.expire()
            case Error(code) if code not in PASSING:
                self.refusal = code
        self._app.render()

    def _take(self, tournament: Tournament) -> None:
        if not self.tournament or tournament.seq >= self.tournament.seq:
            self.tournament = tournament
            self._on_news(tournament)
