import json
from datetime import UTC, datetime

import pytest

from backend.settings import SetupError
from backend.tournaments.recurring import read_schedule
from backend.wire.rooms import Status
from backend.wire.tournaments import ARENA_BREAK, Ending, Stage, Tournaments
from tests.backend.clients import eventually, ok
from tests.backend.tournaments.events import ARENA, Event, pair_of, scores

EVENING = {"name": "Evening", "at": "20:00", "zone": "Asia/Vientiane"}


def next_games(event, count=1):
    event.site.server.skip(ARENA_BREAK)
    event.until(lambda view: view.ongoing == count)
    return event.in_play()


def test_streaks_double_points_and_a_correction_counts_them_again(site):
    event = Event(site, ARENA, 2)
    winner, loser = event.players
    event.start()
    games = []
    for _ in range(3):
        games += next_games(event)
        event.decide(games[-1], winner)
    ok(event.ask(loser, "pause"))
    assert games[0].x == games[1].o == games[2].x
    assert (event.row(winner).sheet, event.row(winner).streak) == ((2, 2, 4), True)
    ok(event.correct(games[1], "draw"))
    assert (event.row(winner).sheet, event.row(winner).streak) == ((2, 1, 2), False)
    assert scores(event.view()) == {winner.id: 5, loser.id: 1}


def test_nobody_meets_twice_running_and_a_game_at_the_bell_goes_on_for_no_points(site):
    event = Event(site, ARENA, 4, minutes=30)
    started = event.start()
    assert (started.ongoing, round(started.ends_at - started.starts_at)) == (2, 1800)
    first, second = started.games
    event.decide(first, first.x)
    site.server.skip(ARENA_BREAK)
    late = event.join(site.guest())
    third = next(game for game in next_games(event, 2) if game.room != second.room)
    assert late.id in pair_of(third)
    assert pair_of(third) & pair_of(first)
    x, o = event.user(second.x), event.user(second.o)
    ok(x.move(second.room, 0, "e5"))
    ok(o.move(second.room, 1, "e6"))
    site.server.skip(1860)
    view = event.finished()
    assert (view.ending, view.ongoing, event.row(second.x).room) == (Ending.COMPLETED, 0, None)
    assert x.look(second.room).status is Status.PLAYING
    ok(x.act(second.room, "resign"))
    assert sum(scores(event.view()).values()) == 2
    assert [row.user for row in view.podium] == [first.x, first.o]


def test_an_arena_is_given_back_the_time_that_the_site_was_down(own_site):
    event = Event(own_site, ARENA, 2, minutes=10)
    started = event.start()
    own_site.server.kill()
    own_site.server.skip(3600)
    own_site.server.start()
    view = event.until(lambda view: view.ends_at != started.ends_at)
    assert view.status is Stage.PLAYING
    assert view.ends_at - view.now == pytest.approx(600, abs=60)


def test_the_operators_arena_comes_each_day_once_and_starts_with_nobody(new_site):
    with new_site(time_travel=True, CARO_ARENAS=json.dumps([EVENING])) as site:

        def listed():
            return ok(site.stranger.get("/tournaments"), Tournaments).listed

        site.server.stop()
        site.server.start()
        (first,) = listed()
        assert (first.name, first.organiser, first.starts_at % 86400) == (
            "Evening",
            None,
            13 * 3600,
        )
        site.server.skip(first.starts_at - site.server.now + 10)
        eventually(lambda: [one.status for one in listed()] == [Stage.PLAYING, Stage.WAITING])
        assert listed()[1].starts_at == first.starts_at + 86400


def test_a_weekly_arena_keeps_its_local_time_when_the_clocks_change():
    weekly = EVENING | {"zone": "Europe/Prague", "days": ["sat"]}
    now = datetime(2027, 3, 27, 18, tzinfo=UTC).timestamp()
    (arena,) = read_schedule(json.dumps([weekly]), now)
    first = arena.next_start(now)
    starts = [datetime.fromtimestamp(at, UTC) for at in (first, arena.next_start(first))]
    assert [f"{at:%m-%d %H:%M}" for at in starts] == ["03-27 19:00", "04-03 18:00"]


@pytest.mark.parametrize(
    ("wrong", "said"),
    [
        ({"at": "25:00"}, "at"),
        ({"zone": "Laos"}, "'Laos' is not a time zone"),
        ({"days": []}, "days"),
        ({"days": ["monday"]}, "monday"),
        ({"minutes": 0}, "minutes must be from 1"),
        ({"size": 9}, "size must be"),
        ({"clock": {"days": 3}}, "clock must be a live one"),
        ({"name": " "}, "name must be"),
        ({"hour": 3}, "unknown field `hour`"),
    ],
)
def test_a_bad_schedule_is_explained(wrong, said):
    with pytest.raises(SetupError, match=f"CARO_ARENAS.*{said}"):
        read_schedule(json.dumps([EVENING | wrong]), 1.8e9)
