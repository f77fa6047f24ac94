"""Short ways to read a file in a test."""

import pytest

from engine.files import GameFileError, read_all_games, read_games


def only(data, size=None):
    (record,) = read_games(data, size)
    return record


def moves(data, size=None):
    return " ".join(map(str, only(data, size).game.moves))


def all_moves(data, size=None):
    """Each game's moves, or its error's message."""
    return [
        str(game) if isinstance(game, GameFileError) else " ".join(map(str, game.game.moves))
        for game in read_all_games(data, size)
    ]


def refusal(data, size=None):
    with pytest.raises(GameFileError) as caught:
        read_games(data, size)
    return caught.value
