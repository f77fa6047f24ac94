"""Seeks and listed rooms find each other. Each test has a clock of its own, to keep them apart."""

from itertools import count

import pytest

from backend.lobby.pairing import JUST_BEGUN
from backend.lobby.seeks import KEPT_WHILE_AWAY
from backend.wire.lobby import Lobby, Paired
from backend.wire.rooms import Status
from engine.openings.rule import Opening
from engine.rules import Side
from tests.backend.clients import eventually, ok, refusal, together

_seconds = count(2000)


@pytest.fixture
def clock():
    return {"per_move": next(_seconds)}


def seeking(user, **terms):
    home = user.home()
    home.send("seek", **terms)
    home.settled()
    return home


def offered(viewer, seeker):
    seeks = ok(viewer.get("/lobby"), Lobby).seeks
    return next((one.id for one in seeks if one.host.user.id == seeker.id), None)


def accept(user, game):
    return user.post(f"/lobby/{game}/accept")


def let_a_pass_go_by(site):
    clock = {"per_move": next(_seconds)}
    homes = [site.guest().home() for _ in range(2)]
    for home in homes:
        home.send("seek", clock=clock)
    homes[0].next(Paired)


def test_a_seek_takes_a_listed_room_whichever_came_first_and_its_host_keeps_their_side(site, clock):
    host, seeker = site.guest(), site.guest()
    room = host.open_room(listed=True, clock=clock, side="o", spectators=False)
    assert seeking(seeker, clock=clock).until(lambda home: home.rooms).rooms[0].id == room
    assert seeker.look(room).may.side is Side.X

    home = seeking(site.guest(), clock=clock)
    later = site.guest().open_room(listed=True, clock=clock)
    assert home.next(Paired).room == later
    assert home.settled().seek is None


def test_a_seek_passes_over_rooms_that_are_not_for_it(site, clock):
    seeker, blocker, remover, busy = (site.guest() for _ in range(4))
    rooms = [site.guest().open_room(listed=True, clock=clock)]
    site.server.skip(61)
    ok(blocker.ignore(seeker, "block"))
    rooms += [
        site.guest().open_room(clock=clock),
        site.guest().open_room(listed=True, clock=clock, size=10),
        site.guest().open_room(listed=True, clock=clock, opening="swap2"),
        site.account().open_room(listed=True, clock=clock, rated=True),
        *(host.open_room(listed=True, clock=clock) for host in (seeker, blocker, busy, remover)),
    ]
    site.game(busy)
    hosting = remover.enter(rooms[-1])
    hosting.send("remove", user=seeker.id)
    hosting.settled()
    home = seeking(seeker, clock=clock)
    let_a_pass_go_by(site)
    assert {site.stranger.look(room).status for room in rooms} == {Status.WAITING}
    assert home.settled().seek


def test_a_seek_meets_only_its_own_opening_and_the_old_list_has_only_free_rooms(site, clock):
    old, swapper = seeking(site.guest(), clock=clock), site.guest()
    seeking(swapper, clock=clock, opening="swap2")
    room = site.guest().open_room(listed=True, clock=clock, opening="balanced")
    lobby = ok(swapper.get("/lobby"), Lobby)
    assert {card.settings.opening for card in lobby.open} <= {Opening.FREE}
    assert room in [card.id for card in lobby.with_openings]
    home = seeking(site.guest(), clock=clock, opening="swap2")
    assert home.until(lambda home: home.rooms).rooms[0].settings.opening is Opening.SWAP2
    assert not old.settled().rooms


def test_anyone_may_accept_a_seek_but_its_owner_and_those_kept_apart(site, clock):
    seeker, taker, blocked = site.account(), site.account(), site.account()
    ok(seeker.ignore(blocked, "block"))
    home = seeking(seeker, clock=clock, rated=True)
    game = offered(site.stranger, seeker)
    assert offered(blocked, seeker) is None
    assert refusal(accept(seeker, game)) == "not_yourself"
    assert refusal(accept(blocked, game)) == "blocked"
    assert refusal(accept(site.guest(), game)) == "account_needed"
    own = taker.open_room(listed=True)
    room = ok(accept(taker, game))["id"]
    assert home.next(Paired).room == room == ok(accept(taker, game))["id"]
    assert taker.look(own).status is Status.CLOSED
    site.server.skip(JUST_BEGUN + 1)
    assert refusal(accept(taker, game)) == "no_such_seek"


def test_a_changed_seek_and_an_unlisted_room_cannot_be_accepted(site, clock):
    seeker = site.guest()
    home = seeking(seeker, clock=clock)
    game = offered(site.stranger, seeker)
    home.send("seek", clock=clock)
    home.settled()
    assert offered(site.stranger, seeker) == game
    home.send("seek", clock=clock, opening="swap2")
    home.settled()
    for gone in (game, seeker.open_room()):
        assert refusal(accept(site.guest(), gone)) == "no_such_seek"


def test_a_ring_of_people_who_accept_each_other_get_one_game_at_most(site):
    people = [site.guest() for _ in range(6)]
    for person in people[:3]:
        seeking(person, clock={"per_move": next(_seconds)})
    games = [offered(site.stranger, person) for person in people[:3]]
    games += [one.open_room(listed=True, clock={"per_move": next(_seconds)}) for one in people[3:]]
    taps = zip(people, [*games[1:], games[0]], strict=True)
    together(*(lambda tap=tap: accept(*tap) for tap in taps))
    homes = [person.home().settled() for person in people]
    begun = [sum(card.status is Status.PLAYING for card in home.rooms) for home in homes]
    assert max(begun) == 1
    assert sum(begun) >= 4


def test_a_lasting_seek_sleeps_while_its_owner_is_away_and_ends_if_they_stay_away(site, clock):
    seeker = site.guest()
    first, second = seeking(seeker, clock=clock, lasting=True), seeker.home()
    game = offered(site.stranger, seeker)
    assert second.settled().seek.lasting
    first.close()
    eventually(lambda: len(site.sql("SELECT 1 FROM presence WHERE person = ?", seeker.id)) == 1)
    assert offered(site.stranger, seeker) == game
    second.close()
    eventually(lambda: not offered(site.stranger, seeker))
    room = site.guest().open_room(listed=True, clock=clock)
    let_a_pass_go_by(site)
    assert refusal(accept(site.guest(), game)) == "no_such_seek"
    assert site.stranger.look(room).status is Status.WAITING
    back = seeker.home()
    assert back.next(Paired).room == room

    back.send("seek", clock=clock, lasting=True)
    back.settled()
    back.close()
    eventually(lambda: not offered(site.stranger, seeker))
    site.server.skip(KEPT_WHILE_AWAY + 1)
    eventually(lambda: not site.sql("SELECT 1 FROM seek WHERE person = ?", seeker.id))


def test_any_live_game_ends_a_live_seek(site, clock):
    seeker = site.guest()
    home = seeking(seeker, clock=clock, lasting=True)
    site.game(seeker, clock={"days": 1})
    assert home.settled().seek
    site.game(seeker)
    assert home.settled().seek is None
