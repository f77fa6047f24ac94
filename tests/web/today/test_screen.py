import re
from datetime import date, timedelta

from backend.wire.practice import Day, Practice
from backend.wire.quests import merge
from builder.bundles import _reach
from puzzles.lessons.library import LESSONS
from web.py.progress.tabs import practice_store
from web.py.quests import earning
from web.py.today import strip
from web.py.today.views import newcomer_strip

EXERCISES = frozenset(range(3))


def labels(markup):
    return re.findall(r'<a [^>]*aria-label="([^"]*)"', str(markup))


def test_the_strip_begins_as_the_first_page_has_it_and_follows_the_player(open_tab):
    tab, today = open_tab(), date.today()
    first = ["Daily puzzle", "Lesson 1: Five in a row"]
    assert labels(tab.markup("today")) == labels(newcomer_strip()) == first
    assert "<b>0/3</b>" in tab.markup("today")
    assert tab.links("today") == ["#/puzzles/daily", "#/learn/five", "#/quests"]

    store, solved = tab.app.shared(practice_store), Day("r", True, True)
    store.take(Practice({"five": EXERCISES}, days={today - timedelta(1): solved}))
    assert labels(tab.do(tab.app.render).markup("today"))[:2] == [
        "Daily puzzle, Streak: 1 day",
        "Lesson 2: The dead five",
    ]

    store.take(Practice(dict.fromkeys(LESSONS, EXERCISES), days={today: solved}))
    quests = store.player_stores.quests
    quests.add(merge(*(task.reward for task in earning.daily(quests.load(), today))))
    assert labels(tab.do(tab.app.render).markup("today")) == [
        "Daily puzzle, Streak: 2 days, Done",
        "Learn, Done",
    ]
    assert re.search(r'href="#/quests" class="done".*<b>3/3</b>', tab.markup("today"))


def test_a_move_does_not_work_the_strip_out_again(open_tab, monkeypatch):
    tab = open_tab()
    monkeypatch.setattr(strip, "agenda_of", None)
    assert len(tab.play("h8").sees_stones(2).links("today")) == 3


def test_the_strip_needs_no_collection_of_puzzles():
    files = {file.as_posix() for file in _reach("web.py.today.views")}
    assert any(name.endswith("today/agenda.py") for name in files)
    assert not [name for name in files if "collection" in name]
