"""SGF, in which `aa` is the top left and B is X."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from datetime import date
from typing import Any

from engine.annotations import Annotation, Annotations, Shape
from engine.files.decoding import MOST_BYTES
from engine.files.problems import GameFileError, OnError, Problem, one_game
from engine.files.records import Record, tidy_name
from engine.files.sgf_grammar import Node, Value, escape, trees, unescape
from engine.files.transcript import Stone, Transcript, checked_size, fitting_size, judge
from engine.openings.rule import Opening
from engine.rules import COLUMNS, Board, Game, Outcome, Point, Side

MARK_NAMES = {
    Shape.TRIANGLE: "TR",
    Shape.SQUARE: "SQ",
    Shape.CIRCLE: "CR",
    Shape.CROSS: "MA",
    Shape.LABEL: "LB",
    Shape.ARROW: "AR",
    Shape.LINE: "LN",
}
_LETTERS = {Side.X: "B", Side.O: "W"}
_TURNS = {"B": Side.X, "1": Side.X, "W": Side.O, "2": Side.O}
_RESULTS = {Outcome.X: "B+", Outcome.O: "W+", Outcome.DRAW: "0"}
_POINT_LISTS = ("B", "W", "AB", "AW")
_OLD_PASS = "tt"
_MOVES_ON_A_LINE = 10


def read_sgf(texts: Iterable[str], size: int | None, on_error: OnError = None) -> Iterator[Record]:
    """The games in the first of `texts`."""
    rectangles = _Rectangles()
    for tree in trees(next(iter(texts)), on_error):
        with one_game(on_error):
            yield replace(judge(_Reader(tree.main_line, size, rectangles).transcript), tree=tree)


def write_sgf(
    game: Game,
    x_name: str | None = None,
    o_name: str | None = None,
    *,
    day: date | None = None,
    opening: Opening = Opening.FREE,
    variations: Sequence[Game] = (),
    annotations: Annotations | None = None,
    title: str = "",
) -> str:
    """Each of the `variations` is a whole game from the same start."""
    size, start = game.size, game.start
    root = f"(;FF[4]GM[4]CA[UTF-8]SZ[{size}]RU[Caro]"
    for side, name in zip(Side, map(tidy_name, (x_name, o_name)), strict=True):
        root += f"P{_LETTERS[side]}[{escape(name)}]" if name else ""
    if title:
        root += f"GN[{escape(title)}]"
    if day:
        root += f"DT[{day}]"
    if opening is not Opening.FREE:
        root += f"ON[{opening.value.capitalize()}]"
    if game.outcome:
        root += f"RE[{_RESULTS[game.outcome]}]"
    lines = [root]
    for side in Side:
        if stones := sorted(start.stones(side)):
            lines.append(f"A{_LETTERS[side]}" + "".join(_value(point, size) for point in stones))
    if start != Board(size):
        lines.append(f"PL[{_LETTERS[start.turn]}]")
    if note := (annotations or {}).get(()):
        lines.append(_annotation(note, size))
    lines += _move_lines([game, *variations], annotations or {})
    return "\n".join(lines) + ")\n"


def _move_lines(games: Sequence[Game], annotations: Annotations) -> list[str]:
    """A line of text ends where a variation starts."""
    # A move leads to the moves that follow it.
    tree: dict[Point, Any] = {}
    for game in games:
        following = tree
        for move in game.moves:
            following = following.setdefault(move, {})
    size, count = games[0].size, _MOVES_ON_A_LINE
    lines: list[str] = []
    waiting: list[tuple[tuple[Point, ...], dict[Point, Any]] | str] = [((), tree)]
    while waiting:
        item = waiting.pop()
        if item == ")":
            lines[-1] += ")"
        elif isinstance(item, str):
            lines.append("(")
            count = 0
        else:
            moves, following = item
            if moves:
                if count == _MOVES_ON_A_LINE:
                    lines.append("")
                    count = 0
                count += 1
                lines[-1] += f";{_LETTERS[games[0].mover(len(moves) - 1)]}{_value(moves[-1], size)}"
                if annotations and (note := annotations.get(moves)):
                    lines[-1] += _annotation(note, size)
            for move, later in reversed(following.items()):
                step = (*moves, move), later
                waiting += [")", step, "("] if len(following) > 1 else [step]
    return lines


def _annotation(note: Annotation, size: int) -> str:
    values: dict[str, str] = {}
    for shape, point, end, text in note.marks:
        more = _name(end, size) if end else escape(text).replace(":", "\\:")
        value = f"[{_name(point, size)}{more and ':'}{more}]"
        values[MARK_NAMES[shape]] = values.get(MARK_NAMES[shape], "") + value
    if note.comment:
        values["C"] = f"[{escape(note.comment)}]"
    return "".join(name + text for name, text in values.items())


def _name(point: Point, size: int) -> str:
    return COLUMNS[point.col] + COLUMNS[size - 1 - point.row]


def _value(point: Point, size: int) -> str:
    return f"[{_name(point, size)}]"


class _Rectangles:
    """Unpacks `aa:cc`, but over a whole file to no more points than it could have listed."""

    def __init__(self) -> None:
        self._room = MOST_BYTES // len("[aa]")

    def unpack(self, value: Value) -> list[str]:
        first, colon, last = value.text.partition(":")
        corners = [_letters(Value(text, value.line)) for text in (first, last if colon else first)]
        columns, rows = (
            [chr(code) for code in range(ord(min(ends)), ord(max(ends)) + 1)]
            for ends in zip(*corners, strict=True)
        )
        self._room -= len(columns) * len(rows)
        if self._room < 0:
            raise GameFileError(Problem.TOO_LARGE, value.line)
        return [column + row for column in columns for row in rows]


class _Reader:
    def __init__(self, nodes: list[Node], size: int | None, rectangles: _Rectangles) -> None:
        self._rectangles = rectangles
        self._moves = 0
        self._last_mover: Side | None = None
        self._set_up: dict[Point, Stone] = {}
        # The first of each property. Game information is not always in the root.
        facts = {name: values[0] for node in reversed(nodes) for name, values in node.items()}
        self.transcript = Transcript(_size(facts.get("SZ"), nodes, size))
        self.transcript.result = _result(facts["RE"].text) if "RE" in facts else None
        for side, letter in _LETTERS.items():
            if name := facts.get(f"P{letter}"):
                self.transcript.names[side] = unescape(name.text)
        for node in nodes:
            self._read_set_up(node)
            self._read_moves(node)
        self.transcript.stones[:0] = self._set_up.values()

    def _read_set_up(self, node: Node) -> None:
        for letters, line in self._listed(node, "AE"):
            point = self._point(letters)
            if self._moves:
                raise GameFileError(Problem.STONE_REMOVED, line, self._moves + 1, str(point))
            self._set_up.pop(point, None)
        for side, letter in _LETTERS.items():
            for letters, line in self._listed(node, f"A{letter}"):
                stone = Stone(side, self._point(letters), letters, line, None)
                self._last_mover = None
                # Left for the judge to refuse, if the point is set up twice.
                if self._moves or stone.point in self._set_up:
                    self.transcript.stones.append(stone)
                else:
                    self._set_up[stone.point] = stone
        for value in node.get("PL", ()):
            self.transcript.turn = _TURNS.get(value.text.strip().upper())
            self._last_mover = None

    def _read_moves(self, node: Node) -> None:
        for name, values in node.items():
            if name in _LETTERS.values():
                for value in values:
                    self._read_move(_TURNS[name], value)

    def _read_move(self, side: Side, value: Value) -> None:
        repeats, self._last_mover = side is self._last_mover, side
        if _is_pass(value, self.transcript.size):
            return
        self._moves += 1
        self.transcript.turn = None
        letters = _letters(value, self._moves)
        stone = Stone(side, self._point(letters), letters, value.line, self._moves)
        if repeats and stone.point in Board(self.transcript.size):
            raise GameFileError(Problem.OUT_OF_TURN, value.line, self._moves, str(stone.point))
        self.transcript.stones.append(stone)

    def _listed(self, node: Node, name: str) -> Iterator[tuple[str, int]]:
        for value in node.get(name, ()):
            if value.text.strip():
                yield from ((letters, value.line) for letters in self._rectangles.unpack(value))

    def _point(self, letters: str) -> Point:
        col, from_top = (ord(letter) - ord("a") for letter in letters)
        return Point(col, self.transcript.size - 1 - from_top)


def _letters(value: Value, move: int | None = None) -> str:
    letters = "".join(value.text.split())
    if not (len(letters) == 2 and letters.isascii() and letters.isalpha()):
        raise GameFileError(Problem.UNREADABLE, value.line, move, text=f"[{value.text}]")
    return letters.lower()


def _is_pass(value: Value, size: int) -> bool:
    text = value.text.strip().lower()
    return text in ("", "pass") or (text == _OLD_PASS and size < len(COLUMNS))


def _size(stated: Value | None, nodes: list[Node], given: int | None) -> int:
    if stated is None:
        values = (value for node in nodes for name in _POINT_LISTS for value in node.get(name, ()))
        points = "".join(value.text.lower() for value in values if not _is_pass(value, 0))
        return fitting_size(given, (ord(letter) - ord("a") for letter in set(points)))
    sides = re.fullmatch(r"([0-9]{1,4})(?: ?[:x] ?([0-9]{1,4}))?", stated.text.strip())
    if not sides:
        raise GameFileError(Problem.UNREADABLE, stated.line, text=f"SZ[{stated.text}]")
    return checked_size(int(sides[1]), int(sides[2] or sides[1]), stated.line)


def _result(text: str) -> Outcome | None:
    text = text.strip().upper()
    if text in ("0", "D", "DRAW", "JIGO"):
        return Outcome.DRAW
    winner = re.match(r"(B|W)(?:LACK|HITE)?\b", text)
    return Outcome.won_by(_TURNS[winner[1]]) if winner else None
