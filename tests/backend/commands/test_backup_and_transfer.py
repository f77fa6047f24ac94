"""Backing a site up, and moving it to PostgreSQL."""

import shutil
import threading
from pathlib import Path

from tests.backend.clients import X_WINS, Site, ok
from tests.backend.cluster.cluster import at
from tests.server import Server


def complaint(answer):
    assert (answer.returncode, answer.stdout, answer.stderr.count("\n")) == (2, "", 1)
    return answer.stderr


def test_a_backup_of_a_busy_site_restores_to_one_moment(sqlite_site, tmp_path):
    site, done = sqlite_site, threading.Event()
    won, live = site.game(rated=True, moves=X_WINS), site.game(moves=["h8"])
    talking = live.host.enter(live.room)
    talking.say("before")

    def chatter():
        while not done.wait(0.02):
            talking.say("during")

    busy = threading.Thread(target=chatter)
    busy.start()
    try:
        copy = Path(site.server.caro("backup", str(tmp_path)).stdout.strip())
    finally:
        done.set()
        busy.join()
    live.play("h9")
    assert (copy.parent, copy.stat().st_mode & 0o777) == (tmp_path, 0o600)
    assert "already exists" in complaint(site.server.caro("backup", str(copy)))
    assert "cannot copy" in complaint(site.server.caro("backup", str(tmp_path / "no/copy")))
    restored = Server(tmp_path / "restored")
    assert "there is no data" in complaint(restored.caro("backup", str(tmp_path)))

    restored.data.mkdir()
    shutil.copy(copy, restored.data / "caro.sqlite")
    with restored, Site(restored) as again:
        assert at(again, won.host).profile() == won.host.profile()
        ok(again.sign_in(won.host.name))
        state = at(again, live.host).look(live.room)
        assert (state.moves, state.seats[0].away_since is None) == (("h8",), False)
        assert len(again.sql("SELECT 1 FROM event WHERE room = ?", live.room)) == state.seq
        assert again.sql("SELECT text FROM message ORDER BY seq")[0] == ("before",)
        ok(at(again, live.opponent).move(live.room, 1, "a1"))


def test_a_site_moves_to_postgres_with_every_row(sqlite_site, postgres, tmp_path):
    old = sqlite_site
    won = old.game(old.account("ນ້ອຍ Đẹp 🐉"), rated=True, moves=X_WINS)
    slow = old.game(won.host, clock={"days": 3}, moves=["h8"])
    slow.host.enter(slow.room).say("a tab\t, a line\n and a \\N")
    ok(slow.host.put(f"/rooms/{slow.room}/plan", ply=1, lines=[["a1", "h9"]]))
    ok(slow.opponent.ignore(won.opponent, "block"))
    ok(won.opponent.post("/reports", user=won.host.id, offence="cheating"))
    export, key = ok(won.host.get("/me/export")), ok(old.stranger.get("/push/key"))
    moved = Server(old.server.data, CARO_DATABASE_URL=postgres.new_database())
    assert "already running" in complaint(moved.caro("transfer"))
    old.server.stop()

    assert moved.caro("transfer").stdout.startswith("Copied ")
    with Site(moved) as new:
        assert new.columns() == old.columns()
        for table in old.columns().keys() - {"migration"}:
            everything = f'SELECT * FROM "{table}"'
            assert set(new.sql(everything)) == set(old.sql(everything)), table
    assert "already has a site" in complaint(moved.caro("transfer"))
    assert "pg_dump" in complaint(moved.caro("backup"))
    with moved, Site(moved) as new:
        assert ok(at(new, won.host).get("/me/export")) == export
        assert ok(new.stranger.get("/push/key")) == key
        ok(new.sign_in(won.host.name))
        assert ok(at(new, slow.opponent).move(slow.room, 1, "a1"))["moves"] == ["h8", "a1", "h9"]
