"""A room's socket: keeps its `RoomSession` and its voice call in step with the server."""

import asyncio
from collections.abc import Callable
from time import monotonic

from msgspec.structs import replace

from backend.wire.chat import CHAT_SHOWN, Phrase, Say
from backend.wire.errors import ErrorCode
from backend.wire.events import Event, FromRoom, GapError, State
from backend.wire.rights import Role
from backend.wire.rooms import Look, Move
from backend.wire.sockets import Error, Hello, Pong
from backend.wire.voice import CallState, FromCall, Signal
from engine.rules import Point
from web.py.i18n.language import _
from web.py.online.api import ApiError, room_path
from web.py.online.home_feed import HomeFeed
from web.py.online.identity import Seated
from web.py.online.outbox import Outbox
from web.py.online.session import Session
from web.py.online.share_links import share_link
from web.py.online.socket import ReconnectingSocket
from web.py.online.unsent import Pending
from web.py.online.words import PASSING, error_text
from web.py.room.session import RoomSession
from web.py.shell.app import App
from web.py.voice.call import VoiceCall

# As many as the server takes at once.
_UNSENT_MESSAGES_MAX = 20
_RETRY_SECONDS = 1
_SHUT_OUT = {
    ErrorCode.NO_SUCH_ROOM,
    ErrorCode.NO_SPECTATORS,
    ErrorCode.REMOVED,
    ErrorCode.BANNED,
    ErrorCode.BLOCKED,
    ErrorCode.ORIGIN_NOT_ALLOWED,
}


class RoomConnection:
    def __init__(self, app: App, on_news: Callable[[State | Event, State, State], None]) -> None:
        """`on_news` gets each new event, with the states before and after it."""
        self._app, self._session, self._on_news = app, app.shared(Session), on_news
        self._feed, self._outbox = app.shared(HomeFeed), app.shared(Outbox)
        self.socket = ReconnectingSocket(
            app, FromRoom | FromCall, self._greet, self._receive, self._dropped
        )
        self.room_session = RoomSession("")
        self.call = VoiceCall(app, self.socket.send)
        self._unsent = self._outbox.unsent
        self._wants_state = True
        self._is_held = False
        """The server has asked for a pause, and a new message must not overtake those that wait."""
        self._token: str | None = None
        self._seated: Seated | None = None
        app.browser.on("visibilitychange", self._look)

    @property
    def address(self) -> str:
        return share_link(self._app, f"room/{self.room_session.room}")

    def enter(self, room: str) -> None:
        self.room_session, self._token = RoomSession(room), self._session.api.token
        self.call.enter(room)
        copy = self._feed.offline_games.find(room)
        if copy and self._session.api.token and self._session.user_id in (copy.me, None):
            self.room_session.take_copy(copy, self._feed.now(), monotonic())

    def play(self, point: Point) -> None:
        if move := self.room_session.play(point, monotonic()):
            self._post(move)

    def say(self, text: str | None = None, phrase: Phrase | None = None) -> None:
        if len(self.room_session.unsent) >= _UNSENT_MESSAGES_MAX:
            raise ApiError(ErrorCode.RATE_LIMITED if self.room_session.connected else None)
        self._post(self.room_session.say(text, phrase))

    def _post(self, message: Move | Say) -> None:
        """Store it until the server has it, so that it outlives the page."""
        room_session, state = self.room_session, self.room_session.state
        if not state or not state.me:
            return
        self._unsent.add(Pending(state.me, room_session.room, state.seq, message))
        if isinstance(message, Move) and room_session.is_correspondence:
            self._outbox.send()
        elif room_session.connected and not (self._is_held and isinstance(message, Say)):
            self.socket.send(message)
        if not room_session.connected:
            self._keep_offline_copy()

    def send_now(self, message: object) -> None:
        """For what would be wrong to send later, such as accepting an offer."""
        if not self.socket.send(message):
            raise ApiError(None)

    @property
    def is_outdated(self) -> bool:
        """Whether the state on show is that of someone who is no longer signed in."""
        viewer = self.room_session.state.me if self.room_session.state else None
        return self._token != self._session.api.token and viewer not in (
            None,
            self._session.user_id,
        )

    def connect(self) -> None:
        """Start from a whole state, as whoever the player now is."""
        room_session, session = self.room_session, self._session
        self._wants_state, room_session.refusal = True, None
        if self.is_outdated:
            room_session.state, room_session.connected = None, False
        self.call.set_user(session.user_id)
        room_session.move, room_session.unsent = None, []
        room_session.restore(
            self._unsent.of(room_session.state.me if room_session.state else session.user_id)
        )
        self._token, self._seated = session.api.token, session.identity.seated(room_session.room)
        room_session.last_player = self._seated.user if self._seated else None
        self.socket.set_urgent(room_session.is_playing_live)
        self.socket.open(self._session.api.socket_address(room_path(self.room_session.room)))

    def leave(self) -> None:
        if self.call.is_on:
            self._app.overlays.toast(_("You have left voice chat."))
        self.call.leave()
        self.socket.close()
        self._outbox.send()

    def _greet(self) -> None:
        since = (
            None
            if self._wants_state or not self.room_session.state
            else self.room_session.state.seq
        )
        self.socket.send(
            Hello(self._session.api.token, since, visible=not self._app.document.is_hidden)
        )
        # The clock is running, so a player whom the server has seen before does not wait for it.
        if since is not None:
            for waiting in self.room_session.unacknowledged:
                self.socket.send(waiting)
        self.call.reconnected()
        self._clear_notifications()

    def _look(self) -> None:
        if self._session.api.token and self.socket.send(Look(not self._app.document.is_hidden)):
            self._clear_notifications()
            self._note_seat()

    def _note_seat(self) -> None:
        """Remember who plays here, and tell them once that the host has shared the chat."""
        state = self.room_session.state
        if not (state and state.me and state.seat_of(state.me) and self.room_session.connected):
            return
        was_warned = self._seated == Seated(state.me, warned=True)
        has_host = state.may.role is Role.PLAYER and not state.tournament
        is_shared = has_host and state.settings.shared_chat
        seated = Seated(
            state.me, warned=is_shared and (was_warned or not self._app.document.is_hidden)
        )
        if seated != self._seated:
            self._seated = seated
            self._session.identity.set_seated(state.id, seated)
            if seated.warned:
                self._app.overlays.toast(_("The host has let spectators read the players' chat."))

    def _clear_notifications(self) -> None:
        if not self._app.document.is_hidden:
            self._app.tasks.spawn(
                "clear notifications",
                self._app.browser.push.clear_notifications(self.room_session.room),
            )

    def _dropped(self) -> None:
        if self.room_session.connected:
            self.room_session.connected = False
            self._keep_offline_copy()
        self._app.render()

    def _keep_offline_copy(self) -> None:
        """A live game has a copy only to show what is unsent, after a reload with no network."""
        room_session = self.room_session
        if state := room_session.state:
            is_waiting = not room_session.connected and bool(
                room_session.move or room_session.unsent
            )
            wanted = is_waiting or (room_session.is_correspondence and state.may.move)
            if not room_session.is_correspondence:
                # So that after a reload the clocks read as they last did.
                state = replace(
                    state, at=room_session.clock_time(room_session.server_time(monotonic()))
                )
            self._feed.offline_games.keep(state, wanted=wanted)

    def _receive(self, message: FromRoom | FromCall) -> None:
        room_session = self.room_session
        match message:
            case Signal():
                self.call.receive(message)
                return
            case CallState():
                self.call.receive(message)
            case Error():
                self._refused(message)
            case Pong():
                room_session.set_time(message.now, monotonic())
            case _:
                self._take(message)
        # Each of these means that the server has caught up.
        if isinstance(message, State | Pong):
            was_connected, room_session.connected, self._wants_state = (
                room_session.connected,
                True,
                False,
            )
            self._send_again()
            if not was_connected:
                self._keep_offline_copy()
        self._note_seat()
        self.socket.set_urgent(room_session.is_playing_live)
        self._app.render()

    def _send_again(self) -> None:
        room_session, state = self.room_session, self.room_session.state
        if not state:
            return
        self._is_held = False
        stored = [each for each in self._unsent.of(state.me) if each.room == room_session.room]
        self._settle(room_session.restore(stored), state)
        for waiting in room_session.unacknowledged:
            self.socket.send(waiting)
        # If one of these arrived long ago, the chat on show no longer reaches back to prove it.
        horizon = state.chat[0].seq if len(state.chat) == CHAT_SHOWN else 0
        for each in stored:
            if isinstance(each.message, Say) and each.seq < horizon:
                self._unsent.remove(room_session.room, each.message)
                room_session.unsent = [say for say in room_session.unsent if say != each.message]

    def _settle(self, messages: list[Move | Say], state: State) -> None:
        for message in messages:
            if isinstance(message, Move) and _was_overtaken(message, state):
                self._outbox.give_up(state.id, message)
            else:
                self._unsent.remove(state.id, message)

    def _take(self, event: State | Event) -> None:
        room_session, before = self.room_session, self.room_session.state
        waiting: list[Move | Say] = (
            [room_session.move, *room_session.unsent]
            if room_session.move
            else [*room_session.unsent]
        )
        try:
            room_session.take(event, monotonic())
        except GapError:
            self.connect()
            return
        if not (state := room_session.state):
            return
        if isinstance(event, State) and state.me:
            self._session.recognise(state.me)
            self.call.set_user(state.me)
        self._settle(
            [m for m in waiting if m != room_session.move and m not in room_session.unsent], state
        )
        if room_session.is_correspondence:
            self._keep_offline_copy()
        if before and state.seq > before.seq:
            self._on_news(event, before, state)

    def _refused(self, error: Error) -> None:
        if error.error is ErrorCode.SIGN_IN_NEEDED and self._session.api.token:
            self._session.expire()
            return
        if error.error in _SHUT_OUT and error.about in (None, "hello"):
            self.room_session.refusal = error.error
            # The room now says why, in its own words.
            self._app.overlays.toast("")
            self.call.leave()
            return
        if error.about in ("join_call", "ask_to_call"):
            self.call.refused(may_pass=error.error in PASSING)
        # A signal that raced the end of the call is no news to the player.
        if error.about == "signal":
            return
        # These stay unsent, and to ask for another try would double them.
        if error.error is ErrorCode.RATE_LIMITED and error.about in ("chat", "move"):
            self._app.overlays.toast(_("That was too fast. It will be sent in a moment."))
            if not self._is_held:
                self._is_held = True
                # The answer to the ping sends them again.
                asyncio.get_event_loop().call_later(_RETRY_SECONDS, self.socket.check)
            return
        if refused := self.room_session.refuse(error):
            self._unsent.remove(self.room_session.room, refused)
        text = refused.text if isinstance(refused, Say) else None
        if text and not self._app.document.field_text("chat-text"):
            self._app.document.set_field_text("chat-text", text)
        self._app.overlays.tell(error_text(error.error), problem=True)


def _was_overtaken(move: Move, state: State) -> bool:
    """Whether a settled move is missing from its game. An earlier game's can no longer be seen."""
    return move.game == state.game and state.moves[move.ply : move.ply + 1] != (move.point,)
