"""A real coturn on loopback, with the configuration that is shipped.

with Coturn(tmp_path) as relay:
    Server(data, CARO_TURN_URL=relay.url, CARO_TURN_SECRET=relay.secret)
"""

import secrets
import shutil
import socket
import subprocess
import time
from contextlib import suppress
from pathlib import Path

from tests.services import free_port

CONFIGURATION = Path(__file__).parents[1] / "deploy/turnserver.conf"
_BINDING_REQUEST = bytes.fromhex("000100002112a442") + bytes(12)


class Coturn:
    """Callers on this machine can reach each other, unless `loopback_peers` is false."""

    def __init__(self, folder: Path, *, secret: str | None = None, loopback_peers: bool = True):
        self.port = free_port()
        self.url = f"turn:127.0.0.1:{self.port}?transport=udp"
        self.secret = secret or secrets.token_hex(16)
        self._log = folder / "coturn.log"
        self._options = [
            f"--static-auth-secret={self.secret}",
            "--listening-ip=127.0.0.1",
            "--relay-ip=127.0.0.1",
            f"--listening-port={self.port}",
            "--relay-threads=0",
            f"--pidfile={folder / 'coturn.pid'}",
            f"--userdb={folder / 'coturn.sqlite'}",
        ]
        if loopback_peers:
            self._options += ["--allow-loopback-peers", "--allowed-peer-ip=127.0.0.1"]

    @property
    def log(self) -> str:
        return self._log.read_text()

    def __enter__(self):
        program = shutil.which("turnserver")
        assert program, "coturn is not installed: apt-get install coturn"
        with self._log.open("w") as log:
            self._process = subprocess.Popen(
                [program, "-c", CONFIGURATION, *self._options], stdout=log, stderr=log
            )
        deadline = time.monotonic() + 30
        while not self._answers():
            if self._process.poll() is not None or time.monotonic() > deadline:
                self.__exit__()
                raise AssertionError(f"coturn did not start:\n{self.log}")
        return self

    def __exit__(self, *_):
        self._process.kill()
        self._process.wait()

    def _answers(self) -> bool:
        with socket.socket(type=socket.SOCK_DGRAM) as probe, suppress(TimeoutError):
            probe.settimeout(0.1)
            probe.sendto(_BINDING_REQUEST, ("127.0.0.1", self.port))
            return bool(probe.recv(1500))
        return False
