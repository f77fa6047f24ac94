"""Choosing among games, and the score of those chosen."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple, TypeVar
from urllib.parse import parse_qsl

from engine.rules import SIZES
from web.py.history.entries import Entry, Kind, Result

T = TypeVar("T", Result, int, Kind)


class Score(NamedTuple):
    won: int = 0
    drawn: int = 0
    lost: int = 0

    @classmethod
    def of(cls, games: Iterable[Entry]) -> "Score":
        results = Counter(game.own_result for game in games)
        return cls(*(results[result] for result in Result))


def opponent_key(game: Entry) -> str | None:
    """A person's id, or `level-N`. None for two people at one device."""
    if game.level:
        return f"level-{game.level}"
    return opponent.id if (opponent := game.opponent) else None


class Filter(NamedTuple):
    """None allows any."""

    opponent: str | None = None
    result: Result | None = None
    size: int | None = None
    kind: Kind | None = None

    @classmethod
    def from_address(cls, argument: str) -> "Filter":
        """Such as `level-3&result=won`. A damaged filter allows any game."""
        opponent, _and, query = argument.partition("&")
        fields = dict(parse_qsl(query))

        def chosen(name: str, options: Iterable[T]) -> T | None:
            return next((one for one in options if _text(one) == fields.get(name)), None)

        return cls(
            opponent or None, chosen("result", Result), chosen("size", SIZES), chosen("kind", Kind)
        )

    @property
    def address(self) -> str:
        fields = self._asdict()
        opponent = fields.pop("opponent") or ""
        return opponent + "".join(f"&{name}={_text(one)}" for name, one in fields.items() if one)

    def allows(self, game: Entry) -> bool:
        return (
            (not self.opponent or opponent_key(game) == self.opponent)
            and (not self.result or game.own_result is self.result)
            and (not self.size or game.size == self.size)
            and (not self.kind or game.kind is self.kind)
        )


def _text(option: Result | int | Kind) -> str:
    return str(option) if isinstance(option, int) else option.value


def by_opponent(games: Iterable[Entry]) -> dict[str, list[Entry]]:
    """In the order of `games`."""
    groups: dict[str, list[Entry]] = {}
    for game in games:
        if key := opponent_key(game):
            groups.setdefault(key, []).append(game)
    return groups
