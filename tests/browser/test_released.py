import json

import pytest
from playwright.sync_api import expect

from tests.backend.clients import Site, eventually, ok
from tests.released.past import RELEASES, person, read, restored

# The real `subscribe` would contact the browser vendor's service.
SET_UP = """(session) => {
    if (location.protocol === "about:") return;
    Object.assign(sessionStorage, session);
    PushManager.prototype.subscribe = () => new Promise(() => window.subscribes = true);
    const get = Storage.prototype.getItem;
    window.keysRead = new Set();
    Storage.prototype.getItem = function (key) { keysRead.add(key); return get.call(this, key); };
}"""


@pytest.fixture(params=RELEASES)
def release(request):
    return request.param


@pytest.fixture
def site(release, tmp_path):
    with restored(release, tmp_path / "data") as server, Site(server) as site:
        yield site


@pytest.mark.full_chromium
def test_all_that_a_release_left_in_the_browser_is_taken_up(release, site, visit):
    local, session = read(release, "storage").values()
    me, rooms = person(site, release, "account"), read(release, "answers")["rooms"]
    script = f"({SET_UP})({json.dumps(session)})"
    player = visit(
        storage=local, script=script, permissions=["notifications"], service_workers="allow"
    )
    page = player.page
    assert player.stones() == {"k10": "x", "k11": "o", "l10": "x"}
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")

    eventually(lambda: me.look(rooms["outbox"]).moves[2:] == ("j11",))
    eventually(lambda: ok(me.get("/me/tries"))["tries"] == 2)
    earned = {"on-the-server", "not-yet-sent", "before-signing-in"}
    eventually(lambda: ok(me.get("/me/quests"))["achievements"].keys() >= earned)
    eventually(lambda: "open-four" in ok(me.get("/me/practice")).get("lessons", {}))
    page.wait_for_function("() => window.subscribes")
    player.go("learn")
    expect(page.locator("#library .done")).to_have_attribute("href", "#/learn/open-four")
    player.go(f"room/{rooms['live']}")
    opponent = person(site, release, "guest").enter(rooms["live"])
    opponent.until_call(lambda call: [member.muted for member in call.members] == [True])

    assert set(page.evaluate("[...keysRead]")) >= {*local, *session}
    kept = page.evaluate("({ ...localStorage, ...sessionStorage })")
    assert [key for key in kept if key.endswith(".unreadable")] == []
    assert rooms["shelved"] in kept["caro.shelf"]
