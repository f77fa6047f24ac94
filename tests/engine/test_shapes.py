"""The shape tables against a plain reading of the rule, on whole lines written as text."""

import re
from functools import cache

from hypothesis import given, settings
from hypothesis import strategies as st

from engine.shapes import PATTERNS, TAKEN, Shape, arms, line_patterns, pattern_of, shape


def put(line, index, stone):
    return line[:index] + stone + line[index + 1 :]


def gaps(line):
    return [i for i, point in enumerate(line) if point == "_"]


def wins_through(line, index):
    for run in re.finditer("X+", line):
        if run.start() <= index < run.end():
            ends = line[: run.start()][-1:] + line[run.end() :][:1]
            return len(run[0]) > 5 or (len(run[0]) == 5 and "_" in ends)
    return False


@cache
def is_four(line, index):
    return any(wins_through(put(line, gap, "X"), index) for gap in gaps(line))


def is_open_four(line, index):
    return is_four(line, index) and all(is_four(put(line, gap, "O"), index) for gap in gaps(line))


def plain_shape(line, index):
    """What the X on `index` is part of, if it is as much as a three."""
    if wins_through(line, index):
        return Shape.WIN
    if is_four(line, index):
        return Shape.OPEN_FOUR if is_open_four(line, index) else Shape.FOUR
    grown = [put(line, gap, "X") for gap in gaps(line)]
    if any(is_open_four(longer, index) for longer in grown):
        return Shape.OPEN_THREE
    return Shape.THREE if any(is_four(longer, index) for longer in grown) else None


def three_or_more(pattern):
    return shape(pattern) if shape(pattern) >= Shape.THREE else None


def test_every_pattern_has_the_shape_that_the_rule_gives():
    for pattern in range(PATTERNS):
        back, ahead = arms(pattern)
        assert three_or_more(pattern) is plain_shape(f"{back[::-1]}X{ahead}", len(back))


@settings(max_examples=400)
@given(st.lists(st.sampled_from("XXX___O"), min_size=1, max_size=20).map("".join))
def test_five_points_each_way_decide_the_shape_on_any_line(line):
    own, opposing = (sum(1 << i for i, s in enumerate(line) if s == mark) for mark in "XO")
    for index, pattern in enumerate(line_patterns(len(line), own, opposing)):
        if line[index] == "_":
            assert three_or_more(pattern) is plain_shape(put(line, index, "X"), index)
        else:
            assert pattern == TAKEN


def test_a_mirrored_pattern_has_the_same_shape():
    for pattern in range(PATTERNS):
        assert shape(pattern_of(*reversed(arms(pattern)))) is shape(pattern)
