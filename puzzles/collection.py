"""The shipped puzzles, and the file that holds them."""

from datetime import date
from functools import cache, cached_property
from pathlib import Path
from typing import Literal

import msgspec
from msgspec import Struct

from puzzles.puzzle import Puzzle

SHIPPED = Path(__file__).with_name("shipped.json")
FIRST_DAY = date(2026, 11, 2)
# So many come with the site, every daily puzzle among them. The rest are fetched when needed.
FIRST_PART = 1610


class Collection(Struct, frozen=True, dict=True):
    version: Literal[1] = 1
    games: int = 0
    """How many have been mined. Mining goes on from the next, so no game gives two puzzles."""
    days: tuple[str, ...] = ()
    """The id of each day's puzzle from `FIRST_DAY`, a Monday, round and round. It never changes."""
    puzzles: tuple[Puzzle, ...] = ()

    @cached_property
    def by_id(self) -> dict[str, Puzzle]:
        return {puzzle.id: puzzle for puzzle in self.puzzles}

    def daily(self, day: date) -> Puzzle:
        return self.by_id[self.days[(day - FIRST_DAY).days % len(self.days)]]

    def parts(self) -> tuple["Collection", "Collection"]:
        first, rest = self.puzzles[:FIRST_PART], self.puzzles[FIRST_PART:]
        return Collection(days=self.days, puzzles=first), Collection(puzzles=rest)

    def joined(self, rest: "Collection") -> "Collection":
        return Collection(days=self.days, puzzles=self.puzzles + rest.puzzles)


def decode(data: bytes) -> Collection:
    return msgspec.json.decode(data, type=Collection)


def encode(collection: Collection) -> bytes:
    """With a line for each puzzle, so that a change can be read."""
    return msgspec.json.encode(collection).replace(b'{"id"', b'\n{"id"') + b"\n"


@cache
def shipped() -> Collection:
    """The page fetches the file instead, when it is first needed."""
    return decode(SHIPPED.read_bytes())
