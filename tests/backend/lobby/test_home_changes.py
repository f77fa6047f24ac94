"""A client that asks for changes ends up with the home that any other is sent whole."""

import random

import msgspec

from backend.lobby import lists
from backend.lobby.home_view import HomeView
from backend.rooms import play, seating
from backend.rooms.record import Source
from backend.wire.accounts import Me
from backend.wire.clocks import TimeControl
from backend.wire.lobby import CardMoved, Home, HomeChanges
from backend.wire.rooms import Move, Settings
from engine.rules import Side
from tests.backend.clients import X_WINS


def agree(changes, whole):
    assert changes.settled() == whole.settled()
    return changes.state


def test_it_follows_moves_notices_seeks_challenges_and_endings(site):
    live = site.game(clock={"seconds": 3600})
    slow, me = site.game(live.host, clock={"days": 1}), live.host
    homes = me.home(changes=True), me.home()
    agree(*homes)
    for step in (
        lambda: live.play(*X_WINS[:3]),
        lambda: slow.play("h8", "h9"),
        lambda: slow.opponent.act(slow.room, "draw"),
        lambda: me.enter(slow.room),
        lambda: (homes[0].send("seek", size=20, clock={"seconds": 77}), homes[0].settled()),
        lambda: site.guest().open_room(opponent=me.name),
        lambda: live.agree("takeback"),
        lambda: live.opponent.act(live.room, "resign"),
        lambda: (homes[0].send("unseek"), homes[0].settled()),
    ):
        before = homes[0].state
        step()
        assert agree(*homes) == me.home().settled() != before
    assert sum(isinstance(one, Home) for one in homes[0].heard) == 1
    assert not any(isinstance(one, HomeChanges | CardMoved) for one in homes[1].heard)


def test_a_move_sends_nothing_of_the_other_games(site):
    game = site.game(moves=X_WINS[:2], clock={"seconds": 3600})
    slow = [site.game(game.host, moves=["h8"], clock={"days": 1}) for _ in range(3)]
    mover, _ = (player.enter(game.room) for player in game.players)
    home = game.host.home(changes=True)
    home.settled()
    home.heard.clear()
    mover.send("move", ply=2, point="a15")
    assert home.next(CardMoved).point == "a15"
    slow[0].play("h9")
    changes = home.next(HomeChanges)
    assert ([card.id for card in changes.rooms], changes.gone) == ([slow[0].room], ())
    assert changes.unread == home.state.unread == 1
    assert len(home.heard) == 2
    assert len(msgspec.json.encode(home.heard[0])) < 120


def begun(room, clock):
    players = tuple(Me(name, name, guest=True, moderator=False) for name in ("me", "other"))
    record = seating.paired(room, room, Settings(clock=clock), players, 1.0)
    return play.begin(record, room, Side.X, Source.PAIRING, 1.0)


def view_of(records):
    cards = Home.by_urgency(lists.card_of(record, "me", ()) for record in records)
    seqs = {record.room.id: record.room.seq for record in records}
    return HomeView(lists.HomeState("me", Home((), cards, None), seqs, {}))


def moved(record, now):
    ply = len(record.room.moves)
    new = play.move(record, record.to_move, Move(ply, f"{'aceg'[ply % 4]}{1 + ply // 4 * 2}"), now)
    return new.changed(seq=record.room.seq + 1)


def test_news_that_is_lost_or_comes_late_leaves_the_latest_on_show():
    draw = random.Random(0)
    records = [begun(str(number), TimeControl(days=1)) for number in range(8)]
    view = view_of(records)
    shown, news = view.home, []
    for now in range(2, 80):
        number = draw.randrange(len(records))
        records[number] = moved(records[number], now)
        news.append(records[number])
    for record in [*draw.sample(news, 50), *records]:
        if change := view.follow(record):
            shown = shown.after(change)
    assert shown == view.home == view_of(records).home


def test_a_full_list_takes_in_a_live_game_and_is_read_again_only_for_many_slow_moves():
    records = [begun(str(number), TimeControl(days=1)) for number in range(lists.OWN_LISTED)]
    view, live = view_of(records), begun("live", TimeControl(seconds=60))
    assert view.can_follow(live)
    assert not view_of(records[1:]).can_follow(live)
    assert view.follow(live) == HomeChanges((lists.card_of(live, "me", ()),))
    for record in records[: lists.OWN_LISTED // 2]:
        assert view.can_follow(record)
        view.follow(moved(record, 2.0))
    assert not view.can_follow(records[-1])
