"""Short ways to read a file in a test."""

import pytest

from engine.files import GameFileError, read_games


def only(data, size=None):
    (record,) = read_games(data, size)
    return record


def moves(data, size=None):
    return " ".join(map(str, only(data, size).game.moves))


def refusal(data, size=None):
    with pytest.raises(GameFileError) as caught:
        read_games(data, size)
    return caught.value
