from tests.backend.clients import X_WINS, ok, refusal


def test_a_chosen_avatar_is_shown_wherever_the_person_is(site):
    me = site.account()
    past = site.game(me, moves=X_WINS, rated=True)
    game = site.game(me)
    mine, theirs = me.enter(game.room), game.opponent.enter(game.room)
    assert "avatar" not in ok(me.get("/me"))
    assert ok(me.put("/me/avatar", avatar="khaen"))["avatar"] == "khaen"
    theirs.until(lambda state: state.seat_of(me.id).user.avatar == "khaen")
    mine.until(lambda state: state.seat_of(me.id).user.avatar == "khaen")
    shown = [
        ok(me.get("/me")),
        me.profile(),
        ok(me.get("/me/export"))["profile"],
        ok(me.get("/users", q=me.name))[0],
        ok(past.opponent.get("/me/notices"))[0]["other"],
    ]
    assert [each["avatar"] for each in shown] == ["khaen"] * len(shown)
    ok(me.post("/me/deletion", password="five in a row"))
    assert site.sql("SELECT avatar FROM person WHERE id = ?", me.id) == [(None,)]


def test_only_an_avatar_of_the_set_can_be_chosen(site):
    for avatar in ("https://example.org/me.png", "", None):
        assert refusal(site.guest().put("/me/avatar", avatar=avatar)) == "malformed"
