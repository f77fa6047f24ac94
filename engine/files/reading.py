"""Reading games from a file of any format, which is told from its content."""

import re
from collections.abc import Iterator

from engine.files import playok, psq, sgf_grammar
from engine.files.decoding import decode, decodings, is_too_large
from engine.files.move_list import read_move_list
from engine.files.problems import GameFileError, Problem
from engine.files.records import Record
from engine.files.sgf import read_sgf

# A megabyte of real games is a few thousand. One of empty games would keep the page busy.
MOST_GAMES = 10_000


def read_games(data: bytes | str, size: int | None = None) -> list[Record]:
    """The file's games, at least one. `size` is for files that do not state their own."""
    records: list[Record] = []
    try:
        for record in _records(data, size):
            records.append(record)
            if len(records) > MOST_GAMES:
                break
    except GameFileError as error:
        error.game = len(records) + 1 if records else None
        raise
    if len(records) > MOST_GAMES:
        raise GameFileError(Problem.TOO_MANY_GAMES)
    return records


def _records(data: bytes | str, size: int | None) -> Iterator[Record]:
    # Told first, because libraries are often too large as well.
    if data[1:7] in (b"RenLib", "RenLib") and not data[:1].isascii():
        raise GameFileError(Problem.RENLIB)
    if is_too_large(data):
        raise GameFileError(Problem.TOO_LARGE)
    text = decode(data)
    if "\0" in text:
        raise GameFileError(Problem.NO_GAME)
    signature = _first(text, sgf_grammar.SIGNATURE, psq.SIGNATURE, playok.SIGNATURE)
    if signature is sgf_grammar.SIGNATURE:
        yield from read_sgf(decodings(data), size)
    elif signature is psq.SIGNATURE:
        yield from psq.read_psq(text)
    elif signature is playok.SIGNATURE:
        yield from playok.read_playok(text, size)
    else:
        yield read_move_list(text, size)


def _first(text: str, *signatures: re.Pattern[str]) -> re.Pattern[str] | None:
    """The signature that comes first, since a comment in one format may quote another."""
    found = filter(None, (signature.search(text) for signature in signatures))
    first = min(found, key=re.Match.start, default=None)
    return first.re if first else None
