"""RIF, the XML in which RenjuNet publishes its games."""

import re
from collections.abc import Iterator
from contextlib import suppress

# The page has no `xml` package, but it has the parser beneath it.
from pyexpat import ExpatError, ParserCreate
from typing import NamedTuple

from engine.files.move_text import read_move_text
from engine.files.problems import GameFileError, OnError, Problem, one_game
from engine.files.records import Record
from engine.files.transcript import Transcript, judge
from engine.rules import Outcome, Side

SIGNATURE = re.compile(r"<(?:database|games?)\b[^<>]*+>\s*+<")

# Each element is parsed alone, so that a broken one spoils no other, and no entity is expanded.
_GAME = re.compile(r"<game\b(?:[^<]++|<(?!/?games?\b))*+(?P<end></game\s*+>)?")
_PLAYER = re.compile(r"(<player\s[^<>]*?)/?>")
_RESULTS = {"1": Outcome.X, "0": Outcome.O, "0.5": Outcome.DRAW}
_SEATS = {Side.X: "black", Side.O: "white"}
_SIZE = 15


class _Element(NamedTuple):
    attributes: dict[str, str]
    moves: str
    moves_line: int


def read_rif(text: str, on_error: OnError = None) -> Iterator[Record]:
    players = dict(_players(text))
    line, offset = 1, 0
    for game in _GAME.finditer(text):
        line, offset = line + text.count("\n", offset, game.start()), game.start()
        with one_game(on_error):
            yield _game(game, line, players)


def _players(text: str) -> Iterator[tuple[str | None, str]]:
    for player in _PLAYER.finditer(text):
        with suppress(ExpatError):
            facts = _parse(f"{player[1]}/>").attributes
            yield facts.get("id", ""), f"{facts.get('name', '')} {facts.get('surname', '')}"


def _game(found: re.Match[str], line: int, players: dict[str | None, str]) -> Record:
    source = found[0].rstrip()
    if not (found["end"] or re.fullmatch(r"<[^<>]*/>", source)):
        raise GameFileError(Problem.CUT_OFF, line + source.count("\n"))
    try:
        game = _parse(source)
    except ExpatError as error:
        written = source.split("\n")[error.lineno - 1].strip()
        raise GameFileError(Problem.UNREADABLE, line + error.lineno - 1, text=written) from error
    moves = read_move_text(game.moves, line + game.moves_line - 1)
    names = {side: players.get(game.attributes.get(seat), "") for side, seat in _SEATS.items()}
    result = _RESULTS.get(game.attributes.get("bresult", ""))
    return judge(Transcript(_SIZE, moves.stones, names, result))


def _parse(source: str) -> _Element:
    parser = ParserCreate()
    attributes: dict[str, dict[str, str]] = {}
    moves: list[str] = []
    moves_line = 1

    def start(name: str, values: dict[str, str]) -> None:
        nonlocal moves_line
        attributes.setdefault(name, values)
        if name == "move":
            parser.CharacterDataHandler = moves.append
            moves_line = parser.CurrentLineNumber

    def end(_: str) -> None:
        parser.CharacterDataHandler = None

    parser.StartElementHandler, parser.EndElementHandler = start, end
    parser.Parse(source.encode(errors="replace"), True)
    return _Element(next(iter(attributes.values())), "".join(moves), moves_line)
