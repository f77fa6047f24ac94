"""Where a review stands."""

from dataclasses import dataclass, replace
from functools import cached_property

from engine.review import Moment, Review
from engine.rules import Game, Side
from web.py.board.picture import Badge, Picture
from web.py.history.entries import Entry


@dataclass(frozen=True)
class ReviewState:
    """All that the screen shows."""

    game: Game
    ply: int
    """The number of the move in question. A mistake is a "?" on the board, and not yet a stone."""
    side: Side | None = None
    """The player's own, if it is known."""
    entry: Entry | None = None
    """The game in the history, which has the players' names."""
    back: str | None = None
    """The route of the way back."""
    review: Review | None = None
    progress: float | None = 0.0
    """None once the work has ended or been stopped."""
    in_line: int | None = None
    """How many moves of the better line are shown, while stepping through it."""

    @property
    def mistakes(self) -> dict[int, Moment]:
        """By the number of their move."""
        return {moment.ply + 1: moment for moment in self.review.moments} if self.review else {}

    @property
    def moment(self) -> Moment | None:
        return self.mistakes.get(self.ply)

    def neighbour(self, direction: int) -> Moment | None:
        """The nearest mistake before or after this move."""
        mistakes = list(self.mistakes.items())[::direction]
        return next((moment for ply, moment in mistakes if (ply - self.ply) * direction > 0), None)

    @cached_property
    def line(self) -> Game:
        """The game, or the better line while that is being stepped through."""
        if (moment := self.moment) and self.in_line:
            return Game.from_board(self.game.start, self.game.moves[: moment.ply] + moment.line)
        return self.game

    @property
    def on_board(self) -> int:
        """How many of the line's moves are stones on the board."""
        return self.moment.ply + (self.in_line or 0) if self.moment else self.ply

    @property
    def counter(self) -> int:
        return self.on_board if self.in_line else self.ply

    @cached_property
    def picture(self) -> Picture:
        picture = Picture.of(self.line.until(self.on_board), tells_threats=True)
        moment = self.moment
        if not moment or self.in_line:
            return picture
        return replace(
            picture.with_hint(moment.better), badges=(Badge(moment.played, "fault", "?"),)
        )
