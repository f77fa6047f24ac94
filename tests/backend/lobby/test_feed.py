from random import Random

from backend.lobby.feed import LOOK_EVERY, SENDS_A_SECOND, Allowance
from backend.lobby.lists import LISTED
from backend.wire.lobby import Counts, Lobby, LobbyNews
from tests.backend.clients import ok
from tests.backend.lobby.watching import LobbySocket


def test_a_visitor_is_sent_only_the_parts_that_change(own_site):
    site = own_site
    visitor, waiter = LobbySocket(site.stranger), LobbySocket(site.stranger, "/ws/lobby/open")
    assert visitor.until(lambda lobby: lobby.counts.online == 2) == LobbyNews(Counts(2), (), ())
    waiter.close()

    strong, weak = site.game(listed=True, rated=True), site.game(listed=True)
    site.game(listed=True, spectators=False, moves=["h8"])
    site.game(clock={"days": 3})
    visitor.until(lambda lobby: lobby.counts == Counts(online=7, playing=6))
    assert [card.id for card in visitor.settled().best] == [strong.room, weak.room]

    waiter = LobbySocket(weak.host, "/ws/lobby/open")
    assert waiter.settled() == LobbyNews(open=())
    weak.play("h8")
    assert visitor.next(LobbyNews).open is None
    assert visitor.until(lambda lobby: lobby.best[1].moves == ("h8",))
    weak.host.enter(weak.room)
    weak.opponent.enter(weak.room)
    visitor.until(lambda lobby: lobby.best[0].id == weak.room)

    room = strong.host.open_room(listed=True)
    assert [game.id for game in waiter.next(LobbyNews).open] == [room]
    site.server.skip(61)
    assert waiter.next(LobbyNews) == LobbyNews(open=())
    visitor.until(lambda lobby: lobby.counts == Counts(online=3, playing=2))


def test_a_block_hides_each_from_the_other_at_once_and_from_nobody_else(site):
    one, other = site.guest(), site.guest()
    for number, user in enumerate((one, other)):
        user.home().send("seek", clock={"per_move": 1900 + number})
    mine, theirs, stranger = map(LobbySocket, (one, other, site.stranger))
    assert mine.game_of(other).is_seek
    theirs.game_of(one)
    ok(one.ignore(other, "block"))
    mine.until_without(other)
    theirs.until_without(one)
    assert stranger.game_of(one) != stranger.game_of(other)
    ok(one.delete(f"/me/ignored/{other.id}"))
    theirs.game_of(one)


def test_abandoned_rooms_hide_no_good_one_also_after_an_upgrade(own_site):
    site, host, leaver = own_site, own_site.guest(), own_site.guest()
    good = [host.open_room(listed=True), site.guest().open_room(listed=True, clock={"days": 3})]
    host.enter(good[0])

    def shown():
        return {card.id for card in ok(site.stranger.get("/lobby"), Lobby).open}

    for _ in range(4 * LISTED + 1):
        leaver.open_room(listed=True)
    assert shown() > set(good)
    site.server.skip(61)
    assert shown() == set(good)

    site.server.stop()
    site.sql("DELETE FROM listing")
    site.server.start()
    host.enter(good[0])
    assert shown() == set(good)


def test_news_keeps_to_its_allowance_and_an_open_game_seldom_waits():
    random, allowance, viewers, seconds = Random(0), Allowance(), 5000, 3600
    sent, at_once = 0, []
    for step in range(int(seconds / LOOK_EVERY)):
        urgent = random.random() < LOOK_EVERY / 120
        if allowed := allowance.allows(viewers, step * LOOK_EVERY, urgent=urgent):
            allowance.spend(viewers)
            sent += viewers
        if urgent:
            at_once.append(allowed)
    assert 0.9 < sent / (SENDS_A_SECOND * seconds) < 1.01
    assert sum(at_once) > 0.8 * len(at_once)
