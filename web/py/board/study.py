"""A position and the lines tried from it, and the link that carries them."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from typing import Any
from urllib.parse import parse_qs, urlencode

from engine.annotations import MOST_LINES, MOST_MOVES, Annotation, Annotations
from engine.rules import Board, Game, InvalidPointError, Point, Side

MOST_LINES_IN_VERSION_1 = 40
_LINK_VERSION = "1"
_LONGEST_LINK = 64_000


class LinkError(ValueError):
    """The link is damaged, or from a later release."""


class TooManyLinesError(ValueError):
    pass


class TooManyMovesError(ValueError):
    pass


@dataclass(frozen=True)
class Study:
    lines: tuple[Game, ...] = field(default_factory=lambda: (Game.new(),))
    """The main line, then its variations. All have the same start."""
    line: int = 0
    ply: int = 0
    annotations: Annotations = field(default_factory=dict)
    name: str = ""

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

    @property
    def annotation(self) -> Annotation:
        return self.annotations.get(self.shown.moves, Annotation())

    @property
    def content(self) -> object:
        """All but the place that is on show."""
        return self.lines, self.annotations, self.name

    @property
    def is_more_than_a_game(self) -> bool:
        return len(self.lines) > 1 or bool(self.annotations)

    @property
    def next_moves(self) -> list[Point]:
        ply, moves = self.ply, self.shown.moves
        through = (line.moves for line in self.lines if line.moves[:ply] == moves)
        return list(dict.fromkeys(line[ply] for line in through if len(line) > ply))

    def at_place_of(self, other: Study) -> Study:
        """Or as near to it as these lines go."""
        shared = [_shared_length(line.moves, other.game.moves) for line in self.lines]
        return replace(self, line=shared.index(max(shared)), ply=min(other.ply, max(shared)))

    def play(self, *moves: Point) -> Study:
        """Add these moves as a line from here, unless it exists, and step onto the first."""
        game = self.shown
        for move in moves:
            game = game.play(move)
        ply, lines = self.ply + 1, self.lines
        order = (self.line, *range(len(lines)))
        for number in order:
            if lines[number].moves[: len(game.moves)] == game.moves:
                return replace(self, line=number, ply=ply)
        grows = (n for n in order if game.moves[: len(lines[n].moves)] == lines[n].moves)
        number = next(grows, len(lines))
        lines = (*lines[:number], game, *lines[number + 1 :])
        if len(lines) > MOST_LINES:
            raise TooManyLinesError
        shared = sum(length for _, length in branches(lines))
        if sum(len(line.moves) for line in lines) - shared > MOST_MOVES:
            raise TooManyMovesError
        return replace(self, lines=lines, line=number, ply=ply)

    def annotate(self, annotation: Annotation) -> Study:
        annotations = {**self.annotations, self.shown.moves: annotation}
        return replace(self, annotations={at: each for at, each in annotations.items() if each})

    def branch_ply(self, line: int) -> int:
        """Where a variation leaves the lines before it."""
        return min(branches(self.lines)[line][1], len(self.lines[line].moves) - 1)

    def follow(self, line: int) -> Study:
        return replace(self, line=line).at(self.branch_ply(line) + 1 if line else self.ply)

    def promoted(self) -> Study:
        """The current line becomes the main line."""
        others = self.lines[: self.line] + self.lines[self.line + 1 :]
        return replace(self, lines=(self.game, *others), line=0)

    def without_variation(self) -> Study:
        if not self.line:
            return self
        lines = self.lines[: self.line] + self.lines[self.line + 1 :]
        return self._with_only(lines).at(_shared_length(self.game.moves, lines[0].moves))

    def without_move(self) -> Study:
        """The last move on show goes, with all that follows it in any line."""
        if not self.ply:
            return self
        moves, before = self.shown.moves, self.game.until(self.ply - 1)
        kept = [line for line in self.lines if line.moves[: self.ply] != moves]
        # The moves before it go on in another line, or else stay as a line in this one's place.
        heir = next((line for line in kept if line.moves[: self.ply - 1] == before.moves), before)
        cut = (heir if line.moves[: self.ply] == moves else line for line in self.lines)
        lines = tuple(dict.fromkeys(cut))
        return replace(self._with_only(lines), line=lines.index(heir), ply=self.ply - 1)

    def _with_only(self, lines: tuple[Game, ...]) -> Study:
        annotations = {
            moves: annotation
            for moves, annotation in self.annotations.items()
            if any(line.moves[: len(moves)] == moves for line in lines)
        }
        return Study(lines, annotations=annotations, name=self.name)

    def link(self) -> str:
        """Version 1, which has the lines alone. `analysis/links.py` has the rest."""
        start = self.game.start
        fields = [
            ("v", _LINK_VERSION),
            ("size", str(start.size)),
            ("x", join_points(sorted(start.x))),
            ("o", join_points(sorted(start.o))),
            ("turn", "o" if start.turn is Side.O else ""),
            *(("moves", join_points(line.moves)) for line in self.lines),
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
            or len(texts) > MOST_LINES_IN_VERSION_1
        ):
            raise LinkError

        def one(name: str, default: str = "") -> str:
            return fields.get(name, [default])[0]

        try:
            turn = Side(one("turn", "x"))
            start = Board.set_up(
                int(one("size")), split_points(one("x")), split_points(one("o")), turn
            )
            lines = tuple(Game.from_board(start, split_points(text)) for text in texts)
            line = range(len(lines)).index(int(one("line", "0")))
            return cls(lines, line).at(int(one("ply", str(len(lines[line].moves)))))
        except ValueError as error:
            raise LinkError from error


def link_to_moves(size: int, moves: Iterable[str]) -> str:
    """The link of a plain game, without the cost of playing it through."""
    return urlencode({"v": _LINK_VERSION, "size": size, "moves": "".join(moves)})


@lru_cache(maxsize=2)
def branches(lines: tuple[Game, ...]) -> list[tuple[int, int]]:
    """For each line, the earlier line that it follows furthest, and for how many moves."""
    # A move leads to the first line that has it, and to the moves that follow it.
    tree: dict[Point, tuple[int, Any]] = {}
    found = []
    for number, line in enumerate(lines):
        following, parent, shared = tree, 0, 0
        for move in line.moves:
            first, following = following.setdefault(move, (number, {}))
            if first != number:
                parent, shared = first, shared + 1
        found.append((parent, shared))
    return found


def _shared_length(a: tuple[Point, ...], b: tuple[Point, ...]) -> int:
    pairs = enumerate(zip(a, b, strict=False))
    return next((i for i, (one, other) in pairs if one != other), min(len(a), len(b)))


def join_points(points: Iterable[Point]) -> str:
    return "".join(map(str, points))


def split_points(text: str) -> list[Point]:
    names = re.findall(r"[a-z][0-9]+", text)
    if "".join(names) != text:
        raise InvalidPointError(f"{text[:20]!r} is not a list of points")
    return list(map(Point.parse, names))
