"""The opening book, from which the first page answers while Python loads.

Each level plays out the openings that begin at the centre of 15×15. The page shifts, turns and
mirrors them to fit the first stone. A book maps the player's moves after the first, joined by
spaces, to the level's reply. Of moves that are alike by symmetry it has only one.
"""

import json
import shutil
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from math import inf
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from builder.steps import CACHE, ROOT, digest, files_in
from engine.levels import LEVELS
from engine.rules import Board, Point
from engine.slices import finish
from engine.thinking import Effort, think
from web.py.play.local_game import FIRST_LEVEL

Book = dict[str, str]

_EMPTY = Board()
CENTRE = _EMPTY.centre
NEAR, _ANYWHERE = 2, _EMPTY.size
# For the player's second move and each later one: how far from the stones it may be. A line goes
# on only after a move that is near. A newcomer meets the first level, and has the longest wait.
_REACH = (
    dict.fromkeys(range(1, 9), (_ANYWHERE, NEAR))
    | dict.fromkeys((9, 10), (NEAR, NEAR))
    | dict.fromkeys((11, 12), (NEAR,))
    | {FIRST_LEVEL: (_ANYWHERE, _ANYWHERE, NEAR)}
)
# Longer lines are in a file for each second move, so that a visitor fetches only their own.
_MOVES_IN_FIRST_FILE = 2
# About what the top level does in its time on a slow phone.
_MOST_PLAYOUTS = 400
_FIRST_REPLIES_TRIED = 10
_ENGINE = "novice instinct thinking search tree network weights threats position shapes"
_ENGINE += " readings zones deep/ambition deep/network deep/patterns deep/weights"


def reply(board: Board, level: int, seed: int = 0) -> Point:
    player, rng = LEVELS[level], Random(seed)
    if not isinstance(player, Effort):
        return player.choose(board, rng)
    effort = replace(player, playouts=min(player.playouts, _MOST_PLAYOUTS))
    return finish(think(board, effort, inf, rng))


def images(point: Point) -> list[Point]:
    """Under each of the eight symmetries about the centre."""
    col, row = point.col - CENTRE.col, point.row - CENTRE.row
    return [
        CENTRE.step((across * a, down * b))
        for a, b in ((col, row), (row, col))
        for across in (1, -1)
        for down in (1, -1)
    ]


def _distance(point: Point, stones: Sequence[Point]) -> int:
    return min(max(abs(point.col - each.col), abs(point.row - each.row)) for each in stones)


def _distinct_moves(board: Board, stones: Sequence[Point], reach: int) -> Iterator[Point]:
    kept = [i for i in range(8) if all(images(stone)[i] == stone for stone in stones)]
    for point in board.empty_points():
        if _distance(point, stones) <= reach and all(point <= images(point)[i] for i in kept):
            yield point


def _lines(level: int, board: Board, stones: list[Point], move: Point) -> Book:
    """The reply to `move`, and the lines that follow it."""
    is_near, board = _distance(move, stones) <= NEAR, board.play(move)
    answer = reply(board, level, seed=len(stones))
    board, stones = board.play(answer), [*stones, move, answer]
    own_moves = stones[2::2]
    book = {" ".join(map(str, own_moves)): str(answer)}
    if is_near and len(own_moves) < len(_REACH[level]):
        for following in _distinct_moves(board, stones, _REACH[level][len(own_moves)]):
            book |= _lines(level, board, stones, following)
    return book


def _files(level: int, pool: ProcessPoolExecutor) -> dict[str, Book]:
    board = _EMPTY.play(CENTRE)
    # The closer the first reply, the more often the rest fits on the board.
    tried = (reply(board, level, seed) for seed in range(_FIRST_REPLIES_TRIED))
    first = min(tried, key=lambda point: _distance(point, [CENTRE]))
    board, stones = board.play(first), [CENTRE, first]
    seconds = _distinct_moves(board, stones, _REACH[level][0])
    files = {f"book-{level}": {"": str(first)}}
    for work in [pool.submit(_lines, level, board, stones, second) for second in seconds]:
        for line, answer in work.result().items():
            moves = line.split()
            part = f"-{moves[0]}" if len(moves) > _MOVES_IN_FIRST_FILE else ""
            files.setdefault(f"book-{level}{part}", {})[line] = answer
    for name in list(files)[1:]:
        files[f"book-{level}"][f"{name.rpartition('-')[2]} ..."] = name
    return files


def build_books() -> Path:
    """The folder of every level's files. In a book, `MOVE ...` names the file that goes on."""
    modules = [ROOT / "engine" / f"{name}.py" for name in _ENGINE.split()]
    inputs = files_in(Path(__file__), *ROOT.glob("engine/**/weights.bin"), *modules)
    folder = CACHE / f"books-{digest(inputs, str((FIRST_LEVEL, LEVELS)))}"
    if not folder.is_dir():
        print("Writing the opening books; this is done once", flush=True)
        for stale in CACHE.glob("books-*"):
            shutil.rmtree(stale)
        with TemporaryDirectory(dir=CACHE) as temporary, ProcessPoolExecutor() as pool:
            draft = Path(temporary, "books")
            draft.mkdir()
            for level in LEVELS:
                for name, book in _files(level, pool).items():
                    (draft / f"{name}.json").write_text(json.dumps(book, separators=(",", ":")))
            draft.rename(folder)
    return folder
