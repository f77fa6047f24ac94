"""Lessons, puzzles, mistakes and the tally against the computer. They merge as quests do."""

from datetime import date
from typing import Annotated, Literal, TypeAlias

from msgspec import Meta, Struct, json

from backend.wire.elo import START
from backend.wire.quests import Name, Number, join

MOST_BYTES = 600_000
MARKS_A_DAY = 24
CLEARED = 0

# Past each of these the greatest keys are kept: a choice that no order of merging can change.
MOST_LESSONS = 200
MOST_PUZZLES = 10_000
MOST_DAYS = 7_300
MOST_PARTS = 500
MOST_MISTAKES = 150
MOST_SEARCHED = 500
MOST_BESTS = 20

Exercise: TypeAlias = Annotated[int, Meta(ge=0, lt=100)]
Level: TypeAlias = Annotated[int, Meta(ge=1, le=12)]
Points: TypeAlias = Annotated[int, Meta(ge=-10_000, le=10_000)]
Difficulty: TypeAlias = Literal["easier", "normal", "harder"]
RunKind: TypeAlias = Literal["rush", "streak"]
Results: TypeAlias = tuple[Number, Number, Number]
"""Wins, draws and losses."""
PointNames: TypeAlias = Annotated[str, Meta(pattern=r"^[a-t0-9 ]*\Z", max_length=800)]
"""With spaces between them."""


class Day(Struct, frozen=True):
    """A daily puzzle until it was first solved: `r` is a right move, `w` a wrong one, `h` help."""

    marks: Annotated[str, Meta(pattern=rf"^[rwh]{{0,{MARKS_A_DAY}}}\Z")] = ""
    solved: bool = False
    on_time: bool = False


class Rated(Struct, frozen=True, order=True):
    at: Number = 0
    points: Points = START


class Chosen(Struct, frozen=True, order=True):
    at: Number = 0
    difficulty: Difficulty = "normal"


class Schedule(Struct, frozen=True, order=True, array_like=True):
    """When a mistake comes back. `solves` counts those in a row, and `at` dates the last try."""

    at: Number = 0
    solves: Number = 0
    due: date = date.min


class Mistake(Struct, frozen=True, omit_defaults=True):
    """A puzzle from one of the player's games, with the move that was `played` there."""

    game: Annotated[str, Meta(max_length=64)]
    size: Number
    x: PointNames
    o: PointNames
    to_move: Literal["x", "o"]
    length: Number
    wins: PointNames
    themes: Annotated[tuple[Name, ...], Meta(max_length=20)]
    played: PointNames
    lesson: Name
    two_players: bool = False
    schedule: Schedule = Schedule()


class Practice(Struct, frozen=True, omit_defaults=True):
    """Any part of a `Practice` is one too.

    `lessons` has the solved exercises of each, counted from 0.
    `puzzles` has each that was tried: its place in the list to retry, or 0 once it is cleared.
    `tally` has results by level, in parts. One device adds to a part, and the parts are summed.
    Of `rating` and `training`, the latest stands.
    `mistakes` and the games `searched` for them have keys that begin with the game's time.
    `bests` has the most puzzles solved in one run of each kind.
    """

    lessons: dict[Name, frozenset[Exercise]] = {}
    puzzles: dict[Name, Number] = {}
    days: dict[date, Day] = {}
    tally: dict[Name, dict[Level, Results]] = {}
    rating: Rated = Rated()
    training: Chosen = Chosen()
    mistakes: dict[Name, Mistake] = {}
    searched: frozenset[Name] = frozenset()
    bests: dict[Name, Number] = {}


def merge(*copies: Practice) -> Practice:
    return Practice(
        join((copy.lessons for copy in copies), lambda one, other: one | other, MOST_LESSONS),
        join((copy.puzzles for copy in copies), _join_puzzle, MOST_PUZZLES),
        join((copy.days for copy in copies), _join_day, MOST_DAYS),
        join((copy.tally for copy in copies), _join_part, MOST_PARTS),
        max((copy.rating for copy in copies), default=Rated()),
        max((copy.training for copy in copies), default=Chosen()),
        join((copy.mistakes for copy in copies), _join_mistake, MOST_MISTAKES),
        frozenset(sorted({game for copy in copies for game in copy.searched})[-MOST_SEARCHED:]),
        join((copy.bests for copy in copies), max, MOST_BESTS),
    )


def _join_mistake(one: Mistake, other: Mistake) -> Mistake:
    if one == other:
        return one
    # Two releases may word one position differently. Any fixed order settles that.
    return max(one, other, key=lambda mistake: (mistake.schedule, json.encode(mistake)))


def _join_puzzle(one: int, other: int) -> int:
    return CLEARED if CLEARED in (one, other) else max(one, other)


def _join_day(one: Day, other: Day) -> Day:
    return one if one == other else max(one, other, key=_precedence)


def _precedence(day: Day) -> tuple[bool, bool, int, int, str]:
    """No streak is lost, and solving it again on another device hides no mistake."""
    mistakes = len(day.marks) - day.marks.count("r")
    return day.solved, day.on_time, mistakes, len(day.marks), day.marks


def _join_part(one: dict[int, Results], other: dict[int, Results]) -> dict[int, Results]:
    return join((one, other), _join_results, len(one) + len(other))


def _join_results(one: Results, other: Results) -> Results:
    return max(one[0], other[0]), max(one[1], other[1]), max(one[2], other[2])
