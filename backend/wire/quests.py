"""Progress in quests, as a value that copies can merge in any order and any number of times.

Nothing in it is a counter. A deed leaves a *mark*, a number made from what the deed was, and a
quest counts its distinct marks. So a deed that arrives twice, by whatever path, counts once.
"""

from collections.abc import Callable, Iterable
from datetime import date
from typing import Annotated, TypeAlias, TypeVar

from msgspec import Meta, Struct
from msgspec.structs import replace

MOST_BYTES = 100_000
K = TypeVar("K", str, int, date)
V = TypeVar("V")

# Past each of these the greatest are kept: a choice that no order of merging can change.
MOST_MARKS = 250
MOST_ACHIEVEMENTS = 200
MOST_QUESTS_A_DAY = 40
MOST_DAYS = 14
MOST_WEEKS = 1040

Name: TypeAlias = Annotated[str, Meta(pattern=r"^[a-z0-9-]{1,32}\Z")]
Number: TypeAlias = Annotated[int, Meta(ge=0, lt=2**40)]
Experience: TypeAlias = Annotated[int, Meta(ge=0, le=10_000)]
Marks: TypeAlias = Annotated[frozenset[Number], Meta(max_length=MOST_MARKS)]


class Look(Struct, frozen=True, order=True):
    """The board and the stones that were chosen, and when. The latest choice stands."""

    at: Number = 0
    board: Name = "paper"
    stones: Name = "pen"


class Progress(Struct, frozen=True, omit_defaults=True):
    """Any part of a `Progress` is one too.

    `achievements` has the marks of each that is begun, and the experience of each that is earned.
    `days` has the marks of daily and weekly quests, by the player's own date.
    `weeks` has, by its Monday, a bit for each daily and weekly quest that was done in that week.
    """

    achievements: dict[Name, Experience | Marks] = {}
    days: dict[date, dict[Name, Marks]] = {}
    weeks: dict[date, Number] = {}
    look: Look = Look()

    def as_of(self, today: date) -> "Progress":
        """Without the days that a wrong clock has dated ahead, which would crowd out real ones."""
        # Two places on Earth can be two dates apart.
        days = {day: marks for day, marks in self.days.items() if (day - today).days <= 2}
        return replace(self, days=days)


def merge(*copies: Progress) -> Progress:
    return Progress(
        join((copy.achievements for copy in copies), _join_achievement, MOST_ACHIEVEMENTS),
        join((copy.days for copy in copies), _join_day, MOST_DAYS),
        join((copy.weeks for copy in copies), int.__or__, MOST_WEEKS),
        max((copy.look for copy in copies), default=Look()),
    )


def join(tables: Iterable[dict[K, V]], both: Callable[[V, V], V], most: int) -> dict[K, V]:
    joined: dict[K, V] = {}
    for table in tables:
        for key, value in table.items():
            joined[key] = both(joined.get(key, value), value)
    return {key: joined[key] for key in sorted(joined)[-most:]}


def _join_marks(one: Marks, other: Marks) -> Marks:
    marks = one | other
    return marks if len(marks) <= MOST_MARKS else frozenset(sorted(marks)[-MOST_MARKS:])


def _join_day(one: dict[str, Marks], other: dict[str, Marks]) -> dict[str, Marks]:
    return join((one, other), _join_marks, MOST_QUESTS_A_DAY)


def _join_achievement(one: int | Marks, other: int | Marks) -> int | Marks:
    if isinstance(one, int):
        return max(one, other) if isinstance(other, int) else one
    return other if isinstance(other, int) else _join_marks(one, other)
