import htpy as h

from engine.rules import Game
from web.py.play.local_game import LocalGame
from web.py.play.records import Score, Tally
from web.py.play.views import PlayState, play_parts


def markup(node):
    return str(h.fragment[node])


def test_the_next_level_is_suggested_after_a_few_wins():
    won = LocalGame(Game.new(15, ["h8", "a1", "i8", "a2", "j8", "a3", "k8", "b1", "l8"]), level=3)
    after = [
        markup(play_parts(PlayState(won, Tally({3: Score(wins)})))["status"]) for wins in (2, 3)
    ]
    assert ["Try level 4" in status for status in after] == [False, True]


def test_a_win_is_not_followed_by_the_note_on_an_earlier_dead_five():
    text = "a5 f5 b5 o1 c5 o3 d5 o5 e5 o7 h8 o9 h9 o11 h10 m1 h11 m3 h12"
    moves = text.split()
    before, after = (
        markup(play_parts(PlayState(LocalGame(Game.new(15, played))))["status"])
        for played in (moves[:-1], moves)
    )
    assert ("Dead five" in before, "You win!" in after, "Dead five" in after) == (True, True, False)
