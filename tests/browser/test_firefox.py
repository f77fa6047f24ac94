import socket

import pytest
from marionette_driver import By
from marionette_driver.marionette import Marionette

from builder.setup import find_firefox

PATIENCE_SECONDS = 180


@pytest.fixture
def firefox(tmp_path):
    """All but loopback goes to a proxy that refuses it, so no outside host is contacted."""
    program = find_firefox()
    assert program, "Firefox is missing: run `python build.py test`"
    with socket.socket() as dead_end:
        dead_end.bind(("127.0.0.1", 0))
        preferences = {
            "network.proxy.type": 1,
            "network.proxy.socks": "127.0.0.1",
            "network.proxy.socks_port": dead_end.getsockname()[1],
            "network.proxy.socks5_remote_dns": True,
            "network.proxy.failover_direct": False,
            "network.proxy.allow_bypass": False,
            "network.dns.disabled": True,
        }
        browser = Marionette(
            app="fxdesktop",
            bin=program,
            port=0,
            headless=True,
            prefs=preferences,
            workspace=str(tmp_path),
            gecko_log=str(tmp_path / "firefox.log"),
        )
        try:
            browser.start_session({"timeouts": {"implicit": 1000 * PATIENCE_SECONDS}})
            yield browser
        finally:
            browser.cleanup()


def test_in_firefox_the_computer_answers_a_move(shared_server, firefox):
    firefox.navigate(f"{shared_server.url}/?lang=lo")
    firefox.find_element(By.CSS_SELECTOR, "html[data-ready][lang=lo]")
    firefox.find_element(By.CSS_SELECTOR, "[data-point=h8]").click()
    firefox.find_element(By.CSS_SELECTOR, "[data-point=h8][data-stone=x]")
    firefox.find_element(By.CSS_SELECTOR, "[data-stone=o]")
