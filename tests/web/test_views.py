import htpy as h
import pytest

from engine.files import GameFileError, Note, Problem, Record, Remark
from engine.reasons import Hint, Reason
from engine.rules import Game, Point
from web.py.analysis.file_views import games_dialog, note_text, problem_text
from web.py.board.words import hint_view, reason_text
from web.py.play.local_game import LocalGame
from web.py.play.records import Score, Tally
from web.py.play.views import PlayState, play_parts
from web.py.rules.views import illustrate


def markup(node):
    return str(h.fragment[node])


def test_each_reason_has_words_of_its_own():
    assert len(set(map(reason_text, Reason))) == len(Reason)


@pytest.mark.parametrize(
    ("proof", "words"), [(4, "Forced win in 4 moves"), (-1, "force a win in 1 move<")]
)
def test_a_hint_says_what_is_proved(proof, words):
    assert words in markup(hint_view(Hint(Point(7, 7), Reason.FOUR, proof=proof)))


def test_each_problem_and_note_of_a_file_has_words_of_its_own():
    errors = [GameFileError(problem, line=3, point="h8", size="19x19") for problem in Problem]
    texts = {*map(problem_text, errors), *(note_text(Note(remark, 9)) for remark in Remark)}
    assert len(texts) == len(Problem) + len(Remark)
    assert "Line 3: h8 is already taken." in texts


def test_names_from_a_file_stay_text():
    dialog = games_dialog([Record(Game.new(), "<img src=x>", "{n}")], 0)
    assert "&lt;img src=x&gt;" in markup(dialog.body)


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


@pytest.mark.parametrize(
    ("row", "kind"), [(".OXXXXX..", "win"), (".OXXXXXO.", "dead"), ("|XXXXXO...", "dead")]
)
def test_an_illustration_is_marked_by_the_rule(row, kind):
    assert [stroke.kind for stroke in illustrate(row).strokes] == [kind]
