"""Long work in slices, so that a worker can read its messages and a caller can cancel."""

from collections.abc import Generator
from typing import TypeAlias, TypeVar

T = TypeVar("T")
# Work that yields every few milliseconds, and returns its result. To cancel it, drop it.
Thought: TypeAlias = Generator[None, None, T]


def finish(thought: Thought[T]) -> T:
    while True:
        try:
            next(thought)
        except StopIteration as stop:
            result: T = stop.value
            return result
