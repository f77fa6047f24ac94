"""Real PostgreSQL and Redis servers on loopback.

with Postgres() as postgres, Redis() as redis:
    Server(data, CARO_DATABASE_URL=postgres.new_database(), CARO_REDIS_URL=redis.url)
"""

import os
import random
import secrets
import shutil
import signal
import socket
import subprocess
import time
from contextlib import suppress
from pathlib import Path
from tempfile import mkdtemp

import psycopg
import redis
import trustme

from builder.setup import find_postgres


def free_port() -> int:
    """Below the range that the system hands out, so that nothing takes it in the meantime."""
    while True:
        address = "127.0.0.1", random.SystemRandom().randrange(20000, 32768)
        with (
            socket.socket() as tcp,
            socket.socket(type=socket.SOCK_DGRAM) as udp,
            suppress(OSError),
        ):
            tcp.bind(address)
            udp.bind(address)
            return address[1]


class _Service:
    stop_signal: int

    def __init__(self, *, tls: bool = False):
        """With `tls`, it speaks nothing else. `authority` signs its certificate, for localhost."""
        self.port, self.password = free_port(), secrets.token_hex(8)
        # Not under pytest's own folder, which only its owner may enter.
        self._folder = Path(mkdtemp(prefix="caro-test-"))
        self._as_user = {}
        self.process = None
        self.authority = self._folder / "authority.pem" if tls else None
        if tls:
            signer = trustme.CA()
            signer.cert_pem.write_to_path(self.authority)
            issued = signer.issue_cert("localhost").private_key_and_cert_chain_pem
            issued.write_to_path(self._folder / "server.pem")
            (self._folder / "server.pem").chmod(0o600)

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()
        shutil.rmtree(self._folder)

    def start(self):
        log = self._folder / "log"
        with log.open("a") as file:
            self.process = subprocess.Popen(
                self._command(), cwd=self._folder, stdout=file, stderr=file, **self._as_user
            )
        deadline = time.monotonic() + 60
        while not self._answers():
            if self.process.poll() is not None or time.monotonic() > deadline:
                self.stop()
                raise AssertionError(f"{type(self).__name__} did not start:\n{log.read_text()}")
            time.sleep(0.05)

    def stop(self):
        self.process.send_signal(self.stop_signal)
        self.process.wait(60)


class Postgres(_Service):
    stop_signal = signal.SIGINT

    def __init__(self, *, tls: bool = False):
        self._programs = find_postgres()
        assert self._programs, "PostgreSQL is not installed: apt-get install postgresql"
        super().__init__(tls=tls)
        (self._folder / "password").write_text(self.password)
        if os.geteuid() == 0:
            # It refuses to run as root.
            self._as_user = {"user": "nobody", "extra_groups": []}
            for path in (self._folder, *self._folder.iterdir()):
                shutil.chown(path, "nobody")
        options = "--no-sync --no-locale --encoding=UTF8 --auth=password --pwfile=password"
        subprocess.run(
            [self._programs / "initdb", "data", "--username=caro", *options.split()],
            cwd=self._folder,
            stdout=subprocess.DEVNULL,
            check=True,
            **self._as_user,
        )
        if tls:
            rule = "hostssl all all 127.0.0.1/32 scram-sha-256\n"
            (self._folder / "data/pg_hba.conf").write_text(rule)

    def url(self, database: str) -> str:
        return f"postgresql://caro:{self.password}@127.0.0.1:{self.port}/{database}"

    def new_database(self, options: str = "") -> str:
        name = f"site_{secrets.token_hex(4)}"
        with psycopg.connect(self.url("postgres"), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name} {options}")
        return self.url(name)

    def _command(self):
        settings = ["fsync=off", "listen_addresses=127.0.0.1", "unix_socket_directories="]
        settings += ["shared_buffers=32MB", f"port={self.port}"]
        if self.authority:
            settings += ["ssl=on", "ssl_cert_file=../server.pem", "ssl_key_file=../server.pem"]
        return [self._programs / "postgres", "-D", "data", *(f"--{one}" for one in settings)]

    def _answers(self) -> bool:
        with suppress(psycopg.OperationalError), psycopg.connect(self.url("postgres")):
            return True
        return False


class Redis(_Service):
    stop_signal = signal.SIGKILL

    @property
    def url(self) -> str:
        if self.authority:
            return f"rediss://:{self.password}@localhost:{self.port}?ssl_ca_certs={self.authority}"
        return f"redis://:{self.password}@127.0.0.1:{self.port}"

    def _command(self):
        program = shutil.which("redis-server")
        assert program, "Redis is not installed: apt-get install redis-server"
        options = f"--bind 127.0.0.1 --port {self.port} --requirepass {self.password}"
        if self.authority:
            options += f" --port 0 --tls-port {self.port} --tls-auth-clients no"
            options += " --tls-cert-file server.pem --tls-key-file server.pem"
        return [program, *options.split(), "--save", ""]

    def _answers(self) -> bool:
        with suppress(redis.ConnectionError), redis.Redis.from_url(self.url) as client:
            return client.ping()
        return False
