from backend.wire.practice import Practice
from puzzles.lessons.library import LESSONS
from web.py.progress.tabs import practice_store


def test_an_exercise_is_solved_by_its_hint_and_counted(open_tab):
    lesson = next(iter(LESSONS.values()))
    tab = open_tab(f"learn/{lesson.id}").press("turn-to", len(lesson.steps)).press("hint")
    assert tab.address == f"learn/{lesson.id}/{len(lesson.steps) + 1}"
    tab.tap(*tab.marked("data-hint")).sees("Solved!")
    tab.go("learn").sees(f"1 / {len(lesson.exercises)}")
    tab.go("learn/nothing").sees("There is no such lesson.", "notice")


def test_a_side_is_taken_with_a_button_and_a_wrong_one_is_tried_again(open_tab):
    tab = open_tab("learn/openings/5").sees("Take a side. O moves next.")
    tab.tap("h8").sees_stones(5)
    tab.press("lesson-side", "o").sees("Then X wins, like this.")
    assert "Hint" not in tab.markup("status")
    tab.press("retry").sees_stones(5).press("lesson-side", "x").sees("Solved!")
    tab.go("learn").sees("1 / 3")


def test_the_explanation_and_the_exercises_are_named_and_lead_to_each_other(open_tab):
    tab = open_tab("learn/openings/2")
    assert "<small>Explanation</small><b>2 / 4</b>" in tab.markup("pages")
    tab.sees("Exercises", "pages").press("turn-to", 6).sees("Win in 3 moves")
    assert tab.press("turn-to", 0).address == "learn/openings/1"


def test_a_player_who_has_done_the_other_lessons_keeps_them_and_is_offered_the_last(open_tab):
    tab, (*earlier, _last) = open_tab(), LESSONS
    tab.app.shared(practice_store).take(Practice(dict.fromkeys(earlier, frozenset(range(3)))))
    tab.go("learn").sees("Lessons done: 24 of 25").sees("Next: Openings and the swap")
