from time import monotonic

from puzzles.lessons.library import LESSONS
from tests.backend.clients import X_WINS, Game, ok
from tests.backend.tournaments.events import SWISS, Event
from tests.names import unique
from web.py.online.home_feed import HomeFeed


def test_a_guest_joins_plays_chats_and_agrees_a_draw(site, open_tab):
    host = site.guest()
    room = host.open_room(side="x")
    x, o = open_tab(f"room/{room}", user=host), open_tab(f"room/{room}")
    o.submit("join", name=unique())
    for mine, theirs in (("h8", "a1"), ("h9", "a2")):
        x.play(mine)
        o.play(theirs)
    o.submit("chat", text="<b>hi</b>").press("phrases").press("phrase", "thanks")
    x.sees("<b>hi</b>", "chat").sees("Thank you!", "chat").sees_stones(4)
    x.press("view", 0).sees_stones(0).press("voice").sees("The microphone is not allowed")
    o.press("act", "draw")
    x.sees("offers a draw").sees_stones(4).press("act", "draw")
    o.sees("Both players agreed.")


def test_a_move_made_with_no_network_is_sent_when_it_is_back(site, open_tab):
    game = site.game()
    tab = open_tab(f"room/{game.room}", user=game.host).sees("Your move")
    tab.do(tab.browser.network.cut).play("h8").sees("will be sent when the connection is back")
    assert game.state.moves == ()
    tab.browser.network.is_cut = False
    tab.do(lambda: tab.browser.fire("online")).sees("Your opponent's move")
    assert game.state.moves == ("h8",)


def test_a_handover_link_signs_in_only_at_a_press(site, open_tab):
    game = site.game()
    tab = open_tab(f"handover/{ok(game.host.post('/me/handovers'))['code']}/{game.room}")
    assert (tab.address, tab.browser.storage.get("caro.token")) == ("handover", None)
    tab.press("take-over").sees("Your move")


def test_only_its_own_row_accepts_an_offer_and_a_refusal_is_told(site, open_tab):
    game = site.game(moves=["h8", "h9"])
    x, o = (open_tab(f"room/{game.room}", user=user) for user in game.players)
    x.press("act", "draw").sees("You have offered").press("act", "decline").sees("again in 6 moves")
    assert "declined" not in x.text()
    x.press("act", "takeback")
    o.sees("asks to take a move back")
    assert [c["offer"] for c in o.controls() if c.get("value") == "takeback"] == ["takeback-x"]
    o.press("act", "decline")
    x.sees(f"{game.opponent.name} declined your offer.", "notice")
    assert x.text("status").count("again in") == 1
    assert "declined" not in o.text()


def test_an_old_challenge_is_not_announced_and_a_link_goes_on_arrival(site, open_tab):
    game, challenger = site.game(), site.guest()
    challenger.open_room(opponent=game.host.name)
    tab = open_tab(f"room/{game.room}", user=game.host)
    tab.until(lambda: tab.app.shared(HomeFeed).home.challenges)
    assert tab.text("notice") == ""
    room = challenger.open_room(opponent=game.host.name)
    tab.sees("challenges you", "notice").go(f"room/{room}")
    assert tab.text("notice") == ""


def test_a_stored_live_game_keeps_the_time_at_which_its_clocks_were_last_read(site, open_tab):
    game = site.game(moves=["h8", "h9"], clock={"seconds": 600})
    tab = open_tab(f"room/{game.room}", user=game.host).sees("Your move")
    session = tab.app.router.screen.room_session
    heard_at = session.state.at + 30
    session.set_time(heard_at, monotonic())
    tab.do(tab.browser.network.cut).play("a1").sees("will be sent")
    assert tab.app.shared(HomeFeed).offline_games.find(game.room).at == heard_at


def test_a_finished_game_says_why_and_leads_to_its_lesson_page_and_review(site, open_tab):
    game = site.game(moves=X_WINS)
    tab = open_tab(f"room/{game.room}", user=game.opponent).sees("You did not")
    (lesson,) = tab.links("status")
    assert lesson.removeprefix("#/learn/") in LESSONS
    page = f"game/{game.state.game}"
    assert tab.links("tools") == [f"#/{page}/share", f"#/{page}"]
    assert tab.press("review").address.endswith("&side=o")
    tab.go(page).sees_stones(len(X_WINS))


def test_the_one_who_gave_up_is_named(site, open_tab):
    game = site.game(moves=["h8", "h9", "a1", "a9"])
    ok(game.opponent.act(game.room, "resign"))
    open_tab(f"room/{game.room}", user=game.host).sees(f"{game.opponent.name} resigned.")


def test_a_dead_five_is_explained_for_two_moves(site, open_tab):
    moves = ["d8", "c8", "e8", "i8", "f8", "a1", "g8", "a3", "h8"]
    game = site.game(moves=moves)
    tab = open_tab(f"room/{game.room}", user=game.host).sees("Dead five")
    game.play("a5")
    tab.sees_stones(10).sees("Your move").sees("Dead five").play("o15").sees("opponent's move")
    assert "Dead five" not in tab.text("status")


def test_swap2_is_played_through_with_the_right_stone_under_the_finger(site, open_tab):
    host = site.guest()
    room = host.open_room(side="x", opening="swap2", clock={"seconds": 600})
    first, second = open_tab(f"room/{room}", user=host), open_tab(f"room/{room}")
    second.sees("Swap2").sees("places three stones").submit("join", name=unique())

    def place(tab, **stones):
        for point, side in stones.items():
            tab.until(lambda: tab.browser.board.placing)
            assert tab.app.router.screen.picture().placing.value == side
            tab.tap(point).until(lambda: not tab.app.router.screen.room_session.move)

    place(first, h8="x", h9="o", a1="x")
    second.sees("Take a side, or add")
    assert not any(tab.browser.board.placing for tab in (first, second))
    place(second.press("act", "place_two"), a2="o", o1="x")
    first.press("act", "take_o").sees("You play O.")
    second.sees("You play X.").sees("Your opponent's move")
    place(first, b5="o")
    second.sees_stones(6).sees("Your move")


def test_a_balanced_game_appears_with_its_stones_and_says_why(site, open_tab):
    host = site.guest()
    room = host.open_room(opening="balanced")
    tab = open_tab(f"room/{room}", user=host).sees("Balanced")
    dealt = ok(site.guest().join(room))["moves"]
    tab.sees_stones(len(dealt)).sees("already placed", "status").press("room")
    assert f"#/projector/room/{room}" in tab.links("dialog")
    tab.press("close").press("act", "abort").sees("No result")


def tournament_game(site):
    event = Event(site, SWISS, 2, rounds=1, chat_open=False)
    (pairing,) = event.start().games
    game = Game(pairing.room, event.user(pairing.x), event.user(pairing.o))
    return game.play("h8", "h9"), f"tournament/{event.id}"


def test_a_tournament_game_offers_only_what_is_allowed_and_leads_back(site, open_tab, monkeypatch):
    monkeypatch.setattr("web.py.room.screen._SECONDS_TO_LEAVE", 0.1)
    game, standings = tournament_game(site)
    tab, watcher = (open_tab(f"room/{game.room}", user=user) for user in (game.host, None))
    watcher.sees("X to move")
    tab.sees("Room1").sees("Chat is off", "say")
    assert tab.text("tools") == "TournamentOffer drawResignRoom1"
    assert tab.links("tools") == watcher.links("tools") == [f"#/{standings}"]
    assert "allow-spectators" not in tab.press("room").markup("dialog")
    tab.press("close")
    ok(game.opponent.act(game.room, "resign"))
    tab.until(lambda: tab.address == standings)
    tab.go(f"room/{game.room}").sees("You win!")
    assert tab.links("status") == watcher.sees("wins").links("status") == [f"#/{standings}"]


def test_a_player_can_stay_at_a_finished_tournament_game(site, open_tab, monkeypatch):
    monkeypatch.setattr("web.py.room.screen._SECONDS_TO_LEAVE", 600)
    game, _standings = tournament_game(site)
    x, o = (open_tab(f"room/{game.room}", user=user).sees("move") for user in game.players)
    o.press("resign").press("give-up").sees("Back to the tournament in").press("step", -1)
    x.sees("Back to the tournament in").press("stay")
    for tab in (x, o):
        tab.until(lambda tab=tab: tab.app.router.screen.room_session.leaves_at is None)
    assert "Rematch" not in x.text()
