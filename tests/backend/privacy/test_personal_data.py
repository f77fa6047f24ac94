from backend.codes import digest
from backend.wire.export import Export
from backend.wire.rooms import Reason
from engine.rules import Outcome
from tests.backend.clients import PASSWORD, X_WINS, ok, refusal


def test_an_export_has_ones_own_data_and_no_one_elses_chat(site):
    game = site.game(moves=X_WINS, rated=True)
    me, other = game.host, game.opponent
    me.enter(game.room).say("mine")
    other.enter(game.room).say("theirs")
    ok(me.ignore(other, "mute"))
    ok(me.post("/reports", user=other.id, offence="spam"))
    export = ok(me.get("/me/export"), Export)
    assert export.profile.name == me.name
    assert [list(played.moves) for played in export.games] == [X_WINS]
    assert [said.text for said in export.chat[game.room]] == ["mine"]
    assert (export.ignored[0].user.id, export.reports[0].user) == (other.id, other.id)


def test_a_deleted_account_leaves_its_games_with_no_name(site):
    game = site.game(moves=X_WINS, rated=True)
    game.agree("rematch")
    game.play("h8", "h9")
    leaver, opponent = game.host, game.opponent
    leaver.enter(game.room).say("goodbye")
    waiting = leaver.open_room()
    watching = opponent.enter(game.room)
    assert refusal(leaver.post("/me/deletion", password="wrong")) == "wrong_credentials"
    ok(leaver.post("/me/deletion", password=PASSWORD))

    state = watching.settled()
    assert (state.host.name, state.chat, state.may.actions) == (None, (), {})
    assert (state.result, state.reason) == (Outcome.won_by(state.may.side), Reason.RESIGNED)
    assert refusal(opponent.join(waiting)) == "room_closed"
    games = ok(opponent.get("/games", user=opponent.id))["games"]
    names = [{played[side]["user"]["name"] for side in "xo"} for played in games]
    assert names == [{None, opponent.name}] * 2
    assert refusal(leaver.get("/me")) == "sign_in_needed"
    assert refusal(site.sign_in(leaver.name)) == "wrong_credentials"
    assert leaver.id not in opponent.get("/leaderboard").text
    assert leaver.name not in site.everything_stored()
    site.account(leaver.name)


def test_plans_vacations_and_notices_are_exported_and_erased(site):
    game = site.game(clock={"days": 3}, moves=["h8"])
    me = game.host
    challenge = site.guest().open_room(opponent=me.name)
    ok(me.put(f"/rooms/{game.room}/plan", ply=1, lines=[["h9", "i9"]]))
    ok(me.put("/me/vacation"))
    ok(me.put("/me/notices/preferences", language="lo"))
    ok(me.post("/me/handovers"))
    me.enter(game.room).join_call("peer")
    export = ok(me.get("/me/export"), Export)
    assert export.plans[game.room].lines == (("h9", "i9"),)
    assert (len(export.vacations), export.preferences.language) == (1, "lo")
    assert [notice.room for notice in export.notices] == [challenge]
    ok(me.post("/me/deletion"))
    for table in ("plan", "vacation", "notice", "preference", "caller"):
        assert site.sql(f"SELECT * FROM {table} WHERE person = ?", me.id) == [], table
    assert site.sql("SELECT * FROM handover WHERE sign_in = ?", digest(me.token)) == []
    assert me.name not in site.everything_stored()


def test_a_guest_is_deleted_without_a_password(site):
    guest = site.guest()
    ok(guest.post("/me/deletion"))
    assert refusal(site.stranger.get(f"/users/{guest.name}")) == "no_such_user"
