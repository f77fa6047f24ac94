from dataclasses import replace

import pytest

from engine.rules import Board, Point
from puzzles.identity import puzzle_id
from tests.diagrams import scramble


@pytest.mark.parametrize("seed", range(10))
def test_a_position_keeps_its_id_when_turned_mirrored_shifted_or_recoloured(seed):
    start = scramble(seed)

    def moved(how):
        x, o = (frozenset(Point(*how(*point)) for point in side) for side in (start.x, start.o))
        return Board(20, x, o, start.turn)

    same = [
        moved(lambda col, row: (row, 19 - col)),
        moved(lambda col, row: (12 - col, row)),
        moved(lambda col, row: (col + 3, row + 7)),
        Board(start.size, start.o, start.x, start.turn.other),
    ]
    assert set(map(puzzle_id, same)) == {puzzle_id(start)}
    assert puzzle_id(start.passed()) != puzzle_id(start)
    assert puzzle_id(replace(start, x=start.x - {min(start.x)})) != puzzle_id(start)
