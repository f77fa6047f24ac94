import subprocess
import sys
from collections import Counter
from math import inf
from random import Random

import pytest

from engine.matches.openings import read_openings
from engine.openings.balanced import SHIPPED, deal, decode, encode, shipped, symmetries
from engine.position import Position
from engine.rules import SIZES, Game, Point, UnsupportedSizeError
from engine.slices import finish
from engine.thinking import Effort, analyse

FEWEST = {10: 100, 15: 500, 20: 500}
every_size = pytest.mark.parametrize("size", SIZES)


def stones(moves):
    return *sorted(moves[::2]), *sorted(moves[1::2])


@every_size
def test_there_are_enough_that_differ_however_they_are_turned(size):
    forms = {min(map(stones, symmetries(size, moves))) for moves in shipped(size)}
    assert len(forms) == len(shipped(size)) >= FEWEST[size]


@every_size
def test_each_is_a_few_stones_in_contact_with_no_three(size):
    for moves in shipped(size):
        assert 3 <= len(moves) <= 6
        for number, (col, row) in enumerate(moves[1:], 1):
            assert any(max(abs(col - c), abs(row - r)) <= 2 for c, r in moves[:number])
        position = Position(Game.new(size, moves).board)
        assert not position.fours(0) | position.fours(1)


@every_size
def test_either_side_may_have_the_first_move(size):
    turns = Counter(len(moves) % 2 for moves in shipped(size))
    assert min(turns[0], turns[1]) > len(shipped(size)) / 3


@every_size
def test_the_engine_itself_finds_dealt_openings_level(size):
    rng = Random(size)
    boards = [Game.new(size, deal(size, rng)).board for _ in range(12)]
    results = [finish(analyse(board, Effort(200, 200), inf)) for board in boards]
    assert not any(result.proof for result in results)
    assert sum(abs(result.value) for result in results) / len(results) < 0.1


def test_the_eight_symmetries_of_a_point():
    images = {str(moves[0]) for moves in symmetries(10, (Point.parse("b1"),))}
    assert images == {"b1", "a2", "i1", "j2", "a9", "b10", "i10", "j9"}


def test_an_opening_is_dealt_in_all_eight_ways_and_never_shifted():
    rng, origin = Random(1), {}
    for moves in shipped(15):
        origin |= {image: way for way, image in enumerate(symmetries(15, moves))}
    assert {origin[deal(15, rng)] for _ in range(200)} == set(range(8))


def test_another_size_is_refused():
    with pytest.raises(UnsupportedSizeError):
        deal(19, Random())


def test_the_file_has_a_version_and_serves_caro_match_too():
    text = SHIPPED.read_text()
    assert encode((game.size, game.moves) for game in read_openings(text)) == text
    with pytest.raises(ValueError, match="version 1"):
        decode(text.replace("version 1", "version 2"), 15)


def test_dealing_needs_no_numpy():
    code = (
        "import random, sys; from engine.openings.balanced import deal;"
        "deal(15, random.Random()); sys.exit('numpy' in sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], check=True)
