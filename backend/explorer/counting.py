"""Adding finished games to the explorer, each once, in the background.

Not in the write that ends a game: most games start alike, so all those writes would want one row.
"""

import asyncio
from collections.abc import Iterator
from typing import Any

from backend.cluster.node import Node, Write
from backend.database.current import DB
from backend.database.engine import Values
from backend.wire.explorer import OPENING_MOVES
from engine.openings.symmetry import Canonical
from engine.rules import Board, Outcome, Point

# A batch holds up other work for a few milliseconds, and a backlog takes a small share of a core.
BATCH = 10
_PAUSE_SECONDS = 0.1

WAITING = """
SELECT id, size, moves, result, opening_stones FROM game WHERE NOT explored
ORDER BY ended_at LIMIT ?
"""
_CLAIM = "UPDATE game SET explored = TRUE WHERE id = ? AND NOT explored RETURNING id"
_ADD = """
INSERT INTO opening_move (board, move, x_wins, draws, o_wins, game_1) VALUES (?, ?, ?, ?, ?, ?)
ON CONFLICT (board, move) DO UPDATE SET
    x_wins = opening_move.x_wins + excluded.x_wins,
    draws = opening_move.draws + excluded.draws,
    o_wins = opening_move.o_wins + excluded.o_wins,
    game_1 = excluded.game_1, game_2 = opening_move.game_1, game_3 = opening_move.game_2
"""


async def count_games(node: Node) -> None:
    while games := await DB.run(WAITING, BATCH):
        await node.write_read_committed(count, games)
        if len(games) < BATCH:
            return
        await asyncio.sleep(_PAUSE_SECONDS)


async def count(_write: Write, games: list[Any]) -> None:
    """Another node may have the same games. Rows are locked in order, so there is no deadlock."""
    ids = sorted((game["id"],) for game in games)
    claimed = {row["id"] for row in await DB.run_each(_CLAIM, ids)}
    rows = [row for game in games if game["id"] in claimed for row in _rows(game)]
    if rows:
        await DB.change_each(_ADD, sorted(rows, key=lambda row: row[:2]))


def _rows(game: Any) -> Iterator[Values]:
    """Stones that were dealt, or placed before the sides were taken, were no player's own moves."""
    board, result = Board(game["size"]), Outcome(game["result"])
    tally = [int(result is each) for each in (Outcome.X, Outcome.DRAW, Outcome.O)]
    for ply, move in enumerate(map(Point.parse, game["moves"].split()[:OPENING_MOVES])):
        if ply >= game["opening_stones"]:
            canonical = Canonical(board)
            yield canonical.key, str(canonical.inward(move)), *tally, game["id"]
        board = board.play(move)
