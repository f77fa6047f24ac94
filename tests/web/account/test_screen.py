from backend.wire.chat import Say
from tests.backend.clients import PASSWORD, refusal
from tests.names import unique
from web.py.online.outbox import Outbox
from web.py.online.session import Session
from web.py.online.unsent import Pending


def test_an_account_is_made_signed_into_exported_and_deleted(site, open_tab):
    name, tab = unique(), open_tab("account")
    tab.press("register").submit("register", name=name, password=PASSWORD).sees("Recovery code")
    tab.press("close").sees("Close without saving").press("close")
    assert tab.document.warns
    tab.press("go-on").press("sign-out").press("sign-in")
    tab.submit("sign-in", name=name, password="not the one").sees("is wrong", "dialog")
    tab.submit("sign-in", name=name, password=PASSWORD).press("export")
    assert name in tab.browser.device.saved["caro-data.json"]
    user = tab.app.shared(Session).user_id
    tab.app.shared(Outbox).unsent.add(Pending(user, "room", 0, Say("unsent")))
    tab.press("delete").submit("delete", password=PASSWORD).sees("Your account is deleted.")
    assert refusal(site.sign_in(name)) == "wrong_credentials"
    for key in ("caro.identity", "caro.outbox"):
        assert user not in tab.browser.storage.get(key)
