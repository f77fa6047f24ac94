import pytest
from websockets.exceptions import InvalidStatus

from tests.backend.clients import refusal

FRIEND = "https://friend.example"


def test_the_own_origin_and_a_listed_one_are_let_in(site):
    for origin in (site.server.url, FRIEND):
        site.connect("/ws/me", origin=origin)
        answer = site.stranger.request("GET", "/me", headers={"Origin": origin})
        assert refusal(answer) == "sign_in_needed"
        assert answer.headers["Access-Control-Allow-Origin"] == origin


def test_a_listed_origin_may_send_a_token(site):
    asking = {"Origin": FRIEND, "Access-Control-Request-Method": "DELETE"}
    answer = site.stranger.request("OPTIONS", "/sessions", headers=asking)
    assert answer.status_code == 204
    assert "Authorization" in answer.headers["Access-Control-Allow-Headers"]
    assert "DELETE" in answer.headers["Access-Control-Allow-Methods"]


@pytest.mark.parametrize("origin", [f"{FRIEND}.test", "http://friend.example", "null"])
def test_any_other_origin_is_refused(site, origin):
    with pytest.raises(InvalidStatus, match="403"):
        site.connect("/ws/me", origin=origin)
    answer = site.stranger.request("POST", "/guests", {"Origin": origin}, json={"name": "guest"})
    assert refusal(answer) == "origin_not_allowed"
    assert "Access-Control-Allow-Origin" not in answer.headers


@pytest.mark.parametrize("path", ["/", "/nothing", "/api/health", "/api/me"])
def test_every_answer_has_a_content_security_policy(site, path):
    headers = site.http.get(path).headers
    assert "frame-ancestors 'none'" in headers["Content-Security-Policy"]
    assert headers["X-Content-Type-Options"] == "nosniff"
