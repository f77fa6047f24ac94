"""PostgreSQL and Redis as hosted services offer them: over TLS, by a URL that they wrote."""

import asyncio
import shutil

import asyncpg
import pytest

from backend.database.postgres_url import CONNECT_WITHIN, read_url
from backend.settings import SetupError, reason_for
from tests.backend.clients import Site
from tests.server import Server, complaint
from tests.services import Postgres, Redis

pytestmark = pytest.mark.slow
ENCRYPTED = "SELECT ssl FROM pg_stat_ssl WHERE pid = pg_backend_pid()"


@pytest.fixture(scope="module")
def hosted():
    with Postgres(tls=True) as postgres:
        yield postgres


@pytest.fixture(autouse=True)
def _empty_home(monkeypatch, tmp_path):
    monkeypatch.setenv("HOME", str(tmp_path))


def named(url):
    """With the name that is in the certificate."""
    return url.replace("127.0.0.1", "localhost")


def ask(url, query=ENCRYPTED):
    async def connect():
        connection = await asyncpg.connect(**read_url(url).arguments)
        try:
            return await connection.fetchval(query)
        finally:
            await connection.close()

    try:
        return asyncio.run(connect())
    except (OSError, asyncpg.PostgresError) as error:
        return reason_for(error)


@pytest.mark.parametrize(
    "options",
    [
        "sslmode=verify-full",
        "sslrootcert=system",
        "sslmode=verify-full&sslrootcert=system&channel_binding=require&connect_timeout=15",
    ],
)
def test_a_certificate_is_checked_against_the_systems_own(hosted, monkeypatch, options):
    url = f"{hosted.url('postgres')}?{options}"
    assert ask(named(url)) == "TLS failed: unable to get local issuer certificate"
    monkeypatch.setenv("SSL_CERT_FILE", str(hosted.authority))
    assert ask(named(url)) is True
    assert ask(url).startswith("TLS failed: IP address mismatch")
    assert not read_url(url).warning


def test_a_private_authority_is_named_in_the_url_or_kept_at_home(hosted, tmp_path):
    url = named(f"{hosted.url('postgres')}?sslmode=verify-full")
    assert ask(f"{url}&sslrootcert={hosted.authority}") is True
    (tmp_path / ".postgresql").mkdir()
    shutil.copy(hosted.authority, tmp_path / ".postgresql/root.crt")
    assert ask(url) is True


def test_libpqs_own_options_are_kept_from_the_server_and_the_rest_reach_it(hosted):
    options = "sslmode=require&keepalives=1&gssencmode=disable&options=-c%20work_mem%3D7MB"
    assert ask(f"{hosted.url('postgres')}?{options}", "SHOW work_mem") == "7MB"
    assert "sslmod" in ask(f"{hosted.url('postgres')}?sslmod=require")


def test_asking_for_channel_binding_rules_out_plain_text_and_gets_a_warning(hosted, postgres):
    url = f"{hosted.url('postgres')}?channel_binding=require"
    assert ask(url) is True
    assert "sslmode=verify-full" in read_url(url).warning
    assert ask(f"{postgres.url('postgres')}?channel_binding=prefer") is False
    assert "rejected SSL upgrade" in ask(f"{postgres.url('postgres')}?channel_binding=require")


@pytest.mark.parametrize(
    ("given", "used"), [("3", 3), ("0", CONNECT_WITHIN), ("-1", CONNECT_WITHIN)]
)
def test_the_time_to_connect_is_as_given_but_never_endless(given, used):
    assert read_url(f"postgresql://db/caro?connect_timeout={given}").arguments["timeout"] == used


@pytest.mark.parametrize("option", ["connect_timeout=soon", "gssencmode=require"])
def test_an_option_that_cannot_be_met_is_named(option):
    with pytest.raises(SetupError, match=option.partition("=")[0]):
        read_url(f"postgresql://db/caro?{option}")


def test_two_nodes_share_a_game_over_tls(hosted, tmp_path):
    url = named(hosted.new_database())
    with Redis(tls=True) as redis:
        settings = {
            "CARO_DATABASE_URL": f"{url}?sslmode=verify-full&channel_binding=require",
            "CARO_REDIS_URL": redis.url,
        }
        assert "CARO_REDIS_URL" in complaint(
            Server(tmp_path / "a", **settings | {"CARO_REDIS_URL": redis.url.partition("?")[0]})
        )
        assert "CARO_DATABASE_URL: TLS failed" in complaint(Server(tmp_path / "a", **settings))
        settings["SSL_CERT_FILE"] = str(hosted.authority)
        with (
            Server(tmp_path / "a", **settings) as one,
            Server(tmp_path / "b", **settings) as two,
            Site(one) as here,
            Site(two) as there,
        ):
            game = here.game(opponent=there.guest())
            listener = game.opponent.enter(game.room)
            game.play("h8")
            listener.until(lambda state: list(state.moves) == ["h8"])
            assert (here.health(), there.health()) == ("ok", "ok")
            assert one.log + two.log == ""
