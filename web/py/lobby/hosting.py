"""Keeps the player's listed room in the lobby while they are on another screen."""

from backend.wire.clocks import Pace
from backend.wire.lobby import Card
from backend.wire.rooms import Status
from backend.wire.sockets import Hello
from web.py.online.api import room_path
from web.py.online.home_feed import HomeFeed
from web.py.online.session import Session
from web.py.online.socket import ReconnectingSocket
from web.py.shell.app import App

# As long as a seek is kept. A room that was left for longer is forgotten until its host opens it.
RESUMED_WITHIN = 300


class Hosting:
    """A live room is listed while its host has a socket on it, so this holds one."""

    def __init__(self, app: App) -> None:
        self._app, self._session, self._home = app, app.shared(Session), app.shared(HomeFeed)
        self.room: Card | None = None
        self._held: str | None = None
        self._socket = ReconnectingSocket(app, object, self._greet, lambda _: None)

    def follow(self) -> None:
        self.room = self._hosted()
        held = self.room.id if self.room and not self._is_on_show(self.room) else None
        if held != self._held:
            self._held = held
            if held:
                self._socket.open(self._session.api.socket_address(room_path(held)))
            else:
                self._socket.close()

    def _hosted(self) -> Card | None:
        live = [card for card in self._home.home.rooms if card.settings.pace is Pace.LIVE]
        waiting = [card for card in live if card.status is Status.WAITING and card.settings.listed]
        if shown := next(filter(self._is_on_show, waiting), None):
            return shown
        games = [card for card in live if card.status is Status.PLAYING]
        # A game with no clock may have been left for good.
        if self._home.calls or any(card.settings.clock or self._is_on_show(card) for card in games):
            return None
        kept = [card for card in waiting if self.room and card.id == self.room.id]
        return next(iter(kept or filter(self._is_recent, waiting)), None)

    def _is_on_show(self, card: Card) -> bool:
        return self._app.router.address == f"room/{card.id}"

    def _is_recent(self, card: Card) -> bool:
        left = card.seats[0].away_since
        return left is None or (self._home.knows_time and self._home.now() - left < RESUMED_WITHIN)

    def _greet(self) -> None:
        self._socket.send(Hello(self._session.api.token, visible=False))
