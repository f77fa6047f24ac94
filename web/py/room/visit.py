"""One stay in a room: what the server has said, and what it has yet to acknowledge.

Times are passed in, as readings of the device's monotonic clock.
"""

from secrets import token_urlsafe

from backend.wire.chat import Phrase, Said, Say
from backend.wire.clocks import Pace
from backend.wire.errors import ErrorCode
from backend.wire.events import Event, State, apply
from backend.wire.rooms import Move
from backend.wire.sockets import Error
from engine.rules import Game, Point
from web.py.online.words import PASSING


class Visit:
    def __init__(self, room: str) -> None:
        self.room = room
        self.state: State | None = None
        self.game = Game.new()
        self.connected = False
        self.refusal: ErrorCode | None = None
        """Why this viewer may not be in the room at all."""
        self.move: Move | None = None
        self.unsent: list[Say] = []
        self._offset = 0.0
        self._turn_began = 0.0
        self._moves: tuple[str, ...] = ()

    def server_time(self, now: float) -> float:
        return now + self._offset

    def set_time(self, server: float, now: float) -> None:
        self._offset = server - now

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
        self.state = state
        if not before or (before.game, before.moves) != (state.game, state.moves):
            self._turn_began = now
        self._follow(state)

        move = self.move
        if move and not (
            state.may.move and (move.game, move.ply) == (state.game, len(state.moves))
        ):
            self.move = None
        arrived = {said.id for said in state.chat if said.author.id == state.me}
        self.unsent = [say for say in self.unsent if say.id not in arrived]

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
    def may_move(self) -> bool:
        return self.state is not None and self.state.may.move and self.move is None

    def play(self, point: Point, now: float) -> Move | None:
        if not self.state or not self.may_move or not self.game.board.is_empty(point):
            return None
        thought = None if self.is_correspondence else round(now - self._turn_began, 3)
        self.move = Move(len(self.state.moves), str(point), self.state.game, thought)
        return self.move

    def say(self, text: str | None = None, phrase: Phrase | None = None) -> Say:
        self.unsent.append(Say(text, phrase, token_urlsafe(12)))
        return self.unsent[-1]

    @property
    def unacknowledged(self) -> list[Move | Say]:
        """Sending any of these again is harmless. A correspondence move is the outbox's to send."""
        is_live = self.state is not None and not self.is_correspondence
        return [self.move, *self.unsent] if self.move and is_live else [*self.unsent]

    def refuse(self, error: Error) -> Say | None:
        """Give up on what the server refused. If that is a message, return it."""
        if error.error is ErrorCode.UNAVAILABLE or (
            error.about == "move" and error.error in PASSING
        ):
            return None
        if error.about == "move":
            self.move = None
        refused = next((say for say in self.unsent if say.id == error.id), None)
        self.unsent = [say for say in self.unsent if say is not refused]
        return refused

    def audible(self) -> list[Said]:
        state = self.state
        return [said for said in state.chat if said.author.id not in state.ignored] if state else []
