"""Where one game of a move list ends and the next begins.

A new line or a blank one may be either, so it parts games only if the moves show that it must.
"""

from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import TypeAlias

from engine.files.move_lines import Line
from engine.files.move_text import point_of
from engine.files.transcript import ends_in_five

_Lines: TypeAlias = list[Line]


def split_games(lines: _Lines) -> Iterator[_Lines]:
    for section in _split(lines, _plainly_parts):
        titled = _split(section, lambda _, line: bool(line.title))
        for chapter in titled if section[0].title or _are_games(titled) else [section]:
            for paragraph in _games_if_any(chapter, _starts_paragraph):
                yield from filter(_points, _games_if_any(paragraph, _is_not_continued))


def _games_if_any(lines: _Lines, parts: Callable[[Line, Line], bool]) -> list[_Lines]:
    groups = _split(lines, parts)
    return groups if _are_games(groups) else [lines]


def _split(lines: _Lines, parts: Callable[[Line, Line], bool]) -> list[_Lines]:
    groups = [lines[:1]] if lines else []
    for before, line in pairwise(lines):
        if line.points and parts(before, line):
            groups.append([])
        groups[-1].append(line)
    return groups


def _plainly_parts(before: Line, line: Line) -> bool:
    return before.tokens[-1].kind == "result" or line.size != before.size


def _starts_paragraph(_: Line, line: Line) -> bool:
    return line.is_after_gap or _numbers(line)[:1] == [1]


def _is_not_continued(before: Line, line: Line) -> bool:
    """A line's only number may count games. Several count moves."""
    return len(_numbers(before)) < 2 or _numbers(line)[:1] == [1]


def _are_games(groups: list[_Lines]) -> bool:
    if len(groups) < 2:
        return False
    first, *rest = games = [_points(group) for group in groups]
    starts_again = [len(game) > 1 and game[:1] == first[:1] for game in rest]
    if max(map(len, games)) <= 2:
        return all(starts_again)
    # One point or two that come again are more likely slips in one game.
    repeats = sum(len(set(game)) for game in games) - len(set().union(*games))
    if any(starts_again) or repeats >= len(games):
        return True
    first_is_won, next_is_won = (ends_in_five(list(map(point_of, game))) for game in games[:2])
    return first_is_won and (repeats > 0 or next_is_won)


def _points(lines: _Lines) -> list[str]:
    return [point for line in lines for point in line.points]


def _numbers(line: Line) -> list[int]:
    numbering = (token for token in line.tokens if token.kind in ("label", "number"))
    return [int(token.written.rstrip(".):")) for token in numbering]
