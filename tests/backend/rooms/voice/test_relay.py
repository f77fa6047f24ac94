import asyncio
import re
import time
from ipaddress import ip_address, ip_network
from types import SimpleNamespace

import pytest
from aioice import stun, turn

from backend.rooms.voice.relay import VALID_FOR, ice_servers
from tests.backend.clients import PATIENCE, TURN_SECRET, TURN_URLS
from tests.coturn import CONFIGURATION, Coturn
from tests.loops import run


@pytest.fixture(scope="module")
def relay(tmp_path_factory):
    with Coturn(tmp_path_factory.mktemp("relay"), secret=TURN_SECRET) as relay:
        yield relay


def credentials(site):
    host = site.guest()
    (server,) = host.enter(host.open_room()).join_call("peer").ice_servers
    assert server.urls == TURN_URLS
    return server.username, server.credential


class Ear(asyncio.DatagramProtocol):
    def __init__(self):
        self.heard = asyncio.Queue()

    def datagram_received(self, data, _):
        self.heard.put_nowait(data)


async def allocate(relay, username, password):
    return await turn.create_turn_endpoint(Ear, ("127.0.0.1", relay.port), username, password)


def test_two_callers_reach_each_other_through_coturn(site, relay):
    async def talk(*people):
        (one, first), (other, second) = [await allocate(relay, *person) for person in people]
        async with asyncio.timeout(PATIENCE):
            # Nothing gets through until each has sent to the other.
            while first.heard.empty() or second.heard.empty():
                one.sendto(b"hello", other.get_extra_info("sockname"))
                other.sendto(b"hi", one.get_extra_info("sockname"))
                await asyncio.sleep(0.02)
        return await first.heard.get(), await second.heard.get()

    assert run(talk(credentials(site), credentials(site))) == (b"hi", b"hello")


def test_coturn_refuses_credentials_that_are_altered_or_old(site, relay):
    username, password = credentials(site)
    expiry, user = username.split(":")
    settings = SimpleNamespace(turn_urls=TURN_URLS, turn_secret=TURN_SECRET)
    (old,) = ice_servers(settings, user, time.time() - VALID_FOR - 5)
    for offered in [(f"{int(expiry) + 1}:{user}", password), (old.username, old.credential)]:
        with pytest.raises(stun.TransactionFailed, match="401"):
            run(allocate(relay, *offered))


def test_as_shipped_coturn_does_not_relay_to_its_own_machine(site, tmp_path):
    async def reach_self(relay, username, password):
        address = "127.0.0.1", relay.port
        _, client = await asyncio.get_running_loop().create_datagram_endpoint(
            lambda: turn.TurnClientUdpProtocol(address, username, password, 600, 500),
            remote_addr=address,
        )
        await client.channel_bind(0x4000, await client.connect())

    with Coturn(tmp_path, secret=TURN_SECRET, loopback_peers=False) as relay:
        with pytest.raises(stun.TransactionFailed, match="403"):
            run(reach_self(relay, *credentials(site)))
        assert "Bad configuration" not in relay.log


@pytest.mark.parametrize(
    "network",
    [
        "10.0.0.0/8",
        "100.64.0.0/10",
        "127.0.0.0/8",
        "169.254.0.0/16",
        "172.16.0.0/12",
        "192.168.0.0/16",
        "224.0.0.0/4",
        "::1/128",
        "::ffff:0:0/96",
        "64:ff9b::/96",
        "fc00::/7",
        "fe80::/10",
        "ff00::/8",
    ],
)
def test_the_configuration_denies_what_is_not_public(network):
    network = ip_network(network)
    ranges = re.findall(r"^denied-peer-ip=(.*)-(.*)$", CONFIGURATION.read_text(), re.MULTILINE)
    assert any(
        low.version == network.version and low <= network[0] and network[-1] <= high
        for low, high in (map(ip_address, ends) for ends in ranges)
    )
