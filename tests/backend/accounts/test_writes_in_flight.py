"""Nothing that a person has sent takes effect after their ban or their deletion."""

import json
import time
from contextlib import suppress
from functools import partial

import pytest
from websockets.exceptions import ConnectionClosed

from tests.backend.clients import eventually, ok, together

UNFINISHED = "SELECT id FROM room WHERE ? IN (host, opponent) AND status IN ('waiting', 'playing')"
# As on a node that the news has not reached: the database has changed, and no socket was told.
UNANNOUNCED = {
    "banned": "UPDATE person SET banned = TRUE WHERE id = ?",
    "sign_in_needed": "DELETE FROM sign_in WHERE person = ?",
}


@pytest.mark.parametrize("code", UNANNOUNCED)
def test_a_socket_that_has_not_heard_is_refused_inside_each_write(site, code):
    game = site.game()
    room, home = game.host.enter(game.room), game.host.home()
    home.settled()
    site.sql(UNANNOUNCED[code], game.host.id)
    seq = game.opponent.look(game.room).seq
    assert room.refused("chat", text="my phone number") == code
    assert room.refused("move", ply=0, point="h8") == code
    assert room.refused("act", action="abort") == code
    assert room.refused("join_call", peer="abcdefgh") == code
    assert home.refused("seek", clock={"seconds": 77}) == code
    assert game.opponent.look(game.room).seq == seq
    room.close()
    home.close()
    for table in ("visit", "presence"):
        query = f"SELECT 1 FROM {table} WHERE person = ?"
        eventually(lambda query=query: not site.sql(query, game.host.id))


@pytest.mark.parametrize("end", ["ban", "deletion"])
def test_requests_that_race_the_end_leave_nothing_behind(site, end):
    other, moderator = site.guest(), site.account()
    site.sql("UPDATE person SET moderator = TRUE WHERE id = ?", moderator.id)
    for _ in range(4):
        leaver = site.guest()
        game, waiting = site.game(leaver, other), other.open_room()
        socket, _ = leaver.enter(game.room), other.enter(game.room)

        def talk(socket=socket):
            with suppress(ConnectionClosed):
                socket.send("move", ply=0, point="h8")
                for _ in range(8):
                    socket.connection.send(json.dumps({"type": "chat", "text": "call me"}))
                    time.sleep(0.001)

        ended, *_ = together(
            partial(moderator.put, f"/bans/{leaver.id}")
            if end == "ban"
            else partial(leaver.post, "/me/deletion"),
            partial(leaver.join, waiting),
            partial(leaver.post, "/rooms", listed=True, clock={"days": 3}),
            partial(leaver.put, f"/me/following/{other.id}"),
            talk,
        )
        ok(ended)
        eventually(lambda who=leaver.id: not site.sql("SELECT 1 FROM visit WHERE person = ?", who))
        assert site.sql(UNFINISHED, leaver.id) == []
        if end == "deletion":
            assert site.sql("SELECT text FROM message WHERE author = ?", leaver.id) == []
            assert site.sql("SELECT 1 FROM follow WHERE person = ?", leaver.id) == []
