from tests.backend.clients import User, ok
from tests.browser.test_rooms import become
from tests.lived_in import writing


def stops(tour):
    yield from _moderators_screen(tour)
    yield from _reporting(tour)
    yield from _banner(tour)
    yield from _being_told(tour)


def _moderators_screen(tour):
    yield tour.go("moderation", "[data-action=ban-for-report]")
    for action in ("remove-puzzle", "dismiss", "unban"):
        yield from tour.dialog(action, "[data-submit=moderator-note]")
    yield from tour.dialog("plan-maintenance", "#field-minutes")
    tour.player.submit("person", person=tour.lived_in.banned.name)
    tour.wait(".found .row")
    yield "people found by a moderator"
    yield tour.go("moderation/report/settled", ".up")
    yield tour.go("moderation/log", "[data-logged]")
    yield tour.go(f"moderation/person/{tour.lived_in.banned.id}", ".in-force")
    yield tour.go(f"moderation/report/{tour.lived_in.report}", ".reported-board")
    for action in ("warn", "silence", "rename"):
        yield from tour.dialog(action, "[data-submit=order]")
    yield from tour.dialog("ban", "[data-submit=order]")
    tour.press("issue-code", "dialog[open] #field-note")
    tour.player.submit("moderator-note", note=writing.NOTES[0])
    tour.wait("#recovery-code")
    yield "an issued recovery code"
    tour.press("discard-code", "dialog:not([open])")


def _reporting(tour):
    tour.go(f"user/{tour.friend.name}", "[data-action=about]")
    tour.press("about", "dialog[open] [data-action=report]")
    tour.press("report", "[data-action=offence]")
    yield from tour.dialog("offence", "[data-action=reported-game]", "cheating")
    (game, *_) = ok(tour.me.get("/games", user=tour.lived_in.offender.id))["games"]
    tour.go(f"game/{game['id']}", "[data-action=game-report]")
    yield from tour.dialog("game-report", "[data-action=accused]")


def _banner(tour):
    start = tour.lived_in.site.server.now + 600
    ok(tour.me.put("/maintenance", starts_at=start, seconds=5400, text=writing.SENTENCES[0]))
    tour.wait("[data-action=read-banner]")
    yield "the banner over a board"
    yield from tour.dialog("read-banner")
    tour.go("moderation", "[data-action=clear-maintenance]")
    yield "the banner over a page"
    ok(tour.me.delete("/maintenance"))
    tour.wait("#banner:empty")


def _being_told(tour):
    lived_in = tour.lived_in
    ok(tour.me.post(f"/warnings/{lived_in.offender.id}", offence="spam", note=writing.NOTES[0]))
    ok(tour.me.put(f"/bans/{lived_in.banned.id}", offence="cheating", seconds=30 * 86_400))
    for name, user in (("muted", lived_in.offender), ("banned", lived_in.banned)):
        become(tour.player, user)
        tour.wait("dialog[open] [data-action=understood]")
        yield f"what the {name} are told"
        tour.press("understood", "dialog:not([open])")
        tour.go("account", ".sanction")
        yield f"the account of the {name}"
    # With a token of its own, since the tour ends by signing out.
    become(tour.player, User(lived_in.site, ok(lived_in.site.sign_in(tour.me.name))))
