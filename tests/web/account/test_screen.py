from tests.backend.clients import PASSWORD, refusal, unique


def test_an_account_is_made_signed_into_exported_and_deleted(site, open_tab):
    name, tab = unique(), open_tab("account")
    tab.press("register").submit("register", name=name, password=PASSWORD).sees("Recovery code")
    tab.press("close").sees("Close without saving").press("close")
    assert tab.document.warns
    tab.press("go-on").press("sign-out").press("sign-in")
    tab.submit("sign-in", name=name, password="not the one").sees("is wrong", "dialog")
    tab.submit("sign-in", name=name, password=PASSWORD).press("export")
    assert name in tab.browser.device.saved["caro-data.json"]
    tab.press("delete").submit("delete", password=PASSWORD).sees("Your account is deleted.")
    assert refusal(site.sign_in(name)) == "wrong_credentials"
