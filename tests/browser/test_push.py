import json

import pytest
from playwright.sync_api import expect

from tests.backend.clients import Site, eventually, ok
from tests.backend.notices.push.service import Device, Service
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
# A browser that keeps its subscription for all tabs, and is given the next of a list when it asks.
LASTING_SUBSCRIPTIONS = """(subscriptions) => {
    const held = async () => localStorage.key_held ? {
        options: { applicationServerKey: new Uint8Array(JSON.parse(localStorage.key_held)).buffer },
        toJSON: () => subscriptions[Math.min(localStorage.made, subscriptions.length) - 1],
        unsubscribe: async () => delete localStorage.key_held,
    } : null;
    PushManager.prototype.getSubscription = held;
    PushManager.prototype.subscribe = ({ applicationServerKey }) => {
        localStorage.key_held = JSON.stringify([...applicationServerKey]);
        localStorage.made = Number(localStorage.made ?? 0) + 1;
        return held();
    };
}"""
SHOWN = """async () => (await (await navigator.serviceWorker.ready).getNotifications())
    .map(({ title, tag }) => [title, tag])"""

# As on iOS, where showing one replaces no other. Gives the tags of those that were closed.
PUSH_IGNORING_TAGS = """async (payload) => {
    const closed = [];
    registration.showNotification = async () => {};
    registration.getNotifications = async () =>
        [payload.tag, `${payload.tag}/chat`].map((tag) => ({ tag, close: () => closed.push(tag) }));
    await notify(payload);
    return closed;
}"""
TAP_WITH_NO_WINDOW = """(data) => {
    clients.matchAll = async () => [];
    clients.openWindow = async (url) => String(url);
    return openGame({ data, close() {} });
}"""


pytestmark = pytest.mark.full_chromium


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
    player.sees_in("notice", "ໃນເຄື່ອງນີ້ແລ້ວ")

    # The browser has lost the subscription at this reload, and so has the server.
    player.go("games")
    ok(me.delete("/push/subscriptions"))
    player.reload()
    eventually(lambda: site.sql("SELECT 1 FROM subscription"))
    game.play("i9")
    payload = device.next().payload
    assert (payload["title"], payload["badge"]) == ("ຕາຂອງທ່ານ", 1)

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

    chat = json.dumps(payload | {"title": "chat", "tag": f"{game.room}/chat"})
    devtools.send("ServiceWorker.deliverPushMessage", target | {"data": chat})
    eventually(lambda: len(page.evaluate(SHOWN)) == 2)

    player.go("inbox")
    expect(page.locator(".row.new")).to_contain_text("ຮອດຕາທ່ານແລ້ວ")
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
    assert page.context.service_workers[0].evaluate(PUSH_IGNORING_TAGS, payload) == [game.room]

    player.go("account")
    player.press("sign-out")
    page.wait_for_function("() => window.unsubscribed")
    assert site.sql("SELECT 1 FROM subscription") == []


def with_push_on(visit, user, *devices):
    subscriptions = json.dumps([device.subscription for device in devices])
    player = visit(
        "#/inbox",
        user=user,
        script=f"({LASTING_SUBSCRIPTIONS})({subscriptions})",
        permissions=["notifications"],
        service_workers="allow",
    )
    player.holds_a_copy().press("push-on")
    player.control("push-off").wait_for()
    return player


def endpoints(user):
    return [
        row[0]
        for row in user.site.sql("SELECT endpoint FROM subscription WHERE person = ?", user.id)
    ]


def reopen_inbox(player):
    player.go("games")
    player.sees_in("page", "Vacation")
    player.go("inbox")


def test_a_subscription_that_is_gone_is_replaced_or_else_shown_as_off(site, service, visit):
    me = site.guest()
    first, second = (Device(service, site.guest(), (410, {})) for _ in range(2))
    player = with_push_on(visit, me, first, second)
    for device in (first, second):
        eventually(lambda device=device: endpoints(me) == [device.endpoint])
        site.guest().open_room(opponent=me.name)
        device.next()
        eventually(lambda device=device: device.endpoint not in endpoints(me))
        reopen_inbox(player)
    # The browser has nothing left to give but the second again.
    player.control("push-on").wait_for()
    player.sees_in("notice", "could not set up notifications")
    reopen_inbox(player)
    player.control("push-on").wait_for()
    assert (player.page.evaluate("localStorage.made"), endpoints(me)) == ("3", [])


def test_two_tabs_and_a_second_account_undo_no_choice_and_see_no_one_elses(site, service, visit):
    me, next_user, device = site.account(), site.account(), Device(service, site.guest())
    site.guest("challenger").open_room(opponent=me.name)
    player = with_push_on(visit, me, device)
    tab = player.new_tab("#/inbox")
    tab.control("push-off").wait_for()

    def preferences():
        return ok(me.get("/me/notices/preferences"))

    player.press("quiet", "on")
    player.submit("quiet", **{"from": "20:30", "to": "06:15"})
    eventually(lambda: (preferences()["quiet"] or {}).get("start") == 20 * 60 + 30)
    chosen = preferences()
    for page, switch in [(player, "chat"), (tab, "offer")]:
        page.press("quiet", "on")
        page.press("switch", f"{switch} off")
        eventually(lambda switch=switch: not preferences()[switch])
    assert preferences() == chosen | {"chat": False, "offer": False}

    player.go("account")
    player.press("sign-out")
    tab.control("sign-in").wait_for()
    expect(tab.page.locator("#page")).not_to_contain_text("challenger")
    player.page.wait_for_function("() => !localStorage.key_held")
    player.page.evaluate("(token) => localStorage['caro.token'] = token", next_user.token)
    tab.control("push-on").wait_for()
    assert endpoints(me) == endpoints(next_user) == []


@pytest.mark.no_engine
def test_an_iphone_is_told_to_install_the_app_first(site, visit):
    iphone = "Mozilla/5.0 (iPhone; CPU iPhone OS 17_0 like Mac OS X) Version/17.0 Safari/604.1"
    script = "delete window.PushManager"
    player = visit("#/inbox", user=site.guest(), script=script, user_agent=iphone, **PHONE)
    player.sees_in("page", "Add to Home Screen")
