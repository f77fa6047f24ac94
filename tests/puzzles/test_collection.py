from collections import Counter
from datetime import timedelta
from hashlib import sha256
from random import Random

import pytest

from engine.rules import SIZES
from engine.slices import finish
from puzzles.collection import FIRST_DAY, SHIPPED, encode, shipped
from puzzles.identity import puzzle_id
from puzzles.judging import MOST_WORK
from puzzles.making import make_puzzle
from puzzles.puzzle import RULE_THEMES, Theme
from puzzles.survey import only_defence

WINS = [puzzle for puzzle in shipped().puzzles if puzzle.length]
DEFENCES = [puzzle for puzzle in shipped().puzzles if puzzle.is_defence]


def test_the_collection_is_large_and_varied():
    assert len(WINS) >= 1500
    assert len(DEFENCES) >= 100
    assert {puzzle.size for puzzle in WINS} == set(SIZES)
    assert {puzzle.length for puzzle in WINS} >= set(range(1, 8))
    assert sum(not RULE_THEMES.isdisjoint(puzzle.themes) for puzzle in WINS) >= 150
    counts = Counter(theme for puzzle in shipped().puzzles for theme in puzzle.themes)
    assert min(counts[theme] for theme in Theme) >= 20
    assert counts[Theme.DEFENCE] == len(DEFENCES)


def test_no_two_puzzles_are_the_same():
    ids = [puzzle_id(puzzle.board) for puzzle in shipped().puzzles]
    assert ids == list(shipped().by_id)


def test_the_file_is_as_mining_writes_it():
    assert encode(shipped()) == SHIPPED.read_bytes()


@pytest.mark.parametrize("puzzle", Random(1).sample(WINS, 40), ids=lambda puzzle: puzzle.id)
def test_a_sample_is_proved_again(puzzle):
    again = make_puzzle(puzzle.board)
    assert (again.length, again.wins, again.themes) == (puzzle.length, puzzle.wins, puzzle.themes)


@pytest.mark.parametrize("puzzle", Random(1).sample(DEFENCES, 5), ids=lambda puzzle: puzzle.id)
def test_a_sample_of_the_defences_is_proved_again(puzzle):
    assert (str(finish(only_defence(puzzle.board, MOST_WORK))),) == puzzle.wins


def days(count):
    return [shipped().daily(FIRST_DAY + timedelta(day)) for day in range(count)]


def test_no_daily_puzzle_comes_again_within_two_years():
    ids = [puzzle.id for puzzle in days(4 * 366)]
    assert all(len(set(ids[start : start + 732])) == 732 for start in range(0, 732, 61))


def test_each_week_grows_harder_from_monday():
    assert FIRST_DAY.weekday() == 0
    ratings = [puzzle.rating for puzzle in days(7 * 110)]
    for monday in range(0, len(ratings), 7):
        week = ratings[monday : monday + 7]
        assert week == sorted(week)
        assert week[0] < week[-1]


def test_the_calendar_is_that_which_players_have_seen():
    """Mining keeps it. Whatever changes this digest changes days that have passed."""
    assert sha256(f"{FIRST_DAY} {shipped().days}".encode()).hexdigest()[:12] == "97e37c4571d9"


def test_the_part_that_comes_with_the_site_has_every_daily_puzzle():
    first, rest = shipped().parts()
    assert first.by_id.keys() >= set(first.days)
    assert first.joined(rest).puzzles == shipped().puzzles
