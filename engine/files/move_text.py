"""One game's moves by name, such as `h8i9`, `H8, I9` or `1. h8 i9 2. h9`."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from engine.files.problems import GameFileError, Problem
from engine.files.transcript import Stone, fitting_size
from engine.rules import Outcome, Point, Side

# `1-0` is a win for whoever put down the first stone.
RESULTS = {"1-0": Outcome.X, "0-1": Outcome.O, "1/2-1/2": Outcome.DRAW, "½-½": Outcome.DRAW}
COMMENT = r"(?<!\S)#(?![0-9]).*"

# Whatever these do not match is a separator.
_TOKEN = re.compile(
    r"(?P<point>[a-zA-Z][0-9]{1,3}(?![0-9]))"
    rf"|(?P<result>{'|'.join(RESULTS)})(?![0-9])"
    r"|(?P<label>[0-9]{1,3}[.):])"
    r"|(?P<number>[0-9]{1,3})(?![0-9])"
    r"|(?P<dashes>-{2,})"
    r"|(?P<swap>(?i:black|white|swap)\b)"
    r"|(?P<pass>(?i:pass)\b)"
    rf"|(?P<comment>{COMMENT})"
    # A sign such as 黑 for black, or an arrow or a dash that has been through the wrong encoding.
    r"|(?P<sign>[^\W\0-\x7f]{1,2})(?=\b|[a-zA-Z][0-9])"
    r"|(?P<word>[^\W_]+)"
)
# Chinese and Japanese keyboards type full-width letters, and word processors lengthen hyphens.
_PLAIN = {code + 0xFEE0: code for code in range(0x21, 0x7F)} | {ord("–"): ord("-")}
# Swap2 has its last choice of colours after this many stones.
_OPENING_STONES = 5


class Token(NamedTuple):
    kind: str
    written: str
    line: int


@dataclass
class MoveText:
    stones: list[Stone] = field(default_factory=list)
    result: Outcome | None = None
    swaps: int = 0
    """The turns before the last stone that were spent on choosing colours."""

    def size(self, given: int | None) -> int:
        return fitting_size(given, (max(stone.point) for stone in self.stones))


def plain(text: str) -> str:
    return text.translate(_PLAIN)


def tokens_of(text: str, first_line: int) -> Iterator[Token]:
    for number, line in enumerate(plain(text).split("\n"), first_line):
        for token in _TOKEN.finditer(line):
            if token.lastgroup not in ("comment", "sign"):
                yield Token(str(token.lastgroup), token[0], number)


def point_of(written: str) -> Point:
    return Point(ord(written[0].lower()) - ord("a"), int(written[1:]) - 1)


def read_move_text(text: str, first_line: int) -> MoveText:
    return read_tokens(list(tokens_of(text, first_line)))


def read_tokens(tokens: list[Token]) -> MoveText:
    moves, side, swaps, passes = MoveText(), Side.X, 0, 0
    opening_stones, dashes_are_turns = _OPENING_STONES, _is_numbered_by_turns(tokens)
    for count, (kind, written, line) in enumerate(tokens, 1):
        move = len(moves.stones) + 1
        is_numbering = kind == "label" or (kind == "number" and _numbers(written, move + passes))
        is_lone_letter = len(written) == 1 and written.isalpha()
        if count == len(tokens) and not moves.result and (is_numbering or is_lone_letter):
            raise GameFileError(Problem.CUT_OFF, line, move)
        if moves.result or (kind in ("word", "number") and not is_numbering):
            raise GameFileError(Problem.UNREADABLE, line, move, text=written)
        if kind == "point":
            moves.stones.append(Stone(side, point_of(written), written, line, move))
            moves.swaps, side = swaps, side.other
        elif kind == "swap":
            swaps, opening_stones = swaps + 1, move - 1
        elif written == "--" and move - 1 <= opening_stones:
            swaps += 1
        elif kind == "pass" or (written == "--" and dashes_are_turns):
            side, passes = side.other, passes + 1
        moves.result = RESULTS.get(written)
    return moves


def _is_numbered_by_turns(tokens: list[Token]) -> bool:
    """Whether `--` takes a turn, as in `5. -- j8`, or only parts moves, as in `h8 -- i9`."""
    numbered: list[list[str]] = []
    for kind, written, _ in tokens:
        if kind in ("label", "number"):
            numbered.append([])
        elif numbered and (kind in ("point", "swap", "pass") or written == "--"):
            numbered[-1].append(kind)
    in_pairs = all(len(turns) == 2 for turns in numbered[:-1])
    # `1. h8 -- 2. i9 -- 3. j9` numbers single moves.
    return in_pairs and ["point", "point"] in numbered and len(numbered[-1]) <= 2


def _numbers(written: str, move: int) -> bool:
    """Whether a bare number counts moves or pairs. If not, it may be a point without its letter."""
    return int(written) in (move, (move + 1) // 2)
