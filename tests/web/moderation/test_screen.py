from tests.backend.clients import refusal


def test_a_report_reaches_the_moderator_who_bans(site, open_tab):
    moderator, accused = site.account(), site.guest()
    reporter = open_tab(f"user/{accused.name}", user=site.guest()).press("about").press("report")
    reporter.press("offence", "spam").submit("report", note="sells shoes").sees("Thank you.")
    reporter.go("moderation").sees("Only a moderator can do that.")
    site.server.caro("moderator", "add", moderator.name)
    tab = open_tab("moderation", user=moderator).sees(f"{accused.name}: Spam").sees("sells shoes")
    tab.press("ban", accused.id).press("confirm-ban").sees("Lift the ban")
    assert refusal(accused.get("/me")) == "banned"
