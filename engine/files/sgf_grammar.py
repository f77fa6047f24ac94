"""SGF's trees, nodes and properties."""

import re
from collections.abc import Iterator
from typing import NamedTuple, TypeAlias

from engine.files.problems import GameFileError, OnError, Problem, one_game

MOST_LEVELS = 1000
# Some programs leave out the first semicolon.
SIGNATURE = re.compile(r"\(\s*+(?:;|\(\s*+[(;]|[A-Z]{1,2}\[)")

# Spaces, and the dashes or quoting marks that a forum or an e-mail puts between lines.
_GAP = r"[^\w\[\]();]*+"
# Text that has been through the wrong encoding can lose a closing bracket, and a value would then
# swallow the next move: the bracket becomes half of a Chinese letter, or half of a letter becomes a
# backslash that escapes it. So after a wide letter, a value ends where the game plainly goes on.
_WIDE = r"[^\0-\x7f]"
_GOES_ON = r"(?:[\n;()]*+(?:[A-Z]{2}|C)|[ \n()]*+;[BW])\[[^\\\[\]]*+\]|[ \n]*+\)[ \n)]*+\Z"
_ESCAPE = rf"(?<={_WIDE})\\(?=\](?:{_GOES_ON}))|\\[\0-\x7f]?"
_TEXT = rf"(?:[\0-\[^-\x7f]++|{_ESCAPE}|{_WIDE}(?!{_GOES_ON}))*+"
# Many programs do not escape `]`, as in `PB[Anna[3d]]`. A value goes on if another `]` closes it.
_MORE_TEXT = (
    r"\](?!\s*+(?:[;)\[]|\(\s*+;))"
    rf"(?:[^\\\[\];]++|{_ESCAPE}|(?<![A-Z])\[[^\\\[\]]*+\]){{0,16}}+(?=\])"
)
_TOKEN = re.compile(
    rf"{_GAP}(?:(?P<mark>[();])|(?P<name>[A-Za-z][A-Za-z0-9]*+)(?=\s*+\[)"
    rf"|\[(?P<value>{_TEXT}(?:{_MORE_TEXT})*+{_WIDE}?)(?:\]|(?<={_WIDE})(?={_GOES_ON})))"
)
# Where to go on after a broken game: a tree that starts with a game's own properties.
_ROOT = re.compile(r"\(\s*+;?\s*+(?:GM|FF|SZ|CA|AP|RU|PB|PW|EV|GN|DT|RE)\s*+\[")
_UNFINISHED = re.compile(rf"{_GAP}(?:\[|[A-Za-z]*+\s*+\Z)")
_STRAY_MOVE = re.compile(r";\s*+[BW]\s*+\[")


class Value(NamedTuple):
    text: str
    line: int


Node: TypeAlias = dict[str, list[Value]]


class Tree(NamedTuple):
    """A game's nodes that have properties, in the file's order, so the first variation leads."""

    nodes: list[Node]
    parents: list[int]
    """For each node, the index of the one that it follows, or -1."""
    main_length: int

    @property
    def main_line(self) -> list[Node]:
        return self.nodes[: self.main_length]


def main_lines(text: str, on_error: OnError = None) -> Iterator[list[Node]]:
    """The first variation of each game."""
    return (tree.main_line for tree in trees(text, on_error))


def trees(text: str, on_error: OnError = None) -> Iterator[Tree]:
    """Text around the games is passed over."""
    cursor = _Cursor(text)
    # Moves before the first tree are the end of a game that has lost its start.
    with one_game(on_error):
        cursor.end_tree()
    while True:
        with one_game(on_error):
            yield from _trees(cursor)
            return
        cursor.skip_game()


def escape(text: str) -> str:
    """`[` too, so that no text can pass for the start of a property."""
    return re.sub(r"([\\\[\]])", r"\\\1", text)


def unescape(text: str) -> str:
    return re.sub(r"\\(?:\n|(.))", r"\1", text)


class _Cursor:
    def __init__(self, text: str) -> None:
        self._text, self._offset = text, 0
        self._tree, self._end = 0, len(text)
        self._is_damaged = False
        self.line = 1

    def seek_tree(self) -> bool:
        start = self._next_tree()
        if start is None and self._text[self._offset :].strip() == "(":
            self._tree = self._offset
            raise self._cut_off()
        self._tree = len(self._text) if start is None else start
        self._move_to(self._tree)
        # So that a file of unclosed games is not read to its end once for each.
        self._end = self._next_root() if self._is_damaged else len(self._text)
        return start is not None

    def end_tree(self) -> None:
        """Moves outside a tree mean that a bracket too many has ended the game early."""
        end = self._next_tree()
        stray = _STRAY_MOVE.search(
            self._text, self._offset, len(self._text) if end is None else end
        )
        if stray:
            raise self.unreadable(stray.start())

    def skip_game(self) -> None:
        self._is_damaged = True
        self._move_to(self._next_root())

    def token(self) -> tuple[str, str]:
        token = _TOKEN.match(self._text, self._offset, self._end)
        if not token:
            if _UNFINISHED.match(self._text, self._offset, self._end):
                raise self._cut_off()
            raise self.unreadable(self._offset)
        self._move_to(token.end())
        kind = str(token.lastgroup)
        return kind, token[kind]

    def unreadable(self, offset: int) -> GameFileError:
        end = max(offset, self._end)
        rest = self._text[offset:end].lstrip()
        self._move_to(end - len(rest))
        return GameFileError(Problem.UNREADABLE, self.line, text=rest.partition("\n")[0])

    def _cut_off(self) -> GameFileError:
        self._move_to(self._tree + len(self._text[self._tree : self._next_root()].rstrip()))
        return GameFileError(Problem.CUT_OFF, self.line)

    def _next_tree(self) -> int | None:
        tree = SIGNATURE.search(self._text, self._offset)
        return tree.start() if tree else None

    def _next_root(self) -> int:
        root = _ROOT.search(self._text, self._tree + 1)
        return root.start() if root else len(self._text)

    def _move_to(self, offset: int) -> None:
        self.line += self._text.count("\n", self._offset, offset)
        self.line -= self._text.count("\n", offset, self._offset)
        self._offset = offset


def _trees(cursor: _Cursor) -> Iterator[Tree]:
    while cursor.seek_tree():
        tree = _tree(cursor)
        cursor.end_tree()
        yield tree


def _tree(cursor: _Cursor) -> Tree:
    nodes: list[Node] = []
    parents: list[int] = []
    node: Node = {}
    values: list[Value] | None = None
    # For each open bracket, the node that its variation follows.
    forks: list[int] = []
    last, main_length = -1, None
    while True:
        kind, text = cursor.token()
        if kind == "name":
            values = node.setdefault(_name(text), [])
        elif kind == "value":
            if values is None:
                raise GameFileError(Problem.UNREADABLE, cursor.line, text=f"[{text}]")
            values.append(Value(text, cursor.line))
        else:
            if node:
                nodes.append(node)
                parents.append(last)
                last = len(nodes) - 1
            node, values = {}, None
            if text == "(":
                forks.append(last)
                if len(forks) > MOST_LEVELS:
                    raise GameFileError(Problem.TOO_DEEP, cursor.line)
            elif text == ")":
                # The first variation is everything up to the first closing bracket.
                main_length = len(nodes) if main_length is None else main_length
                last = forks.pop()
                if not forks:
                    return Tree(nodes, parents, main_length)


def _name(text: str) -> str:
    """Old files spell names out, as in `AddBlack`, and only the capitals count."""
    return text if text.isupper() else "".join(filter(str.isupper, text)) or text.upper()
