import htpy as h

from engine.files import GameFileError, Note, Problem, Record, Remark
from engine.rules import Game
from web.py.analysis.file_views import games_dialog, note_text, problem_text


def markup(node):
    return str(h.fragment[node])


def test_each_problem_and_note_of_a_file_has_words_of_its_own():
    errors = [GameFileError(problem, line=3, point="h8", size="19x19") for problem in Problem]
    texts = {*map(problem_text, errors), *(note_text(Note(remark, 9)) for remark in Remark)}
    assert len(texts) == len(Problem) + len(Remark)
    assert "Line 3: h8 is already taken." in texts


def test_names_from_a_file_stay_text():
    dialog = games_dialog([Record(Game.new(), "<img src=x>", "{n}")], 0)
    assert "&lt;img src=x&gt;" in markup(dialog.body)
