import pytest

from backend.translations.reports import WAITING_MAX
from backend.wire.retention import TRANSLATION_REPORTS_KEPT_FOR
from backend.wire.translations import WORDS_MAX
from tests.backend.clients import Site, eventually, ok
from tests.server import Server

PATH = "/translation-reports"
REPORT = {"language": "lo", "screen": "room", "words": "ລ" * WORDS_MAX, "suggestion": "<b>😀"}


def test_anyone_reports_and_only_moderators_read_and_dismiss(site):
    ok(site.stranger.post(PATH, **REPORT))
    user = site.account()
    assert user.get(PATH).json() == {"error": "moderator_needed"}
    site.sql("UPDATE person SET moderator = TRUE WHERE id = ?", user.id)
    (report,) = (each for each in ok(user.get(PATH)) if each["translation"] == REPORT)
    assert site.guest().delete(f"{PATH}/{report['id']}").json() == {"error": "moderator_needed"}
    ok(user.delete(f"{PATH}/{report['id']}"))
    assert report not in ok(user.get(PATH))


@pytest.mark.parametrize(
    "fault", [{"language": "../xx"}, {"words": " \n"}, {"suggestion": "a" * (WORDS_MAX + 1)}]
)
def test_a_bad_report_is_refused(site, fault):
    assert site.stranger.post(PATH, **REPORT | fault).json() == {"error": "malformed"}


def test_reports_are_limited_in_number_rate_and_age(tmp_path):
    server = Server(
        tmp_path / "data", time_travel=True, CARO_LIMITS="translations_at_address=2/hour"
    )
    with server, Site(server) as site:
        site.sql(
            "WITH RECURSIVE n(i) AS (SELECT 1 UNION SELECT i + 1 FROM n WHERE i < ?)"
            " INSERT INTO translation_report SELECT i, ?, 'lo', '', 'a', '' FROM n",
            WAITING_MAX,
            server.now,
        )
        assert site.stranger.post(PATH, **REPORT).status_code == 429
        server.stop()
        server.skip(TRANSLATION_REPORTS_KEPT_FOR + 1)
        server.start()
        eventually(lambda: not site.sql("SELECT 1 FROM translation_report"))
        answers = [site.stranger.post(PATH, **REPORT).status_code for _ in range(3)]
        assert answers == [204, 204, 429]
