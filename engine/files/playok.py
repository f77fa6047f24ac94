"""PlayOK's text: for each game, tags like those of PGN, then numbered moves and a result."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from engine.files.move_text import RESULTS, read_move_text
from engine.files.problems import GameFileError, OnError, Problem, one_game
from engine.files.records import Record
from engine.files.transcript import Transcript, checked_size, judge
from engine.rules import Outcome, Side

SIGNATURE = re.compile(r'\[[A-Za-z]++[ \t]++["“]')
_TAG = re.compile(r'\[([A-Za-z]++)[ \t]++["“](.{0,200}?)["”][ \t]{0,9}\]')


class _Piece(NamedTuple):
    text: str
    line: int

    @property
    def last_line(self) -> int:
        return self.line + self.text.rstrip().count("\n")


def read_playok(text: str, size: int | None, on_error: OnError = None) -> Iterator[Record]:
    tags: dict[str, _Piece] = {}
    before, *parts = _TAG.split(text)
    line = 1 + before.count("\n")
    if not parts:
        raise GameFileError(Problem.CUT_OFF, _Piece(text, 1).last_line)
    for index in range(0, len(parts), 3):
        name, value, following = parts[index : index + 3]
        tags[name.lower()] = _Piece(value, line)
        if re.search(r"[\w*\[]", following) or index + 3 == len(parts):
            with one_game(on_error):
                yield _game(tags, _Piece(following, line), size)
            tags = {}
        line += following.count("\n")


def _game(tags: dict[str, _Piece], body: _Piece, size: int | None) -> Record:
    if re.search(r"\[[^\[\]\n]*+\Z", body.text.rstrip()):
        raise GameFileError(Problem.CUT_OFF, body.last_line)
    moves = read_move_text(body.text, body.line)
    # The tags and the result are those of the seats, and a swap opening may give X to either.
    first = Side.O if moves.swaps % 2 else Side.X
    seats = {first: "black", first.other: "white"}
    names = {side: tags[seat].text for side, seat in seats.items() if seat in tags}
    result = moves.result or (RESULTS.get(tags["result"].text) if "result" in tags else None)
    if result and result.winner and first is Side.O:
        result = Outcome.won_by(result.winner.other)
    size = _stated_size(tags.get("gametype")) or moves.size(size)
    record = judge(Transcript(size, moves.stones, names, result))
    if not (moves.result or "*" in body.text or record.game.outcome):
        raise GameFileError(Problem.CUT_OFF, body.last_line, len(moves.stones) + 1)
    return record


def _stated_size(game_type: _Piece | None) -> int | None:
    if game_type is None or "," not in game_type.text:
        return None
    size = game_type.text.split(",")[1].strip()
    if not re.fullmatch(r"[0-9]{1,4}", size):
        raise GameFileError(Problem.UNREADABLE, game_type.line, text=game_type.text)
    return checked_size(int(size), int(size), game_type.line)
