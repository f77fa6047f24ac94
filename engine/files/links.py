"""Links that carry their moves, wherever they stand in a text. Nothing is ever fetched."""

import json
import re
import zlib
from base64 import b64decode
from collections.abc import Callable, Iterator
from typing import NamedTuple
from urllib.parse import parse_qs, unquote

from engine.files.decoding import MOST_BYTES
from engine.files.move_text import COMMENT, read_move_text
from engine.files.playok import read_playok
from engine.files.problems import GameFileError, OnError, Problem, one_game
from engine.files.records import Record
from engine.files.transcript import Stone, Transcript, checked_size, judge, mover
from engine.rules import Point, Side

ADDRESS = re.compile(r"\b(?:https?://|www\.)", re.IGNORECASE)

# Each ends before a full stop, a bracket or a quotation mark that follows it.
_LINK = re.compile(
    r"#/(?:analysis|review)/(?P<caro>v=[\w=&;%+.~*-]*[\w=-])"
    r"|gomocalc\.com/?#/(?P<gomocalc>[a-z][0-9][a-z0-9]*+)"
    r"|playok\.com/p/?\?(?:[\w=]*+&)*?g=gm(?:(?:\+|%2b|%20)(?P<playok>[\w+%-]++)"
    r"|\.(?P<playok_text>[\w+/%=-]++))"
    r"|renjuportal\.com/(?:\w++/)?board/?\?(?:[\w=]*+&)*?mvs?=(?P<renjuportal>[a-z0-9]++)",
    re.IGNORECASE | re.ASCII,
)
_COMMENT = re.compile(rf"(?!#/){COMMENT}")
_RENJU_SIZE = 15


class Link(NamedTuple):
    site: str
    content: str
    line: int

    @property
    def is_ours(self) -> bool:
        """If so, `content` is the address of a study, which may hold more than its first line."""
        return self.site == "caro"


def find_links(text: str) -> list[Link]:
    """Each once. One in a move list's comment only says where the moves came from."""
    found: dict[tuple[str, str], int] = {}
    for number, line in enumerate(text.split("\n"), 1):
        # A web page's source writes `&` so.
        for link in _LINK.finditer(_COMMENT.sub("", line).replace("&amp;", "&")):
            site = str(link.lastgroup)
            found.setdefault((site, link[site]), number)
    return [Link(site, content, line) for (site, content), line in found.items()]


def read_links(links: list[Link], size: int | None, on_error: OnError = None) -> Iterator[Record]:
    for link in links:
        with one_game(on_error):
            yield _READERS[link.site](link, size)


def _named_points(link: Link, size: int | None) -> Record:
    moves = read_move_text(unquote(link.content).replace("\n", " "), link.line)
    if not moves.stones:
        raise GameFileError(Problem.LINK_WITHOUT_MOVES, link.line)
    return judge(Transcript(moves.size(size), moves.stones, result=moves.result))


def _playok_text(link: Link, size: int | None) -> Record:
    """A game's whole text, as UTF-8 in either kind of Base64."""
    try:
        text = b64decode(f"{unquote(link.content)}==", b"-_").decode(errors="replace")
    except ValueError as error:
        raise _unreadable(link) from error
    return next(read_playok(text, size))


def _renjuportal(link: Link, _: int | None) -> Record:
    """A move is two hexadecimal digits: its column, and its row from the top."""
    if not re.fullmatch(r"(?:[0-9a-f]{2})+", link.content, re.IGNORECASE):
        raise _unreadable(link)
    transcript = Transcript(_RENJU_SIZE)
    for move, byte in enumerate(bytes.fromhex(link.content), 1):
        point = Point(byte // 16, _RENJU_SIZE - 1 - byte % 16)
        transcript.stones.append(Stone(mover(move), point, f"{byte:02x}", link.line, move))
    return judge(transcript)


def _caro(link: Link, _: int | None) -> Record:
    """The first line of a study."""
    fields = {name: values[0].replace("\n", " ") for name, values in parse_qs(link.content).items()}
    if fields.get("v") not in ("1", "2") or not re.fullmatch(r"[0-9]{1,4}", fields.get("size", "")):
        raise _unreadable(link)
    if fields["v"] == "2":
        fields["moves"] = _packed_moves(link, fields.get("study", ""))
    size, turn = int(fields["size"]), Side.O if fields.get("turn") == "o" else Side.X
    transcript = Transcript(checked_size(size, size, link.line), turn=turn)
    for side in Side:
        set_up = read_move_text(fields.get(side.value, ""), link.line).stones
        transcript.stones += (stone._replace(side=side, move=None) for stone in set_up)
    for stone in read_move_text(fields.get("moves", ""), link.line).stones:
        transcript.stones.append(stone._replace(side=turn if stone.side is Side.X else turn.other))
    return judge(transcript)


def _packed_moves(link: Link, study: str) -> str:
    """Version 2 has the whole study as JSON, deflated, in Base64."""
    try:
        packed = zlib.decompressobj().decompress(b64decode(f"{study}==", b"-_"), MOST_BYTES)
        return str(json.loads(packed)["lines"][0][2])
    except (ValueError, LookupError, TypeError, RecursionError, zlib.error) as error:
        raise _unreadable(link) from error


def _unreadable(link: Link) -> GameFileError:
    return GameFileError(Problem.UNREADABLE, link.line, text=link.content)


_READERS: dict[str, Callable[[Link, int | None], Record]] = {
    "caro": _caro,
    "gomocalc": _named_points,
    "playok": _named_points,
    "playok_text": _playok_text,
    "renjuportal": _renjuportal,
}
