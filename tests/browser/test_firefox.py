import os
import socket

import pytest

from builder.setup import find_firefox
from tests.browser.conftest import PATIENCE_MS
from tests.browser.player import Player


@pytest.fixture
def firefox(playwright):
    """Driven by WebDriver BiDi. All but loopback goes to a proxy that never answers."""
    program = find_firefox()
    assert program, "Firefox is missing: run `python build.py test`"
    with socket.create_server(("127.0.0.1", 0)) as dead_end:
        preferences = {
            "network.proxy.type": 1,
            "network.proxy.socks": "127.0.0.1",
            "network.proxy.socks_port": dead_end.getsockname()[1],
            "network.proxy.socks5_remote_dns": True,
            "network.proxy.failover_direct": False,
            "network.proxy.allow_bypass": False,
            "network.dns.disabled": True,
        }
        browser = playwright.firefox.launch(
            channel="moz-firefox",
            executable_path=program,
            firefox_user_prefs=preferences,
            # Mozilla's own guard: Firefox stops rather than connect to another machine.
            env=os.environ | {"MOZ_DISABLE_NONLOCAL_CONNECTIONS": "1"},
        )
        yield browser
        browser.close()


def test_in_firefox_the_computer_answers_a_move(firefox, shared_server, errors):
    page = firefox.new_page()
    page.set_default_timeout(2 * PATIENCE_MS)
    page.on("pageerror", lambda error: errors.append(str(error)))
    player = Player(page, "data-ready").open(f"{shared_server.url}/?lang=lo")
    player.play("h8")
    player.sees_stones(2)
