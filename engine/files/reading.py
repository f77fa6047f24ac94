"""Reading games from a file of any format, which is told from its content."""

import re
from collections.abc import Iterator
from dataclasses import replace

from engine.files import links, playok, psq, rif, sgf_grammar, yixin
from engine.files.decoding import decode, is_too_large
from engine.files.move_list import read_move_lists
from engine.files.problems import GameFileError, OnError, Problem
from engine.files.records import Note, Record, Remark
from engine.files.sgf import read_sgf

# A megabyte of real games is a few thousand. One of empty games would keep the page busy.
MOST_GAMES = 10_000
_SIGNATURES = (sgf_grammar.SIGNATURE, psq.SIGNATURE, playok.SIGNATURE, rif.SIGNATURE)


def read_games(data: bytes | str, size: int | None = None) -> list[Record]:
    """The games that can be read, at least one. Each has a note if others could not be."""
    games = read_all_games(data, size)
    records = [game for game in games if isinstance(game, Record)]
    if skipped := len(games) - len(records):
        note = Note(Remark.GAMES_SKIPPED, dropped=skipped)
        return [replace(record, notes=(*record.notes, note)) for record in records]
    return records


def read_all_games(data: bytes | str, size: int | None = None) -> list[Record | GameFileError]:
    """Each game, or why it cannot be read. `size` is for files that do not state their own.

    Raises the first error if no game can be read.
    """
    return read_text(text_of(data), size)


def read_text(text: str, size: int | None) -> list[Record | GameFileError]:
    """The same, from what `text_of` gives."""
    games: list[Record | GameFileError] = []

    def add(game: Record | GameFileError) -> None:
        if len(games) == MOST_GAMES:
            raise GameFileError(Problem.TOO_MANY_GAMES)
        games.append(game)

    for record in _records(text, size, add):
        add(record)
    if not games:
        is_link = links.ADDRESS.search(text) and not _signature(text)
        raise GameFileError(Problem.LINK_WITHOUT_MOVES if is_link else Problem.NO_GAME)
    errors = {n: game for n, game in enumerate(games, 1) if isinstance(game, GameFileError)}
    for number, error in errors.items():
        error.game = number if len(games) > 1 else None
    if len(errors) == len(games):
        raise errors[1]
    return games


def text_of(data: bytes | str) -> str:
    """Refuses what can hold no game."""
    # Told first, because libraries are often too large as well.
    if data[1:7] in (b"RenLib", "RenLib") and not data[:1].isascii():
        raise GameFileError(Problem.RENLIB)
    if is_too_large(data):
        raise GameFileError(Problem.TOO_LARGE)
    text = decode(data)
    if "\0" in text:
        raise GameFileError(Problem.NO_GAME)
    return text


def study_link(text: str) -> str | None:
    """What follows `#/analysis/`, if the text is one of our own links with any words round it."""
    found = [] if _signature(text) else links.find_links(text)
    return found[0].content if len(found) == 1 and found[0].is_ours else None


def _records(text: str, size: int | None, on_error: OnError) -> Iterator[Record]:
    signature = _signature(text)
    if signature is sgf_grammar.SIGNATURE:
        yield from read_sgf([text], size, on_error)
    elif signature is psq.SIGNATURE:
        yield from psq.read_psq(text, on_error)
    elif signature is playok.SIGNATURE:
        yield from playok.read_playok(text, size, on_error)
    elif signature is rif.SIGNATURE:
        yield from rif.read_rif(text, on_error)
    elif found := links.find_links(text):
        yield from links.read_links(found, size, on_error)
    elif yixin.is_sav(text):
        yield yixin.read_sav(text)
    elif psq.is_rec(text):
        yield psq.read_rec(text)
    else:
        yield from read_move_lists(text, size, on_error)


def _signature(text: str) -> re.Pattern[str] | None:
    """The one that comes first, since a comment in one format may quote another."""
    found = filter(None, (signature.search(text) for signature in _SIGNATURES))
    first = min(found, key=re.Match.start, default=None)
    return first.re if first else None
