"""Moves by name, such as `h8i9`, `H8, I9` or `1. h8 i9 2. h9`."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from engine.files.problems import GameFileError, Problem
from engine.files.records import Record
from engine.files.transcript import Stone, Transcript, fitting_size, judge, mover
from engine.rules import Board, Game, Outcome, Point

# `1-0` is a win for whoever put down the first stone.
RESULTS = {"1-0": Outcome.X, "0-1": Outcome.O, "1/2-1/2": Outcome.DRAW, "½-½": Outcome.DRAW}

_POINT = r"[a-zA-Z][0-9]{1,3}(?![0-9])"
# Whatever these do not match is a separator.
_TOKEN = re.compile(
    rf"(?P<point>{_POINT})"
    rf"|(?P<result>{'|'.join(RESULTS)})(?![0-9])"
    r"|(?P<label>[0-9]{1,3}[.):])"
    r"|(?P<number>[0-9]{1,3})(?![0-9])"
    r"|(?P<swap>--|(?i:black|white|swap)\b)"
    r"|(?P<comment>(?<!\S)#(?![0-9]).*)"
    r"|(?P<word>[^\W_]+)"
)
# Chinese and Japanese keyboards type full-width letters, and word processors lengthen hyphens.
_PLAIN = {code + 0xFEE0: code for code in range(0x21, 0x7F)} | {ord("–"): ord("-")}


@dataclass
class MoveText:
    stones: list[Stone] = field(default_factory=list)
    result: Outcome | None = None
    swaps: int = 0
    """The turns before the last stone that were spent on choosing colours."""

    def size(self, given: int | None) -> int:
        return fitting_size(given, (max(stone.point) for stone in self.stones))


def read_move_list(text: str, size: int | None) -> Record:
    if not re.search(rf"(?<![^\W\d_]){_POINT}", text.translate(_PLAIN)):
        raise GameFileError(Problem.NO_GAME)
    # Lines before the first digit can hold no move and no size: they are a title.
    title = text[: re.split(r"\d", text, maxsplit=1)[0].rfind("\n") + 1]
    moves = read_move_text(text.removeprefix(title), 1 + title.count("\n"))
    if not moves.stones:
        raise GameFileError(Problem.NO_GAME)
    return judge(Transcript(moves.size(size), moves.stones, result=moves.result))


def read_move_text(text: str, first_line: int) -> MoveText:
    moves, swaps = MoveText(), 0
    tokens = list(_tokens(text, first_line))
    for count, (kind, written, line) in enumerate(tokens, 1):
        move = len(moves.stones) + 1
        is_numbering = kind == "label" or (kind == "number" and _numbers(int(written), move))
        is_lone_letter = len(written) == 1 and written.isalpha()
        if count == len(tokens) and not moves.result and (is_numbering or is_lone_letter):
            raise GameFileError(Problem.CUT_OFF, line, move)
        if moves.result or (kind in ("word", "number") and not is_numbering):
            raise GameFileError(Problem.UNREADABLE, line, move, text=written)
        if kind == "point":
            point = Point(ord(written[0].lower()) - ord("a"), int(written[1:]) - 1)
            moves.stones.append(Stone(mover(move), point, written, line, move))
            moves.swaps = swaps
        swaps += kind == "swap"
        moves.result = RESULTS.get(written)
    return moves


def write_move_list(game: Game) -> str:
    if game.start != Board(game.size):
        raise GameFileError(Problem.NEEDS_SGF)
    return " ".join(map(str, game.moves))


def _tokens(text: str, first_line: int) -> Iterator[tuple[str | None, str, int]]:
    for number, line in enumerate(text.translate(_PLAIN).split("\n"), first_line):
        for token in _TOKEN.finditer(line):
            if token.lastgroup != "comment":
                yield token.lastgroup, token[0], number


def _numbers(number: int, move: int) -> bool:
    """Whether a bare number counts moves or pairs. If not, it may be a point without its letter."""
    return number in (move, (move + 1) // 2)
