"""Yixin-Board's `.sav`: the height, the width, the number of moves, then `row column` for each.

Both count from 0 at the top left.
"""

import re
from itertools import islice

from engine.files.cells import rows
from engine.files.problems import GameFileError, Problem
from engine.files.records import Record
from engine.files.transcript import Stone, Transcript, checked_size, judge, mover
from engine.rules import Point

_NUMBER = re.compile(r"[0-9]{1,4}")
_MOVE = re.compile(r"(-?[0-9]{1,4})[\s,;]++(-?[0-9]{1,4})")
# Older versions write the number of a rule in place of the width.
_RULES = range(5)


def is_sav(text: str) -> bool:
    head = [row.text.rstrip(",") for row in islice(rows(text), 4)]
    starts = len(head) >= 3 and all(map(_NUMBER.fullmatch, head[:3]))
    return starts and (head[2:] == ["0"] or bool(_MOVE.fullmatch(head[-1])))


def read_sav(text: str) -> Record:
    lines = list(rows(text))
    height, width, count = (int(line.text.rstrip(",")) for line in lines[:3])
    size = checked_size(height if width in _RULES else width, height, lines[0].number)
    transcript = Transcript(size)
    for move, (number, written) in enumerate(lines[3:], 1):
        found = _MOVE.fullmatch(written)
        if not found and 3 + move == len(lines) and _NUMBER.fullmatch(written):
            break
        if not found or move > count:
            raise GameFileError(Problem.UNREADABLE, number, move, text=written)
        point = Point(int(found[2]), size - 1 - int(found[1]))
        transcript.stones.append(Stone(mover(move), point, written, number, move))
    if len(transcript.stones) < count:
        raise GameFileError(Problem.CUT_OFF, lines[-1].number, len(transcript.stones) + 1)
    return judge(transcript)
