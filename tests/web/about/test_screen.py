from urllib.parse import quote

from backend.wire.site import SiteIdentity
from tests.backend.clients import ok

REPORT = {"screen": "rules", "words": "<b>wrong", "suggestion": "right"}


def test_the_pages_work_with_no_server(open_tab):
    tab = open_tab().press("menu")
    assert {"#/about", "#/privacy", "#/conduct"} <= set(tab.links())
    tab.go("privacy").sees("A guest who stays away for 365 days is deleted.")
    tab.go("conduct").sees("Stay safe").go("about").sees("An AI model made the translations.")
    assert "licences.txt" in tab.links()
    tab.go("translation").sees("This site has no address for reports.")


def test_with_no_server_a_report_goes_to_the_contact(open_tab):
    tab = open_tab()
    tab.app.site = SiteIdentity("Club", "Us", "club@school.example")
    tab.go("translation/rules").submit("translation", **REPORT).sees("club@school.example")
    (link,) = (link for link in tab.links() if link.startswith("mailto:club@school.example?"))
    assert link.endswith(quote("[en] [rules] <b>wrong → right"))


def test_a_report_reaches_the_moderators(site, open_tab):
    tab = open_tab("rules").press("languages")
    assert "#/translation/rules" in tab.links()
    tab.go("translation/rules").submit("translation", **REPORT).sees("Thank you.")
    moderator = site.account()
    site.sql("UPDATE person SET moderator = TRUE WHERE id = ?", moderator.id)
    theirs = open_tab("translations", user=moderator).sees("<b>wrong").sees("English · rules")
    theirs.press("dismiss-translation").sees("There are no reports.")


def test_a_newcomer_turns_strangers_off_from_the_settings(site, open_tab):
    tab = open_tab().press("settings").press("strangers").sees("finished games are public")
    tab.sees("kept with your nickname").submit("nickname", name="Shielded")
    tab.sees("Strangers can write").press("allow-strangers", False).sees("Strangers cannot write")
    assert site.sql("SELECT 1 FROM no_strangers")


def test_someone_who_lost_their_recovery_code_is_told_whom_to_ask(site, open_tab):
    tab = open_tab("account").press("sign-in").press("recover")
    assert "lost the code" not in tab.text()
    tab.app.site = SiteIdentity(contact="club@school.example")
    assert "mailto:club@school.example" in tab.do(tab.app.render).links("dialog")


def test_both_sides_see_that_strangers_are_off(site, open_tab):
    game = site.game()
    mine, theirs = (open_tab(f"room/{game.room}", user=user) for user in game.players)
    mine.press("strangers").press("allow-strangers", False)
    mine.sees("You hear only people you follow.")
    theirs.sees("has turned off chat and voice from strangers.", "say")
    assert "chat-text" not in theirs.markup("say")
    ok(game.host.put(f"/me/following/{game.opponent.id}"))
    theirs.submit("chat", text="hello again")
    mine.sees("hello again")
