"""SGF's trees, nodes and properties. Of each tree only the first variation is kept."""

import re
from collections.abc import Iterator
from typing import NamedTuple, TypeAlias

from engine.files.problems import GameFileError, Problem

MOST_LEVELS = 1000
# Some programs leave out the first semicolon.
SIGNATURE = re.compile(r"\(\s*+(?:;|\(\s*+[(;]|[A-Z]{1,2}\[)")

_TOKEN = re.compile(
    r"\s*+(?:(?P<mark>[();])|(?P<name>[A-Za-z][A-Za-z0-9]*+)(?=\s*+\[)"
    r"|\[(?P<value>[^\\\]]*+(?:\\.[^\\\]]*+)*)\])",
    re.DOTALL,
)
_UNFINISHED = re.compile(r"\s*+(?:\[|[A-Za-z]*+\s*+\Z)")
_STRAY_MOVE = re.compile(r";\s*+[BW]\s*+\[")


class Value(NamedTuple):
    text: str
    line: int


Node: TypeAlias = dict[str, list[Value]]


def main_lines(text: str) -> Iterator[list[Node]]:
    """The nodes of each game that have properties. Text around the games is passed over."""
    cursor = _Cursor(text)
    while cursor.seek_tree():
        yield _main_line(cursor)


def escape(text: str) -> str:
    return re.sub(r"([\\\]])", r"\\\1", text)


def unescape(text: str) -> str:
    return re.sub(r"\\(?:\n|(.))", r"\1", text)


class _Cursor:
    def __init__(self, text: str) -> None:
        self._text, self._offset = text, 0
        self.line = 1

    def seek_tree(self) -> bool:
        text = self._text
        tree = SIGNATURE.search(text, self._offset)
        start = tree.start() if tree else len(text)
        # Moves outside a tree mean that a bracket too many has ended the game early.
        if stray := _STRAY_MOVE.search(text, self._offset, start):
            raise self.unreadable(stray.start())
        if not tree and text[self._offset :].strip() == "(":
            raise self._cut_off()
        self._advance(start)
        return bool(tree)

    def token(self) -> tuple[str, str]:
        token = _TOKEN.match(self._text, self._offset)
        if not token:
            if _UNFINISHED.match(self._text, self._offset):
                raise self._cut_off()
            raise self.unreadable(self._offset)
        self._advance(token.end())
        kind = str(token.lastgroup)
        return kind, token[kind]

    def unreadable(self, offset: int) -> GameFileError:
        rest = self._text[offset:].lstrip()
        self._advance(len(self._text) - len(rest))
        return GameFileError(Problem.UNREADABLE, self.line, text=rest.partition("\n")[0])

    def _cut_off(self) -> GameFileError:
        return GameFileError(Problem.CUT_OFF, 1 + self._text.rstrip().count("\n"))

    def _advance(self, offset: int) -> None:
        self.line += self._text.count("\n", self._offset, offset)
        self._offset = offset


def _main_line(cursor: _Cursor) -> list[Node]:
    nodes: list[Node] = []
    node: Node = {}
    values: list[Value] | None = None
    depth, on_main_line = 0, True
    while True:
        kind, text = cursor.token()
        if kind == "name":
            values = node.setdefault(_name(text), [])
        elif kind == "value":
            if values is None:
                raise GameFileError(Problem.UNREADABLE, cursor.line, text=f"[{text}]")
            values.append(Value(text, cursor.line))
        else:
            if node and on_main_line:
                nodes.append(node)
            node, values = {}, None
            # The first variation is everything up to the first closing bracket.
            on_main_line = on_main_line and text != ")"
            depth += (text == "(") - (text == ")")
            if depth > MOST_LEVELS:
                raise GameFileError(Problem.TOO_DEEP, cursor.line)
            if not depth:
                return nodes


def _name(text: str) -> str:
    """Old files spell names out, as in `AddBlack`, and only the capitals count."""
    return text if text.isupper() else "".join(filter(str.isupper, text)) or text.upper()
