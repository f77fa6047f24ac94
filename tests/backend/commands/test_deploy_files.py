"""A real node, started with the settings that the example files give it."""

import ipaddress
import os
import re

import psycopg
import yaml

from builder.steps import ROOT
from tests.backend.clients import Site
from tests.server import Server
from tests.services import Redis

COMPOSE = yaml.safe_load((ROOT / "deploy/compose.yaml").read_text("utf-8"))
UNIT = (ROOT / "deploy/caro.service").read_text("utf-8")
# Root could enter any folder.
WITHOUT_PRIVILEGE = ["setpriv", "--bounding-set=-dac_override,-dac_read_search"] * (
    os.geteuid() == 0
)


def test_the_service_reaches_postgresql_while_its_users_home_is_locked(postgres, tmp_path):
    (locked := tmp_path / "home").mkdir(mode=0)
    (state := tmp_path / "state").mkdir()
    unit = UNIT.replace("/var/lib/caro", str(state))
    settings = {"HOME": str(locked)} | dict(re.findall(r"^Environment=(\w+)=(.*)$", unit, re.M))
    url = f"{postgres.new_database()}?sslmode=prefer"
    server = Server(state, under=WITHOUT_PRIVILEGE, CARO_DATABASE_URL=url, **settings)
    with server, Site(server) as site:
        assert site.health() == "ok"


def test_compose_takes_a_password_with_any_punctuation(postgres, tmp_path):
    given = {"POSTGRES_PASSWORD": "a/b@c:d?e#f%41 $g", "CARO_DOMAIN": "caro.example"}
    with psycopg.connect(postgres.url("postgres"), autocommit=True) as connection:
        connection.execute(f"CREATE ROLE composed LOGIN PASSWORD '{given['POSTGRES_PASSWORD']}'")
    database = postgres.new_database("OWNER composed").rpartition("@")[2]
    settings = {
        name: re.sub(r"\$\{(\w+):\?\}", lambda found: given[found[1]], value)
        .replace("//caro:", "//composed:")
        .replace("//caro@", "//composed@")
        .replace("@postgres/caro", f"@{database}")
        for name, value in COMPOSE["services"]["one"]["environment"].items()
        if value
    }
    with Redis() as redis:
        settings |= {"CARO_REDIS_URL": redis.url, "CARO_METRICS_ADDRESS": "127.0.0.1:0"}
        with Server(tmp_path / "data", **settings) as server, Site(server) as site:
            assert site.health() == "ok"


def test_composes_network_has_both_kinds_of_address_and_the_nodes_trust_both():
    network = COMPOSE["networks"]["default"]
    subnets = [entry["subnet"] for entry in network["ipam"]["config"]]
    assert network["enable_ipv6"]
    assert [ipaddress.ip_network(subnet).version for subnet in subnets] == [4, 6]
    assert COMPOSE["services"]["one"]["environment"]["CARO_PROXIES"].split(",") == subnets


def test_compose_gives_the_nodes_every_setting_but_sqlites_folder():
    settings = set(re.findall(r'"(CARO_\w+)"', (ROOT / "backend/settings.py").read_text("utf-8")))
    assert settings - COMPOSE["services"]["one"]["environment"].keys() == {"CARO_DATA"}
