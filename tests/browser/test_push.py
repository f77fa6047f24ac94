import json

import pytest
from playwright.sync_api import expect

from tests.backend.clients import Site, eventually, ok
from tests.backend.push.service import Device, Service
from tests.browser.player import PHONE
from tests.server import Server

# The real `subscribe` would contact the browser vendor's service.
FAKE_SUBSCRIPTION = """(subscription) => {
    let current = null;
    PushManager.prototype.getSubscription = async () => current;
    PushManager.prototype.subscribe = async ({ applicationServerKey }) => current = {
        options: { applicationServerKey: applicationServerKey.slice().buffer },
        toJSON: () => subscription,
        unsubscribe: async () => { current = null; window.unsubscribed = true; },
    };
    const ask = Notification.requestPermission;
    Notification.requestPermission = () => { window.asked = true; return ask.call(Notification); };
}"""
SHOWN = """async () => (await (await navigator.serviceWorker.ready).getNotifications())
    .map(({ title, tag }) => [title, tag])"""

TAP_WITH_NO_WINDOW = """(data) => {
    clients.matchAll = async () => [];
    clients.openWindow = async (url) => String(url);
    return openGame({ data, close() {} });
}"""


@pytest.fixture
def service():
    with Service() as service:
        yield service


@pytest.fixture
def site(tmp_path, service):
    with Server(tmp_path / "data", CARO_PUSH_HOSTS=service.host) as server, Site(server) as site:
        yield site


def test_a_player_who_is_away_is_told_in_their_language_and_led_to_the_game(site, service, visit):
    me = site.account()
    game = site.game(me, moves=["h8"], clock={"days": 3})
    device = Device(service, site.guest())
    script = f"({FAKE_SUBSCRIPTION})({json.dumps(device.subscription)})"
    player = visit(
        f"?lang=lo#/room/{game.room}",
        user=me,
        script=script,
        permissions=["notifications"],
        service_workers="allow",
    )
    page = player.holds_a_copy().page
    player.press("offer-push")
    expect(player.control("push-on")).to_be_visible()
    assert page.evaluate("window.asked") is None
    player.press("push-on")
    player.sees_in("notice", "ເປີດການແຈ້ງເຕືອນໃນເຄື່ອງນີ້ແລ້ວ")

    # The browser has lost the subscription at this reload, and so has the server.
    player.go("games")
    ok(me.delete("/push/subscriptions"))
    player.reload()
    eventually(lambda: site.sql("SELECT 1 FROM subscription"))
    game.play("i9")
    payload = device.next().payload
    assert (payload["title"], payload["badge"]) == ("ຕາຂອງເຈົ້າ", 1)

    devtools, registrations = page.context.new_cdp_session(page), []
    devtools.on(
        "ServiceWorker.workerRegistrationUpdated",
        lambda news: registrations.extend(news["registrations"]),
    )
    devtools.send("ServiceWorker.enable")
    eventually(lambda: page.evaluate("0") or registrations)
    target = {"origin": site.server.url, "registrationId": registrations[0]["registrationId"]}
    for title in ("older", payload["title"]):
        data = json.dumps(payload | {"title": title})
        devtools.send("ServiceWorker.deliverPushMessage", target | {"data": data})
        eventually(lambda title=title: page.evaluate(SHOWN) == [[title, game.room]])

    player.go("inbox")
    expect(page.locator(".row.new")).to_contain_text("ຮອດຕາເຈົ້າແລ້ວ")
    player.press("switch", "game_over off")
    player.control("switch", "game_over on").wait_for()
    player.press("quiet", "on")
    eventually(lambda: ok(me.get("/me/notices/preferences"))["quiet"])
    assert ok(me.get("/me/notices/preferences"))["game_over"] is False

    # Only a real tap may focus a window, so that last step is refused here.
    page.context.service_workers[0].evaluate(
        "(data) => openGame({ data, close() {} }).catch(() => {})", payload["url"]
    )
    player.sees_stones(2)
    eventually(lambda: page.evaluate(SHOWN) == [])
    opened = page.context.service_workers[0].evaluate(TAP_WITH_NO_WINDOW, payload["url"])
    assert opened == page.url

    player.go("account")
    player.press("sign-out")
    page.wait_for_function("() => window.unsubscribed")
    assert site.sql("SELECT 1 FROM subscription") == []


@pytest.mark.no_engine
def test_an_iphone_is_told_to_install_the_app_first(site, visit):
    iphone = "Mozilla/5.0 (iPhone; CPU iPhone OS 17_0 like Mac OS X) Version/17.0 Safari/604.1"
    script = "delete window.PushManager"
    player = visit("#/inbox", user=site.guest(), script=script, user_agent=iphone, **PHONE)
    player.sees_in("page", "Add to Home Screen")
