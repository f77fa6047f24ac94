import re
from datetime import timedelta
from itertools import chain, count

import htpy as h
import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from backend.wire import quests as wire
from backend.wire.quests import MOST_BYTES, Progress
from tests.web.quests.devices import MONDAY, Device, game, puzzle
from web.py.quests import catalogue, earning, views
from web.py.quests.catalogue import ACHIEVEMENTS, DAILY, WEEKLY
from web.py.quests.facts import Fact, QuestEvent
from web.py.quests.quest import Count
from web.py.shell.events import GameReviewed, LessonDone, PuzzlePublished

EVERY_QUEST = [*ACHIEVEMENTS, *chain(*DAILY, *WEEKLY)]


def day(number):
    return MONDAY + timedelta(number)


def first_day_with(name, offer=earning.daily, step=1):
    days = (day(number) for number in count(step=step))
    return next(d for d in days if name in [task.quest.id for task in offer(Progress(), d)])


def test_the_catalogue_fits_the_stored_form():
    assert len(ACHIEVEMENTS) >= 30
    assert len({quest.id for quest in EVERY_QUEST}) == len(EVERY_QUEST)
    assert len(ACHIEVEMENTS) <= wire.MOST_ACHIEVEMENTS
    assert sum(map(len, DAILY + WEEKLY)) <= wire.MOST_QUESTS_A_DAY
    assert len(DAILY) == 3
    assert all(quest.experience for quest in ACHIEVEMENTS)
    for quest in EVERY_QUEST:
        assert 0 < quest.goal <= wire.MOST_MARKS
        msgspec.convert({"achievements": {quest.id: quest.experience}}, Progress)


def test_the_server_has_room_for_the_most_that_play_can_leave():
    def marks(quest):
        most = wire.MOST_MARKS if quest.counting is Count.STREAK else quest.goal
        return frozenset(range(2**32 - most, 2**32))

    most = Progress(
        {quest.id: marks(quest) for quest in ACHIEVEMENTS},
        {day(n): {q.id: marks(q) for q in chain(*DAILY, *WEEKLY)} for n in range(wire.MOST_DAYS)},
        {day(7 * n): 2**32 for n in range(wire.MOST_WEEKS)},
    )
    assert len(msgspec.json.encode(most)) < MOST_BYTES


@pytest.mark.parametrize("quest", EVERY_QUEST, ids=lambda quest: quest.id)
def test_a_quest_is_granted_at_its_goal_and_once(quest):
    is_weekly = quest in chain(*WEEKLY)
    start = MONDAY
    if quest not in ACHIEVEMENTS:
        start = first_day_with(quest.id, *(earning.weekly, 7) if is_weekly else ())
    progress, granted = Progress(), []
    for number in range(1, quest.goal + 2):
        when = start + timedelta(0 if quest.counting is Count.EVENTS else number - 1)
        progress, earned = earning.record(
            progress, QuestEvent(when, number, frozenset(quest.needs))
        )
        granted += [number for task in earned if task.quest is quest]
    assert granted == [quest.goal]


def test_each_kind_of_event_earns_its_achievement():
    device = Device().do(
        game(level=None), GameReviewed(game().game), LessonDone("a"), PuzzlePublished("b")
    )
    device.do(puzzle(1, length=5, clean=False))
    assert device.earned == {"games-1", "friend", "reviews-1", "lessons-1", "publish", "puzzles-1"}
    assert device.do(puzzle(2, length=5)).news.count("deep-puzzle") == 1


def test_the_same_event_counts_once():
    device = Device().do(*[game(), puzzle(1), LessonDone("a")] * 3)
    assert [device.count(name) for name in ("games-25", "puzzles-25", "lessons-10")] == [1, 1, 1]
    assert len(device.news) == len(set(device.news))
    assert device.experience == sum(t.experience for gain in device.gains for t in gain.tasks)


def test_a_daily_quest_ends_with_its_day_and_its_experience_stays():
    device = Device(first_day_with("day-puzzles")).do(puzzle(1), puzzle(2))
    device.today += timedelta(len(DAILY[1]))
    assert "day-puzzles" not in device.do(puzzle(3), puzzle(4)).news
    before = device.experience
    assert device.do(puzzle(5)).news[-1] == "day-puzzles"
    assert device.experience == before + 20
    for _ in range(2 * wire.MOST_DAYS):
        device.today += timedelta(1)
        device.do(puzzle(5), LessonDone("a"))
    assert device.experience == sum(t.experience for gain in device.gains for t in gain.tasks)


def test_a_week_runs_from_monday_to_sunday():
    monday = first_day_with("week-lessons", earning.weekly, 7)
    device = Device()
    for offset, lesson in ((-1, "a"), (0, "b"), (3, "c"), (7, "d"), (6, "e")):
        assert "week-lessons" not in device.news
        device.today = monday + timedelta(offset)
        device.do(LessonDone(lesson))
    assert "week-lessons" in device.news


def test_a_missed_day_breaks_a_streak_unless_another_device_has_it():
    phone, laptop = Device(day(4)), Device(day(4))
    phone.do(*(puzzle(n, daily=day(n)) for n in (0, 1, 3)))
    streak = next(quest for quest in ACHIEVEMENTS if quest.id == "streak-3")
    marks = earning.achievement(phone.progress, streak).marks
    assert [streak.reached(marks, day(n)) for n in (1, 2, 3, 4, 5)] == [2, 2, 1, 1, 0]
    assert "streak-3" not in phone.earned
    phone.quest_store.take(laptop.do(puzzle(2, daily=day(2))).progress)
    assert phone.news.count("streak-3") == 1


def test_days_from_a_wrong_clock_do_not_crowd_out_today():
    today, device = first_day_with("day-puzzles"), Device()
    for number in range(4 * wire.MOST_DAYS):
        device.today = day(1000 + number)
        device.do(puzzle(0), LessonDone("a"))
    device.today = today
    assert device.do(puzzle(1), puzzle(2), puzzle(3)).news[-1] == "day-puzzles"


def test_a_changed_catalogue_takes_nothing_away(monkeypatch):
    device = Device(first_day_with("day-puzzles")).do(game(level=12), puzzle(1), puzzle(2))
    before = device.experience
    new = ACHIEVEMENTS[0]._replace(id="new", needs={Fact.REVIEW})
    monkeypatch.setattr(catalogue, "ACHIEVEMENTS", (new,))
    monkeypatch.setattr(
        catalogue, "DAILY", tuple((new._replace(id="day-new"),) * 9 + pool for pool in DAILY)
    )
    assert device.do(puzzle(3)).news[-1] == "day-puzzles"
    assert device.experience == before + 20
    assert "beat-12" in device.earned


EVENTS = [
    *(puzzle(n) for n in range(5)),
    *(LessonDone(name) for name in "abc"),
    *(game(level=level) for level in (None, 1, 4)),
]


@settings(max_examples=40)
@given(st.lists(st.tuples(st.integers(0, 8), st.sampled_from(EVENTS)), max_size=20), st.randoms())
def test_events_spread_over_devices_come_to_what_they_would_on_one(events, rng):
    alone, *devices = (Device() for _ in range(4))
    for number, event in sorted(events, key=lambda pair: pair[0]):
        for device in (alone, *devices):
            device.today = day(number)
        alone.do(event)
        for device in rng.sample(devices, rng.randint(1, 2)):
            device.do(event)
        rng.choice(devices).quest_store.take(rng.choice(devices).progress)
    for device in devices:
        devices[0].quest_store.take(device.progress)
    assert devices[0].progress.achievements == alone.progress.achievements
    assert devices[0].experience == alone.experience


def test_with_no_server_no_quest_that_needs_one_is_offered():
    def offered(*, connected):
        pages = [views.QuestsState(Progress(), day(n), connected) for n in range(28)]
        current = [views.quests_view(page, "now") for page in pages]
        markup = str(h.div[current, views.quests_view(pages[0], "achievements")])
        return set(re.findall(r'data-quest="(.*?)"', markup))

    assert offered(connected=True) == {quest.id for quest in EVERY_QUEST}
    assert offered(connected=True) - offered(connected=False) == {
        *("week-online", "week-community", "online-win", "online-25", "rated-win"),
        *("correspondence", "publish", "community-10", "tournament", "podium"),
    }
