from datetime import datetime, timedelta
from time import time

from backend.wire.maintenance import Announcement, Maintenance
from tests.backend.clients import ok
from web.py.browser.interface import StorageChange
from web.py.moderation.banner import Banner


def test_the_banner_reaches_open_pages_and_stays_dismissed(site, open_tab, monkeypatch):
    monkeypatch.setattr("web.py.moderation.banner.ASK_EVERY", 0.05)
    stranger, guest = open_tab(), open_tab("account", user=site.guest()).sees("as a guest")
    tab = open_tab("moderation", user=site.moderator())
    starts = f"{datetime.now() + timedelta(days=2):%Y-%m-%d}T02:30"

    def announce(minutes):
        tab.press("plan-maintenance").submit(
            "maintenance", starts=starts, minutes=minutes, text="<i>Disks</i>"
        )

    announce("45")
    for reader in (stranger, guest):
        reader.sees("02:30, for 45 min", "banner").sees("<i>Disks</i>", "banner")
    guest.press("read-banner").sees("You can still play the computer.", "dialog")
    stranger.press("dismiss-banner")
    reloaded = open_tab(storage=stranger.browser.storage)
    reloaded.until(lambda: reloaded.app.shared(Banner)._offset)
    assert reloaded.text("banner") == stranger.text("banner") == ""
    announce("120")
    reloaded.sees("for 2 hours", "banner")
    tab.press("clear-maintenance").submit("moderator-note")
    guest.until(lambda: not guest.text("banner") and not reloaded.text("banner"))


def test_the_banner_ends_by_the_servers_clock_with_no_word_from_it(site, open_tab, monkeypatch):
    async def silence(_banner):
        pass

    monkeypatch.setattr(Banner, "_fetch", silence)
    tab = open_tab()
    banner = tab.app.shared(Banner)
    tab.do(lambda: banner.take(Announcement(Maintenance(1000, 60), now=1059.8)))
    assert "for 1 min" in str(tab.app.overlays.banner()[0])
    tab.until(lambda: not tab.app.overlays.banner())


def test_closing_the_banner_closes_it_in_other_tabs(site, open_tab):
    moderator = site.moderator()
    ok(moderator.put("/maintenance", starts_at=time() + 3600, seconds=60))
    one, other = (open_tab().sees("Maintenance", "banner") for _ in range(2))
    closed = one.press("dismiss-banner").browser.storage.get("caro.banner")
    other.browser.storage.set("caro.banner", closed)
    other.do(lambda: other.browser.fire("storage", StorageChange("caro.banner", None, closed)))
    assert other.text("banner") == ""
    ok(moderator.delete("/maintenance"))
