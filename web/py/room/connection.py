"""A room's socket: keeps a visit and its call in step with the server."""

from collections.abc import Callable
from time import monotonic

import js

from backend.wire.chat import CHAT_SHOWN, Phrase, Say
from backend.wire.errors import ErrorCode
from backend.wire.events import Event, FromRoom, GapError, State
from backend.wire.rights import Role
from backend.wire.rooms import Look, Move
from backend.wire.sockets import Error, Hello, Pong
from backend.wire.voice import CallState, FromCall, Signal
from engine.rules import Point
from web.py.browser import dom
from web.py.browser.socket import Socket
from web.py.language import _
from web.py.notices.push import clear_notifications
from web.py.online.api import ApiError, room_path
from web.py.online.identity import Seated
from web.py.online.server import Server
from web.py.online.unsent import Pending
from web.py.online.words import PASSING, error_text
from web.py.room.visit import Visit
from web.py.shell.app import App
from web.py.voice.call import Call

# As many as the server takes at once.
_UNSENT_MESSAGES_MAX = 20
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
        self._unsent = server.outbox.unsent
        self._wants_state = True
        self._token: str | None = None
        self._seated: Seated | None = None
        dom.listen(js.document, "visibilitychange", lambda _event: self._look())

    @property
    def address(self) -> str:
        return self._app.full_address(f"room/{self.visit.room}")

    def enter(self, room: str) -> None:
        self.visit, self._token = Visit(room), self._server.api.token
        self.call.enter(room)
        copy = self._server.shelf.find(room)
        if copy and self._server.api.token and self._server.user_id in (copy.me, None):
            self.visit.take_copy(copy, self._server.now(), monotonic())

    def play(self, point: Point) -> None:
        if move := self.visit.play(point, monotonic()):
            self._post(move)

    def say(self, text: str | None = None, phrase: Phrase | None = None) -> None:
        if len(self.visit.unsent) >= _UNSENT_MESSAGES_MAX:
            raise ApiError(ErrorCode.RATE_LIMITED if self.visit.connected else None)
        self._post(self.visit.say(text, phrase))

    def _post(self, message: Move | Say) -> None:
        """Store it until the server has it, so that it outlives the page."""
        visit, state = self.visit, self.visit.state
        if not state or not state.me:
            return
        self._unsent.add(Pending(state.me, visit.room, state.seq, message))
        if isinstance(message, Move) and visit.is_correspondence:
            self._server.outbox.send()
        elif visit.connected:
            self.socket.send(message)
        if not visit.connected:
            self._shelve()

    def send_now(self, message: object) -> None:
        """For what would be wrong to send later, such as accepting an offer."""
        if not self.socket.send(message):
            raise ApiError(None)

    @property
    def is_outdated(self) -> bool:
        """Whether the state on show is that of someone who is no longer signed in."""
        viewer = self.visit.state.me if self.visit.state else None
        return self._token != self._server.api.token and viewer not in (None, self._server.user_id)

    def connect(self) -> None:
        """Start from a whole state, as whoever the player now is."""
        visit, server = self.visit, self._server
        self._wants_state, visit.refusal = True, None
        if self.is_outdated:
            visit.state, visit.connected = None, False
        self.call.set_user(server.user_id)
        visit.move, visit.unsent = None, []
        visit.restore(self._unsent.of(visit.state.me if visit.state else server.user_id))
        self._token, self._seated = server.api.token, server.identity.seated(visit.room)
        visit.last_player = self._seated.user if self._seated else None
        self.socket.set_urgent(visit.is_playing_live)
        self.socket.open(self._server.api.socket_address(room_path(self.visit.room)))

    def leave(self) -> None:
        if self.call.is_on:
            self._app.notify(_("You have left voice chat."))
        self.call.leave()
        self.socket.close()
        self._server.outbox.send()

    def _greet(self) -> None:
        since = None if self._wants_state or not self.visit.state else self.visit.state.seq
        self.socket.send(Hello(self._server.api.token, since, visible=not js.document.hidden))
        # The clock is running, so a player whom the server has seen before does not wait for it.
        if since is not None:
            for waiting in self.visit.unacknowledged:
                self.socket.send(waiting)
        self.call.reconnected()
        self._clear_notifications()

    def _look(self) -> None:
        if self._server.api.token and self.socket.send(Look(not js.document.hidden)):
            self._clear_notifications()
            self._note_seat()

    def _note_seat(self) -> None:
        """Remember who plays here, and tell them once that the host has shared the chat."""
        state = self.visit.state
        if not (state and state.me and state.seat_of(state.me) and self.visit.connected):
            return
        was_warned = self._seated == Seated(state.me, warned=True)
        is_shared = state.may.role is Role.PLAYER and state.settings.shared_chat
        seated = Seated(state.me, warned=is_shared and (was_warned or not js.document.hidden))
        if seated != self._seated:
            self._seated = seated
            self._server.identity.set_seated(state.id, seated)
            if seated.warned:
                self._app.notify(_("The host has let spectators read the players' chat."))

    def _clear_notifications(self) -> None:
        if not js.document.hidden:
            self._app.spawn("clear notifications", clear_notifications(self.visit.room))

    def _dropped(self) -> None:
        if self.visit.connected:
            self.visit.connected = False
            self._shelve()
        self._app.render()

    def _shelve(self) -> None:
        """A live game has a copy only to show what is unsent, after a reload with no network."""
        visit = self.visit
        if state := visit.state:
            is_waiting = not visit.connected and bool(visit.move or visit.unsent)
            wanted = is_waiting or (visit.is_correspondence and state.may.move)
            self._server.shelf.keep(state, wanted=wanted)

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
            was_connected, visit.connected, self._wants_state = visit.connected, True, False
            self._send_again()
            if not was_connected:
                self._shelve()
        self._note_seat()
        self.socket.set_urgent(visit.is_playing_live)
        self._app.render()

    def _send_again(self) -> None:
        visit, state = self.visit, self.visit.state
        if not state:
            return
        stored = [each for each in self._unsent.of(state.me) if each.room == visit.room]
        self._settle(visit.restore(stored), state)
        for waiting in visit.unacknowledged:
            self.socket.send(waiting)
        # If one of these arrived long ago, the chat on show no longer reaches back to prove it.
        horizon = state.chat[0].seq if len(state.chat) == CHAT_SHOWN else 0
        for each in stored:
            if isinstance(each.message, Say) and each.seq < horizon:
                self._unsent.remove(visit.room, each.message)
                visit.unsent = [say for say in visit.unsent if say != each.message]

    def _settle(self, messages: list[Move | Say], state: State) -> None:
        for message in messages:
            if isinstance(message, Move) and _was_overtaken(message, state):
                self._server.outbox.give_up(state.id, message)
            else:
                self._unsent.remove(state.id, message)

    def _take(self, event: State | Event) -> None:
        visit, before = self.visit, self.visit.state
        waiting: list[Move | Say] = [visit.move, *visit.unsent] if visit.move else [*visit.unsent]
        try:
            visit.take(event, monotonic())
        except GapError:
            self.connect()
            return
        if not (state := visit.state):
            return
        if isinstance(event, State) and state.me:
            self._server.recognise(state.me)
            self.call.set_user(state.me)
        self._settle([m for m in waiting if m != visit.move and m not in visit.unsent], state)
        if visit.is_correspondence:
            self._shelve()
        if before and state.seq > before.seq:
            self._on_news(event, before, state)

    def _refused(self, error: Error) -> None:
        if error.error is ErrorCode.SIGN_IN_NEEDED and self._server.api.token:
            self._server.session_ended()
            return
        if error.error in _SHUT_OUT and error.about in (None, "hello"):
            self.visit.refusal = error.error
            self.call.leave()
            return
        if error.about in ("join_call", "ask_to_call"):
            self.call.refused(may_pass=error.error in PASSING)
        # A signal that raced the end of the call is no news to the player.
        if error.about == "signal":
            return
        if refused := self.visit.refuse(error):
            self._unsent.remove(self.visit.room, refused)
        text = refused.text if isinstance(refused, Say) else None
        if text and (box := dom.find("#chat-text")) and not box.value:
            box.value = text
        self._app.tell(error_text(error.error), problem=True)


def _was_overtaken(move: Move, state: State) -> bool:
    """Whether a settled move is missing from its game. An earlier game's can no longer be seen."""
    return move.game == state.game and state.moves[move.ply : move.ply + 1] != (move.point,)
