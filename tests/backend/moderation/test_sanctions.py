import pytest

from backend.moderation.sanctions import CODE_VALID_FOR
from backend.wire.export import Export
from backend.wire.lobby import Sanctioned
from backend.wire.moderation import Offence
from backend.wire.sanctions import SECONDS_MAX, Ban, Found
from tests.backend.clients import PASSWORD, X_WINS, User, eventually, ok, refusal
from tests.backend.moderation.acts import HOUR, log_of, record_of, reports_on, standing, told
from tests.names import unique


def test_a_warning_waits_until_it_is_seen_and_reaches_only_sockets_that_ask(site, moderator):
    user = site.guest()
    old, new = user.home(), user.home(announcements=True)
    old.settled(), new.settled()
    ok(moderator.post(f"/warnings/{user.id}", offence="abuse", note=" Be kind. "))
    new.next(Sanctioned)
    user.home(announcements=True).next(Sanctioned)
    old.settled()
    assert Sanctioned() not in old.heard
    (warning,) = standing(user).unseen
    assert (warning.offence, warning.note) == (Offence.ABUSE, "Be kind.")
    assert moderator.id not in user.get("/me/standing").text

    ok(site.guest().post("/me/standing/seen", ids=[warning.id]))
    assert ok(user.get("/me"))["unseen_sanction"] is True
    assert told(user) == ["warn"]
    assert "unseen_sanction" not in ok(user.get("/me"))


def test_lifting_a_warning_takes_back_the_latest(site, moderator):
    user = site.guest()
    for note in ("first", "second"):
        ok(moderator.post(f"/warnings/{user.id}", offence="spam", note=note))
    ok(moderator.delete(f"/warnings/{user.id}?note=sorry"))
    assert [act.note for act in standing(user).unseen] == ["first", "sorry"]
    assert [entry.lifted for entry in log_of(moderator, user)] == [False, True, False]
    assert record_of(moderator, user).warnings == 1


def test_a_mute_stops_chat_and_voice_but_not_play_until_it_ends(site, moderator):
    game = site.game(clock={"days": 3})
    muted, other = game.host.enter(game.room), game.opponent.enter(game.room)
    watching = game.host.enter(site.game().room)
    muted.join_call("a")
    other.until_call(lambda call: call.members)
    ok(moderator.put(f"/mutes/{game.host.id}", offence="abuse", seconds=HOUR))
    other.until_call(lambda call: not call.members)
    assert muted.refused("chat", text="hi") == muted.refused("chat", phrase="hello") == "muted"
    assert muted.refused("join_call", peer="a") == watching.refused("ask_to_call") == "muted"
    game.play("h8")
    assert standing(game.host).muted_until == pytest.approx(site.server.now + HOUR, abs=120)

    site.server.skip(HOUR)
    muted.say("back")
    assert standing(game.host).muted_until is None
    ok(moderator.put(f"/mutes/{game.host.id}", offence="abuse", seconds=HOUR))
    ok(moderator.delete(f"/mutes/{game.host.id}"))
    muted.say("again")
    assert muted.chat() == ["back", "again"]
    assert told(game.host) == ["mute", "mute", "lift_mute"]


def test_a_renamed_person_still_signs_in_and_nobody_takes_the_old_name(site, moderator):
    user, first, second = site.account(), unique("first"), unique("second")
    game = site.game(user)
    for name in (first, second):
        ok(moderator.put(f"/renames/{user.id}", offence="name", name=name))
    assert game.state.host.name == second
    assert refusal(site.stranger.get(f"/users/{user.name}")) == "no_such_user"
    assert ok(site.sign_in(user.name))["user"]["name"] == second
    assert refusal(site.stranger.post("/guests", name=user.name.upper())) == "name_taken"
    taking = site.guest().post("/accounts", name=user.name, password=PASSWORD)
    assert refusal(taking) == "name_taken"
    names = [(act.detail, act.name) for act in standing(user).unseen]
    assert names == [(user.name, first), (first, second)]

    ok(moderator.delete(f"/renames/{user.id}"))
    assert game.state.host.name == user.name
    assert record_of(moderator, user).former_name is None


def test_a_timed_ban_has_its_reason_and_ends_by_itself(site, moderator):
    user, for_good = site.account(), site.guest()
    ok(moderator.put(f"/bans/{user.id}", offence="spam", note="adverts", seconds=HOUR))
    ok(moderator.put(f"/bans/{for_good.id}", offence="spam", seconds=HOUR))
    ok(moderator.request("PUT", f"/bans/{for_good.id}"))
    until = pytest.approx(site.server.now + HOUR, abs=120)
    assert standing(user).ban == Ban(until, Offence.SPAM, "adverts")
    assert refusal(user.get("/me")) == "banned"
    site.server.skip(HOUR)
    eventually(lambda: user.get("/me").is_success)
    assert (standing(user).ban, told(user)) == (None, ["ban"])
    assert standing(for_good).ban == Ban(None, None, "")


def test_a_banned_person_exports_and_deletes_from_a_new_device(site, moderator):
    user = site.account()
    site.game(user, moves=X_WINS)
    ok(moderator.put(f"/renames/{user.id}", offence="name", name=unique("new"), note="private"))
    ok(moderator.put(f"/bans/{user.id}", offence="abuse", seconds=HOUR))
    recovery = {"name": user.name, "recovery_code": user.recovery_code, "password": PASSWORD}
    assert refusal(site.sign_in(user.name)) == "banned"
    assert refusal(site.stranger.post("/recoveries", **recovery)) == "banned"
    ok(site.stranger.post("/recoveries?even_if_banned=true", **recovery))
    signing_in = "/sessions?even_if_banned=true"
    wrong = site.stranger.post(signing_in, name=user.name, password="not the one")
    assert refusal(wrong) == "wrong_credentials"
    device = User(site, ok(site.stranger.post(signing_in, name=user.name, password=PASSWORD)))
    assert refusal(device.post("/rooms")) == device.home().turned_away() == "banned"

    export = ok(device.get("/me/export"), Export)
    assert (len(export.games), [act.note for act in export.sanctions]) == (1, ["private", ""])
    assert refusal(device.post("/me/deletion", password="not the one")) == "wrong_credentials"
    ok(device.post("/me/deletion", password=PASSWORD))
    assert user.id not in moderator.get("/bans").text
    assert user.name not in site.everything_stored()
    entries = [(entry.act.note, entry.user.name) for entry in log_of(moderator, user)]
    assert entries == [("", None)] * 2


def issued_for(moderator, user):
    code = ok(moderator.post(f"/recovery-codes/{user.id}", note="met at school"))["recovery_code"]
    return lambda: user.site.stranger.post(
        "/recoveries", name=user.name, recovery_code=code, password="a new password"
    ), code


def test_an_issued_code_works_once_and_is_not_stored(site, moderator):
    user = site.account()
    recover, code = issued_for(moderator, user)
    assert code not in site.everything_stored()
    assert told(user) == ["recovery_code"]
    ok(recover())
    ok(site.sign_in(user.name, "a new password"))
    assert refusal(recover()) == "wrong_credentials"


def test_an_issued_code_expires_and_leaves_the_owners_code_good(site, moderator):
    user = site.account()
    recover, _ = issued_for(moderator, user)
    site.server.skip(CODE_VALID_FOR)
    assert refusal(recover()) == "wrong_credentials"
    own = {"name": user.name, "recovery_code": user.recovery_code, "password": PASSWORD}
    ok(site.stranger.post("/recoveries", **own))


def test_an_issued_code_never_opens_a_moderators_account(site, moderator):
    user = site.account()
    recover, _ = issued_for(moderator, user)
    assert site.server.caro("moderator", "add", user.name, "--note", "trusted").returncode == 0
    assert refusal(recover()) == "wrong_credentials"
    by_command = [entry.act for entry in log_of(moderator, user) if not entry.moderator]
    assert [(act.action.value, act.note) for act in by_command] == [("appoint", "trusted")]


def test_bad_orders_are_refused_and_leave_nothing(site, moderator):
    user, guest, colleague = site.account(), site.guest(), site.moderator()
    good = {"offence": "other", "seconds": HOUR, "name": unique("name"), "note": "why"}
    routes = ("POST warnings", "PUT mutes", "PUT renames", "PUT bans", "POST recovery-codes")
    cases = [(route, colleague, {}, "not_allowed") for route in routes]
    cases += [(route, user, {"note": "x" * 1001}, "bad_text") for route in routes]
    cases += [
        ("PUT mutes", user, {"seconds": 0}, "bad_length"),
        ("PUT bans", user, {"seconds": SECONDS_MAX + 1}, "bad_length"),
        ("PUT bans", user, {"offence": None}, "malformed"),
        ("PUT renames", user, {"name": guest.name}, "name_taken"),
        ("PUT renames", user, {"name": " "}, "bad_name"),
        ("POST recovery-codes", guest, {}, "not_allowed"),
        ("POST recovery-codes", user, {"note": " "}, "bad_text"),
    ]
    for route, target, change, code in cases:
        method, path = route.split()
        answer = moderator.request(method, f"/{path}/{target.id}", json=good | change)
        assert refusal(answer) == code, route
    for path in ("warnings", "mutes", "renames", "bans"):
        ok(moderator.delete(f"/{path}/{user.id}"))
    record = record_of(moderator, user)
    assert (record.profile.name, record.ban, record.muted_until) == (user.name, None, None)
    assert record.log.entries == ()


def test_an_act_settles_its_own_report_and_keeps_its_game(site, moderator):
    game, other = site.game(moves=X_WINS), site.guest()
    for accused in (game.host, game.host, other):
        ok(game.opponent.post("/reports", user=accused.id, offence="cheating"))
    (first, second), (unrelated,) = reports_on(moderator, game.host), reports_on(moderator, other)
    for report in (first, unrelated):
        ok(moderator.post(f"/warnings/{game.host.id}", offence="cheating", report=report.id))
    assert record_of(moderator, game.host).reports == (second,)
    assert reports_on(moderator, other) == [unrelated]
    assert [entry.act.game for entry in log_of(moderator, game.host)] == [game.state.game, None]


def test_a_moderator_finds_the_banned_the_hidden_and_the_renamed(site, moderator):
    word = unique("q").replace(" ", "")
    banned, hidden, renamed = (site.account(f"{part} {word} z") for part in "abc")
    ok(moderator.put(f"/bans/{banned.id}"))
    ok(hidden.put("/me/privacy", hide_presence=True))
    ok(hidden.ignore(moderator, "block"))
    ok(moderator.put(f"/renames/{renamed.id}", offence="name", name=unique("new")))

    def found(text):
        people = ok(moderator.get("/moderation/people", q=text), list[Found])
        return [(each.user.id, each.banned) for each in people]

    assert found(word) == [(banned.id, True), (hidden.id, False)]
    assert found(f"{word} a") == found(banned.id) == [(banned.id, True)]
    assert found(renamed.name) == [(renamed.id, False)]
    assert found("") == []
