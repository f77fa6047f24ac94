import re
from types import SimpleNamespace

from backend.wire.history import HistoryPage
from engine.files import read_games
from engine.openings.rule import Opening
from engine.rules import Game, Outcome, Side
from tests.backend.clients import PASSWORD, X_WINS, ok
from tests.web.history.games import FIVE, WatchedStorage, games_in, won
from tests.web.quests.devices import Storage
from web.py.browser.interface import StorageChange
from web.py.history import sgf_files
from web.py.history.entries import Entry
from web.py.history.store import GameHistory
from web.py.play.characters import character_name
from web.py.play.local_game import LocalGame
from web.py.play.store import GameStore
from web.py.shell.events import GamePlayed


def listed(tab):
    return re.findall('data-game="(.*?)"', tab.markup("page"))


def lists(tab, count):
    tab.until(lambda: len(listed(tab)) == count)
    return tab


def holding(*games):
    games_in(storage := Storage()).add(games)
    return storage


def playing(current, previous=None):
    GameStore(storage := Storage()).save(current, previous)
    return storage


def finish_a_game(tab):
    return tab.do(lambda: tab.app.publish(GamePlayed(FIVE, Outcome.X, 3, Side.X, False)))


def on_server(user):
    return ok(user.get("/me/history"), HistoryPage)


def history_keys(tab):
    return [key for key in tab.browser.storage if re.match(r"caro\.history\.(?!last)", key)]


def test_it_starts_with_the_two_games_in_the_browser_and_only_once(open_tab):
    resigned = LocalGame(Game.new(10, ["e5"]), None, conceded=Outcome.X, counted=True)
    tab = open_tab("history", storage=playing(LocalGame(FIVE, 4, counted=True), resigned))
    latest = tab.app.shared(GameHistory).latest(5)
    assert [(past.game, past.side) for past in latest] == [(FIVE, Side.X), (resigned.game, None)]
    assert listed(open_tab("history", storage=tab.browser.storage)) == [past.id for past in latest]


def test_each_ending_of_a_game_is_kept_once_and_sharing_adds_none(open_tab):
    tab = open_tab("history", storage=playing(LocalGame(FIVE.until(8), None)))
    tab.sees("No games yet.").go("game/local").sees("There is no such game.")
    (first,) = listed(tab.go("").play("h12").go("history"))
    assert tab.go("game/local").address == f"game/{first}"
    second, earlier = listed(tab.go("").press("undo").play("h7").go("history"))
    assert earlier == first
    assert listed(tab.go("").press("undo").play("h7").go("history")) == [second, first]
    tab.go("game/local/share").sees("Link to this game", "dialog")
    assert tab.address == f"game/{second}"
    assert listed(tab.go("game/local").go("history")) == [second, first]


def test_coming_back_from_a_game_keeps_the_place_in_the_list(open_tab):
    tab = open_tab("history", storage=holding(won(0)))
    (game,), document = listed(tab), tab.browser.document
    document.scroll_to(300)
    tab.go(f"game/{game}")
    document.scroll_to(0)
    tab.go("history").until(lambda: document.scroll_position == 300)


def test_a_game_that_another_tab_writes_over_is_added_again(open_tab):
    tab, key = open_tab("history", storage=holding(won(0))), "caro.history.local.0"
    storage = finish_a_game(tab).go("history").browser.storage
    own, mine = listed(lists(tab, 2)), storage[key]
    storage.update(holding(won(0), won(1)))
    tab.do(lambda: tab.browser.fire("storage", StorageChange(key, mine, storage[key])))
    assert {*listed(lists(tab, 3))} == {*own, won(1).id}


def test_filters_the_score_more_games_and_the_download(open_tab, monkeypatch):
    lost = [won(n, 5, Game.new(10, ["e5"]), Outcome.O) for n in (30, 31)]
    tab = open_tab(
        "history", storage=holding(*map(won, range(25)), *lost, won(40, 5), won(41, None))
    )
    lists(tab, 20).sees("29 games").sees("Won26Draw0Lost2").press("history-more")
    lists(tab, 29).press("history-filter", "opponent").press("history-opponent", "level-5")
    lists(tab, 3).sees(f"Your score against {character_name(5)}Won1Draw0Lost2")
    assert tab.address == "history/level-5"
    tab.press("history-filter", "result").press("history-result", "lost").sees("Won1Draw0Lost2")
    assert listed(tab) == [lost[1].id, lost[0].id]
    saved = tab.press("history-download").browser.device.saved
    assert [record.game.size for record in read_games(saved["caro-games.sgf"])] == [10, 10]
    tab.press("history-filter", "size").press("history-size", 20).sees("No games match")
    tab.press("history-all").press("history-filter", "kind").press("history-kind", "two")
    lists(tab, 1).sees("X wins").press("history-filter", "kind").press("history-kind")

    monkeypatch.setattr(sgf_files, "MOST_GAMES", 20)
    tab.press("history-download").sees("Games 21 to 29").press("history-download-part", 1)
    assert len(read_games(saved["caro-games-2.sgf"])) == 9


def test_a_private_game_is_replayed_reviewed_and_shared_by_its_moves(open_tab):
    tab, drawn = open_tab(f"game/{won().id}", storage=holding(won())), []

    async def draw_picture(name, svg, captions):
        assert ">9</text>" in svg
        drawn.extend(caption.text for caption in captions)
        return SimpleNamespace(url="blob:1", can_share=True, share=drawn.append)

    tab.browser.draw_picture, tab.browser.device.can_share = draw_picture, True
    tab.sees("You win!Your open three was not stopped").sees_stones(9).press(
        "step", -1
    ).sees_stones(8)
    tab.press("game-share").press("game-send-link").press("game-sgf")
    ((_text, link),) = tab.browser.device.shared
    assert link == f"https://caro.example/#/analysis/v=1&size=15&moves={won().moves}"
    assert read_games(tab.browser.device.saved["caro.sgf"])[0].game == FIVE
    tab.press("game-picture").press("game-send-picture").press("close")
    assert (drawn[:2], drawn[-2:]) == (["Me", character_name(2)], ["caro.example", link])
    assert "side=x" in tab.press("review").address


def test_a_full_storage_is_told_and_the_game_still_reaches_the_account(site, open_tab):
    me = site.account()
    tab = open_tab("history", user=me)
    storage = tab.browser.storage
    storage.has_room = WatchedStorage(quota=0).has_room
    finish_a_game(tab).sees("storage is full", "notice")
    lists(tab, 1).sees("storage is full", "page").until(lambda: on_server(me).local)
    assert not [key for key in history_keys(tab) if key.endswith(".0")]


def test_games_join_an_account_follow_it_and_leave_with_it(site, open_tab):
    me, rival = site.account(), site.guest()
    site.game(me, rival, X_WINS)
    phone = open_tab("account", storage=holding(*map(won, range(130))))
    phone.press("sign-in").submit("sign-in", name=me.name, password=PASSWORD)
    phone.press("export").go("history").sees("131 games")
    assert phone.browser.device.saved["caro-data.json"].count('"level":2') == 130

    laptop = open_tab("history", user=me).sees("131 games")
    finish_a_game(laptop).sees("132 games")
    phone.until(lambda: "132 games" in phone.go("history").text())
    assert listed(phone) == listed(laptop)

    phone.go("account").press("sign-out").go("history").sees("No games yet.")
    assert history_keys(phone) == []
    ok(rival.post("/me/deletion"))
    laptop.go("history").sees("Anonymous")
    assert rival.name not in str(laptop.browser.storage)
    laptop.go("account").press("delete").submit("delete", password=PASSWORD).sees("is deleted")
    assert history_keys(laptop) == []


def test_a_guests_games_follow_the_account_that_they_sign_in_to(site, open_tab):
    me, guest = site.account(), site.guest()
    site.game(guest, moves=X_WINS)
    tab = lists(open_tab("history", user=guest, storage=holding(won())), 2)
    tab.go("account").press("sign-in").submit("sign-in", name=me.name, password=PASSWORD)
    tab.until(lambda: on_server(me).online)
    assert listed(lists(open_tab("history", user=me), 2)) == listed(tab.go("history"))


def test_a_game_that_the_server_refuses_holds_up_no_other(site, open_tab):
    me, illegal = site.account(), won(3, result=Outcome.O)
    tab = open_tab("history", user=me, storage=holding(illegal, *map(won, (1, 2, 4, 5))))
    tab.until(lambda: len(on_server(me).local) == 4)
    assert illegal.id in listed(tab)


def test_a_game_of_another_device_opens_for_its_player_alone(site, open_tab):
    me, address = site.account(), f"game/{won().id}"
    open_tab(user=me, storage=holding(won())).until(lambda: on_server(me).local)
    open_tab(address, user=site.guest()).sees("This game is private.")
    tab = open_tab(address, user=me).sees_stones(9).sees("You win!")
    del tab.browser.storage["caro.token"]
    tab.do(lambda: tab.browser.fire("pageshow")).sees("This game is private.")


def test_an_online_game_has_a_page_for_anyone_and_is_in_my_games_and_on_profiles(site, open_tab):
    game = site.game(moves=X_WINS, rated=True, clock={"seconds": 300, "increment": 3})
    (winner, loser), id = game.players, game.state.game
    tab = open_tab(f"game/{id}/share").sees(f"{winner.name} wins").sees("5 min + 3 s · Rated")
    tab.sees(f"{loser.name}1500 -", "seats").sees_stones(9)
    assert f"game/{id}" in tab.markup("dialog")
    tab.go("game/nothing").sees("There is no such game.").go("game/../me").sees("no such game")

    own = open_tab("games", user=loser).sees("Finished games")
    assert (listed(own), "#/history" in own.links("page")) == ([id], True)
    own.go(f"user/{winner.name}").sees(f"Your score against {winner.name}Won0Draw0Lost1")
    assert {f"#/game/{id}", f"#/history/{winner.id}"} <= {*own.links("page")}


def test_the_address_keeps_every_filter(open_tab):
    tab = open_tab("history", storage=holding(won(0)))
    tab.press("history-filter", "result").press("history-result", "lost")
    tab.press("history-filter", "size").press("history-size", 15)
    assert tab.address == "history/&result=lost&size=15"
    assert listed(open_tab(tab.address, storage=tab.browser.storage)) == []
    assert len(listed(tab.go("history/&result=%00&size=16&kind"))) == 1


def test_a_game_keeps_its_opening(open_tab):
    game = LocalGame(FIVE, 4, counted=True, opening=Opening.BALANCED, opening_stones=3)
    tab = open_tab("game/local", storage=playing(game)).sees("Balanced", "status")
    (entry,) = tab.app.shared(GameHistory).games.newest_first()
    assert Entry.of_local(entry.as_local()).opening_stones == 3
    assert "ON[Balanced]" in sgf_files.sgf_of(entry, "Me")
    assert read_games(sgf_files.sgf_of(entry, "Me"))[0].game == FIVE
