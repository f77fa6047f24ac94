"""Games as SGF files that Caro can open again."""

from collections.abc import Iterable
from datetime import date

from engine.files import write_sgf
from engine.files.decoding import MOST_BYTES
from engine.files.reading import MOST_GAMES
from engine.rules import Side
from web.py.history.entries import Entry
from web.py.history.positions import unchecked_game
from web.py.history.words import player_name


def sgf_of(entry: Entry, own_name: str) -> str:
    x, o = (player_name(entry, side, own_name) for side in Side)
    day = date.fromtimestamp(entry.ended_at)
    return write_sgf(unchecked_game(entry), x, o, day=day, opening=entry.opening)


def in_files(games: Iterable[str]) -> list[list[str]]:
    """One file, unless that would pass the limits of the reader."""
    files: list[list[str]] = []
    room = 0
    for game in games:
        size = len(game.encode())
        if size > room or len(files[-1]) == MOST_GAMES:
            files.append([])
            room = MOST_BYTES
        files[-1].append(game)
        room -= size
    return files
