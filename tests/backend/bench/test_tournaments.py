"""A miniature of `caro bench --tournaments`. It asserts nothing about speed."""

import re
import subprocess

import pytest

from tests.server import CARO, Server

pytestmark = pytest.mark.slow

TINY = "--players 20 --seconds 2 --pause 100 --plies 2"


def test_it_measures_all_three(tmp_path):
    command = [CARO, "bench", "--tournaments", *TINY.split()]
    environment = Server(tmp_path / "data").environment
    said = subprocess.check_output(command, env=environment, text=True, timeout=300)
    assert re.findall(r"(?m)^(\w+):", said) == ["swiss", "arena", "standings"]
    assert said.count("errors: none") == 3
    for line in ("a round is paired and begun", "to the opponent", "sent", "processor time"):
        assert f"  {line}: " in said
