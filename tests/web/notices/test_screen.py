from tests.backend.clients import ok


def test_the_inbox_shows_a_challenge_and_saves_what_to_send(site, open_tab):
    me, other = site.account(), site.account()
    other.open_room(opponent=me.name)
    tab = open_tab("inbox", user=me).sees(other.name, "page").sees("has no notifications")
    tab.press("switch", "chat off").press("quiet", "on").submit("quiet", **{"from": "20:30"})
    stored = ok(me.get("/me/notices/preferences"))
    assert not stored["chat"]
    assert stored["quiet"] == {"start": 20 * 60 + 30, "end": 7 * 60, "zone": "Asia/Vientiane"}
