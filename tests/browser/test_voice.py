import pytest
from playwright.sync_api import expect

from tests.backend.clients import X_WINS, Site, ok
from tests.browser.player import PHONE, SMALL_PHONE
from tests.browser.test_rooms import become
from tests.coturn import Coturn
from tests.server import Server

# Keeps what the page makes, so that a test can read the browser's own statistics.
WATCH = """window.made = { connections: [], microphones: [] };
window.RTCPeerConnection = class extends RTCPeerConnection {
    constructor(...options) { super(...options); made.connections.push(this); }
};
const devices = navigator.mediaDevices ?? {}, ask = devices.getUserMedia?.bind(devices);
devices.getUserMedia = async (wishes) => {
    if (window.refusal) throw new DOMException("", refusal);
    const stream = await ask(wishes);
    made.microphones.push(stream.getTracks()[0]);
    return stream;
};
const reports = async () => [...(await made.connections.at(-1).getStats()).values()];
window.heard = async () => (await reports()).find(({ type }) => type == "inbound-rtp");
window.route = async () => {
    const all = await reports(), withId = (id) => all.find((report) => report.id == id);
    const pair = withId(all.find(({ type }) => type == "transport").selectedCandidatePairId);
    return withId(pair.localCandidateId);
};
// The energy in the next three seconds of audio. The fake microphone beeps each second.
window.energy = async () => {
    const start = await heard();
    for (;;) {
        await new Promise(requestAnimationFrame);
        const now = await heard();
        if (now.totalSamplesDuration > start.totalSamplesDuration + 3) {
            return now.totalAudioEnergy - start.totalAudioEnergy;
        }
    }
};"""
# Holds back the page's signals until `letGo()`, which loses all but the latest offer.
HOLD = """const { send } = WebSocket.prototype;
window.held = [];
window.sent = [];
const kindOf = (text) => JSON.parse(JSON.parse(text).data).description?.type;
WebSocket.prototype.send = function (text) {
    if (JSON.parse(text).type != "signal") return send.call(this, text);
    if (held && kindOf(text) == "offer") held = [];
    if (held) return held.push([this, text]);
    sent.push(kindOf(text));
    send.call(this, text);
};
window.letGo = () => {
    const signals = held;
    held = null;
    for (const [socket, text] of signals) socket.send(text);
};"""
RELAY_ONLY = {"caro.settings": '{"version":1,"relay":"on"}'}
AUDIBLE, SILENT = 1e-3, 1e-5


def connected(*people, count=1):
    for person in people:
        expect(person.page.locator("[data-voice=connected]")).to_have_count(count)


def energy(person):
    return person.page.evaluate("energy()")


def talk_then_mute(first, second):
    connected(first, second)
    assert min(energy(first), energy(second)) > AUDIBLE
    first.press("mute-voice")
    second.sees_in("voice", "Muted")
    # The first reading may hold what was already on its way.
    assert energy(second) < SILENT or energy(second) < SILENT
    assert energy(first) > AUDIBLE


@pytest.mark.no_engine
def test_two_players_hear_each_other_directly_whatever_happens_to_the_room(site, visit):
    game = site.game()
    x, o = (visit(f"#/room/{game.room}", user=user, script=WATCH + HOLD) for user in game.players)
    for person in (x, o):
        expect(person.control("voice")).to_be_enabled()
        assert person.page.evaluate("made.connections.length + made.microphones.length") == 0
    for person in (x, o):
        person.press("voice")
    # Hearing nothing, each makes an offer, and the two cross. Only one side may give way.
    for person in (x, o):
        person.page.wait_for_function("() => held.length")
        expect(person.page.locator("[data-voice=connected]")).to_have_count(0)
    for person in (x, o):
        person.page.evaluate("letGo()")
    talk_then_mute(x, o)
    sent = x.page.evaluate("sent") + o.page.evaluate("sent")
    assert 0 < sent.count("answer") < sent.count("offer")
    assert x.page.evaluate("route()")["candidateType"] != "relay"
    wishes = x.page.evaluate("made.microphones[0].getSettings()")
    assert (wishes["echoCancellation"], wishes["noiseSuppression"]) == (True, True)
    expect(x.page.locator(".member.speaking")).to_be_visible()
    x.press("mute-voice")

    game.play(*X_WINS).agree("rematch")
    o.sees("Your move")
    site.server.kill()
    x.sees("Reconnecting")
    site.server.start()
    o.move("h8")
    x.sees_stones(1)
    connected(x, o)
    assert energy(o) > AUDIBLE

    o.page.add_init_script("addEventListener('DOMContentLoaded', () => letGo())")
    o.reload()
    connected(o, x)
    assert min(energy(x), energy(o)) > AUDIBLE

    o.page.evaluate(
        "made.microphones[0].stop(); made.microphones[0].dispatchEvent(new Event('ended'))"
    )
    o.sees_in("voice", "The microphone was disconnected")
    x.sees_in("voice", "Listening")
    assert energy(o) > AUDIBLE

    x.press("leave-voice")
    o.sees_in("voice", "Waiting for someone to join.")
    assert x.page.evaluate("made.microphones.map((track) => track.readyState)") == ["ended"]

    # The call does not pass to the next person on the phone, though they too may join it.
    become(o, game.host)
    expect(o.control("voice")).to_have_attribute("aria-pressed", "false")
    expect(o.control("voice")).to_be_enabled()
    expect(x.page.locator("#voice")).to_be_empty()


class TestThroughARelay:
    @pytest.fixture
    def coturn(self, tmp_path):
        with Coturn(tmp_path) as coturn:
            yield coturn

    @pytest.fixture
    def site(self, tmp_path, coturn):
        settings = {"CARO_TURN_URL": coturn.url, "CARO_TURN_SECRET": coturn.secret}
        with Server(tmp_path / "data", **settings) as server, Site(server) as site:
            yield site

    def test_they_hear_each_other_and_find_a_new_path_when_the_old_one_dies(
        self, site, coturn, visit
    ):
        game = site.game()
        x, o = (
            visit(f"#/room/{game.room}", user=user, script=WATCH, storage=RELAY_ONLY)
            for user in game.players
        )
        for person in (x, o):
            person.press("voice")
        talk_then_mute(x, o)
        before = x.page.evaluate("route()")
        assert before["candidateType"] == o.page.evaluate("route()")["candidateType"] == "relay"

        coturn.__exit__()
        x.sees_in("voice", "Voice cannot get through on this network.")
        x.move("h8")
        coturn.__enter__()
        connected(x, o)
        assert energy(x) > AUDIBLE
        assert x.page.evaluate("made.connections.length") == 1
        assert x.page.evaluate("route()")["usernameFragment"] != before["usernameFragment"]


@pytest.mark.no_engine
def test_an_admitted_spectator_with_no_microphone_listens_until_blocked(site, visit):
    game = site.game()
    blocked_autoplay = """const { play } = HTMLMediaElement.prototype;
    HTMLMediaElement.prototype.play = function () {
        HTMLMediaElement.prototype.play = play;
        return Promise.reject(new DOMException("", "NotAllowedError"));
    };"""
    host = visit(f"#/room/{game.room}", user=game.host, script=WATCH, **PHONE)
    script = f"{WATCH}{blocked_autoplay} window.refusal = 'NotFoundError';"
    watcher = visit(f"#/room/{game.room}", script=script)
    host.press("voice")
    watcher.sees_in("voice", f"In voice chat: \u2068{game.host.name}")
    watcher.press("voice")
    watcher.submit("nickname", name="listener")
    expect(host.control("admit")).to_be_in_viewport(ratio=1)
    (listener,) = game.state.spectators
    host.press("unadmit", listener.id)
    expect(watcher.control("voice")).to_have_attribute("aria-pressed", "false")
    watcher.press("voice")
    host.press("admit", listener.id)
    watcher.sees_in("voice", "The browser has stopped the sound.")
    watcher.press("hear")
    watcher.sees_in("voice", "No microphone can be used")
    host.sees_in("voice", "Listening")
    connected(watcher)
    assert energy(watcher) > AUDIBLE

    ok(game.host.ignore(listener, "block"))
    host.sees_in("voice", "Waiting for someone to join.")
    watcher.page.wait_for_function("() => made.connections[0].connectionState == 'closed'")


@pytest.mark.no_engine
def test_both_players_are_told_when_turning_strangers_off_ends_their_call(site, visit):
    game = site.game()
    host, opponent = (
        visit(f"#/room/{game.room}", user=user, **SMALL_PHONE)
        for user in (game.host, game.opponent)
    )
    for player in (host, opponent):
        player.press("voice")
    connected(host, opponent)
    ok(game.host.put("/me/strangers", allowed=False))
    host.sees_in("voice", "You hear only people you follow.")
    opponent.sees_in("voice", "has turned off chat and voice from strangers.")


@pytest.mark.no_engine
def test_each_obstacle_gets_a_plain_message_and_a_messenger_can_hand_the_seat_over(site, visit):
    game = site.game()
    zalo = "Mozilla/5.0 (Linux; Android 13; wv) Chrome/120 Mobile Zalo android/12100"
    small = PHONE | {"viewport": {"width": 360, "height": 560}}
    player = visit(f"#/room/{game.room}", user=game.host, script=WATCH, user_agent=zalo, **small)
    obstacles = {
        "window.refusal = 'NotAllowedError'": "The microphone is not allowed",
        "delete Navigator.prototype.mediaDevices; Object.defineProperty(window, 'isSecureContext', "
        "{ value: false }); 0": "needs an https address",
    }
    for script, words in obstacles.items():
        player.page.evaluate(script)
        player.press("voice")
        player.sees_in("voice", words)
        expect(player.page.locator("[data-trouble]")).to_be_in_viewport(ratio=1)
        player.press("leave-voice")
    player.press("settings")
    player.press("relay", "on")
    player.press("close")
    player.press("voice")
    player.sees_in("voice", "This server has no relay")
    player.page.evaluate("delete window.RTCPeerConnection")
    player.press("voice")
    player.sees_in("voice", "This browser cannot do voice chat.")

    player.press("hand-over")
    link = player.page.locator("#handover-link").input_value()
    assert game.host.token not in link
    real_browser = visit(link)
    real_browser.press("take-over")
    real_browser.move("h8")
    player.sees_stones(1)


@pytest.mark.no_engine
@pytest.mark.parametrize("language", ["de", "my"])
def test_a_small_phone_shows_the_whole_message_in_the_widest_and_tallest_language(
    site, visit, language
):
    game = site.game()
    game.opponent.enter(game.room)
    script = f"{WATCH} window.refusal = 'NotAllowedError';"
    player = visit(f"?lang={language}#/room/{game.room}", user=game.host, script=script, **PHONE)
    player.press("voice")
    expect(player.page.locator("[data-trouble]")).to_be_in_viewport(ratio=1)
