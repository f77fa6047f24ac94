import os
import subprocess
import sys

import pytest

from builder import setup
from builder.steps import ROOT, BuildError


def build(*arguments, path):
    command = [sys.executable, ROOT / "build.py", *arguments]
    env = os.environ | {"PATH": str(path)}
    return subprocess.run(command, env=env, capture_output=True, text=True, check=False)


def test_a_missing_node_is_named(tmp_path):
    result = build("site", path=tmp_path)
    assert result.returncode == 1
    assert result.stderr.startswith("Node was not found. Install Node 20 or later")


def test_an_old_node_is_named(tmp_path):
    for program in ("node", "npm"):
        (tmp_path / program).write_text("#!/bin/sh\necho v18.19.0\n")
        (tmp_path / program).chmod(0o755)
    assert build("serve", path=tmp_path).stderr.startswith("Node v18.19.0 is too old.")


def test_missing_programs_are_named_where_apt_cannot_install_them(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.delenv("CARO_CHROMIUM", raising=False)
    monkeypatch.setattr(setup, "find_postgres", lambda: None)
    named = r"install chromium .* coturn firefox-esr git postgresql redis-server"
    with pytest.raises(BuildError, match=named):
        setup.install_test_programs()


@pytest.mark.parametrize("address", ["caro.example", "https://", "https://a.example; script-src *"])
def test_the_api_must_be_an_address(address, tmp_path):
    result = build("site", "--api", address, path=tmp_path)
    assert result.returncode == 2
    assert "is not an address" in result.stderr
