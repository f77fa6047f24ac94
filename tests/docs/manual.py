"""The README and the pages of docs/, parsed as GitHub renders them."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from markdown_it import MarkdownIt
from markdown_it.token import Token

ROOT = Path(__file__).parents[2]
README = ROOT / "README.md"
PAGES = [README, *sorted((ROOT / "docs").glob("*.md"))]

_MARKDOWN = MarkdownIt("commonmark").enable("table")


def name_of(page: Path) -> str:
    return page.name


@cache
def _blocks(page: Path) -> list[Token]:
    return _MARKDOWN.parse(page.read_text("utf-8"))


def _inlines(page: Path) -> Iterator[Token]:
    for block in _blocks(page):
        yield from block.children or ()


def code_blocks(page: Path, *languages: str) -> list[str]:
    """The language of an indented block is ""."""
    return [
        block.content
        for block in _blocks(page)
        if block.type in ("fence", "code_block") and block.info in languages
    ]


def code_spans(page: Path) -> list[str]:
    return [token.content for token in _inlines(page) if token.type == "code_inline"]


def links(page: Path) -> list[tuple[Path, str]]:
    """The file and the anchor of each relative link or image."""
    targets = (token.attrs.get("href") or token.attrs.get("src") for token in _inlines(page))
    relative = (target.partition("#") for target in targets if target and ":" not in target)
    return [((page.parent / file).resolve() if file else page, part) for file, _, part in relative]


def anchors(page: Path) -> set[str]:
    """GitHub numbers a repeated heading from its second use."""
    blocks = _blocks(page)
    titles = (
        "".join(token.content for token in blocks[at + 1].children)
        for at, block in enumerate(blocks)
        if block.type == "heading_open"
    )
    uses = Counter(re.sub(r"[^\w\- ]", "", title.lower()).replace(" ", "-") for title in titles)
    return {f"{slug}-{n}" if n else slug for slug, count in uses.items() for n in range(count)}
