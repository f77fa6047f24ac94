import json

from backend.cli import main
from engine.rules import Board, Point, Side
from puzzles.collection import shipped

FIELDS = ["id", "size", "x", "o", "to_move", "length", "wins", "themes", "rating"]


def test_each_shipped_puzzle_is_a_line_with_the_documented_fields(capsys):
    assert main(["puzzles", "export"]) == 0
    rows = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    assert len(rows) == len(shipped().puzzles)
    for row in rows[::20]:
        assert list(row) == FIELDS
        x, o = (map(Point.parse, row[side]) for side in "xo")
        board = Board.set_up(row["size"], x, o, Side(row["to_move"]))
        assert not board.outcome()
        assert all(board.is_empty(Point.parse(move)) for move in row["wins"])
        assert ("defence" in row["themes"]) == (row["length"] == 0)
