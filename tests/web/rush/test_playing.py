import pytest

from puzzles.collection import FIRST_PART, shipped
from web.py.puzzles import source
from web.py.rush import screen
from web.py.rush.run import RUSH_SECONDS, Result, Run, Runs
from web.py.storage.saved import Saved


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    now = [1e9]
    monkeypatch.setattr(screen, "time", lambda: now[0])
    monkeypatch.setattr(screen, "_SHOWN_FOR", dict.fromkeys(Result, 0))
    monkeypatch.setattr(source, "_RETRY_SECONDS", 0.01)
    return now


def puzzle_on(tab):
    tab.sees("Your move", "status")
    stones = set(tab.marked("data-stone"))
    return next(each for each in shipped().puzzles if {*each.x, *each.o} == stones)


def answer(tab, *, right):
    puzzle = puzzle_on(tab)
    assert puzzle.length == 1
    taken = {*puzzle.x, *puzzle.o, *puzzle.wins}
    wrong = next(point for point in ("a1", "a2", "a3", "b1") if point not in taken)
    tab.tap(puzzle.wins[0] if right else wrong)
    tab.until(lambda: not {*puzzle.x, *puzzle.o} <= set(tab.marked("data-stone")) or is_over(tab))
    return puzzle


def is_over(tab):
    return "Play again" in tab.text()


@pytest.fixture
def easy(monkeypatch):
    """Only wins in one are dealt."""
    dealt = Run.dealt
    monkeypatch.setattr(
        Run, "dealt", lambda run, some, rng: dealt(run, [p for p in some if p.length == 1], rng)
    )


@pytest.mark.usefixtures("easy")
def test_a_rush_ends_with_its_third_mistake_and_keeps_the_best(open_tab):
    tab = open_tab("puzzles/rush").press("start-run").sees("3:00", "goal")
    answer(tab, right=True)
    tab.sees("1 puzzle solved", "goal")
    missed = [answer(tab, right=False) for _ in range(3)]
    tab.sees("A new personal best!").sees("Your best: 1")
    assert tab.links("page")[:3] == [f"#/puzzles/id/{each.id}" for each in reversed(missed)]
    tab.press("share-run").sees("Puzzle rush · 1 puzzle solved 🟩🟥🟥🟥")
    tab.press("close").go("puzzles").sees("Your best: 1")
    assert "Retry failed" not in tab.text()


@pytest.mark.usefixtures("easy")
def test_time_runs_on_while_away_and_a_late_move_does_not_count(open_tab, clock):
    tab = open_tab("puzzles/rush").press("start-run")
    answer(tab, right=True)
    puzzle = puzzle_on(tab)
    tab.go("puzzles")
    clock[0] += RUSH_SECONDS - 30
    assert puzzle_on(tab.go("puzzles/rush").sees("0:30", "goal")) == puzzle
    clock[0] += 31
    tab.tap(puzzle.wins[0]).sees("1 puzzle solved").sees("Play again")


@pytest.mark.usefixtures("easy")
def test_a_streak_goes_on_in_another_tab_and_has_one_skip(open_tab):
    tab = open_tab("puzzles/streak").press("start-run")
    answer(tab, right=True)
    skipped = puzzle_on(tab)
    tab.press("skip").until(lambda: set(tab.marked("data-stone")) != {*skipped.x, *skipped.o})
    assert "skip" not in {control["data-action"] for control in tab.controls()}
    other = open_tab("puzzles/streak", storage=tab.browser.storage)
    assert puzzle_on(other) == puzzle_on(tab)
    answer(other, right=False)
    tab.browser.storage.update(other.browser.storage)
    tab.sees("Play again").sees("1 puzzle solved")


def test_the_board_stays_a_moment_when_time_runs_out_and_the_result_says_why(
    open_tab, clock, monkeypatch
):
    monkeypatch.setitem(screen._SHOWN_FOR, Result.FAILED, 1000)
    tab = open_tab("puzzles/rush").press("start-run").press("end-run")
    clock[0] += RUSH_SECONDS
    tab.sees("Time ran out.", "status")
    assert not any((tab.document.is_dialog_open, tab.browser.board.placing, is_over(tab)))
    tab.go("puzzles").go("puzzles/rush").sees("Time ran out.0 puzzles solved", "page")


def store(tab, run):
    Saved(tab.app.storage, "caro.runs", Runs).save(Runs({run.kind: run}))


def test_a_run_goes_on_with_another_puzzle_if_its_own_cannot_be_had(open_tab):
    tab = open_tab("puzzles").sees("Start training")
    tab.browser.network.cut()
    store(tab, Run("streak", "elsewhere", results=(("first", Result.SOLVED),)))
    assert puzzle_on(tab.go("puzzles/streak").sees("1 puzzle solved", "goal"))


def test_a_hidden_tab_leaves_the_clock_stopped(open_tab):
    tab = open_tab("puzzles/rush").press("start-run")
    tab.document.is_hidden = True
    store(tab, stopped := Run("rush", puzzle_on(tab).id, seconds=100))
    tab.sees("1:40", "goal")
    assert Saved(tab.app.storage, "caro.runs", Runs).load().latest["rush"] == stopped


def test_a_run_starts_with_no_network_once_the_first_part_is_here(open_tab):
    tab = open_tab("puzzles").sees("Start training")
    tab.browser.network.cut()
    tab.go("puzzles/rush").press("start-run")
    assert shipped().puzzles.index(puzzle_on(tab)) < FIRST_PART
    tab.press("end-run").press("confirm-end-run").sees("Start")


def test_a_link_to_a_later_puzzle_waits_for_the_rest_of_them(open_tab):
    last = shipped().puzzles[-1]
    tab = open_tab("puzzles").sees("Start training")
    tab.browser.network.cut()
    tab.go(f"puzzles/id/{last.id}").sees("The puzzles could not load.")
    tab.browser.network.is_cut = False
    assert puzzle_on(tab) == last
