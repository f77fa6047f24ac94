from tests.backend.clients import ok, unique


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
