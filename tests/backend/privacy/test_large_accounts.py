"""An account with more than fits in one write is deleted in several, and wholly."""

from backend.cluster.backlog import DELETED_AT_ONCE
from backend.rooms.occupants import GIVE_UP, RENAME
from tests.backend.clients import PASSWORD, eventually, ok, refusal

MANY = 2 * DELETED_AT_ONCE + 1
COUNT_UP = "WITH RECURSIVE up(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM up WHERE n < ?)"
UNFINISHED = "SELECT id FROM room WHERE host = ? AND status IN ('waiting', 'playing')"


def large_account(site):
    me, rival = site.account(), site.account()
    games = [
        site.game(me, rival, ["h8", f"a{n + 1}"], rated=True, clock={"days": 3})
        for n in range(GIVE_UP.at_once + 2)
    ]
    for _ in range(RENAME.at_once):
        me.open_room(clock={"days": 3})
    me.enter(games[0].room).say("my secret")
    site.sql(
        f"{COUNT_UP} INSERT INTO message (room, seq, at, author, id, by_player, readers, text)"
        " SELECT room, -n, at, author, id || n, by_player, readers, text FROM message, up"
        " WHERE author = ?",
        MANY,
        me.id,
    )
    history = f"{COUNT_UP} INSERT INTO history (person, seq, game) SELECT ?, n, 'L' || n FROM up"
    site.sql(history, MANY, me.id)
    return me, rival, games


def assert_is_gone(site, me, rival, games):
    assert site.sql(UNFINISHED, me.id) == []
    assert site.sql("SELECT id FROM room WHERE record LIKE ?", f"%{me.name}%") == []
    assert site.sql("SELECT name FROM person WHERE id = ?", me.id) == [(None,)]
    assert site.sql("SELECT 1 FROM message WHERE author = ?", me.id) == []
    for table in ("history", "rating", "notice", "sign_in", "backlog"):
        assert site.sql(f"SELECT 1 FROM {table} WHERE person = ?", me.id) == [], table
    assert rival.profile()["careers"]["correspondence"]["games"] == len(games)


def all_done(site, me):
    return not site.sql("SELECT 1 FROM backlog WHERE person = ?", me.id)


def test_a_large_account_goes_and_so_does_its_chat_on_open_pages(site):
    me, rival, games = large_account(site)
    page = rival.enter(games[0].room)
    assert "my secret" in page.chat()
    ok(me.post("/me/deletion", password=PASSWORD))
    eventually(lambda: all_done(site, me))
    assert_is_gone(site, me, rival, games)
    page.until(lambda state: not state.chat)


def test_a_crash_in_the_middle_only_delays_it(own_site):
    site = own_site
    me, rival, games = large_account(site)
    # The batches are done in order, so one that fails holds all the others back until the crash.
    site.sql("INSERT INTO backlog VALUES (?, 1, 'no such chore', '[]', '')", me.id)
    me.post("/me/deletion", password=PASSWORD)
    assert refusal(me.get("/me")) == "sign_in_needed"
    assert refusal(site.sign_in(me.name)) == "wrong_credentials"
    site.server.kill()
    assert site.sql(UNFINISHED, me.id)
    site.sql("DELETE FROM backlog WHERE chore = 'no such chore'")
    site.server.start()
    eventually(lambda: all_done(site, me))
    assert_is_gone(site, me, rival, games)


def test_a_ban_ends_every_game_and_lets_no_plain_move_through_meanwhile(site):
    (me, rival, games), moderator = large_account(site), site.account()
    site.sql("UPDATE person SET moderator = TRUE WHERE id = ?", moderator.id)
    rival.enter(games[0].room)
    # As if their socket heard nothing of the ban.
    site.sql("UPDATE visit SET socket = 'deaf' WHERE person = ?", me.id)
    ok(moderator.put(f"/bans/{me.id}"))
    assert site.sql("SELECT looking FROM visit WHERE person = ?", me.id) == [(False,)]
    eventually(lambda: not site.sql(UNFINISHED, me.id))
    site.sql("DELETE FROM visit WHERE socket = 'deaf'")
