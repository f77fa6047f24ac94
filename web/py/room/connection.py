"""A room's socket: keeps a visit and its call in step with the server."""

from collections.abc import Callable
from time import monotonic

import js

from backend.wire.errors import ErrorCode
from backend.wire.events import Event, FromRoom, GapError, State
from backend.wire.rooms import Look
from backend.wire.sockets import Error, Hello, Pong
from backend.wire.voice import CallState, FromCall, Signal
from web.py.browser import dom
from web.py.browser.socket import Socket
from web.py.language import _
from web.py.notices.push import clear_notifications
from web.py.online.api import ApiError, room_path
from web.py.online.server import Server
from web.py.online.words import PASSING, error_text
from web.py.room.visit import Visit
from web.py.shell.app import App
from web.py.voice.call import Call

_SHUT_OUT = {
    ErrorCode.NO_SUCH_ROOM,
    ErrorCode.NO_SPECTATORS,
    ErrorCode.REMOVED,
    ErrorCode.BANNED,
    ErrorCode.BLOCKED,
    ErrorCode.ORIGIN_NOT_ALLOWED,
}


class Connection:
    def __init__(
        self, app: App, server: Server, on_news: Callable[[State | Event, State, State], None]
    ) -> None:
        """`on_news` gets each new event, with the states before and after it."""
        self._app, self._server, self._on_news = app, server, on_news
        self.socket = Socket(FromRoom | FromCall, self._greet, self._receive, self._dropped)
        self.visit = Visit("")
        self.call = Call(app, self.socket.send)
        self._wants_state = True
        dom.listen(js.document, "visibilitychange", lambda _event: self._look())

    @property
    def address(self) -> str:
        return self._app.full_address(f"room/{self.visit.room}")

    def enter(self, room: str) -> None:
        self.visit = Visit(room)
        self.call.enter(room)
        if copy := self._server.shelf.find(room):
            self.visit.take(copy, monotonic())
            self.visit.set_time(self._server.now(), monotonic())

    def send_now(self, message: object) -> None:
        """For what would be wrong to send later, such as accepting an offer."""
        if not self.socket.send(message):
            raise ApiError(None)

    def connect(self) -> None:
        """Start from a whole state, as whoever the player now is."""
        self._wants_state, self.visit.refusal = True, None
        self.socket.open(self._server.api.socket_address(room_path(self.visit.room)))

    def leave(self) -> None:
        if self.call.is_on:
            self._app.notify(_("You have left voice chat."))
        self.call.leave()
        self.socket.close()

    def _greet(self) -> None:
        since = None if self._wants_state or not self.visit.state else self.visit.state.seq
        self.socket.send(Hello(self._server.api.token, since, visible=not js.document.hidden))
        self._send_again()
        self.call.reconnected()
        self._clear_notifications()

    def _look(self) -> None:
        if self._server.api.token and self.socket.send(Look(not js.document.hidden)):
            self._clear_notifications()

    def _clear_notifications(self) -> None:
        if not js.document.hidden:
            self._app.spawn("clear notifications", clear_notifications(self.visit.room))

    def _dropped(self) -> None:
        self.visit.connected = False
        self._app.render()

    def _receive(self, message: FromRoom | FromCall) -> None:
        visit = self.visit
        match message:
            case Signal():
                self.call.receive(message)
                return
            case CallState():
                self.call.receive(message)
            case Error():
                self._refused(message)
            case Pong():
                visit.set_time(message.now, monotonic())
            case _:
                self._take(message)
        # Each of these means that the server has caught up.
        if isinstance(message, State | Pong):
            visit.connected, self._wants_state = True, False
            self._send_again()
        self._app.render()

    def _send_again(self) -> None:
        for waiting in self.visit.unacknowledged:
            self.socket.send(waiting)

    def _take(self, event: State | Event) -> None:
        visit, before = self.visit, self.visit.state
        try:
            visit.take(event, monotonic())
        except GapError:
            self.connect()
        if visit.state:
            self._server.shelf.keep(visit.state)
        if before and visit.state and visit.state.seq > before.seq:
            self._on_news(event, before, visit.state)

    def _refused(self, error: Error) -> None:
        if error.error is ErrorCode.SIGN_IN_NEEDED and self._server.api.token:
            self._server.forget()
            return
        if error.error in _SHUT_OUT and error.about in (None, "hello"):
            self.visit.refusal = error.error
            self.call.leave()
            return
        if error.about in ("join_call", "ask_to_call"):
            self.call.refused(may_pass=error.error in PASSING)
        # A signal that raced the end of the call is no news to the player.
        if error.about != "signal":
            say = self.visit.refuse(error)
            if say and say.text and (box := dom.find("#chat-text")) and not box.value:
                box.value = say.text
            self._app.tell(error_text(error.error), problem=True)
