import signal
from importlib import import_module
from pathlib import Path

import pytest
from piccolo.table import Table

import backend
from backend.settings import Settings, SetupError
from tests.backend.clients import Site, eventually, ok
from tests.server import Server


def complaint(server, port=0):
    answer = server.caro("serve", "--port", str(port))
    assert (answer.returncode, answer.stdout, answer.stderr.count("\n")) == (2, "", 1)
    return answer.stderr


def test_it_stops_cleanly_and_then_refuses_data_from_a_newer_release(own_site):
    game = own_site.game(moves=["h8"])
    game.host.enter(game.room)
    assert own_site.server.stop() == 0
    assert own_site.server.log == ""
    file = own_site.server.data / "caro.sqlite"
    assert list(file.parent.iterdir()) == [file]
    own_site.sql("INSERT INTO migration (name, app_name) VALUES ('9999', 'caro')")
    before = file.read_bytes()
    assert "newer release" in complaint(own_site.server)
    assert file.read_bytes() == before


def test_ctrl_c_stops_it_quietly(tmp_path):
    with Server(tmp_path / "data") as server, Site(server) as site:
        game = site.game()
        game.host.enter(game.room)
        server.process.send_signal(signal.SIGINT)
        assert (server.process.wait(30), server.log) == (0, "")
    assert [file.name for file in server.data.iterdir()] == ["caro.sqlite"]


def test_a_write_that_fails_changes_nothing_and_the_server_goes_on(own_site):
    game = own_site.game(rated=True, moves=["h8", "h9"])
    own_site.sql(
        "CREATE TRIGGER fault BEFORE INSERT ON event BEGIN SELECT RAISE(FAIL, 'full'); END"
    )
    answer = game.host.act(game.room, "resign")
    assert (answer.status_code, answer.json()) == (503, {"error": "unavailable"})
    assert (game.state.result, game.host.profile()["ratings"]["live"]) == (None, 1500)
    own_site.sql("DROP TRIGGER fault")
    ok(game.host.act(game.room, "resign"))
    assert game.host.profile()["ratings"]["live"] == 1480
    assert "A request failed" in own_site.server.log
    assert game.host.token not in own_site.server.log


def test_a_room_that_cannot_be_written_holds_up_no_other_deadline(own_site):
    broken, sound = (own_site.game(clock={"per_move": seconds}) for seconds in (600, 700))
    own_site.sql(
        f"CREATE TRIGGER fault BEFORE INSERT ON event WHEN NEW.room = '{broken.room}'"
        " BEGIN SELECT RAISE(FAIL, 'broken'); END"
    )
    own_site.server.skip(702)
    eventually(lambda: sound.state.result)
    eventually(lambda: "meet_deadlines failed" in own_site.server.log)
    own_site.sql("DROP TRIGGER fault")
    eventually(lambda: broken.state.result)


def test_a_data_folder_that_cannot_be_made_gets_one_line(tmp_path):
    (tmp_path / "file").touch()
    assert "cannot keep data in" in complaint(Server(tmp_path / "file"))


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("CARO_ORIGINS", "caro.example"),
        ("CARO_PROXIES", "*"),
        ("CARO_RATE_LIMITS", "no"),
        ("CARO_TURN_URL", "turn.example"),
        ("CARO_TURN_URL", "turn:no-secret.example"),
        ("CARO_PUSH_HOSTS", "push.example"),
        ("CARO_PUSH_CONTACT", "operator"),
    ],
)
def test_a_wrong_setting_is_named(monkeypatch, name, value):
    monkeypatch.setenv(name, value)
    with pytest.raises(SetupError, match=name):
        Settings.from_environment()


def test_origins_are_read_as_a_browser_writes_them(monkeypatch):
    monkeypatch.setenv("CARO_ORIGINS", "https://Caro.example:443/, http://localhost:8080")
    assert Settings.from_environment().origins == {"https://caro.example", "http://localhost:8080"}


def test_the_migrations_make_the_tables_that_the_code_declares(site):
    for file in Path(backend.__file__).parent.glob("*/tables.py"):
        for table in vars(import_module(f"backend.{file.parent.name}.tables")).values():
            if isinstance(table, type) and issubclass(table, Table) and table is not Table:
                stored = site.sql("SELECT name FROM pragma_table_info(?)", table._meta.tablename)
                assert stored == [(column._meta.name,) for column in table._meta.columns]


def test_the_page_is_told_that_its_server_is_here(site):
    answer = site.http.get("/server.json")
    assert (answer.json(), answer.headers["Cache-Control"]) == ({"api": "."}, "no-store")
