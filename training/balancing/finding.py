"""Sifts the candidates with ever more costly tests."""

import json
from collections.abc import Iterator
from dataclasses import astuple, dataclass
from pathlib import Path

from engine.matches.elo import Score
from engine.rules import Game
from training.balancing.candidates import candidates, first_impression, is_quiet
from training.balancing.trials import Trials

PLAYOUTS = 400
# How far the value may be from what is wanted: at first sight, and after a search.
_FIRST_SIGHT = 0.17
_AFTER_SEARCH = 0.06
_TRIES_FOR_EACH = 60


@dataclass(frozen=True)
class Criteria:
    first_sight: float
    """What the network alone says of an opening that a search finds level. It underrates X."""
    target: float
    """The value for X at which games come out level."""
    games: int
    playouts: int
    fewest_decided: int
    widest_gap: int
    """Between the wins of X and those of O."""

    def passes(self, score: Score) -> bool:
        is_alive = score.wins + score.losses >= self.fewest_decided
        return is_alive and abs(score.wins - score.losses) <= self.widest_gap


CRITERIA = {
    # Players that search draw nearly every game here, which tells nothing. So these do not search.
    10: Criteria(0, target=0, games=40, playouts=0, fewest_decided=4, widest_gap=2),
    # X does about 0.05 better in play than the search says, and most candidates lean to X.
    15: Criteria(-0.18, target=-0.03, games=4, playouts=10, fewest_decided=1, widest_gap=2),
    20: Criteria(-0.26, target=-0.04, games=4, playouts=10, fewest_decided=1, widest_gap=2),
}


class Finder:
    """Keeps each search and each trial in a journal, so that a run can resume."""

    def __init__(self, journal: Path, seed: int) -> None:
        self._journal, self._seed, self._trials = journal, seed, Trials()
        text = journal.read_text() if journal.exists() else ""
        # An interrupted run may have left part of a line.
        whole = text[: text.rfind("\n") + 1]
        if whole != text:
            journal.write_text(whole)
        self._known: dict[str, list[float]] = dict(map(json.loads, whole.splitlines()))

    def openings(self, size: int, stones: int, wanted: int) -> Iterator[Game]:
        """It gives up after a number of tries that depends on how many are `wanted`."""
        criteria = CRITERIA[size]
        for game in candidates(size, stones, self._seed, wanted * _TRIES_FOR_EACH):
            if (
                abs(first_impression(game) - criteria.first_sight) <= _FIRST_SIGHT
                and is_quiet(game.board)
                and abs(self._value(game, PLAYOUTS) - criteria.target) <= _AFTER_SEARCH
                and criteria.passes(self._score(game))
            ):
                yield game

    def _value(self, game: Game, playouts: int) -> float:
        if (key := _key(game, f"search {playouts}")) not in self._known:
            self._note(key, [round(self._trials.value(game, playouts), 4)])
        return self._known[key][0]

    def _score(self, game: Game) -> Score:
        test = CRITERIA[game.size]
        if (
            key := _key(game, f"play {test.games} {test.playouts} {self._seed}")
        ) not in self._known:
            self._note(key, list(astuple(self._trials.score(game, test.games, test.playouts, key))))
        return Score(*map(int, self._known[key]))

    def _note(self, key: str, result: list[float]) -> None:
        self._known[key] = result
        with self._journal.open("a") as file:
            file.write(json.dumps([key, result]) + "\n")


def _key(game: Game, test: str) -> str:
    return " ".join(map(str, (test, game.size, *game.moves)))
