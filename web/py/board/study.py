"""A position and the lines tried from it, and the link that carries them."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property
from urllib.parse import parse_qs, urlencode

from engine.rules import Board, Game, InvalidPointError, Point, Side

MOST_LINES = 40
_LINK_VERSION = "1"
_LONGEST_LINK = 64_000


class LinkError(ValueError):
    """The link is damaged, or from a later release."""


class TooManyLinesError(ValueError):
    pass


@dataclass(frozen=True)
class Study:
    lines: tuple[Game, ...] = field(default_factory=lambda: (Game.new(),))
    """The main line, then its variations. All have the same start."""
    line: int = 0
    ply: int = 0

    @classmethod
    def of(cls, game: Game) -> Study:
        return cls((game,), 0, len(game.moves))

    @property
    def game(self) -> Game:
        return self.lines[self.line]

    @cached_property
    def shown(self) -> Game:
        return self.game.until(self.ply)

    def at(self, ply: int) -> Study:
        return replace(self, ply=min(max(ply, 0), len(self.game.moves)))

    def play(self, *moves: Point) -> Study:
        """Add these moves as a line from here, unless it exists, and step onto the first."""
        game = self.shown
        for move in moves:
            game = game.play(move)
        ply, lines = self.ply + 1, self.lines
        for number in (self.line, *range(len(lines))):
            if lines[number].moves[: len(game.moves)] == game.moves:
                return Study(lines, number, ply)
        if game.moves[: len(self.game.moves)] == self.game.moves:
            return Study((*lines[: self.line], game, *lines[self.line + 1 :]), self.line, ply)
        if len(lines) >= MOST_LINES:
            raise TooManyLinesError
        return Study((*lines, game), len(lines), ply)

    def branch_ply(self, line: int) -> int:
        """Where a variation leaves the lines before it."""
        moves = self.lines[line].moves
        shared = (_shared_length(moves, earlier.moves) for earlier in self.lines[:line])
        return min(max(shared, default=0), len(moves) - 1)

    def follow(self, line: int) -> Study:
        return replace(self, line=line).at(self.branch_ply(line) + 1 if line else self.ply)

    def without_variation(self) -> Study:
        if not self.line:
            return self
        lines = self.lines[: self.line] + self.lines[self.line + 1 :]
        return Study(lines).at(_shared_length(self.game.moves, lines[0].moves))

    def link(self) -> str:
        start = self.game.start
        fields = [
            ("v", _LINK_VERSION),
            ("size", str(start.size)),
            ("x", _join(sorted(start.x))),
            ("o", _join(sorted(start.o))),
            ("turn", "o" if start.turn is Side.O else ""),
            *(("moves", _join(line.moves)) for line in self.lines),
            ("line", str(self.line or "")),
            ("ply", str(self.ply) if self.ply < len(self.game.moves) else ""),
        ]
        return urlencode([(name, value) for name, value in fields if value])

    @classmethod
    def from_link(cls, link: str) -> Study:
        fields = parse_qs(link[:_LONGEST_LINK])
        texts = fields.get("moves", [""])
        if (
            fields.get("v") != [_LINK_VERSION]
            or len(link) > _LONGEST_LINK
            or len(texts) > MOST_LINES
        ):
            raise LinkError

        def one(name: str, default: str = "") -> str:
            return fields.get(name, [default])[0]

        try:
            turn = Side(one("turn", "x"))
            start = Board.set_up(int(one("size")), _split(one("x")), _split(one("o")), turn)
            lines = tuple(Game.from_board(start, _split(text)) for text in texts)
            line = range(len(lines)).index(int(one("line", "0")))
            return cls(lines, line).at(int(one("ply", str(len(lines[line].moves)))))
        except ValueError as error:
            raise LinkError from error


def link_to_moves(size: int, moves: Iterable[str]) -> str:
    """The link of a plain game, without the cost of playing it through."""
    return urlencode({"v": _LINK_VERSION, "size": size, "moves": "".join(moves)})


def _shared_length(a: tuple[Point, ...], b: tuple[Point, ...]) -> int:
    pairs = enumerate(zip(a, b, strict=False))
    return next((i for i, (one, other) in pairs if one != other), min(len(a), len(b)))


def _join(points: Iterable[Point]) -> str:
    return "".join(map(str, points))


def _split(text: str) -> list[Point]:
    names = re.findall(r"[a-z][0-9]+", text)
    if "".join(names) != text:
        raise InvalidPointError(f"{text[:20]!r} is not a list of points")
    return list(map(Point.parse, names))
