"""The walk's checks and its network, on cases that are made for them."""

from contextlib import ExitStack

import pytest

from tests.browser.walk.agreement import Agreement, differences
from tests.browser.walk.network import Network
from tests.browser.walk.person import PROBE, Person

BUTTONS = """<main>
<button data-action=zoom onclick="this.append('!')">works</button>
<button data-action=menu>does nothing</button>
</main>"""
OPEN_A_SOCKET = """(room) => new Promise((done) => {
    window.socket = new WebSocket(`ws://${location.host}/ws/rooms/${room}`);
    socket.onopen = () => (socket.send('{"type":"hello"}'), done("open"));
    socket.onclose = () => done("closed");
})"""


@pytest.fixture
def person(site, visit):
    """On a page of the site that starts no Python."""
    with ExitStack() as stack:
        network = stack.enter_context(Network(site.server.port))
        tab = visit(None, script=PROBE, origin=network.url, permissions=["local-network-access"])
        tab.page.route("**/blank", lambda route: route.fulfill(content_type="text/html", body=""))
        tab.page.goto("blank")
        yield Person("host", site.guest(), network, tab)


def test_a_control_that_does_nothing_or_has_no_handler_is_found(person):
    person.page.evaluate("(markup) => document.body.innerHTML = markup", BUTTONS)
    assert person.controls() == ["zoom", "menu"]
    person.press("zoom")
    with pytest.raises(AssertionError, match="'menu' is a dead control"):
        person.press("menu", patience=0.2)
    person.page.evaluate("document.querySelector('button').dataset.action = 'misspelt'")
    with pytest.raises(AssertionError, match=r"no handler for .*misspelt"):
        person.controls()


def test_a_cut_closes_open_sockets_and_refuses_new_ones(site, person):
    room, page = site.game().room, person.page
    assert page.evaluate(OPEN_A_SOCKET, room) == "open"
    person.network.cut()
    page.wait_for_function("() => socket.readyState === WebSocket.CLOSED")
    assert page.evaluate(OPEN_A_SOCKET, room) == "closed"
    assert page.evaluate("fetch('api/health').catch(() => 'failed')") == "failed"
    person.regain_network()
    assert page.evaluate(OPEN_A_SOCKET, room) == "open"


def test_what_is_lost_doubled_or_shown_wrongly_is_found(site, person):
    game = site.game(person.user, moves=["h8", "h9"])
    agreement = Agreement(site, game.room, [person])
    socket = person.user.enter(game.room)
    socket.say("№1. once")
    person.said = ["№1. once"]
    agreement.reach(patience=0)

    shown = {"stones": {"h8": "x", "h9": "o"}, "looks_back": False, "may_move": True}
    shown |= {"waiting": False, "messages": ["№1."], "answers": []}
    assert list(differences(shown, game.state)) == []
    wrong = {"stones": {"h8": "x"}, "may_move": False, "waiting": True}
    for name, value in (wrong | {"messages": [], "answers": ["draw"]}).items():
        (fault,) = differences(shown | {name: value}, game.state)
        assert fault.startswith(name)

    socket.say("№1. once")
    with pytest.raises(AssertionError, match="was doubled"):
        agreement.reach(patience=0)
    game.play("i9")
    with pytest.raises(AssertionError, match="no one played i9"):
        agreement.reach(patience=0)

    person.tab.go(f"room/{game.room}")
    person.said += ["№1. once", "№2. never"]
    person.move = (game.state.game, game.state.moves, "j10")
    with pytest.raises(AssertionError, match=r"never' was lost\s+host: the move j10 was lost"):
        agreement.reach(patience=0)
