"""What the server lacks of a value, in pieces that fit in a request."""

from collections.abc import Callable, Iterator
from typing import TypeVar

import msgspec

from backend.wire.practice import Practice
from backend.wire.quests import Progress
from backend.wire.sockets import MESSAGE_BYTES

T = TypeVar("T")
K = TypeVar("K")


def quest_differences(mine: Progress, theirs: Progress) -> Iterator[Progress]:
    """Each entry that is not the same in `theirs`, as a `Progress` of its own."""
    yield from map(Progress, _changed(mine.achievements, theirs.achievements))
    for day, quests in mine.days.items():
        for entry in _changed(quests, theirs.days.get(day, {})):
            yield Progress(days={day: entry})
    yield from (Progress(weeks=week) for week in _changed(mine.weeks, theirs.weeks))
    if mine.look != theirs.look:
        yield Progress(look=mine.look)


def practice_differences(mine: Practice, theirs: Practice) -> Iterator[Practice]:
    yield from map(Practice, _changed(mine.lessons, theirs.lessons))
    yield from (Practice(puzzles=puzzle) for puzzle in _changed(mine.puzzles, theirs.puzzles))
    yield from (Practice(days=day) for day in _changed(mine.days, theirs.days))
    yield from (Practice(tally=part) for part in _changed(mine.tally, theirs.tally))
    yield from (Practice(mistakes=each) for each in _changed(mine.mistakes, theirs.mistakes))
    yield from (Practice(searched=frozenset([game])) for game in mine.searched - theirs.searched)
    yield from (Practice(bests=best) for best in _changed(mine.bests, theirs.bests))
    if (mine.rating, mine.training) != (theirs.rating, theirs.training):
        yield Practice(rating=mine.rating, training=mine.training)


def _changed(mine: dict[K, T], theirs: dict[K, T]) -> Iterator[dict[K, T]]:
    return ({key: value} for key, value in mine.items() if theirs.get(key) != value)


def batches(entries: list[T], merge: Callable[..., T]) -> list[T]:
    if not entries:
        return []
    whole, half = merge(*entries), len(entries) // 2
    if not half or len(msgspec.json.encode(whole)) <= MESSAGE_BYTES:
        return [whole]
    return batches(entries[:half], merge) + batches(entries[half:], merge)
