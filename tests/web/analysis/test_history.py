from random import Random

from engine.rules import Game, Point
from web.py.analysis.history import History
from web.py.board.study import Study

GAME = Game.new(15, ["h8", "h9"])
LATER = GAME.play(Point.parse("i8"))


def with_variation(study):
    return study.at(0).play(Point.parse("a1"))


def test_the_board_opens_on_the_game_as_it_now_stands():
    history = History()
    first = history.open_game(Study(), GAME)
    assert history.open_game(first, LATER) == Study.of(LATER)
    assert history.earlier is None


def test_variations_stay_while_the_game_has_not_moved_on():
    history = History()
    tried = with_variation(history.open_game(Study(), GAME))
    assert history.open_game(tried, GAME) == tried


def test_moves_that_were_tried_are_offered_back_each_time_that_they_are_displaced():
    history = History()
    tried = history.open_game(Study(), GAME).play(Point.parse("a1"))
    for _ in range(2):
        shown = history.open_game(tried, LATER)
        assert (shown, history.earlier) == (Study.of(LATER), tried)
        assert history.open(shown, tried) == tried
        assert history.earlier is None


def test_the_latest_variations_are_always_shown_or_offered():
    rng, history, shown, latest = Random(1), History(), Study(), None
    for _ in range(300):
        step = rng.choice(["game", "try", "restore"])
        if step == "game":
            shown = history.open_game(shown, rng.choice([GAME, LATER]))
        elif step == "try" and shown.game.moves:
            latest = shown = with_variation(shown)
        elif history.earlier:
            shown = history.open(shown, history.earlier)
            latest = shown
        assert latest is None or latest in (shown, history.earlier)
