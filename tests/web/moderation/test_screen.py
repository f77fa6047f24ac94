import htpy as h
from msgspec.structs import replace

from backend.wire.moderation import Offence
from backend.wire.sanctions import Ban, ModAction, Sanction
from backend.wire.site import SiteIdentity
from tests.backend.clients import PASSWORD, X_WINS, ok, refusal
from tests.backend.moderation.acts import log_of, reports_on, standing
from tests.backend.puzzles.authors import publish
from tests.backend.tournaments.events import SWISS, Event
from tests.names import unique
from web.py.moderation.standing import StandingWatch
from web.py.moderation.standing_views import standing_dialog


def test_a_report_reaches_the_moderator_who_bans(site, open_tab):
    accused = site.guest()
    reporter = open_tab(f"user/{accused.name}", user=site.guest()).press("about").press("report")
    reporter.press("offence", "spam").submit("report", note="sells shoes").sees("Thank you.")
    reporter.go("moderation").sees("Only a moderator can do that.")
    tab = open_tab("moderation", user=site.moderator()).sees(f"{accused.name}: Spam")
    tab.sees("sells shoes").press("ban-for-report").press("order-length", "").submit("order")
    assert standing(accused).ban == Ban(None, Offence.SPAM, "")
    assert refusal(accused.get("/me")) == "banned"
    tab.press("unban", accused.id).submit("moderator-note", note="a & b")
    assert [act.note for act in standing(accused).unseen] == ["a & b"]


def test_a_cheating_report_has_its_game_from_a_room_a_games_page_or_a_profile(site, open_tab):
    me, accused, moderator = site.guest(), site.guest(), site.moderator()
    older, newer = (site.game(accused, me, X_WINS).state.game for _ in range(2))
    playing = site.game(accused, me, X_WINS[:4])
    tab = open_tab(f"user/{accused.name}", user=me).press("about").press("report")
    tab.press("offence", "cheating").press("reported-game", older).submit("report")
    tab.go(f"game/{newer}").press("game-report").submit("report")
    tab.go(f"room/{playing.room}").press("person", accused.id).press("report")
    tab.press("offence", "cheating").submit("report")
    watcher = open_tab(f"game/{older}", user=site.guest()).press("game-report")
    watcher.press("accused", me.id).submit("report")
    games = [report.game.id for report in reports_on(moderator, accused)]
    assert games == [older, newer, playing.state.game]
    assert [report.game.id for report in reports_on(moderator, me)] == [older]


def test_a_moderator_steps_through_the_game_and_a_warning_settles_the_report(site, open_tab):
    game, moderator = site.game(moves=X_WINS), site.moderator()
    ok(game.opponent.post("/reports", user=game.host.id, offence="cheating"))
    (report,) = reports_on(moderator, game.host)
    address = f"moderation/report/{report.id}"
    tab = open_tab(address, user=moderator).sees(f"{game.host.name} wins").sees("Guest since")
    tab.press("view", 0).press("step", 1).sees(f"1 / {len(X_WINS)}")
    assert tab.markup("page").count('<path class="x"') == 1
    assert tab.press("review").address.startswith("review/")
    tab.go(address).press("warn").submit("order", note="No engines").sees("Player's record")
    tab.sees("Warned").sees("Reason: Cheating").sees("No engines")
    assert f"#/game/{report.game.id}" in tab.links("page")
    assert reports_on(moderator, game.host) == []


def test_each_act_on_a_record_is_told_to_the_person_and_can_be_lifted(site, open_tab):
    user, moderator, name = site.account(), site.moderator(), unique("plain")
    theirs = open_tab("account", user=user).sees(user.name)
    tab = open_tab("moderation", user=moderator).submit("person", person=user.name)
    assert f"#/moderation/person/{user.id}" in tab.links("page")
    tab.go(f"moderation/person/{user.id}")
    tab.press("silence").press("order-length", 3600).submit("order")
    theirs.sees("Your chat and voice are turned off until", "dialog").press("understood")
    theirs.sees("Your chat and voice are turned off until", "page")
    tab.press("rename").submit("order", name=name)
    theirs.sees(f"Your new name is {name}.").press("understood").sees(name, "page")
    tab.press("warn").submit("order", note="<b>Stop</b>")
    theirs.sees("<b>Stop</b>", "dialog").press("close").go("learn").sees("This is a warning.")
    theirs.press("understood")
    for what, text in (
        ("mutes", "You can use chat and voice again."),
        ("renames", f"Your name is {user.name} again."),
        ("warnings", "A warning to you was taken back."),
    ):
        tab.press("lift", what).submit("moderator-note")
        theirs.sees(text, "dialog").press("understood")
    tab.press("issue-code").submit("moderator-note", note="a pupil").sees("It works once")
    theirs.sees("change your password now").press("understood")
    assert standing(user).unseen == ()
    tab.press("discard-code").go("moderation/log").sees("Recovery code given")


def test_a_warning_waits_for_the_end_of_a_live_game(site, open_tab):
    game = site.game(moves=["h8", "h9"], clock={"seconds": 600})
    ok(site.moderator().post(f"/warnings/{game.host.id}", offence="abuse"))
    tab = open_tab(f"room/{game.room}", user=game.host).sees_stones(2)
    tab.until(lambda: tab.app.shared(StandingWatch)._news)
    assert not tab.play("a1").sees_stones(3).document.is_dialog_open
    ok(game.opponent.act(game.room, "resign"))
    tab.sees("This is a warning.", "dialog")


def test_a_banned_person_signs_in_reads_why_exports_and_deletes(site, open_tab):
    user = site.account()
    ok(site.moderator().put(f"/bans/{user.id}", offence="abuse", note="threats", seconds=3600))
    tab = open_tab("account").press("sign-in").submit("sign-in", name=user.name, password=PASSWORD)
    tab.sees("This account is banned until", "dialog").sees("Reason: Abuse").press("to-my-data")
    again = open_tab("account", user=user).sees("threats", "page")
    again.until(lambda: again.app.shared(StandingWatch)._is_banned)
    assert not again.app.shared(StandingWatch)._news
    assert user.name in str(again.press("export").browser.device.saved)
    tab.press("delete").submit("delete", password=PASSWORD).sees("Your account is deleted.")
    assert refusal(site.sign_in(user.name)) == "wrong_credentials"


def test_a_banned_person_is_offered_no_new_game(site, open_tab):
    user = site.account()
    open_tab("games", user=user).sees("New correspondence game")
    ok(site.moderator().put(f"/bans/{user.id}"))
    tab = open_tab("games", user=user).sees("This account is banned", "page").sees("My games")
    assert "New correspondence game" not in tab.text()


def test_a_banned_person_changes_their_password_which_voids_an_issued_code(site, open_tab):
    user, moderator = site.account(), site.moderator()
    code = ok(moderator.post(f"/recovery-codes/{user.id}", note="by phone"))["recovery_code"]
    ok(moderator.put(f"/bans/{user.id}"))
    tab = open_tab("account", user=user).press("understood").press("change-password")
    tab.submit("password", password=PASSWORD, new="another password").sees(
        "Recovery code", "dialog"
    )
    recovery = {"name": user.name, "recovery_code": code, "password": PASSWORD}
    answer = site.stranger.post("/recoveries?even_if_banned=true", **recovery)
    assert (refusal(answer), refusal(user.get("/me"))) == ("wrong_credentials", "banned")


def test_an_open_page_comes_back_when_a_ban_is_over(site, open_tab, monkeypatch):
    monkeypatch.setattr("web.py.moderation.standing._WHILE_BANNED_SECONDS", 0.05)
    user, moderator = site.guest(), site.moderator()
    tab = open_tab("account", user=user).sees("Choose my picture")
    ok(moderator.put(f"/bans/{user.id}"))
    tab.sees("banned for good", "dialog").press("understood")
    ok(moderator.delete(f"/bans/{user.id}"))
    tab.sees("Your ban is over.").press("understood").sees("Choose my picture")


def test_removing_a_puzzle_or_a_tournament_from_its_page_asks_why(site, open_tab):
    author, moderator = site.account(), site.moderator()
    puzzle, event = publish(author).puzzle.id, Event(site, SWISS, [], organiser=author)
    tab = open_tab(f"puzzle/{puzzle}", user=moderator).press("ask-to-remove")
    tab.submit("moderator-note", note="rude").sees("has been deleted")
    tab.go(f"tournament/{event.id}").press("take-down-tournament").submit(
        "moderator-note", note="spam"
    )
    assert [entry.act.note for entry in log_of(moderator, author)] == ["rude", "spam"]


def test_a_ban_from_the_list_is_for_the_report_that_was_pressed(site, open_tab):
    accused, moderator = site.guest(), site.moderator()
    for offence in ("cheating", "spam"):
        ok(site.guest().post("/reports", user=accused.id, offence=offence, note="long " * 99 + "!"))
    tab = open_tab("moderation", user=moderator).sees("long …")
    tab.press("ban-for-report", reports_on(moderator, accused)[1].id).submit("order")
    assert standing(accused).ban.offence is Offence.SPAM


def test_a_moderator_finds_the_way_back_and_their_search_still_there(site, open_tab):
    accused, moderator = site.guest(), site.moderator()
    ok(site.guest().post("/reports", user=accused.id, offence="spam"))
    address = f"moderation/report/{reports_on(moderator, accused)[0].id}"
    tab = open_tab("moderation", user=moderator).submit("person", person=accused.name)
    tab.go(address).press("dismiss").submit("moderator-note").sees("Report dismissed")
    assert tab.address == f"moderation/person/{accused.id}"
    assert tab.app.router.came_from == "moderation"
    assert "#/moderation" in tab.go(address).sees("has been dealt with").links("page")
    assert f"#/moderation/person/{accused.id}" in tab.go("moderation").sees("Search").links()


def test_what_is_read_on_one_device_closes_on_the_other(site, open_tab):
    user = site.guest()
    ok(site.moderator().post(f"/warnings/{user.id}", offence="spam"))
    one, other = (open_tab("learn", user=user).sees("This is a warning.") for _ in range(2))
    one.press("understood")
    other.until(lambda: not other.document.is_dialog_open)


def test_what_ended_while_they_were_away_is_told_as_past_with_whom_to_ask(site):
    kinds = (ModAction.BAN, ModAction.MUTE, ModAction.BAN)
    unseen = tuple(
        Sanction(str(n), 0, kind, note=f"#{n}", until=60) for n, kind in enumerate(kinds)
    )
    club = SiteIdentity(contact="club@school.example")
    dialog = standing_dialog(replace(standing(site.guest()), unseen=unseen), 61, club)
    told = str(h.fragment[dialog.body])
    assert told.count("for a time, which is over") == 2
    assert [f">#{n}<" in told for n in range(3)] == [False, True, True]
    assert "mailto:club@school.example" in told
