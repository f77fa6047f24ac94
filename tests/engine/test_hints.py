from math import inf
from random import Random

import pytest

from engine import hints
from engine.position import Position
from engine.rules import Game, GameOverError, Outcome, Side
from engine.slices import finish
from engine.thinking import Effort, Memory
from engine.threats import forced_replies
from tests.diagrams import board, scramble


@pytest.fixture(autouse=True)
def _small_and_fresh(monkeypatch):
    monkeypatch.setattr(hints, "FULL_STRENGTH", Effort(400, 100, deep=True))
    monkeypatch.setattr(hints, "_proved", Memory())


def test_following_a_forced_win_shortens_it_even_with_no_time_to_think():
    lengths = []
    for seed in range(50):
        game, rng = Game.from_board(scramble(seed, size=15, stones=10)), Random(seed)
        hint = finish(hints.find_hint(game.board, inf))
        if hint.proof <= 0:
            continue
        lengths.append(hint.proof)
        while not (game := game.play(hint.point)).outcome:
            position = Position(game.board)
            reply = rng.choice(forced_replies(position) or position.empty_cells())
            game = game.play(position.point(reply))
            before, hint = hint, finish(hints.find_hint(game.board, 0))
            assert 0 < hint.proof < before.proof, seed
        assert game.outcome is Outcome.won_by(game.start.turn)
    assert max(lengths) >= 5


def test_a_lost_position_is_called_lost():
    start = board(
        """
        . . X
        . . X
        X X X
        """,
        at="f7",
        turn=Side.O,
    )
    assert finish(hints.find_hint(start, inf)).proof == -2


def test_there_is_no_hint_once_the_game_is_over():
    with pytest.raises(GameOverError):
        finish(hints.find_hint(board("X X X X X", at="f8")))
