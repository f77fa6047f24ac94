"""The variations, comments and marks of an SGF game. They are read only when asked for."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from engine import annotations as limits
from engine.annotations import Annotation, Annotations, Mark, Shape, tidy_comment, tidy_line
from engine.files.records import Record, Remark
from engine.files.sgf import MARK_NAMES
from engine.files.sgf_grammar import Node, Tree, unescape
from engine.rules import Board, Game, Point, RuleError, Side

_MOVERS = {"B": Side.X, "W": Side.O}
_SET_UP = {"AB", "AW", "AE"}
_SHAPES = {name: shape for shape, name in MARK_NAMES.items()}

# A line's number, and how many of its moves have been played.
_Place = tuple[int, int]


@dataclass(frozen=True)
class StudyRecord:
    lines: tuple[Game, ...]
    """The game, then its variations."""
    annotations: Annotations
    name: str
    is_whole: bool
    """False if something was left out, as against the rule or past a limit."""


def read_study(record: Record) -> StudyRecord:
    """Of a format other than SGF, it is the game alone."""
    reader = _Reader(record)
    lines = tuple(reader.lines)
    return StudyRecord(lines, reader.annotations, reader.name, reader.is_whole)


class _Reader:
    def __init__(self, record: Record) -> None:
        game, tree = record.game, record.tree or Tree([], [], 0)
        self.lines, self.is_whole = [game], True
        self.annotations: dict[tuple[Point, ...], Annotation] = {}
        names = (node["GN"][0].text for node in tree.main_line if "GN" in node)
        self.name = tidy_line(unescape(next(names, "")), limits.LONGEST_NAME)
        self._board, self._characters, self._marks = Board(game.size), 0, 0
        self._next = {((0, ply), move): (0, ply + 1) for ply, move in enumerate(game.moves)}

        skipped = (note.move for note in record.notes if note.remark is Remark.STARTS_LATER)
        places = self._read_main_line(tree.main_line, next(skipped, 0) or 0)
        for node, parent in islice(zip(tree.nodes, tree.parents, strict=True), len(places), None):
            start = places[parent] if parent >= 0 else None
            places.append(place := start and self._follow(start, node))
            if place:
                self._annotate(place, node)
            else:
                self.is_whole = False

    def _read_main_line(self, nodes: list[Node], skipped: int) -> list[_Place | None]:
        """Where each node is in the game, which may start later than the file, or end sooner."""
        places: list[_Place | None] = []
        ply, last, last_set_up = -skipped, len(self.lines[0].moves), 0
        for node in nodes:
            ply += sum(point is not None for _, point in self._moves(node))
            if ply <= 0 and _SET_UP & node.keys():
                last_set_up = len(places)
            places.append((0, ply) if 0 <= ply <= last else None)
            if 0 <= ply <= last or not places[1:]:
                self._annotate((0, min(max(ply, 0), last)), node)
            elif node.keys() & {"C", *_SHAPES}:
                self.is_whole = False
        return [None] * last_set_up + places[last_set_up:]

    def _follow(self, place: _Place, node: Node) -> _Place | None:
        if _SET_UP & node.keys():
            return None
        for side, move in self._moves(node):
            line, ply = place
            game = self.lines[line]
            if move is None or side is not game.mover(ply):
                return None
            if (place, move) not in self._next:
                is_new_line = ply < len(game.moves)
                lines = len(self.lines) + is_new_line
                if lines > limits.MOST_LINES or len(self._next) >= limits.MOST_MOVES:
                    return None
                try:
                    game = game.until(ply).play(move)
                except RuleError:
                    return None
                line = len(self.lines) if is_new_line else line
                self.lines[line : line + 1] = [game]
                self._next[place, move] = line, ply + 1
            place = self._next[place, move]
        return place

    def _moves(self, node: Node) -> Iterator[tuple[Side, Point | None]]:
        """A pass has no point."""
        for name, values in node.items():
            if name in _MOVERS:
                yield from ((_MOVERS[name], self._point(value.text)) for value in values)

    def _point(self, text: str) -> Point | None:
        letters = "".join(text.split()).lower()
        if len(letters) != 2:
            return None
        col, from_top = (ord(letter) - ord("a") for letter in letters)
        point = Point(col, self._board.size - 1 - from_top)
        return point if point in self._board else None

    def _annotate(self, place: _Place, node: Node) -> None:
        texts = [tidy_comment(unescape(value.text)) for value in node.get("C", ())]
        found = list(islice(self._read_marks(node), limits.MOST_MARKS + 1))
        if not (any(texts) or found):
            return
        moves = self.lines[place[0]].moves[: place[1]]
        old = self.annotations.get(moves, Annotation())
        comment = "\n".join(filter(None, [old.comment, *texts]))
        marks = tuple(dict.fromkeys([*old.marks, *found]))
        characters_left = limits.MOST_CHARACTERS_IN_ALL - self._characters + len(old.comment)
        marks_left = limits.MOST_MARKS_IN_ALL - self._marks + len(old.marks)
        new = Annotation(
            comment[: min(limits.LONGEST_COMMENT, characters_left)].rstrip(),
            marks[: min(limits.MOST_MARKS, marks_left)],
        )
        self.is_whole &= new == Annotation(comment, marks)
        self._characters += len(new.comment) - len(old.comment)
        self._marks += len(new.marks) - len(old.marks)
        if new:
            self.annotations[moves] = new

    def _read_marks(self, node: Node) -> Iterator[Mark]:
        for name, values in node.items():
            for value in values if name in _SHAPES else ():
                marks = list(self._marks_in(_SHAPES[name], value.text))
                if marks and all(mark.fits(self._board) for mark in marks):
                    yield from marks
                elif value.text.strip():
                    self.is_whole = False

    def _marks_in(self, shape: Shape, text: str) -> Iterator[Mark]:
        first, colon, rest = text.partition(":")
        point, end = self._point(first), self._point(rest if colon else first)
        if point and shape is Shape.LABEL:
            label = tidy_line(unescape(rest), limits.LONGEST_LABEL + 1)
            self.is_whole &= len(label) <= limits.LONGEST_LABEL
            yield Mark(shape, point, text=tidy_line(label, limits.LONGEST_LABEL))
        elif point and shape in (Shape.ARROW, Shape.LINE):
            yield Mark(shape, point, end)
        elif point and end:
            # The corners of a rectangle.
            cols, rows = (range(min(ends), max(ends) + 1) for ends in zip(point, end, strict=True))
            yield from (Mark(shape, Point(col, row)) for col in cols for row in rows)
