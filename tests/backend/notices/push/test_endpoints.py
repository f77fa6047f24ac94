"""These only judge strings, and connect to nothing."""

import pytest

from backend.notices.push.endpoints import service_of

FURTHER = {"127.0.0.1:9000", "[::1]:9000", "push.example:8443", "push.example:443"}


@pytest.mark.parametrize(
    ("endpoint", "service"),
    [
        ("https://fcm.googleapis.com/fcm/send/a:b-c_d", "https://fcm.googleapis.com"),
        ("https://fcm.googleapis.com:443/wp/a", "https://fcm.googleapis.com"),
        (
            "https://updates.push.services.mozilla.com/a",
            "https://updates.push.services.mozilla.com",
        ),
        ("https://web.push.apple.com/a", "https://web.push.apple.com"),
        ("https://wns2-a.notify.windows.com/w/?token=a%2b", "https://wns2-a.notify.windows.com"),
        ("https://push.example/a", "https://push.example"),
        ("https://push.example:8443/a", "https://push.example:8443"),
        ("http://127.0.0.1:9000/a", "http://127.0.0.1:9000"),
        ("http://[::1]:9000/a", "http://[::1]:9000"),
    ],
)
def test_known_and_listed_services_are_allowed(endpoint, service):
    assert service_of(endpoint, FURTHER) == service


@pytest.mark.parametrize(
    "endpoint",
    [
        "",
        "http://fcm.googleapis.com/a",
        "https://fcm.googleapis.com:8443/a",
        "https://fcm.googleapis.com.other.example/a",
        "https://fcm.googleapis.com@other.example/a",
        "https://other.example\\@fcm.googleapis.com/a",
        "https://other.example#.push.apple.com/a",
        "https://other.example/.push.apple.com",
        "https://notpush.apple.com/a",
        "https://storage.googleapis.com/a",
        "https://fcm.googleapis.com/a\r\nHost: other.example",
        "https://fcm.googleapis.com/" + "a" * 2048,
        "http://push.example:8443/a",
        "http://127.0.0.1:9001/a",
        "https://127.0.0.1/a",
        "ftp://127.0.0.1:9000/a",
    ],
    ids=lambda endpoint: repr(endpoint[:50]),
)
def test_anything_else_is_refused(endpoint):
    assert service_of(endpoint, FURTHER) is None
