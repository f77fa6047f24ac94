"""Who the player is to the server, and the news that comes for them on any screen."""

import re
from collections.abc import Callable
from contextlib import suppress
from time import monotonic, time
from urllib.parse import quote

import js

from backend.wire.accounts import Me, SignedIn
from backend.wire.clocks import Pace
from backend.wire.errors import ErrorCode
from backend.wire.lobby import Card, FromHome, Home, Paired, Seek, Unseek
from backend.wire.rooms import Status
from backend.wire.sockets import Error, Hello, Ping, Pong
from engine.rules import Board
from web.py.browser import dom
from web.py.browser.socket import Socket
from web.py.browser.sound import Sound
from web.py.correspondence.outbox import Outbox
from web.py.correspondence.shelf import Shelf
from web.py.icons import Icon
from web.py.language import _
from web.py.notices.push import Push
from web.py.online.api import Api, ApiError
from web.py.online.fair_play import is_in_play
from web.py.online.identity import Identity
from web.py.online.words import error_text, isolated_name
from web.py.shell.app import App
from web.py.shell.screen import RefusalError
from web.py.shell.views import Entry

_TOKEN_KEY = "caro.token"
_NO_NEWS = Home((), (), None)


class Server:
    def __init__(self, app: App, base: str) -> None:
        self._app = app
        self.api = Api(base, self.session_ended)
        self.me: Me | None = None
        self.identity = Identity(app.storage)
        self.user_id: str | None = None
        """Whose the token is. Unlike `me`, this is known with no network."""
        self.home = _NO_NEWS
        self.seek: Seek | None = None
        self.on_player: list[Callable[[], None]] = []
        self.on_home: list[Callable[[], None]] = []
        self._seeks_again = self._asks_to_sign_in = False
        self._socket = Socket(FromHome, self._greet, self._receive, dropped=lambda: None)
        self.push = Push(app, self.api)
        self.outbox = Outbox(app, self.api, lambda: self.user_id)
        self.shelf = Shelf(app.storage)
        self._offset = time() - monotonic()
        self._take_token()
        app.on_settings.append(self.push.keep_up)
        app.computer.before_advice = self._refuse_if_in_play
        app.online_entries = self._entries
        # A page that Back brings out of the browser's cache has missed the storage's events.
        for event in ("storage", "pageshow"):
            dom.listen(js.window, event, lambda _event: self._follow_other_tabs())

    def _stored_token(self) -> str | None:
        token = self._app.storage.get(_TOKEN_KEY)
        # A damaged token could not even be put in a header.
        return token if token and re.fullmatch(r"[!-~]{1,200}", token) else None

    def _take_token(self) -> None:
        token = self.api.token = self._stored_token()
        self.user_id = self.identity.holder(token) if token else None
        self.me, self.home, self.seek = None, _NO_NEWS, None
        self._show_count()
        if self.api.token:
            self._socket.open(self.api.socket_address("me"))
            self.outbox.send()
        else:
            self._socket.close()

    def _follow_other_tabs(self) -> None:
        if self._stored_token() != self.api.token:
            self._become(None)

    def _become(self, me: Me | None) -> None:
        if self._asks_to_sign_in:
            self._asks_to_sign_in = False
            self._app.notify("")
        self.shelf.clear()
        self._take_token()
        self.me = me
        for listener in self.on_player:
            listener()
        self._app.screen.refresh()
        self._app.render()

    def sign_in(self, signed_in: SignedIn) -> None:
        self.identity.set_holder(signed_in.token, signed_in.user.id)
        self._app.storage.set(_TOKEN_KEY, signed_in.token)
        self._become(signed_in.user)

    def forget(self) -> None:
        self._app.storage.remove(_TOKEN_KEY)
        self._become(None)
        self._app.spawn("unsubscribe", self.push.unsubscribe())

    def session_ended(self) -> None:
        """The server no longer takes this tab's token. Another tab may have stored a new one."""
        if self._stored_token() not in (self.api.token, None):
            self._become(None)
            return
        self.forget()
        self._asks_to_sign_in = True
        self._app.notify(error_text(ErrorCode.SIGN_IN_NEEDED), action="sign-in")

    def recognise(self, user: str) -> None:
        """The server has said whose the token is."""
        if self.api.token and user != self.user_id:
            self.user_id = user
            self.identity.set_holder(self.api.token, user)
            self.outbox.send()

    @property
    def has_news(self) -> bool:
        """Whether `home` is known."""
        return self.home is not _NO_NEWS or not self.api.token

    def now(self) -> float:
        """The server's time."""
        return monotonic() + self._offset

    async def whoami(self) -> Me | None:
        while (token := self.api.token) and not self.me:
            try:
                me = await self.api.get("me", Me)
            except ApiError as error:
                if error.code is not ErrorCode.SIGN_IN_NEEDED:
                    raise
            else:
                # The player may have changed meanwhile.
                if token == self.api.token:
                    self.me = me
                    self.recognise(me.id)
        return self.me

    def _refuse_if_in_play(self, board: Board) -> None:
        if is_in_play(board, self.home.rooms):
            raise RefusalError(
                _("This is a game that you are playing. The engine waits until it ends.")
            )

    def look_for(self, seek: Seek | None) -> None:
        self.seek = seek
        self._seeks_again = not self._socket.send(seek or Unseek())

    def _greet(self) -> None:
        self._socket.send(Hello(self.api.token))
        self._socket.send(Ping())
        self._seeks_again = True

    def _receive(self, message: FromHome) -> None:
        match message:
            case Home():
                self._announce(message)
                self.home = message
                self.shelf.keep_only(self.waiting_for_me)
                self._show_count()
                self.push.keep_up()
                for listener in self.on_home:
                    listener()
                # Only now is it known that the last connection did not end in a pairing.
                if self._seeks_again and self.seek:
                    self._socket.send(self.seek)
                self._seeks_again = False
                if not self.me:
                    self._app.spawn("whoami", self._learn_name())
            case Pong(now):
                self._offset = now - monotonic()
            case Paired(room) if self.seek:
                self._meet(room)
            case Error(ErrorCode.SIGN_IN_NEEDED):
                self.session_ended()
            case Error(code):
                self.seek = None
                self._app.tell(error_text(code), problem=True)
        self._app.render()

    async def _learn_name(self) -> None:
        with suppress(ApiError):
            await self.whoami()

    def _announce(self, home: Home) -> None:
        known = {card.id: card.status for card in self.home.challenges + self.home.rooms}
        for card in home.challenges:
            if card.id not in known:
                name = isolated_name(card.seats[0].user)
                self._call_to(card, _("{name} challenges you to a game.").format(name=name))
        for card in home.rooms:
            is_new = known.get(card.id) is not Status.PLAYING and self.has_news
            if card.status is Status.PLAYING and is_new:
                if self.seek and card.id not in known and card.settings.pace is Pace.LIVE:
                    self._meet(card.id)
                else:
                    self._call_to(card, _("Your game has started."))

    def _meet(self, room: str) -> None:
        self.look_for(None)
        self._app.play(Sound.WIN)
        self._app.go(f"room/{room}")

    def _call_to(self, card: Card, text: str) -> None:
        if js.location.hash != f"#/room/{card.id}":
            self._app.notify(text, f"room/{card.id}")
            self._app.play(Sound.CHAT, once_for=f"{card.id} {card.status}")

    @property
    def waiting_for_me(self) -> list[Card]:
        return [card for card in self.home.rooms if card.my_move]

    def _show_count(self) -> None:
        count = len(self.waiting_for_me)
        js.document.title = f"({count}) Caro" if count else "Caro"
        if hasattr(js.navigator, "setAppBadge"):
            js.navigator.setAppBadge(count).catch(lambda _error: None)

    def _entries(self) -> list[Entry]:
        entries = [
            Entry("online", Icon.ONLINE, _("Play online"), len(self.home.challenges)),
            Entry("leaderboard", Icon.LEADERS, _("Leaderboard")),
        ]
        if not self.api.token:
            return [*entries, Entry("account", Icon.ACCOUNT, _("Sign in"))]
        return [
            *entries,
            Entry("games", Icon.GAMES, _("My games"), len(self.waiting_for_me)),
            Entry("inbox", Icon.INBOX, _("Notifications"), self.home.unread),
            Entry("account", Icon.ACCOUNT, self.me.name if self.me else _("Account")),
        ]


def profile_route(name: str) -> str:
    return f"user/{quote(name, safe='')}"
