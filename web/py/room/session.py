"""One stay in a room: what the server has said, and what it has yet to acknowledge.

Times are passed in, as readings of the device's monotonic clock.
"""

from collections.abc import Iterable
from secrets import token_urlsafe

from backend.wire.chat import Phrase, Said, Say
from backend.wire.clocks import Pace
from backend.wire.errors import ErrorCode
from backend.wire.events import Event, State, apply
from backend.wire.rooms import Move, Seat, Status
from backend.wire.sockets import Error
from engine.rules import Game, Point
from web.py.online.unsent import Pending
from web.py.online.words import PASSING


class RoomSession:
    def __init__(self, room: str) -> None:
        self.room = room
        self.state: State | None = None
        self.game = Game.new()
        self.connected = False
        self.refusal: ErrorCode | None = None
        """Why this viewer may not be in the room at all."""
        self.move: Move | None = None
        self.unsent: list[Say] = []
        self.last_player: str | None = None
        """Who last played in this room on this device."""
        self.leaves_at: float | None = None
        """When, in the server's time, the player is taken back to their tournament."""
        self._offset = self._heard_at = 0.0
        self._moved_at: float | None = None
        self._turn_began = 0.0
        self._moves: tuple[str, ...] = ()

    def server_time(self, now: float) -> float:
        return now + self._offset

    def set_time(self, server_now: float, now: float) -> None:
        self._offset, self._heard_at = server_now - now, server_now

    def clock_time(self, server_now: float) -> float:
        """The time to read live clocks at. They stand still while the page cannot know better."""
        if self.is_correspondence:
            return server_now
        if self.move and self._moved_at is not None:
            server_now = min(server_now, self._moved_at)
        return server_now if self.connected else min(server_now, self._heard_at)

    def take_copy(self, copy: State, server_now: float, now: float) -> None:
        """Show a stored state until the server answers."""
        self.take(copy, now)
        self._offset = server_now - now

    def take(self, event: State | Event, now: float) -> None:
        """Raises `GapError` if an event was missed."""
        before = self.state
        if isinstance(event, State):
            state = event
            self.set_time(event.at, now)
        elif before:
            state = apply(before, event)
        else:
            return
        self.state, self._heard_at = state, max(self._heard_at, state.at)
        if not before or _course(before) != _course(state):
            self._turn_began = now
        self._follow(state)
        self._drop_settled(state)

    def restore(self, stored: Iterable[Pending]) -> list[Move | Say]:
        """Take up what the viewer left unsent, here or in another tab. Returns what is settled."""
        state, settled = self.state, list[Move | Say]()
        for each in stored:
            if each.room != self.room or (state and each.seq > state.seq):
                continue
            if state and _is_settled(each.message, state):
                settled.append(each.message)
            elif isinstance(each.message, Move):
                self.move = self.move or each.message
            elif each.message not in self.unsent:
                self.unsent.append(each.message)
        return settled

    def _drop_settled(self, state: State) -> None:
        if self.move and _is_settled(self.move, state):
            self.move = self._moved_at = None
        self.unsent = [say for say in self.unsent if not _is_settled(say, state)]

    def _follow(self, state: State) -> None:
        known = len(self._moves)
        if state.size != self.game.size or state.moves[:known] != self._moves:
            self.game, known = Game.new(state.size), 0
        for move in state.moves[known:]:
            self.game = self.game.play(move)
        self._moves = state.moves

    @property
    def is_correspondence(self) -> bool:
        return self.state is not None and self.state.settings.pace is Pace.CORRESPONDENCE

    @property
    def is_playing_live(self) -> bool:
        state = self.state
        playing = state is not None and state.status is Status.PLAYING and bool(state.may.side)
        return playing and not self.is_correspondence and not self.refusal

    @property
    def lost_seat(self) -> Seat | None:
        """The seat of the one who played here, if they have been signed out before the end."""
        state = self.state
        if state and state.status in (Status.WAITING, Status.PLAYING):
            return None if state.seat_of(state.me) else state.seat_of(self.last_player)
        return None

    @property
    def may_move(self) -> bool:
        return self.state is not None and self.state.may.move and self.move is None

    def play(self, point: Point, now: float) -> Move | None:
        if not self.state or not self.may_move or not self.game.board.is_empty(point):
            return None
        thought = None if self.is_correspondence else round(now - self._turn_began, 3)
        self.move = Move(len(self.state.moves), str(point), self.state.game, thought)
        self._moved_at = self.server_time(now)
        return self.move

    def say(self, text: str | None = None, phrase: Phrase | None = None) -> Say:
        self.unsent.append(Say(text, phrase, token_urlsafe(12)))
        return self.unsent[-1]

    @property
    def unacknowledged(self) -> list[Move | Say]:
        """Sending any of these again is harmless. A correspondence move is the outbox's to send."""
        is_live = self.state is not None and not self.is_correspondence
        return [self.move, *self.unsent] if self.move and is_live else [*self.unsent]

    def refuse(self, error: Error) -> Move | Say | None:
        """Give up on what the server refused for good, and return it."""
        if error.error in PASSING:
            return None
        if error.about == "move":
            move, self.move = self.move, None
            return move
        refused = next((say for say in self.unsent if say.id == error.id), None)
        self.unsent = [say for say in self.unsent if say is not refused]
        return refused

    def audible(self) -> list[Said]:
        state = self.state
        return [said for said in state.chat if said.author.id not in state.ignored] if state else []


def _course(state: State) -> object:
    return state.game, state.moves, state.choices


def _is_settled(message: Move | Say, state: State) -> bool:
    """Whether it has arrived, or can no longer be played."""
    if isinstance(message, Say):
        return any(said.id == message.id and said.author.id == state.me for said in state.chat)
    return not (state.may.move and (message.game, message.ply) == (state.game, len(state.moves)))
