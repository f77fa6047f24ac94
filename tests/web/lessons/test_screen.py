from puzzles.lessons.library import LESSONS


def test_an_exercise_is_solved_by_its_hint_and_counted(open_tab):
    lesson = next(iter(LESSONS.values()))
    tab = open_tab(f"learn/{lesson.id}").press("turn-to", len(lesson.steps)).press("hint")
    assert tab.address == f"learn/{lesson.id}/{len(lesson.steps) + 1}"
    tab.tap(*tab.marked("data-hint")).sees("Solved!")
    tab.go("learn").sees(f"1 / {len(lesson.exercises)}")
    tab.go("learn/nothing").sees("There is no such lesson.", "notice")
