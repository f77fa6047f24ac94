"""Piskvork's `.psq`: a header, a line `x,y,milliseconds` for each move, and a trailer."""

import re
from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

from engine.files.problems import GameFileError, Problem
from engine.files.records import Record, tidy_name
from engine.files.transcript import Stone, Transcript, checked_size, judge, mover
from engine.rules import Board, Game, Outcome, Point, Side

SIGNATURE = re.compile(r'^[ \t"]*+Piskvorky(?=[ \t]*+(?:[0-9]|$))', re.IGNORECASE | re.MULTILINE)

_HEADER = re.compile(r"Piskvorky *([0-9]{1,4}) ?[x×] ?([0-9]{1,4})(?![0-9])", re.IGNORECASE)
_MOVE = re.compile(r"(-?[0-9]{1,4}) *+[,;\t] *+(-?[0-9]{1,4})( *+[,;\t] *+-?[0-9.]++)?")
_MOVE_START = re.compile(r"-?[0-9]++ *+[,;\t]")
_LONE_COLUMN = re.compile(r"[1-9][0-9]?,")
_STATUS = re.compile(r"-?[0-9]++")
# Gomocup's last line: who won, then the name of the tournament.
_RESULT = re.compile(r"([012]) *+[,;\t] *+[^\W\d].*")
_LONGEST_TRAILER = 4


class _Line(NamedTuple):
    number: int
    text: str


def read_psq(text: str) -> Iterator[Record]:
    games: list[list[_Line]] = []
    lines = text.split("\n")
    for number, line in enumerate(lines, 1):
        if SIGNATURE.match(line):
            games.append([])
        if games and (stripped := _cells(line)):
            games[-1].append(_Line(number, stripped))
    for header, *rest in games:
        yield _game(header, rest, unended_line=len(lines))


def write_psq(game: Game, x_name: str | None = None, o_name: str | None = None) -> str:
    size = game.size
    if game.start != Board(size):
        raise GameFileError(Problem.NEEDS_SGF)
    # `0:0` says that people played, so Piskvork looks for no engines.
    lines = [f"Piskvorky {size}x{size}, 0:0, 0"]
    lines += [f"{point.col + 1},{size - point.row},0" for point in game.moves]
    if x_name or o_name:
        lines += map(_name_line, (x_name, o_name))
    return "".join(f"{line}\r\n" for line in (*lines, "-1"))


def _cells(line: str) -> str:
    """A line without the quotes and empty cells that a spreadsheet adds."""
    line = line.replace('"', "").strip()
    return line if _LONE_COLUMN.fullmatch(line) else line.rstrip(",;\t ")


def _name_line(name: str | None) -> str:
    """The format has no escapes, so a name that would be read as something else is left out."""
    line = _cells(tidy_name(name) or "")
    misread = SIGNATURE.match(line) or _MOVE_START.match(line) or _STATUS.fullmatch(line)
    return line if line and not misread else "?"


def _game(header: _Line, lines: list[_Line], unended_line: int) -> Record:
    stated = _HEADER.match(header.text)
    if header.number == unended_line and header.text.count(",") < 2:
        raise GameFileError(Problem.CUT_OFF, header.number)
    # Moves on the header's own line would be lost.
    if not stated or re.search(r" [0-9]++,[0-9]++,", header.text):
        raise GameFileError(Problem.UNREADABLE, header.number, text=header.text)
    transcript = Transcript(checked_size(int(stated[1]), int(stated[2]), header.number))
    moves = takewhile(bool, (_MOVE.fullmatch(line.text) for line in lines))
    for move, (line, found) in enumerate(zip(lines, filter(None, moves), strict=False), 1):
        point = Point(int(found[1]) - 1, transcript.size - int(found[2]))
        written = f"{found[1]},{found[2]}"
        transcript.stones.append(Stone(mover(move), point, written, line.number, move))
    played = len(transcript.stones)
    if lines and len(lines) <= played + 1 and _is_cut(lines, unended_line, transcript.size):
        raise GameFileError(Problem.CUT_OFF, lines[-1].number, len(lines))
    # The header's last field says which of the two players began.
    first = Side.O if re.search(r":[0-9]++, *+1$", header.text) else Side.X
    _read_trailer(transcript, lines[played:], first)
    return judge(transcript)


def _is_cut(lines: list[_Line], unended_line: int, size: int) -> bool:
    """Whether the last line, which follows the moves or is one, is only the start of a move."""
    number, text = lines[-1]
    if _LONE_COLUMN.fullmatch(text):
        return True
    if number != unended_line:
        return False
    if re.fullmatch(r"[0-9]{1,2}", text):
        return 1 <= int(text) <= size
    # Among timed moves, `8,1` may be what is left of `8,12,500`.
    row = re.fullmatch(r"[0-9]++,([12])", text)
    return bool(row and 10 * int(row[1]) <= size and lines[0].text.count(",") == 2)


def _read_trailer(transcript: Transcript, lines: list[_Line], first: Side) -> None:
    names = []
    for count, (number, text) in enumerate(lines, 1):
        if result := _RESULT.fullmatch(text):
            winner = first if result[1] == "1" else first.other
            transcript.result = Outcome.DRAW if result[1] == "0" else Outcome.won_by(winner)
        elif count > _LONGEST_TRAILER and not _MOVE_START.match(text):
            raise GameFileError(Problem.UNREADABLE, number, text=text)
        elif _MOVE_START.match(text):
            # The moves did not end where the trailer seemed to start: that line is a broken one.
            move = len(transcript.stones) + 1
            raise GameFileError(Problem.UNREADABLE, lines[0].number, move, text=lines[0].text)
        elif not _STATUS.fullmatch(text):
            names.append(text)
    if len(names) == 2:
        transcript.names = dict(zip((first, first.other), names, strict=True))
