"""The privacy page is true to what the server keeps."""

from types import SimpleNamespace

import htpy as h

from backend.app import FEATURES
from backend.cluster.buckets import Buckets
from backend.cluster.rate_limits import Limit, RateLimits
from backend.privacy.feature import PRIVACY
from backend.privacy.retention import forget_addresses
from backend.wire import retention
from backend.wire.site import SiteIdentity
from tests.loops import run
from web.py.about.kept import Kept, kept_by_reader
from web.py.about.views import PAGES

# A new table goes here only if the page's words for that item are true of it.
ACCOUNTED_FOR = {
    Kept.PROFILE: "person search_key name_skeleton rating opponent backlog",
    Kept.GAMES: "game part opening_move tournament entry pairing",
    Kept.PUZZLES: "puzzle puzzle_listing",
    Kept.PRESENCE: "presence seek listing",
    Kept.ROOMS: "room event message visit caller",
    Kept.AVAILABILITY: "vacation no_strangers",
    Kept.CHOICES: "follow privacy ignoring plan preference alarm seek_alert",
    Kept.PROGRESS: "history practice quest_progress response attempt",
    Kept.NOTICES: "notice push",
    Kept.REPORTS: "report",
    Kept.MODERATION: "moderation_log",
    # It is a column of `person`.
    Kept.FORMER_NAME: "",
    Kept.TRANSLATIONS: "translation_report",
    Kept.SIGN_IN: "sign_in handover",
    Kept.PUSH: "subscription",
    # These two are in memory, or in Redis.
    Kept.ADDRESS: "",
    Kept.KNOWN_ADDRESS: "",
}
ABOUT_NOBODY = [
    "audience",
    "gone_endpoint",
    "maintenance",
    "migration",
    "node",
    "outage",
    "pulse",
    "vapid",
]


def test_the_page_accounts_for_every_table(site):
    accounted = {table for tables in ACCOUNTED_FOR.values() for table in tables.split()}
    stored = {table for table in site.columns() if not table.startswith("sqlite_")}
    assert stored.difference(ABOUT_NOBODY) == accounted
    for data in (feature.personal_data for feature in FEATURES.all):
        declared = (*data.exported, *data.erased, *data.anonymised)
        assert {table._meta.tablename for table in declared} <= accounted


def test_the_page_shows_every_item():
    items = {kind: item for group in kept_by_reader().values() for kind, item in group.items()}
    assert items.keys() == ACCOUNTED_FOR.keys() == set(Kept)
    page = str(h.fragment[PAGES["privacy"](SiteIdentity(), str).content])
    for item in items.values():
        assert f"{item.what}<small>{item.how_long}<" in page
    assert items[Kept.ROOMS].how_long == "Until it is not used for 90 days"


def test_no_address_is_counted_for_longer_than_the_page_says():
    rates = [rate for limit in Limit for rate in (limit.rate, limit.at_address) if rate]
    assert max(rate.seconds for rate in rates) <= retention.ADDRESSES_KEPT_FOR


def test_an_address_is_forgotten_though_nobody_else_comes():
    limits, clock = RateLimits(enabled=True), SimpleNamespace(time=0)
    buckets = limits._buckets[Limit.TRANSLATIONS.name] = Buckets(now=lambda: clock.time)
    run(limits.spend_at(Limit.TRANSLATIONS, "192.0.2.1"))
    assert forget_addresses in PRIVACY.jobs
    for seconds, kept in ((1, 1), (retention.ADDRESSES_KEPT_FOR, 0)):
        clock.time = seconds
        run(forget_addresses(SimpleNamespace(limits=limits)))
        assert len(buckets) == kept
