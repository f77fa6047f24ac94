"""Established ratings, the limits on farming them, and refunds."""

import sqlite3
from contextlib import closing
from itertools import count

from hypothesis import given, settings
from hypothesis import strategies as st

from backend.games.cheats import HEADROOM, REFUND
from backend.games.standing import Standing
from backend.rooms.clock import DAY
from backend.wire.elo import DAILY_RISE, GUARDED_FROM, OPPONENTS_A_DAY, RECORD_DAYS, Rating
from backend.wire.notices import Notice, wording
from tests.backend.clients import PASSWORD, Site, ok
from tests.released.past import RELEASES, person, restored

# Each game differs from the one before, or it would not count.
_FIRST_POINTS = (f"{'bdfhjln'[n % 7]}{5 + n // 7 % 10}" for n in count())
_QUIET = ["a1", "c1", "e1", "g1", "i1", "k1", "m1", "o1"]


def beat(site, winner, loser, *, full=False):
    moves = [next(_FIRST_POINTS), *_QUIET[: 8 if full else 1]]
    ok(loser.act(site.game(winner, loser, moves, rated=True).room, "resign"))


def career(user):
    return user.profile()["careers"]["live"]


def points(user):
    return user.profile()["ratings"]["live"]


def rated(site, points=1500, games=30, established=True):
    user = site.account()
    add = (
        "INSERT INTO rating (person, pace, points, games, established) VALUES (?, 'live', ?, ?, ?)"
    )
    site.sql(add, user.id, points, games, established)
    return user


def age(site, user, days):
    """As if all their games had been that much earlier."""
    earlier = (
        "UPDATE opponent SET met_at = met_at - ?, counted_at = counted_at - ? WHERE person = ?"
    )
    site.sql(earlier, days * DAY, days * DAY, user.id)


def moderator_of(site):
    moderator = site.account()
    site.sql("UPDATE person SET moderator = TRUE WHERE id = ?", moderator.id)
    return moderator


def refunds(user):
    return [notice["refund"] for notice in ok(user.get("/me/notices")) if notice["refund"]]


@settings(max_examples=60, derandomize=True, deadline=None)
@given(
    st.lists(
        st.tuples(st.sampled_from([1, 1, 1, 0.5, 0]), st.integers(1000, 2600), st.integers(0, 1))
    )
)
def test_no_run_of_games_passes_the_limits(games):
    among_new = among_known = Standing(1650)
    now = 0
    for scored, against, days in games:
        now += days * DAY
        among_new = among_new.after_game(scored, Rating(against), now, has_record=False)
        among_known = among_known.after_game(scored, Rating(against), now, has_record=True)
        assert among_new.points <= GUARDED_FROM
        assert among_known.points <= GUARDED_FROM + DAILY_RISE * (1 + now // DAY)


def test_a_high_rating_rises_so_far_in_a_day_and_ignores_newcomers():
    top, seen = Standing(2000, 30), []
    assert top.after_game(0, Rating(), 0, has_record=False).points == 2000
    for now in [DAY] * 4 + [2 * DAY]:
        top = top.after_game(1, Rating(2600), now, has_record=True)
        seen.append(top.points)
    assert seen == [2019, 2038, 2050, 2050, 2069]


def test_throwaways_leave_a_farmer_provisional_and_below_the_established(site):
    farmer, honest = rated(site, 1695, 29, established=False), rated(site, 1400)
    for full in (True, False):
        beat(site, farmer, site.account(), full=full)
    assert (points(farmer), career(farmer)["games"]) == (GUARDED_FROM, 31)
    assert (career(farmer)["provisional"], career(farmer)["opponents"]) == (True, 0)
    leaders = [leader["user"]["id"] for leader in ok(site.stranger.get("/leaderboard"))]
    assert leaders.index(honest.id) < leaders.index(farmer.id)
    seats = site.game(farmer, honest, rated=True).state.seats
    assert [seat.provisional for seat in seats] == [True, False]


def test_a_record_takes_five_people_and_a_week_but_nobody_established(site):
    early, player = site.account(), site.account()
    for _ in range(4):
        beat(site, early, site.account(), full=True)
    beat(site, early, site.account())
    age(site, early, RECORD_DAYS)
    beat(site, early, player, full=True)
    assert career(player)["opponents"] == 0
    age(site, early, -1)
    beat(site, early, player, full=True)
    assert career(player)["opponents"] == 0
    age(site, early, 1)
    for _ in range(2):
        beat(site, early, player, full=True)
        assert career(player)["opponents"] == 1


def test_ten_opponents_with_records_establish_a_rating_on_the_fourth_day(site):
    player, others, seen = (
        rated(site, games=19, established=False),
        [rated(site) for _ in range(10)],
        [],
    )
    for other in others[: OPPONENTS_A_DAY + 1]:
        beat(site, other, player, full=True)
    for first in (3, 6, 9):
        seen.append((career(player)["opponents"], career(player)["provisional"]))
        age(site, player, 1)
        for other in others[first : first + OPPONENTS_A_DAY]:
            beat(site, other, player, full=True)
    assert seen == [(3, True), (6, True), (9, True)]
    assert (career(player)["games"], career(player)["provisional"]) == (30, False)
    ok(others[0].post("/me/deletion", password=PASSWORD))
    beat(site, player, site.account())
    assert not career(player)["provisional"]


def test_a_ban_for_cheating_refunds_each_victim_once(site):
    moderator, cheat = moderator_of(site), rated(site)
    victim, victor, risen, gone = (site.account() for _ in range(4))
    beat(site, cheat, victim, full=True)
    for loser in (victim, risen, gone):
        beat(site, cheat, loser)
    beat(site, victor, cheat)
    site.sql("UPDATE rating SET points = ? WHERE person = ?", 1500 + HEADROOM - 5, risen.id)
    ok(gone.post("/me/deletion", password=PASSWORD))
    lost, won = 1500 - points(victim), points(victor)
    ok(moderator.put(f"/bans/{cheat.id}", offence="abuse", seconds=3600))
    assert (points(victim), refunds(victim), career(victim)["opponents"]) == (1500 - lost, [], 1)
    for _ in range(2):
        ok(moderator.put(f"/bans/{cheat.id}", offence="cheating", seconds=3600))
        ok(moderator.delete(f"/bans/{cheat.id}"))
        assert (points(victim), refunds(victim), career(victim)["opponents"]) == (1500, [lost], 0)
    assert (points(victor), refunds(victor), refunds(risen)) == (won, [], [5])
    assert site.sql("SELECT 1 FROM notice WHERE person = ?", gone.id) == []
    assert career(cheat)["provisional"]
    told = ok(victim.get("/me/notices"), list[Notice])[0]
    assert wording(told, str)[1].endswith(f"back up by {lost}.")
    beat(site, cheat, victim)
    ok(moderator.put(f"/bans/{cheat.id}"))
    assert (points(victim), len(refunds(victim))) == (1500, 2)


def test_more_victims_than_fit_in_one_write_are_all_refunded(site):
    moderator, cheat = moderator_of(site), site.account()
    victims = [site.account() for _ in range(REFUND.at_once + 1)]
    for victim in victims:
        beat(site, cheat, victim)
    ok(moderator.put(f"/bans/{cheat.id}"))
    assert {points(victim) for victim in victims} == {1500}


def test_a_releases_ratings_keep_their_standing_and_their_opponents(tmp_path):
    release = RELEASES[0]
    server = restored(release, tmp_path / "data")
    with closing(sqlite3.connect(server.data / "caro.sqlite")) as database, database:
        rival = "(SELECT id FROM person WHERE name = 'Rival')"
        database.execute(f"UPDATE rating SET games = 30, points = 1400 WHERE person = {rival}")
    with server, Site(server) as site:
        me, rival = (person(site, release, role) for role in ("account", "rival"))
        leaders = ok(site.stranger.get("/leaderboard"))
        assert [(one["user"]["id"], one["provisional"]) for one in leaders] == [
            (rival.id, False),
            (me.id, True),
        ]
        assert (points(rival), career(me)["opponents"]) == (1400, 1)
