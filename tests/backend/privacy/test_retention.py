from backend.privacy.retention import GUESTS_KEPT_FOR, ROOMS_KEPT_FOR
from backend.rooms.clock import DAY
from backend.wire.rooms import Reason
from tests.backend.clients import X_WINS, eventually, ok, refusal


def test_dead_rooms_and_stale_guests_are_forgotten(own_site):
    site, server = own_site, own_site.server
    played, untimed = site.game(site.account(), moves=X_WINS), site.game(moves=["h8", "h9"])
    played.opponent.enter(played.room).say("good game")
    ok(played.opponent.ignore(played.host, "mute"))
    idle, regular, account = site.guest(), site.guest(), site.account()
    unused = idle.open_room()
    ok(idle.act(unused, "close"))
    server.stop()
    site.sql("UPDATE person SET seen_at = seen_at - ?", GUESTS_KEPT_FOR + DAY)
    site.sql("UPDATE room SET changed_at = changed_at - ?", ROOMS_KEPT_FOR + DAY)
    for guest in (regular, untimed.host, untimed.opponent):
        site.sql("UPDATE person SET seen_at = ? WHERE id = ?", server.now - 300 * DAY, guest.id)
    server.start()

    eventually(lambda: len(site.sql("SELECT 1 FROM person WHERE name IS NOT NULL")) == 5)
    for room in (played.room, unused):
        assert refusal(account.get(f"/rooms/{room}")) == "no_such_room"
    assert untimed.state.reason is Reason.ABORTED
    assert refusal(idle.get("/me")) == "sign_in_needed"
    for trace in (idle.id, played.room, played.opponent.name, "good game"):
        assert trace not in site.everything_stored()
    (kept,) = ok(account.get("/games", user=played.host.id))["games"]
    assert (kept["moves"], kept["o"]["user"]["name"]) == (X_WINS, None)
    site.guest(idle.name)

    ok(regular.get("/me"))
    assert (server.stop(), server.log) == (0, "")
    seen = site.sql(
        "SELECT id FROM person WHERE seen_at > ? AND name IS NOT NULL", server.now - DAY
    )
    assert (regular.id,) in seen
    assert (untimed.opponent.id,) not in seen
