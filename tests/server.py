"""A real `caro serve` on a data folder of its own.

with Server(tmp_path / "data", CARO_RATE_LIMITS="off") as server:
    server.url  # "http://127.0.0.1:PORT", with no slash at the end
    server.kill()
    server.start()  # on the same port and data
"""

import argparse
import json
import os
import signal
import subprocess
import sys
import time
from collections.abc import Sequence
from contextlib import contextmanager
from pathlib import Path

CARO = Path(sys.executable).with_name("caro")


def _replace(file: Path, number: float):
    draft = file.with_suffix(".draft")
    draft.write_text(str(number))
    draft.replace(file)


class Server:
    """With `time_travel`, `skip` lets time pass, and `skew` sets the system's clock wrong.

    A server with `time_travel` may also have a `site` in place of the built one. Any other may
    run `under` a command, such as one that takes privileges away.
    """

    def __init__(
        self,
        data: Path,
        *,
        time_travel: bool = False,
        site: Path | None = None,
        under: Sequence[str] = (),
        **environment: str,
    ):
        self.data = data
        self.port = 0
        self.process = None
        self._log = data.with_name(f"{data.name}.log")
        self._skipped = data.with_name(f"{data.name}.skipped")
        self._skew = data.with_name(f"{data.name}.skew")
        self._command = [*under, CARO, "serve"]
        if time_travel:
            self._skipped.write_text("0")
            self.skew(0)
            self._command = [sys.executable, "-P", __file__, self._skipped, self._skew]
            self._command += ["--site", site] if site else []
        inherited = {key: value for key, value in os.environ.items() if not key.startswith("CARO_")}
        self.environment = inherited | {"CARO_DATA": str(data)} | environment

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self.port}"

    @property
    def database_url(self) -> str | None:
        return self.environment.get("CARO_DATABASE_URL")

    @property
    def whole_log(self) -> str:
        """All that the server has written to standard error."""
        return self._log.read_text()

    @property
    def log(self) -> str:
        """Only what tells of trouble."""
        lines = self.whole_log.splitlines(keepends=True)
        return "".join(line for line in lines if '"level":"info"' not in line)

    @property
    def now(self) -> float:
        """With `time_travel`, what the server's clock says."""
        return time.time() + float(self._skipped.read_text())

    def logged(self, message: str) -> dict:
        """The latest entry with this message."""
        entries = map(json.loads, reversed(self.whole_log.splitlines()))
        return next(entry for entry in entries if entry["message"] == message)

    def start(self):
        self.launch()
        self.await_address()

    def launch(self):
        with self._log.open("a") as log:
            self.process = subprocess.Popen(
                [*self._command, "--port", str(self.port)],
                env=self.environment,
                stdout=subprocess.PIPE,
                stderr=log,
                text=True,
            )

    def await_address(self):
        line = self.process.stdout.readline()
        assert line.startswith("Caro is at http://127.0.0.1:"), line + self.log
        self.port = int(line.strip().rstrip("/").rpartition(":")[2])

    def stop(self) -> int:
        self.process.terminate()
        try:
            return self.process.wait(30)
        finally:
            self.kill()

    def kill(self):
        """`kill -9`."""
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()

    def skip(self, seconds: float):
        _replace(self._skipped, float(self._skipped.read_text()) + seconds)

    def skew(self, seconds: float):
        _replace(self._skew, seconds)

    def keep_time_with(self, other: "Server"):
        """Before it starts. A skip of either is then a skip of both, at one instant."""
        self._command[self._command.index(self._skipped)] = other._skipped
        self._skipped = other._skipped

    @contextmanager
    def frozen(self):
        self.process.send_signal(signal.SIGSTOP)
        try:
            yield
        finally:
            self.process.send_signal(signal.SIGCONT)

    def caro(self, *args: str) -> subprocess.CompletedProcess:
        """Run another command on the same data."""
        return subprocess.run(
            [CARO, *args], env=self.environment, capture_output=True, text=True, timeout=60
        )


def complaint(server: Server, port: int = 0) -> str:
    """The one line with which it refuses to start."""
    answer = server.caro("serve", "--port", str(port))
    assert (answer.returncode, answer.stdout, answer.stderr.count("\n")) == (2, "", 1)
    return answer.stderr


if __name__ == "__main__":
    from backend.commands import serve

    parser = argparse.ArgumentParser()
    parser.add_argument("skipped", type=Path)
    parser.add_argument("skew", type=Path)
    parser.add_argument("--site", type=Path)
    serve.add_arguments(parser)
    args = parser.parse_args()
    if args.site:
        serve.find_site = lambda: args.site
    serve.run(
        args,
        now=lambda: time.time() + float(args.skipped.read_text()) + float(args.skew.read_text()),
        monotonic=lambda: time.monotonic() + float(args.skipped.read_text()),
    )
