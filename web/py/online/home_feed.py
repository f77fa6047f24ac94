"""The socket that brings the player's games, challenges and pairings, on any screen."""

from collections.abc import Callable
from contextlib import suppress
from time import monotonic, time

from msgspec.structs import replace

from backend.wire.clocks import Pace
from backend.wire.errors import ErrorCode
from backend.wire.lobby import (
    Card,
    CardMoved,
    FromHome,
    Home,
    HomeChanges,
    Sanctioned,
    Seek,
    Unseek,
)
from backend.wire.maintenance import Announcement
from backend.wire.notices import Notice, NoticeKind
from backend.wire.rooms import Status
from backend.wire.sockets import Error, Hello, Ping, Pong
from web.py.browser.device_interface import Sound
from web.py.i18n.language import _
from web.py.online.api import ApiError
from web.py.online.offline_games import OfflineGames
from web.py.online.session import Session
from web.py.online.socket import ReconnectingSocket
from web.py.online.words import error_text, isolated_name
from web.py.shell.app import App

_NO_NEWS = Home((), (), None)


class HomeFeed:
    def __init__(self, app: App) -> None:
        self._app, self._session = app, app.shared(Session)
        self.home = _NO_NEWS
        self.calls: dict[str, int] = {}
        """The rooms of games that the player waited for and has yet to open, with their plies."""
        self.offline_games = OfflineGames(app.storage)
        self.on_home: list[Callable[[], None]] = []
        self.on_time: list[Callable[[], None]] = []
        self.on_announcement: Callable[[Announcement], None] = lambda _announcement: None
        self.on_sanction: Callable[[], None] = lambda: None
        """A moderator has done something that the player must see, such as banning them."""
        self.knows_time = False
        """Until then `now` is the device's time, which may be far out."""
        # What the server has yet to confirm. It answers a ping only after what came before it.
        self._request: Seek | Unseek | None = None
        self._is_sent = self._is_greeted = False
        self._offset = time() - monotonic()
        self._socket = ReconnectingSocket(app, FromHome, self._greet, self._receive)
        self._session.on_player.append(self._change_player)
        app.router.on_entered.append(self._answer_call)
        self._connect()

    @property
    def seek(self) -> Seek | None:
        if self._request is None:
            return self.home.seek
        return self._request if isinstance(self._request, Seek) else None

    @property
    def has_news(self) -> bool:
        """Whether `home` is known."""
        return self.home is not _NO_NEWS or not self._session.api.token

    @property
    def waiting_for_me(self) -> list[Card]:
        return [card for card in self.home.rooms if card.my_move]

    def now(self) -> float:
        """The server's time."""
        return monotonic() + self._offset

    def look_for(self, seek: Seek | None) -> None:
        self._request, self._is_sent = seek or Unseek(), False
        self._send_request()

    def _send_request(self) -> None:
        if self._request and self._is_greeted:
            self._is_sent = self._socket.send(self._request) and self._socket.send(Ping())

    def _change_player(self) -> None:
        self.offline_games.clear()
        self.home, self._request, self._is_greeted = _NO_NEWS, None, False
        self.calls.clear()
        self._connect()

    def _connect(self) -> None:
        api = self._session.api
        if api.token:
            self._socket.open(api.socket_address("me"))
        else:
            self._socket.close()

    def _greet(self) -> None:
        self._socket.send(Hello(self._session.api.token, changes=True, announcements=True))
        self._socket.send(Ping())
        self._is_sent = self._is_greeted = False

    def _receive(self, message: FromHome) -> None:
        match message:
            case Home():
                self._take(message)
            case HomeChanges() | CardMoved():
                self._take(self.home.after(message))
            case Pong(now):
                self._offset = now - monotonic()
                self._is_greeted = True
                if self._is_sent:
                    self._request, self._is_sent = None, False
                self._send_request()
                if not self.knows_time:
                    self.knows_time = True
                    for listener in self.on_time:
                        listener()
            case Announcement():
                self.on_announcement(message)
            case Sanctioned():
                self.on_sanction()
            case Error(ErrorCode.BANNED):
                self.home, self._request = Home((), (), None), None
                self.on_sanction()
            case Error(ErrorCode.SIGN_IN_NEEDED):
                self._session.expire()
            case Error(code):
                self._request = None
                self._app.overlays.tell(error_text(code), problem=True)
        self._app.render()

    def _take(self, home: Home) -> None:
        self._announce(home)
        self.home = home
        self._socket.is_idle = not (self.seek or home.rooms)
        self.offline_games.keep_only(self.waiting_for_me)
        for listener in self.on_home:
            listener()
        if not self._session.me:
            self._app.tasks.spawn("whoami", self._learn_name())

    async def _learn_name(self) -> None:
        with suppress(ApiError):
            await self._session.whoami()

    async def _tell_of_friend(self) -> None:
        """A badge would be seen too late."""
        with suppress(ApiError):
            for notice in (await self._session.api.get("me/notices", list[Notice]))[:1]:
                if notice.kind is NoticeKind.FRIEND_SEEKING and notice.other and not notice.read:
                    name = isolated_name(notice.other)
                    text = _("{name} is waiting in the lobby.").format(name=name)
                    self._app.overlays.toast(text, "online")

    def _announce(self, home: Home) -> None:
        # A notice of a room changes its card too. Nobody is called away from a room.
        old = self.home
        is_roomless = home.unread > old.unread and home == replace(old, unread=home.unread)
        if is_roomless and self.has_news and self._app.router.name not in ("room", "inbox"):
            self._app.tasks.spawn("friend", self._tell_of_friend())
        known = {card.id: card.status for card in self.home.all_challenges + self.home.rooms}
        # Challenges from before the page was opened have only their badge.
        for card in home.all_challenges:
            if card.id not in known and self.has_news:
                name = isolated_name(card.seats[0].user)
                self._call_to(card, _("{name} challenges you to a game.").format(name=name))
        games = {card.id: card for card in home.rooms if card.status is Status.PLAYING}
        # Two more plies mean that the player has moved, on another tab or device.
        self.calls = {
            room: ply
            for room, ply in self.calls.items()
            if room in games and games[room].ply < ply + 2
        }
        begun = [card for card in games.values() if known.get(card.id) is not Status.PLAYING]
        if self.home.seek and not (home.seek or begun or self._request or self._is_greeted):
            self._app.overlays.toast(_("You were away, so the search has stopped."), "online")
        for card in begun:
            self._announce_game(card, is_known=card.id in known)

    def _announce_game(self, card: Card, *, is_known: bool) -> None:
        router, is_live = self._app.router, card.settings.pace is Pace.LIVE
        if not (is_live and (card.settings.listed or card.tournament)):
            if self.has_news:
                self._call_to(card, _("Your game has started."))
            return
        # A tournament's own page takes its players to their boards.
        is_there = router.address in (f"room/{card.id}", f"tournament/{card.tournament}")
        if not (self.has_news or card.starting):
            return
        is_answer = bool(self.seek) and not (card.tournament or is_known)
        if isinstance(self._request, Seek) and self.has_news:
            self._request = None
        if is_there:
            return
        self._app.preferences.play_sound(Sound.WIN, once_for=f"{card.id} {card.status}")
        if is_answer and self.has_news and router.name == "online":
            router.go(f"room/{card.id}")
        else:
            self.calls[card.id] = card.ply

    def _answer_call(self) -> None:
        self.calls.pop(self._app.router.address.removeprefix("room/"), None)

    def _call_to(self, card: Card, text: str) -> None:
        if self._app.router.address != f"room/{card.id}":
            self._app.overlays.toast(text, f"room/{card.id}")
            self._app.preferences.play_sound(Sound.CHAT, once_for=f"{card.id} {card.status}")
