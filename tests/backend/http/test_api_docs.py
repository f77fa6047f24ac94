import os
import re
import subprocess
import sys
from pathlib import Path

from backend.errors import RefusedError
from backend.wire.errors import ErrorCode
from tests.backend.clients import ok, on_one_database

MANUAL = "".join(page.read_text("utf-8") for page in Path(__file__).parents[3].glob("docs/api*.md"))


@on_one_database
def test_the_example_client_plays_a_game(site):
    (example,) = re.findall(r"```python\n(.*?)```", MANUAL, re.DOTALL)
    command = [sys.executable, "-c", example, site.server.url]
    direct = os.environ | {"no_proxy": "127.0.0.1"}
    assert subprocess.check_output(command, env=direct, timeout=60) == b"x wins with h12\n"


@on_one_database
def test_the_manual_and_the_schema_have_the_same_routes(site):
    described = {
        f"{method.upper()} {re.sub(r'{.*?}', '*', path)}"
        for path, methods in ok(site.stranger.get("/openapi.json"))["paths"].items()
        for method in methods
    }
    listed = re.findall(r"`([A-Z]+) (/api/[\w/.-]+)[`?]", MANUAL)
    documented = {f"{method} {re.sub('[A-Z_]+', '*', path)}" for method, path in listed}
    assert documented == described


def test_the_manual_gives_each_error_with_its_status():
    for code in ErrorCode:
        assert re.search(rf"\| {RefusedError(code).status.value} \|.*`{code.value}`", MANUAL), code
