"""The openings file: on each line a board size, then the moves, X first. `#` starts a comment."""

import re

from engine.files.decoding import decode, is_too_large
from engine.rules import Game, RuleError


class OpeningsError(ValueError):
    pass


def read_openings(data: bytes | str) -> list[Game]:
    if is_too_large(data):
        raise OpeningsError("the file is larger than 1 MB")
    openings = []
    for number, line in enumerate(decode(data).split("\n"), 1):
        if words := re.findall(r"[^\s,;\"]+", line.partition("#")[0]):
            try:
                openings.append(_opening(words[0], words[1:]))
            except (OpeningsError, RuleError) as error:
                raise OpeningsError(f"line {number}: {error}") from error
    if not openings:
        raise OpeningsError("there are no openings, which are lines such as '15 h8 i9'")
    return openings


def _opening(size: str, moves: list[str]) -> Game:
    if not re.fullmatch(r"[0-9]{1,4}", size):
        raise OpeningsError(f"the board size must come first, not {size[:20]!r}")
    game = Game.new(int(size), moves)
    if game.outcome:
        raise OpeningsError("the game is already over")
    return game
