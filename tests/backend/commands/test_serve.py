import json
import signal

import pytest
from websockets import CloseCode, ConnectionClosed

from backend.settings import ServerSettings, SetupError
from backend.wire.events import Moved
from backend.wire.sockets import Error, Pong
from tests.backend.clients import Site, eventually
from tests.server import Server, complaint
from tests.services import free_port

pytestmark = pytest.mark.slow


def refuse_events(site, room):
    if site.server.database_url:
        site.sql(f"ALTER TABLE event ADD CONSTRAINT fault CHECK (room != '{room}') NOT VALID")
        return lambda: site.sql("ALTER TABLE event DROP CONSTRAINT fault")
    site.sql(
        f"CREATE TRIGGER fault BEFORE INSERT ON event WHEN NEW.room = '{room}'"
        " BEGIN SELECT RAISE(FAIL, 'broken'); END"
    )
    return lambda: site.sql("DROP TRIGGER fault")


def test_it_stops_cleanly_and_then_refuses_data_from_a_newer_release(own_site):
    game = own_site.game(moves=["h8"])
    playing = game.host.enter(game.room)
    assert own_site.server.stop() == 0
    with pytest.raises(ConnectionClosed) as closed:
        playing.next(Pong)
    assert (closed.value.rcvd.code, own_site.server.log) == (CloseCode.SERVICE_RESTART, "")
    files = list(own_site.server.data.glob("*"))
    assert [file.name for file in files] == (
        [] if own_site.server.database_url else ["caro.sqlite"]
    )
    assert own_site.sql("SELECT 1 FROM visit UNION SELECT 1 FROM node") == []
    own_site.sql("INSERT INTO migration (name, app_name) VALUES ('9999', 'caro')")
    before = own_site.everything_stored(), [file.read_bytes() for file in files]
    assert "newer release" in complaint(own_site.server)
    assert (own_site.everything_stored(), [file.read_bytes() for file in files]) == before


def test_ctrl_c_stops_it_quietly(tmp_path):
    with Server(tmp_path / "data") as server, Site(server) as site:
        game = site.game()
        game.host.enter(game.room)
        server.process.send_signal(signal.SIGINT)
        assert (server.process.wait(30), server.log) == (0, "")
    assert [file.name for file in server.data.iterdir()] == ["caro.sqlite"]


def test_a_room_that_cannot_be_written_is_unchanged_and_holds_up_nothing_else(own_site):
    broken = own_site.game(rated=True, moves=["h8", "h9"], clock={"per_move": 600})
    sound = own_site.game(moves=["h8", "h9"], clock={"per_move": 700})
    talking = broken.host.enter(broken.room)
    x, _ = (player.enter(broken.room) for player in broken.players)
    neighbour, _ = (player.enter(sound.room) for player in sound.players)
    mend = refuse_events(own_site, broken.room)
    x.send("move", ply=2, point="a1")
    neighbour.send("move", ply=2, point="a1")
    assert (x.next(Error).error.value, neighbour.next(Moved).point) == ("unavailable", "a1")
    answer = broken.host.act(broken.room, "resign")
    assert (answer.status_code, answer.json()) == (503, {"error": "unavailable"})
    assert (broken.state.result, broken.host.profile()["ratings"]["live"]) == (None, 1500)
    assert talking.refused("chat", text="between us") == "unavailable"
    own_site.server.skip(702)
    eventually(lambda: sound.state.result)
    eventually(lambda: "meet_deadlines failed" in own_site.server.log)
    own_site.close_sockets()
    mend()
    eventually(lambda: broken.state.result)
    assert broken.players[0].profile()["ratings"]["live"] == 1480
    eventually(lambda: not own_site.sql("SELECT 1 FROM visit"))

    log = own_site.server.whole_log
    entries = {entry["message"]: entry for entry in map(json.loads, log.splitlines())}
    assert entries["Started"]["port"] == own_site.server.port
    for message in ("A request failed", "A socket failed"):
        assert entries[message]["level"] == "error"
        assert any(place.startswith("backend.rooms.store:") for place in entries[message]["stack"])
    # PostgreSQL's own message quotes the row that it refused.
    for private in (broken.host.token, broken.host.name, broken.room, "between us", "127.0.0.1"):
        assert private not in log


def test_a_data_folder_that_cannot_be_made_gets_one_line(tmp_path):
    (tmp_path / "file").touch()
    assert "cannot keep data in" in complaint(Server(tmp_path / "file"))


def test_a_second_server_on_one_data_folder_gets_one_line(sqlite_site):
    assert "already running on" in complaint(sqlite_site.server)
    sqlite_site.game(moves=["h8"])


def test_a_service_that_cannot_be_used_gets_one_line_with_no_password(tmp_path, postgres):
    latin = postgres.new_database("TEMPLATE template0 ENCODING 'LATIN1'")
    wrong = latin.replace(postgres.password, "a-secret")
    no_redis = f"redis://:a-secret@127.0.0.1:{free_port()}"
    for settings, line in [
        ({"CARO_DATABASE_URL": wrong}, "CARO_DATABASE_URL: password authentication failed"),
        ({"CARO_DATABASE_URL": latin}, "encoding is UTF8"),
        ({"CARO_DATABASE_URL": latin, "CARO_REDIS_URL": no_redis}, "cannot use CARO_REDIS_URL"),
    ]:
        said = complaint(Server(tmp_path / "data", **settings))
        assert line in said
        assert "a-secret" not in said


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("CARO_DATABASE_URL", "mysql://db.example/caro"),
        ("CARO_DATABASE_URL", "postgresql://db.example:port/caro"),
        ("CARO_REDIS_URL", "redis.example"),
        ("CARO_REDIS_URL", "redis://with-sqlite.example"),
        ("CARO_METRICS_ADDRESS", "9100"),
        ("CARO_METRICS_ADDRESS", "127.0.0.1:99999"),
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
        ServerSettings.from_environment()


def test_origins_are_read_as_a_browser_writes_them(monkeypatch):
    monkeypatch.setenv("CARO_ORIGINS", "https://Caro.example:443/, http://localhost:8080")
    assert ServerSettings.from_environment().origins == {
        "https://caro.example",
        "http://localhost:8080",
    }


def test_the_page_is_told_that_its_server_is_here(site):
    answer = site.http.get("/server.json")
    assert (answer.json(), answer.headers["Cache-Control"]) == ({"api": "."}, "no-store")
