"""What a board shows."""

from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from engine.reasons import Hint
from engine.rules import Board, Game, Point, Side
from web.py.board.frame import Frame


class Stroke(NamedTuple):
    """A highlighter's mark along a line."""

    kind: Literal["win", "dead", "x", "o"]
    start: Point
    end: Point


class Badge(NamedTuple):
    """A small label on an empty point."""

    point: Point
    kind: Literal["rank", "fault", "x", "o"]
    text: str


@dataclass(frozen=True)
class Picture:
    board: Board
    last: Point | None = None
    strokes: tuple[Stroke, ...] = ()
    hint: Point | None = None
    must_confirm: bool = False
    """Whether a move takes two taps, whatever the setting."""
    pending: Point | None = None
    """A stone that the server has yet to acknowledge."""
    badges: tuple[Badge, ...] = ()
    placing: Side | None = None
    """Whose stone a tap would place. None if a tap places nothing."""
    tells_threats: bool = False
    """Whether a screen reader hears what a move threatens. Not where that would be a hint."""
    moves: tuple[Point, ...] = ()
    """In order, for their numbers. Stones that were set up are not among them."""
    frame: Frame | None = None
    """The part of the board to show at first, if not all of it."""
    overlay: str = ""
    """SVG that lies over the stones, with a point as its unit."""

    @classmethod
    def of(
        cls, game: Game, placing: Side | None = None, *, tells_threats: bool = False
    ) -> "Picture":
        strokes = tuple(
            Stroke("win" if run.wins else "dead", run.points[0], run.points[-1])
            for run in game.board.long_runs()
        )
        last = game.moves[-1] if game.moves else None
        return cls(
            game.board,
            last,
            strokes,
            placing=placing,
            tells_threats=tells_threats,
            moves=game.moves,
        )

    @property
    def has_dead_five(self) -> bool:
        return any(stroke.kind == "dead" for stroke in self.strokes)

    @property
    def numbers(self) -> dict[Point, int]:
        moves = (*self.moves, self.pending) if self.pending else self.moves
        return {point: number for number, point in enumerate(moves, 1)}

    @property
    def points(self) -> list[Point]:
        """Every point that has a stone or a mark."""
        return [
            *self.board.x,
            *self.board.o,
            *(end for stroke in self.strokes for end in (stroke.start, stroke.end)),
            *(badge.point for badge in self.badges),
            *filter(None, [self.hint]),
        ]

    def with_hint(self, hint: Hint | None) -> "Picture":
        if not hint:
            return self
        lines = tuple(Stroke(line.side.value, line.start, line.end) for line in hint.lines)
        return replace(self, hint=hint.point, strokes=self.strokes + lines)
