"""Looking a position up. It reads a row for each move played there, however many the games."""

from typing import Any

from backend.explorer.tables import OpeningMoveRow
from backend.games import archive
from backend.wire.explorer import ExampleGame, Explored, PlayedMove, Tally
from engine.openings.symmetry import Canonical
from engine.rules import Board, Point

MOST_MOVES = 12
MOST_EXAMPLES = 5


async def explore(board: Board) -> Explored:
    canonical = Canonical(board)
    rows = await OpeningMoveRow.select().where(OpeningMoveRow.board == canonical.key)
    rows.sort(key=lambda row: (-_tally(row).games, row["move"]))
    listed = {str(canonical.outward(Point.parse(row["move"]))): row for row in rows[:MOST_MOVES]}
    # The latest game of each move, before any move's second.
    examples = {
        row[column]: move
        for column in ("game_1", "game_2", "game_3")
        for move, row in listed.items()
        if row[column]
    }
    games = await archive.games_with_ids(list(examples)[:MOST_EXAMPLES])
    return Explored(
        _tally(*rows),
        tuple(PlayedMove(move, _tally(row)) for move, row in listed.items()),
        tuple(
            ExampleGame(
                game.id, examples[game.id], game.x.user, game.o.user, game.result, game.ended_at
            )
            for game in games
        ),
    )


def _tally(*rows: Any) -> Tally:
    return Tally(*(sum(row[column] for row in rows) for column in ("x_wins", "draws", "o_wins")))
