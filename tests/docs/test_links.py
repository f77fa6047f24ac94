import re
import subprocess
from functools import cache

import pytest

from tests.docs.manual import PAGES, README, ROOT, anchors, code_spans, links, name_of

PATH = re.compile(r"[\w.-]+(/[\w.-]+)*/?")
SOURCE_FILE = re.compile(r"\.(py|js|mjs|css|toml)$")
# A file that the reader is told to write.
READERS_OWN = {"play.py"}


@cache
def repository() -> set[str]:
    """Every file and folder that is not ignored, as `/a/b`."""
    command = ["git", "ls-files", "--cached", "--others", "--exclude-standard"]
    files = subprocess.check_output(command, cwd=ROOT, text=True).splitlines()
    parts = [file.split("/") for file in files if (ROOT / file).exists()]
    return {"/" + "/".join(each[: n + 1]) for each in parts for n in range(len(each))}


def is_missing(span: str) -> bool:
    """A path may leave out its first folders, as `rooms/play.py` does."""
    # Capitals stand for the reader's own word, as in `locales/CODE.po`.
    if not PATH.fullmatch(span) or re.search("/[A-Z]{2}", span) or span in READERS_OWN:
        return False
    top, slash, _ = span.partition("/")
    # With no dot or final slash, `puzzles/daily` is a page's address.
    is_from_root = slash and f"/{top}" in repository() and ("." in span or span.endswith("/"))
    if not (is_from_root or SOURCE_FILE.search(span)):
        return False
    return not any(path.endswith("/" + span.rstrip("/")) for path in repository())


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_every_link_leads_to_a_file_and_a_heading(page):
    broken = [
        f"{file.name}#{anchor}"
        for file, anchor in links(page)
        if not file.exists() or (anchor and anchor not in anchors(file))
    ]
    assert broken == []


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_every_path_in_backticks_is_in_the_repository(page):
    assert [span for span in code_spans(page) if is_missing(span)] == []


def test_a_path_is_told_from_other_code():
    missing = ["backend/nodes/", "engine/rule.py", "rooms/nothing.py", "nothing.js"]
    others = ["backend/wire/", "rooms/play.py", "sw.js", "puzzles/daily", "locales/CODE.po", "h8"]
    assert [span for span in missing + others if is_missing(span)] == missing


def test_the_readme_links_to_every_page():
    linked = {README, *(file for file, _ in links(README))}
    assert [page.name for page in PAGES if page not in linked] == []
