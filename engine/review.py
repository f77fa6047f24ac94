"""Where a game turned, from what the engine says of each position. Needs no NumPy."""

from dataclasses import dataclass
from enum import Enum
from math import inf

from engine.reasons import Hint
from engine.rules import Game, Outcome, Point, Side
from engine.verdicts import Analysis

# These are expected scores, from 0 to 1, of the side that moved.
_MISTAKE = 0.2
_SLIP = 0.05
_HOPELESS = 0.1
_STILL_WINNING = 0.95
_IN_THE_GAME = 0.4
_MOST_SECOND_LOOKS = 12
# A loss this near is a threat that was overlooked, if another move lasts this many moves longer.
_NEAR_LOSS = 5
_RESPITE = 2


@dataclass(frozen=True)
class Assessment:
    analysis: Analysis
    hints: tuple[Hint, ...]
    """The reason for each of the candidates."""


@dataclass(frozen=True)
class Progress:
    """How far an analysis has come."""

    assessment: Assessment
    depth: int
    """The most moves that the best line has had."""
    nodes: int
    seconds: float


class Fault(Enum):
    MISSED_WIN = "missed-win"
    """The win is proved. That the move played gave it up is proved only if `punished_in` is set."""
    LOSING_MOVE = "losing-move"
    """The loss is proved. That the better move holds is an estimate."""
    MISTAKE = "mistake"
    """An estimate."""


@dataclass(frozen=True)
class Chance:
    """X's expected score in a position."""

    score: float
    proved: bool

    def of(self, side: Side) -> float:
        return self.score if side is Side.X else 1 - self.score


@dataclass(frozen=True)
class Moment:
    """A move that mattered. `before` and `after` are the expected scores of `side`."""

    ply: int
    side: Side
    fault: Fault
    played: Point
    better: Hint
    line: tuple[Point, ...]
    before: float
    after: float
    punished_in: int
    """How many moves the opponent is proved to win within, after `played`; 0 if not proved."""

    @property
    def cost(self) -> float:
        return self.before - self.after

    @property
    def is_oversight(self) -> bool:
        """Whether it left a threat that could be met, which matters even in a lost game."""
        lasts = -self.better.proof if self.better.proof < 0 else inf
        return 0 < self.punished_in <= _NEAR_LOSS and lasts >= self.punished_in + _RESPITE


@dataclass(frozen=True)
class Review:
    chances: tuple[Chance, ...]
    """One for each position, the last included."""
    moments: tuple[Moment, ...]
    turning_point: Moment | None

    @property
    def last_chance(self) -> Moment | None:
        """What decided the game: the loser's last plain error, or else the turning point."""
        turn = self.turning_point
        since = (each for each in self.moments if not turn or each.ply > turn.ply)
        lost = (each for each in since if self.chances[-1].of(each.side) < _MISTAKE)
        plain = [each for each in lost if each.is_oversight or each.fault is Fault.MISSED_WIN]
        return plain[-1] if plain else turn


class Reviewer:
    """Says which position to assess next, and makes a review of the answers.

    It goes backward, so that what is proved late in the game helps earlier on. Then it takes a
    longer look at both sides of each costly move, since a quick look often blames the wrong one.
    Nobody is blamed for the first `opening_stones`, which were dealt or placed for either side.
    """

    def __init__(self, game: Game, opening_stones: int = 0) -> None:
        self.game, self.opening_stones = game, opening_stones
        self._positions = len(game.moves) + (game.outcome is None)
        self._assessments: dict[int, Assessment] = {}
        self._looked_twice: set[int] = set()

    @property
    def progress(self) -> float:
        """From 0 to 1. A second look takes about as long as six first ones."""
        done = len(self._assessments) + 6 * len(self._looked_twice)
        return done / (self._positions + 6 * min(_MOST_SECOND_LOOKS, self._positions) or 1)

    def next_task(self) -> tuple[int, bool] | None:
        """A ply, and whether the position before that move needs the longer look."""
        if len(self._assessments) < self._positions:
            return self._positions - len(self._assessments) - 1, False
        if len(self._looked_twice) < _MOST_SECOND_LOOKS:
            review = self.review()
            turn = review.turning_point
            for moment in sorted(review.moments, key=lambda m: (m is not turn, -m.cost)):
                # A proof needs no second look.
                for ply in (moment.ply + 1, moment.ply):
                    known = self._assessments.get(ply)
                    if known and not known.analysis.proof and ply not in self._looked_twice:
                        return ply, True
        return None

    def add(self, ply: int, assessment: Assessment) -> None:
        if ply in self._assessments:
            self._looked_twice.add(ply)
        self._assessments[ply] = assessment

    def review(self) -> Review:
        """Needs a first look at every position."""
        game, last = self.game, len(self.game.moves)
        chances = [_result(game.outcome) if game.outcome else self._chance(last)]
        faults = []
        for ply in reversed(range(last)):
            after, fault = chances[-1], self._fault(ply, chances[-1])
            if fault:
                faults.append(fault)
                score = fault.before if fault.side is Side.X else 1 - fault.before
                chances.append(Chance(score, proved=bool(fault.better.proof)))
            elif self._assessments[ply].analysis.proof:
                chances.append(self._chance(ply))
            else:
                # Nothing better is known than the move played, so its position speaks for this one.
                chances.append(Chance(after.score, after.proved and after.of(game.mover(ply)) == 1))
        chances.reverse()
        faults.reverse()
        turn = _turning_point(chances, faults)
        moments = tuple(fault for fault in faults if fault is turn or _matters(fault))
        return Review(tuple(chances), moments, turn)

    def _chance(self, ply: int) -> Chance:
        analysis = self._assessments[ply].analysis
        value = analysis.value if self.game.mover(ply) is Side.X else -analysis.value
        return Chance((1 + value) / 2, proved=bool(analysis.proof))

    def _fault(self, ply: int, chance_after: Chance) -> Moment | None:
        """How the move falls short of the best other move, however slightly."""
        side, played, assessment = (
            self.game.mover(ply),
            self.game.moves[ply],
            self._assessments[ply],
        )
        after, reply = chance_after.of(side), self._assessments.get(ply + 1)
        punished_in = max(reply.analysis.proof, 0) if reply else 0
        pairs = zip(assessment.analysis.candidates, assessment.hints, strict=True)
        other = next((pair for pair in pairs if pair[0].move != played), None)
        if not other or ply < self.opening_stones:
            return None
        candidate, hint = other
        before = (1 + candidate.value) / 2
        fault = Fault.LOSING_MOVE if punished_in else Fault.MISTAKE
        if candidate.proof > 0:
            fault = Fault.MISSED_WIN
        moment = Moment(ply, side, fault, played, hint, candidate.line, before, after, punished_in)
        return moment if before > after or moment.is_oversight else None


def _result(outcome: Outcome) -> Chance:
    return Chance({Outcome.X: 1.0, Outcome.O: 0.0, Outcome.DRAW: 0.5}[outcome], proved=True)


def _matters(moment: Moment) -> bool:
    if moment.fault is Fault.MISSED_WIN:
        return moment.after < _STILL_WINNING
    least = _HOPELESS if moment.fault is Fault.LOSING_MOVE else _MISTAKE
    return moment.cost >= least or moment.is_oversight


def _turning_point(chances: list[Chance], faults: list[Moment]) -> Moment | None:
    """The loser's costliest move since last being in the game; with no loser, anyone's."""
    loser = next((side for side in Side if chances[-1].of(side) < _MISTAKE), None)
    if loser:
        level = [ply for ply, chance in enumerate(chances) if chance.of(loser) >= _IN_THE_GAME]
        since = max(level, default=0)
        suspects = [f for f in faults if f.side is loser and f.ply >= since and f.cost >= _SLIP]
    else:
        suspects = list(filter(_matters, faults))
    return max(suspects, key=lambda fault: fault.cost, default=None)
