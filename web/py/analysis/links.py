"""A study's link. Version 2 is for what version 1 cannot hold: comments, marks, a name, many lines.

Its `study` field is JSON, deflated, in base64url. So no text of the user's is part of an address.
"""

import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from dataclasses import replace
from urllib.parse import parse_qsl, urlencode

import msgspec

from engine import annotations as limits
from engine.annotations import Annotation, Mark, tidy_comment, tidy_line
from engine.rules import Game, Point
from web.py.board.study import (
    MOST_LINES_IN_VERSION_1,
    LinkError,
    Study,
    branches,
    join_points,
    split_points,
)

_VERSION = "2"
# Above what the limits of a study allow.
_MOST_BYTES = 1_000_000


# With unknown fields forbidden, nothing can be nested more deeply than these types are.
class _Packed(msgspec.Struct, forbid_unknown_fields=True, omit_defaults=True):
    lines: list[tuple[int, int, str]]
    """Each is the line that it leaves, after how many moves, and its own moves."""
    notes: list[tuple[int, int, str, tuple[Mark, ...]]] = []
    """Each is a line, a number of its moves, and the comment and marks there."""
    name: str = ""


def link_of(study: Study) -> str:
    if not (study.annotations or study.name or len(study.lines) > MOST_LINES_IN_VERSION_1):
        return study.link()
    start = dict(parse_qsl(Study.of(study.game.until(0)).link()))
    place = {"line": study.line, "ply": study.ply}
    # A link that ended in `-` or `_` could lose that in a messenger, so the place comes last.
    return urlencode(start | {"v": _VERSION, "study": _pack(study)} | place)


def study_of(link: str) -> Study:
    """Of either version. Raises `LinkError`."""
    if len(link) > _MOST_BYTES:
        raise LinkError
    fields = dict(parse_qsl(link))
    if fields.get("v") != _VERSION:
        return Study.from_link(link)
    board = {name: fields.get(name, "") for name in ("size", "x", "o", "turn")}
    start = Study.from_link(urlencode({"v": 1} | board)).game
    try:
        study = _unpack(start, fields["study"])
        line = range(len(study.lines)).index(int(fields.get("line", 0)))
        return replace(study, line=line).at(int(fields.get("ply", 0)))
    except (ValueError, LookupError, zlib.error, msgspec.DecodeError) as error:
        raise LinkError from error


def _pack(study: Study) -> str:
    packed = _Packed([], [], study.name)
    for number, (parent, shared) in enumerate(branches(study.lines)):
        moves = study.lines[number].moves
        packed.lines.append((parent, shared, join_points(moves[shared:])))
        if study.annotations:
            for ply in range(shared + 1 if number else 0, len(moves) + 1):
                if note := study.annotations.get(moves[:ply]):
                    packed.notes.append((number, ply, note.comment, note.marks))
    return urlsafe_b64encode(zlib.compress(msgspec.json.encode(packed))).decode().rstrip("=")


def _unpack(start: Game, text: str) -> Study:
    inflater = zlib.decompressobj()
    data = inflater.decompress(urlsafe_b64decode(f"{text}=="), _MOST_BYTES)
    if not inflater.eof:
        raise LinkError
    packed = msgspec.json.decode(data, type=_Packed)
    if not 0 < len(packed.lines) <= limits.MOST_LINES:
        raise LinkError
    tails = [split_points(moves) for _, _, moves in packed.lines]
    if sum(map(len, tails)) > limits.MOST_MOVES or len(packed.notes) > limits.MOST_MOVES + 1:
        raise LinkError
    lines: list[Game] = []
    for (parent, shared, _), tail in zip(packed.lines, tails, strict=True):
        game = (lines[parent] if lines else start).until(max(shared, 0))
        for move in tail:
            game = game.play(move)
        lines.append(game)

    annotations: dict[tuple[Point, ...], Annotation] = {}
    for line, ply, comment, marks in packed.notes:
        if not all(mark.fits(start.board) for mark in marks):
            raise LinkError
        if note := Annotation(tidy_comment(comment), marks):
            annotations[lines[line].moves[:ply]] = note
    if not limits.within_limits(annotations):
        raise LinkError
    name = tidy_line(packed.name, limits.LONGEST_NAME)
    return Study(tuple(lines), annotations=annotations, name=name)
