"""Piskvork's `.psq`: a header, a line `x,y,milliseconds` for each move, and a trailer.

Its older format, `.rec`, has the same moves.
"""

import re
from collections.abc import Iterator
from itertools import islice, takewhile

from engine.files.cells import LONE_COLUMN, Row, cells, rows
from engine.files.problems import GameFileError, OnError, Problem, one_game
from engine.files.records import Record, tidy_name
from engine.files.transcript import Stone, Transcript, checked_size, ends_in_five, judge, mover
from engine.rules import Board, Game, Outcome, Point, Side

SIGNATURE = re.compile(r'^[ \t"]*+Piskvorky(?=[ \t]*+(?:[0-9]|$))', re.IGNORECASE | re.MULTILINE)

_HEADER = re.compile(r"Piskvorky *([0-9]{1,4}) ?[x×] ?([0-9]{1,4})(?![0-9])", re.IGNORECASE)
_MOVE = re.compile(r"(-?[0-9]{1,4}) *+[,;\t] *+(-?[0-9]{1,4})( *+[,;\t] *+-?[0-9.]++)?")
_MOVE_START = re.compile(r"-?[0-9]++ *+[,;\t]")
_STATUS = re.compile(r"-?[0-9]++")
# Gomocup's last line: who won, then the name of the tournament.
_RESULT = re.compile(r"([012]) *+[,;\t] *+[^\W\d].*")
_LONGEST_TRAILER = 4
_REC_SIZE = 20


def read_psq(text: str, on_error: OnError = None) -> Iterator[Record]:
    games: list[list[Row]] = []
    for row in rows(text):
        if SIGNATURE.match(row.text):
            games.append([])
        if games:
            games[-1].append(row)
    unended_line = text.count("\n") + 1
    for header, *rest in games:
        with one_game(on_error):
            yield _game(header, rest, unended_line)


def is_rec(text: str) -> bool:
    head = [bool(_MOVE.fullmatch(row.text)) for row in islice(rows(text), 3)]
    return head == [False, False, True]


def read_rec(text: str) -> Record:
    """Gomotur's `.rec`: the two names, then moves as in a `.psq`, always on 20x20."""
    x_name, o_name, *lines = rows(text)
    transcript = Transcript(_REC_SIZE, names={Side.X: x_name.text, Side.O: o_name.text})
    moves = _moves(lines)
    numbers = {int(number) for move in moves for number in move.group(1, 2)}
    # Gomotur counts from 1. Piskvork counts from 0 in this format, and adds a status line.
    has_status = _STATUS.fullmatch(lines[-1].text)
    from_zero = _REC_SIZE not in numbers and (0 in numbers or has_status)
    trailer = _read_moves(transcript, lines, text.count("\n") + 1, origin=0 if from_zero else 1)
    if trailer and not (has_status and len(trailer) == 1):
        raise GameFileError(
            Problem.UNREADABLE, trailer[0].number, len(moves) + 1, text=trailer[0].text
        )
    return judge(transcript)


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


def _name_line(name: str | None) -> str:
    """The format has no escapes, so a name that would be read as something else is left out."""
    line = cells(tidy_name(name) or "")
    misread = SIGNATURE.match(line) or _MOVE_START.match(line) or _STATUS.fullmatch(line)
    return line if line and not misread else "?"


def _game(header: Row, lines: list[Row], unended_line: int) -> Record:
    stated = _HEADER.match(header.text)
    if header.number == unended_line and header.text.count(",") < 2:
        raise GameFileError(Problem.CUT_OFF, header.number)
    # Moves on the header's own line would be lost.
    if not stated or re.search(r" [0-9]++,[0-9]++,", header.text):
        raise GameFileError(Problem.UNREADABLE, header.number, text=header.text)
    transcript = Transcript(checked_size(int(stated[1]), int(stated[2]), header.number))
    trailer = _read_moves(transcript, lines, unended_line, origin=1)
    # The header's last field says which of the two players began.
    first = Side.O if re.search(r":[0-9]++, *+1$", header.text) else Side.X
    _read_trailer(transcript, trailer, first)
    transcript.result = _judges_result(transcript, _moves(lines))
    return judge(transcript)


def _moves(lines: list[Row]) -> list[re.Match[str]]:
    return list(filter(None, takewhile(bool, (_MOVE.fullmatch(line.text) for line in lines))))


def _read_moves(
    transcript: Transcript, lines: list[Row], unended_line: int, origin: int
) -> list[Row]:
    """Returns the lines that follow the moves."""
    for move, (line, found) in enumerate(zip(lines, _moves(lines), strict=False), 1):
        point = Point(int(found[1]) - origin, transcript.size - 1 - int(found[2]) + origin)
        written = f"{found[1]},{found[2]}"
        transcript.stones.append(Stone(mover(move), point, written, line.number, move))
    played = len(transcript.stones)
    if lines and len(lines) <= played + 1 and _is_cut(lines, unended_line, transcript.size):
        raise GameFileError(Problem.CUT_OFF, lines[-1].number, len(lines))
    return lines[played:]


def _judges_result(transcript: Transcript, moves: list[re.Match[str]]) -> Outcome | None:
    """Gomocup's judge calls the engine that moves first after the opening player 1.

    Only times of 0 show where the opening ends, and an engine too may answer at once. So no winner
    is given if no move has a time, or against the side that ends the game with five in a row.
    """
    winner = transcript.result and transcript.result.winner
    if not (winner and moves):
        return transcript.result
    times = [re.sub(r"[^0-9]", "", move[3] or "") for move in moves]
    opening = len(list(takewhile(lambda time: not time.strip("0"), times)))
    winner = winner.other if opening % 2 else winner
    last = transcript.stones[-1]
    has_five = ends_in_five([stone.point for stone in transcript.stones])
    is_doubtful = opening == len(moves) or (has_five and last.side is not winner)
    return None if is_doubtful else Outcome.won_by(winner)


def _is_cut(lines: list[Row], unended_line: int, size: int) -> bool:
    """Whether the last line, which follows the moves or is one, is only the start of a move."""
    number, text = lines[-1]
    if LONE_COLUMN.fullmatch(text):
        return True
    if number != unended_line:
        return False
    if re.fullmatch(r"[0-9]{1,2}", text):
        return 1 <= int(text) <= size
    # Among timed moves, `8,1` may be what is left of `8,12,500`.
    row = re.fullmatch(r"[0-9]++,([12])", text)
    return bool(row and 10 * int(row[1]) <= size and lines[0].text.count(",") == 2)


def _read_trailer(transcript: Transcript, lines: list[Row], first: Side) -> None:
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
