"""What one push service wants and another does not."""

import pytest

from backend.notices.push.contact import is_refused_by_apple
from backend.notices.push.endpoints import keeps_every_topic, service_of
from tests.server import Server


@pytest.mark.parametrize(
    ("host", "with_topic"),
    [
        ("fcm.googleapis.com", False),
        ("android.googleapis.com", False),
        ("jmt17.google.com", False),
        ("updates.push.services.mozilla.com", True),
        ("web.push.apple.com", True),
        ("wns2-sg2p.notify.windows.com", True),
    ],
)
def test_only_google_gets_no_topic(host, with_topic):
    assert keeps_every_topic(service_of(f"https://{host}/send/abc", ())) is with_topic


@pytest.mark.parametrize(
    ("contact", "refused"),
    [
        ("mailto:caro@localhost", True),
        ("mailto:caro@Club.LOCAL?subject=Caro", True),
        ("mailto:caro@nowhere.invalid", True),
        ("https://localhost:8000/about", True),
        ("https://caro.localhost.", True),
        ("mailto:localhost@caro.example", False),
        ("https://local.caro.example/a.local", False),
        ("https://[broken", False),
    ],
)
def test_apple_refuses_a_contact_that_cannot_be_reached(contact, refused):
    assert is_refused_by_apple(contact) is refused


def test_such_a_contact_gets_a_warning_at_the_start(tmp_path):
    with Server(tmp_path / "data", CARO_PUSH_CONTACT="mailto:caro@localhost") as server:
        assert "Set CARO_PUSH_CONTACT to a public address" in server.log
