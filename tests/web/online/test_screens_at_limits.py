from functools import partial
from time import monotonic

import pytest

from backend.wire.chat import Say
from tests.backend.clients import PASSWORD, Site
from tests.backend.limited import allowed
from tests.server import Server
from web.py.online.session import Session
from web.py.online.socket import ReconnectingSocket


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    data = tmp_path_factory.mktemp("limited") / "data"
    with (
        Server(data, CARO_LIMITS="person_sockets=2, guesses=2/hour, chat=1/hour") as server,
        Site(server) as site,
    ):
        yield site


def test_a_hidden_tab_makes_way_and_catches_up_when_it_is_shown(site, open_tab):
    me, game = site.guest(), site.game(moves=["h8"])
    hidden = open_tab(f"room/{game.room}", user=me).sees_stones(1)
    hidden.document.is_hidden = True
    hidden.do(lambda: hidden.browser.fire("visibilitychange"))
    newer = [me.enter(game.room) for _ in range(2)]
    hidden.sees("Reconnecting…")
    game.play("h9")

    hidden.do(lambda: hidden.browser.fire("online"))
    # Longer than the first wait of a tab that is in sight.
    later = monotonic() + 1
    hidden.until(lambda: monotonic() > later)
    assert len(hidden.stones) == 1
    for socket in newer:
        socket.settled()

    hidden.document.is_hidden = False
    hidden.do(lambda: hidden.browser.fire("visibilitychange")).sees_stones(2)


def test_a_tab_in_sight_comes_back_by_itself(site, open_tab):
    me, game = site.guest(), site.game(moves=["h8"])
    tab = open_tab(f"room/{game.room}", user=me).sees_stones(1)
    for _ in range(2):
        me.enter(game.room)
    game.play("h9")
    tab.sees_stones(2).until(lambda: "Reconnecting…" not in tab.text())
    assert "too many tabs" not in tab.text()
    for _ in range(2):
        me.enter(game.room)
    tab.sees("You have too many tabs open.")


def test_a_device_that_has_had_the_password_gets_past_a_guesser(site, open_tab):
    owner = site.account()
    own = open_tab("account").press("sign-in").submit("sign-in", name=owner.name, password=PASSWORD)
    own.press("sign-out")
    assert allowed(partial(site.sign_in, owner.name, "a guess")) == 2

    other = open_tab("account").press("sign-in")
    other.submit("sign-in", name=owner.name, password=PASSWORD)
    other.sees("Too many tries. Try again in 30 minutes.", "dialog")
    own.press("sign-in").submit("sign-in", name=owner.name, password=PASSWORD)
    assert own.app.shared(Session).user_id == owner.id


def test_a_message_past_the_limit_waits_and_the_player_is_not_asked_to_repeat_it(site, open_tab):
    game = site.game()
    tab = open_tab(f"room/{game.room}", user=game.host)
    tab.submit("chat", text="first").sees("first")
    tab.submit("chat", text="second").sees("It will be sent in a moment.").sees("second")


def test_a_new_message_does_not_overtake_one_that_was_too_fast(site, open_tab, monkeypatch):
    game, sent, send = site.game(), [], ReconnectingSocket.send

    def noting(socket, message):
        if isinstance(message, Say):
            sent.append(message.text)
        return send(socket, message)

    monkeypatch.setattr(ReconnectingSocket, "send", noting)
    tab = open_tab(f"room/{game.room}", user=game.host)
    tab.submit("chat", text="one").submit("chat", text="two").sees("That was too fast.")
    tab.submit("chat", text="three").until(lambda: "three" in sent)
    # The first try of "two" was refused, so it must go again before "three" does.
    assert sent[: sent.index("three")].count("two") >= 2
