"""The lines of a move list, told apart: moves, titles and board sizes."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from engine.files.move_text import COMMENT, Token, plain, tokens_of
from engine.rules import SIZES

_BARE_SIZES = {str(size) for size in SIZES}
_SIDES = r"(?P<width>[1-9][0-9]) ?[x×] ?(?P<height>[1-9][0-9])"
_SIZES = (
    re.compile(rf"(?:\bsize\W{{0,3}}|\b){_SIDES}\b", re.IGNORECASE),
    re.compile(r"\bsize\W{0,3}(?P<height>(?P<width>[1-9][0-9]))\b", re.IGNORECASE),
)
_SIZE_COMMENT = re.compile(
    rf"\s*+#\s*+(?:size:? ?)?({'|'.join(_BARE_SIZES)}) ?[x×] ?\1\s*+", re.IGNORECASE
)
_ADDRESS = re.compile(r"\b(?:https?://|www\.)\S++", re.IGNORECASE)


class Size(NamedTuple):
    width: int
    height: int
    line: int


class Line(NamedTuple):
    """A line that is part of a game, and what stands between it and the one before."""

    tokens: list[Token]
    points: list[str]
    size: Size | None
    """The last that was stated."""
    title: list[Token]
    is_after_gap: bool


def move_lines(text: str) -> Iterator[Line]:
    size: Size | None = None
    title: list[Token] = []
    is_after_gap, has_begun, starts_with_sizes = True, False, False
    for number, line in enumerate(plain(text).split("\n"), 1):
        if not line.strip():
            is_after_gap = True
            continue
        stated, line = _without_size(line, number)
        heading, tokens = _without_title(line, number, is_after_gap)
        points = _points(tokens)
        if not has_begun:
            starts_with_sizes = bool(points) and _starts_with_size(tokens)
        if _starts_with_size(tokens) and (starts_with_sizes or not (has_begun or points)):
            side = int(tokens.pop(0).written)
            stated = Size(side, side, number)
        size, title = stated or size, title or heading
        is_rule = len(tokens) == 1 and tokens[0].written.startswith("---")
        if points or (has_begun and tokens and not is_rule):
            yield Line(tokens, points, size, title, is_after_gap)
            title, is_after_gap, has_begun = [], False, True
        else:
            is_after_gap = True


def _without_size(line: str, number: int) -> tuple[Size | None, str]:
    if comment := _SIZE_COMMENT.fullmatch(line):
        return Size(int(comment[1]), int(comment[1]), number), ""
    line = _ADDRESS.sub("address", re.sub(COMMENT, "", line))
    for pattern in _SIZES:
        if found := pattern.search(line):
            rest = f"{line[: found.start()]} {line[found.end() :]}"
            return Size(int(found["width"]), int(found["height"]), number), rest
    return None, line


def _without_title(line: str, number: int, is_after_gap: bool) -> tuple[list[Token], list[Token]]:
    """The words of a title, which is a line of its own or ends in a colon, and all the rest."""
    tokens = list(tokens_of(line, number))
    if not (words := _words(tokens)):
        return [], tokens
    before, after = (list(tokens_of(part, number)) for part in line.rpartition(":")[::2])
    if _is_prose(before) and len(_points(after)) > 1 and not _words(after):
        return words, after
    if _is_prose(tokens) and (is_after_gap or not _points(tokens)):
        return words, []
    return [], tokens


def _is_prose(tokens: list[Token]) -> bool:
    """More than a mistyped move, though it may name a point or a group such as A1."""
    words = _words(tokens)
    is_long = sum(len(word.written) for word in words) > 2
    return is_long and len(words) >= 2 * len(_points(tokens)) and tokens[0].kind != "point"


def _starts_with_size(tokens: list[Token]) -> bool:
    """As the openings of `caro match` do."""
    is_size = bool(tokens) and tokens[0].written in _BARE_SIZES
    return is_size and all(token.kind != "number" for token in tokens[1:])


def _words(tokens: list[Token]) -> list[Token]:
    return [token for token in tokens if token.kind == "word"]


def _points(tokens: list[Token]) -> list[str]:
    return [token.written.lower() for token in tokens if token.kind == "point"]
