import pytest

from engine.position import Position
from engine.rules import Side
from tests.diagrams import scramble, winning_points

BOARDS = [scramble(seed, size=(10, 15, 20)[seed % 3], stones=12 + seed % 20) for seed in range(150)]


def threats(position):
    kinds = (position.wins, position.forks, position.fours, position.threes)
    return [kind(colour) for kind in kinds for colour in (0, 1)]


def moves_that_remove(position, kind, board):
    found = set()
    for cell in map(position.cell, board.empty_points()):
        position.push(cell)
        if not kind(position.turn):
            found.add(cell)
        position.pop()
    return found


def test_winning_points_are_those_of_the_rule():
    for board in BOARDS:
        position = Position(board)
        for colour, side in enumerate(Side):
            found = position.cells(position.wins(colour))
            assert set(map(position.point, found)) == winning_points(board, side)


def test_a_move_changes_the_threats_to_those_of_a_fresh_board_and_back():
    for board in BOARDS:
        position, point = Position(board), min(board.empty_points(), key=lambda p: hash(p))
        before = threats(position)
        position.push(position.cell(point))
        assert threats(position) == threats(Position(board.play(point)))
        position.pop()
        assert threats(position) == before


@pytest.mark.parametrize(("threat", "defences"), [("wins", "saves"), ("forks", "fork_defences")])
def test_the_defences_are_all_that_trying_every_point_finds(threat, defences):
    checked = 0
    for board in BOARDS + [board.passed() for board in BOARDS]:
        position = Position(board)
        foe = 1 - position.turn
        if getattr(position, threat)(foe) and (threat == "wins" or not position.wins(foe)):
            expected = moves_that_remove(position, getattr(position, threat), board)
            assert sorted(getattr(position, defences)()) == sorted(expected)
            checked += 1
    assert checked > 30
