from dataclasses import replace
from datetime import timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.rules import Game, Outcome, Side
from tests.diagrams import board, placements, scramble, winning_points
from tests.web.quests.devices import FIVE, MONDAY, Device, game, puzzle
from web.py.quests import tactics
from web.py.quests.facts import Beat, Fact, quest_event_of
from web.py.shell.events import TournamentFinished

WINS = {fact for fact in Fact if fact.name.startswith("WON")}


def facts(event):
    return quest_event_of(event, MONDAY).facts


@pytest.mark.parametrize(
    ("line", "blocks", "far_ends"),
    [
        ("OXXXX__", {6}, {7}),
        ("|XXXX__", {5}, {6}),
        ("OXX_XX_", {4}, {7}),
        ("O_XXXX__", {2, 7}, {7}),
        ("__XXXX___", {2, 7}, set()),
        ("_XX_XX_", {4}, set()),
        ("OXXXX_O", set(), set()),
        ("OXXXX_X_", {6}, set()),
    ],
)
def test_blocks_and_far_ends_follow_the_rule_in_every_direction(line, blocks, far_ends):
    for position, points in placements(line, 15):
        to_defend = position.passed()
        free = {number: point for number, point in points.items() if position.is_empty(point)}
        assert {n for n in free if tactics.blocks_four(to_defend, free[n])} == blocks
        assert {n for n in free if tactics.closes_far_end(to_defend, free[n])} == far_ends


@settings(max_examples=25)
@given(st.integers(0, 10_000))
def test_a_far_end_is_a_move_that_spoils_a_winning_point_without_taking_it(seed):
    position = scramble(seed, stones=34)
    threats = winning_points(position, position.turn.other)
    for point in position.empty_points():
        left = winning_points(position.play(point), position.turn.other) if threats else set()
        assert tactics.closes_far_end(position, point) == bool(threats - left - {point})


@pytest.mark.parametrize(
    ("moves", "kinds"),
    [
        (FIVE, set()),
        ("h8 a1 h9 a3 h10 a5 h12 a7 h13 a9 h11", {Fact.WON_BY_OVERLINE}),
        ("d4 a1 e5 a3 f6 a5 g7 a7 h8", {Fact.WON_BY_DIAGONAL}),
        ("h1 a1 h2 a3 h3 a5 h4 a7 h5", {Fact.WON_AT_EDGE}),
        ("h15 a1 h14 a3 h13 a5 h12 a7 h11", {Fact.WON_AT_EDGE}),
        ("d1 a2 e1 a4 f1 a6 g1 a8 h1", set()),
        # The five at the edge is dead, and the one that wins is in the open.
        ("h1 h6 h2 a3 h3 a5 h4 a7 h5 a9 e5 a11 f5 a13 g5 a15 i5", set()),
    ],
)
def test_how_a_game_was_won_is_read_from_its_winning_line(moves, kinds):
    assert facts(game(moves)) & WINS == {Fact.WON, Fact.WON_QUICKLY} | kinds


def test_a_win_beats_its_level_and_those_below():
    assert {fact.level for fact in facts(game(level=3)) if isinstance(fact, Beat)} == {1, 2, 3}


@pytest.mark.parametrize(
    "event",
    [game(level=12, helped=True), game(level=12, side=Side.O), game(level=None)],
    ids=["helped", "lost", "both sides"],
)
def test_a_game_that_was_not_won_alone_counts_only_as_played(event):
    assert Device().do(event).earned - {"friend"} == {"games-1"}


def test_a_set_up_position_and_a_game_given_up_at_once_count_for_nothing():
    set_up = Game.from_board(board("X X", at="m14"), FIVE.split())
    events = replace(game(level=12), game=set_up), game("h8 h9", outcome=Outcome.O)
    assert Device().do(*events).storage == {}


def test_a_far_end_counts_for_the_side_that_closed_it_win_or_lose():
    moves = "h8 h7 h9 a1 h10 a3 h11 h13 h12"
    assert "far-end" in Device().do(game(moves, side=Side.O, outcome=Outcome.X)).earned
    assert "far-end" not in Device().do(game(moves, side=Side.X, outcome=Outcome.X)).earned


def test_a_comeback_takes_three_blocks():
    def after(rows):
        fours = [f"h{r} a{r} j{r} b{r} l{r} c{r} n{r} d{r} e{r} o{r}" for r in rows]
        return facts(game(" ".join([*fours, "h14 a15 i14 c15 j14 e15 k14 g15 l14"])))

    assert {Fact.WON, Fact.BLOCKED_FOUR} <= after([1, 4])
    assert Fact.CAME_BACK in after([1, 4, 7]) - after([1, 4])


def test_solving_one_s_own_puzzle_earns_nothing():
    assert Device().do(puzzle(1, community=True)).count("community-10") == 1
    assert Device().do(puzzle(1, community=True, own=True)).storage == {}


def test_an_openings_stones_do_not_make_a_game_long_enough():
    given_up = game("h8 a1 h9 a3 h10 a5 c3 a7 c5", outcome=Outcome.O)
    assert Fact.GAME in facts(given_up)
    assert quest_event_of(replace(given_up, opening_stones=6), MONDAY) is None
    assert Fact.WON in facts(replace(game(), opening_stones=3))


@pytest.mark.parametrize(
    ("place", "players", "games", "earned"),
    [
        (3, 4, 1, {"tournament", "podium"}),
        (4, 20, 5, {"tournament"}),
        (1, 3, 2, {"tournament"}),
        (1, 20, 0, set()),
    ],
)
def test_a_tournament_takes_a_game_and_a_podium_someone_below_it(place, players, games, earned):
    assert Device().do(TournamentFinished("a", place, players, games)).earned == earned


def test_a_tournament_counts_once_on_any_day_and_any_device():
    event = TournamentFinished("a", 1, 8, 3)
    phone, tablet = Device().do(event), Device(MONDAY + timedelta(9)).do(event, event)
    once = phone.progress
    phone.quest_store.take(tablet.progress)
    assert phone.do(event).progress == once
    assert phone.news == ["tournament", "podium"]
