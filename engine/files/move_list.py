"""Move lists: one game or many, with the titles and board sizes that people write round them."""

from collections.abc import Iterator

from engine.files.move_lines import Line, move_lines
from engine.files.move_text import RESULTS, MoveText, read_move_text, read_tokens
from engine.files.problems import GameFileError, OnError, Problem, one_game
from engine.files.records import Record
from engine.files.splitting import split_games
from engine.files.transcript import Transcript, checked_size, judge
from engine.rules import DEFAULT_SIZE, Board, Game

__all__ = [
    "RESULTS",
    "MoveText",
    "read_move_list",
    "read_move_lists",
    "read_move_text",
    "write_move_list",
]


def read_move_lists(text: str, size: int | None, on_error: OnError = None) -> Iterator[Record]:
    for lines in split_games(list(move_lines(text))):
        with one_game(on_error):
            yield _game(lines, size)


def read_move_list(text: str, size: int | None) -> Record:
    """The first game."""
    for record in read_move_lists(text, size):
        return record
    raise GameFileError(Problem.NO_GAME)


def write_move_list(game: Game, *, always_sized: bool = False) -> str:
    """The size comes first, in a comment, unless it is the one that a reader would assume."""
    if game.start != Board(game.size):
        raise GameFileError(Problem.NEEDS_SGF)
    moves = " ".join(map(str, game.moves))
    is_sized = always_sized or game.size != DEFAULT_SIZE
    return f"# {game.size}x{game.size}\n{moves}" if is_sized else moves


def _game(lines: list[Line], given: int | None) -> Record:
    first, *rest = lines
    # A title that starts no game is a word among the moves.
    moves = read_tokens(first.tokens + [each for line in rest for each in line.title + line.tokens])
    size = checked_size(*first.size) if first.size else moves.size(given)
    return judge(Transcript(size, moves.stones, result=moves.result))
