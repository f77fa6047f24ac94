from tests.backend.clients import X_WINS, ok
from tests.backend.tournaments.events import SWISS, Event
from web.py.projector import screen


def stones(tab):
    return tab.markup("stage").count('class="x" d=') + tab.markup("stage").count('class="o" cx=')


def test_a_tournament_goes_from_the_code_to_the_wall_to_the_podium(site, open_tab):
    event = Event(site, SWISS, 3, rounds=1)
    tab = open_tab(f"projector/{event.id}", user=event.organiser).sees("Scan to join", "stage")
    stranger = open_tab(f"projector/{event.id}").sees("3 players")
    assert "start-round" not in stranger.markup()
    tab.sees(f"/tournament/{event.id}", "stage").sees(event.join(site.guest()).name, "beside")
    tab.press("full-screen").press("start-round").sees("Round 1 of 1")
    assert tab.browser.device.is_full_screen
    assert tab.browser.room.wake_lock.is_held
    first, second = event.in_play()
    ok(event.user(first.x).move(first.room, 0, "h8"))
    tab.sees(second.o.name, "stage").until(lambda: stones(tab) == 1)
    ok(event.user(first.o).move(first.room, 1, "h9"))
    ok(event.user(first.o).act(first.room, "resign"))
    tab.sees("Waiting for 1 game to end")
    event.decide(second)
    tab.sees("This tournament is over.").sees(first.x.name, "stage")
    assert 'class="podium"' in tab.markup("stage")
    tab.go(f"tournament/{event.id}")
    assert not tab.browser.device.is_full_screen
    assert not tab.browser.room.wake_lock.is_held


def test_every_name_of_a_crowd_has_its_turn(site, open_tab, monkeypatch):
    monkeypatch.setattr(screen, "_TURN_SECONDS", 1)
    event = Event(site, SWISS, 51)
    tab, unseen = open_tab(f"projector/{event.id}"), {each.name for each in event.players}

    def all_were_shown():
        shown = tab.text("beside")
        unseen.difference_update([name for name in unseen if name in shown])
        return not unseen

    tab.until(all_were_shown)


def test_a_game_is_followed_through_its_result_into_the_rematch(site, open_tab):
    game = site.game(moves=X_WINS[:4], clock={"seconds": 600})
    tab = open_tab(f"projector/room/{game.room}", user=game.host).sees("X to move")
    tab.sees(game.opponent.name, "beside").sees("9:5")
    assert (stones(tab), game.state.watching) == (4, 1)
    tab.do(tab.browser.network.cut).sees("Reconnecting…")
    game.play(*X_WINS[4:])
    tab.browser.network.is_cut = False
    tab.do(lambda: tab.browser.fire("online")).sees(f"{game.host.name} wins")
    game.agree("rematch")
    tab.sees("X to move")
    assert stones(tab) == 0
    assert tab.text("beside").startswith(game.opponent.name)


def test_the_steps_of_swap2_are_told_and_the_names_follow_their_sides(site, open_tab):
    game = site.game(opening="swap2")
    tab = open_tab(f"projector/room/{game.room}").sees(f"{game.host.name} is placing three")
    for ply, point in enumerate(X_WINS[:3]):
        ok(game.host.move(game.room, ply, point))
    ok(game.opponent.act(game.room, "take_x"))
    assert tab.sees("O to move").text("beside").startswith(game.opponent.name)


def test_a_room_with_no_spectators_is_shown_only_to_its_players(site, open_tab):
    game = site.game(spectators=False)
    open_tab(f"projector/room/{game.room}").sees("does not allow spectators")
    open_tab(f"projector/room/{game.room}", user=site.guest()).sees("does not allow spectators")
    tab = open_tab(f"projector/room/{game.room}", user=game.host).sees("X to move")
    game.play("h8")
    tab.sees("O to move")


def test_the_host_keeps_the_view_after_closing_the_room_to_spectators(site, open_tab):
    game = site.game()
    tab = open_tab(f"projector/room/{game.room}", user=game.host).sees("X to move")
    socket = game.host.enter(game.room)
    socket.send("configure", spectators=False)
    socket.until(lambda state: not state.settings.spectators)
    game.play("h8")
    tab.sees("O to move")
