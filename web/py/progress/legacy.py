"""Release 0.1.0 kept progress for the device. It moves to whoever is at the device now.

A tab that still runs that release then starts from nothing, so all that it writes is new.
"""

from collections.abc import Callable
from datetime import date
from typing import Annotated, Literal, TypeVar

from msgspec import Meta, Struct

from backend.wire.elo import START
from backend.wire.practice import (
    CLEARED,
    MARKS_A_DAY,
    Chosen,
    Day,
    Difficulty,
    Exercise,
    Level,
    Points,
    Practice,
    Rated,
)
from backend.wire.quests import Name
from web.py.progress.practice import PracticeStore
from web.py.progress.unsent_tries import UnsentTries
from web.py.storage.saved import Saved

T = TypeVar("T")
_Count = Annotated[int, Meta(ge=0, lt=2**32)]


class _Lessons(Struct):
    solved: dict[Name, frozenset[Exercise]] = {}


class _Day(Struct):
    marks: Annotated[tuple[Literal["r", "w", "h"], ...], Meta(max_length=MARKS_A_DAY)]
    on_time: bool


class _Puzzles(Struct):
    rating: Points = START
    tried: frozenset[Name] = frozenset()
    failed: tuple[Name, ...] = ()
    days: dict[date, _Day] = {}
    difficulty: Difficulty = "normal"

    def practice(self) -> Practice:
        places = {puzzle: place for place, puzzle in enumerate(self.failed, 1)}
        return Practice(
            puzzles=dict.fromkeys(self.tried, CLEARED) | places,
            days={day: Day("".join(it.marks), True, it.on_time) for day, it in self.days.items()},
            # Both are older than any that has a time. Of two devices, the more used one stands.
            rating=Rated(len(self.tried) + (self.rating != START), self.rating),
            training=Chosen(int(self.difficulty != "normal"), self.difficulty),
        )


class _Score(Struct):
    wins: _Count = 0
    draws: _Count = 0
    losses: _Count = 0


class _Tally(Struct):
    levels: dict[Level, _Score] = {}


def adopt(store: PracticeStore) -> None:
    storage = store.player_stores.storage

    def move(key: str, kind: type[T], keep: Callable[[T], None]) -> None:
        if storage.get(key) is not None:
            if (old := Saved(storage, key, kind).load()) != kind():
                keep(old)
            storage.remove(key)

    def count(old: _Tally) -> None:
        store.count({level: (it.wins, it.draws, it.losses) for level, it in old.levels.items()})

    move("caro.lessons", _Lessons, lambda old: store.record(Practice(old.solved)))
    move("caro.puzzles", _Puzzles, lambda old: store.record(old.practice()))
    move("caro.tally", _Tally, count)
    move("caro.tries", UnsentTries, store.player_stores.waiting.add)
